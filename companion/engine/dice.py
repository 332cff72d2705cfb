"""Dice whose whole state is a seed and a counter for each named stream."""

from hashlib import blake2b

from companion.engine.model import Frozen


def _face(seed: int, stream: str, index: int, sides: int) -> int:
    # A hash, not `random`, so that every Python version and platform throws alike.
    digest = blake2b(f"{seed}/{stream}/{index}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) % sides + 1


class Dice(Frozen):
    seed: int
    thrown: dict[str, int]

    def throw(self, stream: str, sides: int) -> tuple[int, "Dice"]:
        """One face, and the dice after it."""
        index = self.thrown.get(stream, 0)
        after = self.replace(thrown={**self.thrown, stream: index + 1})
        return _face(self.seed, stream, index, sides), after

    def rolling(self) -> "Roller":
        return Roller(self.seed, self.thrown)


class Roller:
    """Rolls on from where a `Dice` stands. One stream never shifts another."""

    def __init__(self, seed: int, thrown: dict[str, int] | None = None) -> None:
        self._seed = seed
        self._thrown = dict(thrown or {})

    def roll(self, stream: str, sides: int) -> int:
        """A face from 1 to `sides`."""
        index = self._thrown.get(stream, 0)
        self._thrown[stream] = index + 1
        return _face(self._seed, stream, index, sides)

    def at_rest(self) -> Dice:
        return Dice(seed=self._seed, thrown=self._thrown)
