"""What a status does, and how it looks, as data."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from companion.engine.appearance import Appearance


@dataclass(frozen=True)
class StatusKind:
    name: str  # such as "Poison"
    adjective: str  # such as "poisoned"
    appearance: Appearance  # of its tag and its token
    tone: Literal["good", "bad", "info", "gold"]
    _: KW_ONLY
    loses_turn: bool = False
    move: int = 0  # inches added, for each point of its strength
    ticks: int = 0  # how many turns it takes health
    cancels: str | None = None  # the status with which it cancels out
