"""The miniatures that a wave takes out of the box."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from .profiles import Roster


class Fetch(NamedTuple):
    id: str
    needed: int
    children: int  # how many of those needed are brought by other creeps
    owned: int | None

    @property
    def miniatures(self) -> int:
        return self.needed if self.owned is None else min(self.needed, self.owned)

    @property
    def remark(self) -> str:
        if self.owned == 0:
            return "You own none, so it is left out."
        remarks = []
        if self.children:
            share = "" if self.children == self.needed else f"{self.children} "
            remarks.append(f"{share}brought by other creeps.".capitalize())
        if self.miniatures < self.needed:
            remarks.append(f"The wave has {self.needed}, so some wait for a free miniature.")
        return " ".join(remarks)


def to_fetch(roster: Roster, wave: Iterable[str]) -> list[Fetch]:
    """The wave's own creeps in the order of entry, and then what they bring."""
    entering = Counter(wave)
    needed = entering + roster.brought_by(entering)
    return [Fetch(k, n, n - entering[k], roster.creeps[k].models) for k, n in needed.items()]
