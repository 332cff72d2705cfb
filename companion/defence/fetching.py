"""The miniatures of one profile that a wave takes out of the box."""

from typing import NamedTuple


class Fetch(NamedTuple):
    """How many miniatures of one profile a wave needs, and how many are owned."""

    id: str  # of the profile
    needed: int
    children: int  # how many of those needed are brought by other creeps
    owned: int | None  # None is as many as needed

    @property
    def miniatures(self) -> int:
        """How many to take out."""
        return self.needed if self.owned is None else min(self.needed, self.owned)

    @property
    def remark(self) -> str:
        """Why the number to take out differs from the number in the wave, or "" if it does not."""
        if self.owned == 0:
            return "You own none, so it is left out."
        remarks = []
        if self.children == self.needed:
            remarks.append("Brought by other creeps.")
        elif self.children:
            remarks.append(f"{self.children} brought by other creeps.")
        if self.miniatures < self.needed:
            remarks.append(f"The wave has {self.needed}, so some wait for a free miniature.")
        return " ".join(remarks)
