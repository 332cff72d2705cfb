"""Dice whose whole state is a seed and a counter for each named stream.

A *stream* is the sequence of rolls for one purpose, such as "waves".
"""

from hashlib import blake2b

from companion.engine.model import Frozen


def roll(seed: int, thrown: dict[str, int], stream: str, sides: int) -> int:
    """Return the stream's next face, from 1 to `sides`, and count the roll in `thrown`.

    A roll in one stream never changes what another stream will throw.
    """
    index = thrown.get(stream, 0)
    thrown[stream] = index + 1
    # A hash, not `random`, so that every Python version and platform throws alike.
    digest = blake2b(f"{seed}/{stream}/{index}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) % sides + 1


class Dice(Frozen):
    """The app's dice, as a game's state keeps them."""

    seed: int
    thrown: dict[str, int]  # how many rolls each stream has made


class Roller:
    """Seeded dice for rolls outside a game, which count their own throws."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._thrown: dict[str, int] = {}

    def roll(self, stream: str, sides: int) -> int:
        """Return the stream's next face, from 1 to `sides`."""
        return roll(self._seed, self._thrown, stream, sides)
