"""Dice whose whole state is a seed and a counter for each named stream."""

from hashlib import blake2b

from companion.engine.model import Frozen


def roll(seed: int, thrown: dict[str, int], stream: str, sides: int) -> int:
    """A face from 1 to `sides`, which is counted in `thrown`. One stream never shifts another."""
    index = thrown.get(stream, 0)
    thrown[stream] = index + 1
    # A hash, not `random`, so that every Python version and platform throws alike.
    digest = blake2b(f"{seed}/{stream}/{index}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) % sides + 1


class Dice(Frozen):
    seed: int
    thrown: dict[str, int]


class Roller:
    """For rolls outside a game."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._thrown: dict[str, int] = {}

    def roll(self, stream: str, sides: int) -> int:
        return roll(self._seed, self._thrown, stream, sides)
