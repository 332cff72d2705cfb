"""What players do at a Free table.

`by` is how far a number moves, and the number stops at its limit. A `key` names a count (see
`state.count_key`). Quick taps that have the same `run` become one step, in the log and for undo.
"""

from typing import Literal

from companion.engine.content.lending import PlainUnit
from companion.engine.rules.actions import Action
from companion.engine.rules.statuses import Status
from ..content.table import Table

Stat = Literal["health", "xp"]


class StepCounter(Action):
    key: str
    by: int

    @property
    def run(self) -> str:
        return f"counter {self.key}"


class SetCounter(Action):
    key: str
    value: int


class Slide(Action):
    """Slide beads into a cell of a player's abacus, or out of it if `by` is negative."""

    player: str
    row: int
    category: int
    by: int

    @property
    def run(self) -> str:
        return f"beads {self.player} {self.row} {self.category}"


class AddUnits(Action):
    units: tuple[PlainUnit, ...]
    queue: bool = False  # they wait in the queue, and are not placed yet
    power: int = 0  # the power of the wave that they make up, or 0 if they are no wave
    typed: bool = False  # they were just typed in, so they join the table's roster
    owner: str = ""  # a player's id, or "" for none


class Enter(Action):
    """Place this many units from the head of the queue."""

    many: int = 1


class StepUnits(Action):
    units: tuple[str, ...]
    stat: Stat
    by: int

    @property
    def run(self) -> str:
        return " ".join((self.stat, *sorted(self.units)))


class Activate(Action):
    """Mark units as activated, until the turn ends."""

    units: tuple[str, ...]
    on: bool = True  # False takes the mark off


class SetOwner(Action):
    units: tuple[str, ...]
    owner: str  # a player's id, or "" for none


class SetStatus(Action):
    units: tuple[str, ...]
    status: Status
    on: bool = True  # False takes it off
    typed: bool = False  # it was just typed in, so it joins the table's own statuses

    @property
    def run(self) -> str:
        if not self.on:
            return ""
        return " ".join(("status", self.status.name, *sorted(self.units)))


class SetCountdown(Action):
    """Set how many turns one unit's status has left. At 0 it never ends."""

    unit: str
    status: str  # its name
    turns: int

    @property
    def run(self) -> str:
        return f"countdown {self.unit} {self.status}"


class Remove(Action):
    units: tuple[str, ...]
    paid_to: str = ""  # the key of the count that takes their bounties, or "" to pay none


class Roll(Action):
    """Roll `many` dice, each with this number of sides."""

    many: int
    sides: int


class NextPhase(Action):
    """Go on to the next phase, or after the last one end the turn."""


class Correction(Action):
    """An action that only the game master may take."""

    correction = True


class ChangeUnit(Correction):
    """Give one unit another name, portrait, stat line, full health, bounty or levels."""

    unit: str
    to: PlainUnit  # not called "kind", under which a journal stores the name of the action


class ClearQueue(Correction):
    """Discard the units that are waiting to be placed."""


class SetTurn(Correction):
    """Set the turn's number. Raising it ends the turns that it passes."""

    value: int

    @property
    def run(self) -> str:
        return "turn"


class ChangeTable(Correction):
    table: Table


class EndGame(Correction):
    ending: str  # a player's id, or one of `ENDINGS`


class PlayOn(Correction):
    """Take back the ending, so that the game goes on."""
