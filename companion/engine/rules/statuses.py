"""A kind of status, as data."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal


@dataclass(frozen=True)
class StatusKind:
    name: str  # such as "Poison"
    adjective: str  # such as "poisoned"
    icon: str
    colour: str  # of its token
    tone: Literal["good", "bad", "info", "gold"]
    _: KW_ONLY
    loses_turn: bool = False
    move: int = 0  # inches added, for each point of its strength
    ticks: int = 0  # how many turns it takes health
    cancels: str | None = None  # the status with which it cancels out
