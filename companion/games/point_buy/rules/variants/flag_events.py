"""What can happen to a flag, and how each event reads. The other events are in `../events.py`."""

from typing import Literal

from companion.engine.rules.events import Event
from companion.engine.rules.units import Who
from companion.engine.words import count


class LeftEmptyHanded(Event):
    creep: Who

    def line(self) -> str:
        return f"{self.creep} left with no flag"

    def explains(self) -> tuple[str, str]:
        return self.creep.id, "It left with no flag"


class FlagTaken(Event):
    creep: Who
    dropped: bool
    escape: Literal["back", "route"]

    def line(self) -> str:
        if self.dropped:
            return f"{self.creep} took a dropped flag"
        return f"{self.creep} took a flag from home"

    def shows_on_the_table(self) -> str:
        return self.creep.id

    def explains(self) -> tuple[str, str]:
        if self.escape == "back":
            return self.creep.id, "It heads back the way it came"
        return self.creep.id, "It heads for the escape route"


class FlagDropped(Event):
    creep: Who

    def line(self) -> str:
        return f"{self.creep} dropped its flag"

    def explains(self) -> tuple[str, str]:
        return "dropped", f"Where {self.creep} stood"


class FlagsReturned(Event):
    flags: int

    def line(self) -> str:
        return f"{count(self.flags, 'dropped flag')} went home"

    def explains(self) -> tuple[str, str]:
        return "dropped", "They go back home"


FLAG_EVENTS = (LeftEmptyHanded, FlagTaken, FlagDropped, FlagsReturned)
