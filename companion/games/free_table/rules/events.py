"""The Free table's own events. A number's change and a plain note use the engine's."""

from collections.abc import Sequence
from typing import Annotated, Self

from companion.engine.model import IF_ANY
from companion.engine.rules.events import Corrected, Event, Noted, Rolled, Stepped
from companion.engine.rules.units import Who
from companion.engine.table.news import Sign
from companion.engine.table.signs import JointEvent


class Placed(Event):
    who: Who

    def line(self) -> str:
        return f"{self.who} is placed"


class Removed(JointEvent):
    who: Who
    xp: int  # what it had when it left
    bounty: int = 0  # as much of its bounty as was paid
    unpaid: int = 0  # the rest, for which the counter had no room
    paid_to: str = ""  # the name of the count that took it, or "" if none was chosen
    owner: Annotated[str, IF_ANY] = ""  # the id of the player whose unit it was, if any

    @property
    def paid(self) -> str:
        """The end of a sentence that says what was paid, or nothing if nothing was."""
        return f", +{self.bounty} {self.paid_to}" if self.bounty else ""

    def line(self) -> str:
        if self.unpaid:
            return f"{self.who} is removed{self.paid}; {self.unpaid} of its bounty did not fit"
        return f"{self.who} is removed{self.paid}"

    def sign(self) -> Sign:
        return Sign("death-skull", f"{self.who}{self.paid}", "good", self.who.number)

    @classmethod
    def joint_text(cls, events: Sequence[Self]) -> str:
        if paid := sum(event.bounty for event in events):
            return f"{len(events)} units removed, +{paid} {events[0].paid_to}"
        return f"{len(events)} units removed"


class SideEffect(Event):
    """An edit has altered something besides what was edited."""

    text: str

    def line(self) -> str:
        return self.text


class RanOut(Event):
    """A status's countdown has ended, so it has come off the unit."""

    who: Who
    status: str

    def line(self) -> str:
        return f"{self.status} on {self.who} has run out"

    def explains(self) -> tuple[str, str]:
        return self.who.id, "It has run out"


class Hurt(Event):
    """A status has done its damage to a unit, at the end of a turn."""

    notice_tone = "note"

    who: Who
    status: str
    damage: int
    left: int  # the health that the unit still has

    def line(self) -> str:
        left = self.left or "no"
        return f"{self.who} takes {self.damage} from {self.status}: {left} health left"


class Levelled(Event):
    who: Who
    level: int

    def line(self) -> str:
        return f"{self.who} is level {self.level}"

    def sign(self) -> Sign:
        return Sign("upgrade", self.line(), "gold")


class TurnBegan(Event):
    turn: int

    def line(self) -> str:
        return f"Turn {self.turn} begins"


class Refilled(Event):
    """A count has gone back to its counter's start, as a turn begins."""

    key: str
    what: str
    old: int
    new: int

    def line(self) -> str:
        return f"{self.what} refills from {self.old} to {self.new}"


EVENTS = (
    Placed,
    Removed,
    SideEffect,
    RanOut,
    Hurt,
    Levelled,
    TurnBegan,
    Refilled,
    Corrected,
    Noted,
    Rolled,
    Stepped,
)
