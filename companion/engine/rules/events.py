"""What happened, as data. The log and the news at the table are worded from events.

A journal stores each event under its class name, so names and fields are part of the format.
Events carry the names that they mention, because the things named may be gone by now.
"""

from collections.abc import Iterable
from typing import ClassVar

from companion.engine.distances import StoredText
from companion.engine.model import Frozen
from companion.engine.table.news import Notice, NoticeTone, Sign
from companion.engine.words import at_most, signed


class Event(Frozen):
    """One thing that happened in the course of an action."""

    # If this is set, the event's line in the log is also shown as a notice, in this tone.
    notice_tone: ClassVar[NoticeTone | None] = None

    def line(self) -> str:
        """Return the sentence for the log."""
        raise NotImplementedError

    def explains(self) -> tuple[str, StoredText] | None:
        """Return the thing that this event changed on the table, and words for its order.

        The thing is a miniature's id or a pile's key. The words say where or why, such as "At the
        spawn point". Most events return None. See `table/orders.py`.
        """
        return None

    def needs_spot_of(self) -> str | None:
        """Return the id of a miniature that leaves, if something must be measured from it first."""
        return None

    def gives_spot_of(self) -> str | None:
        """Return the id of a newcomer whose spot nobody could guess without its order."""
        return None

    def shows_on_the_table(self) -> str | None:
        """Return the id of a miniature that must be on the real table, as one that is hit is."""
        return None

    def recap(self) -> str | None:
        """Return a short sentence on what came of this, for a seat whose marks counted unasked."""
        return None

    def sign(self) -> Sign | None:
        """Return the sign to flash on screen, if this is worth a cheer or a groan."""
        return None

    def notice(self) -> Notice | None:
        """Return the news that is shown beside the orders, if there is any."""
        return Notice(self.notice_tone, self.line()) if self.notice_tone else None


class Rolled(Event):
    """Dice that the app rolled for one purpose. The first must reach `need`, if it is set."""

    purpose: str
    faces: tuple[int, ...]
    sides: int = 6
    need: int | None = None

    @property
    def succeeded(self) -> bool:
        return self.need is None or self.faces[0] >= self.need

    @property
    def verdict(self) -> str:
        """What the roll came to, in a few words."""
        if self.need is not None:
            outcome = "hit" if self.succeeded else "miss"
            return f"needed {self.need}+, {outcome}"
        if len(self.faces) > 1:
            return f"total {sum(self.faces)}"
        return f"d{self.sides}"

    def line(self) -> str:
        return f"{self.purpose}: rolled {', '.join(map(str, self.faces))} ({self.verdict})"


class Throw(Frozen):
    """One d6 against a need."""

    aim: str  # such as "to wound"
    face: int
    need: int
    low: bool = False  # it succeeds at or under the need

    @property
    def succeeded(self) -> bool:
        return self.face <= self.need if self.low else self.face >= self.need

    @property
    def needed(self) -> str:
        return at_most(self.need) if self.low else f"{self.need}+"

    def __str__(self) -> str:
        return f"{self.face} {self.aim} ({self.needed})"


class Thrown(Event):
    """A run of dice with one outcome, such as to hit and then to wound."""

    subject: str
    throws: tuple[Throw, ...]
    verdict: str

    def line(self) -> str:
        return f"{self.subject}: {self.verdict}. Rolled {', '.join(map(str, self.throws))}"


class Corrected(Event):
    """A value was set by hand, from `old` to `new`."""

    what: str
    old: str
    new: str

    def line(self) -> str:
        return f"Corrected {self.what}: {self.old} to {self.new}"


class Noted(Event):
    """A change that needs no more than its sentence."""

    text: str

    def line(self) -> str:
        return self.text


class Stepped(Event):
    """A number has gone up or down."""

    key: str  # identifies the number, so that its steps in one run can be joined
    what: str  # such as "Lives"
    old: int
    new: int

    @property
    def label(self) -> str:
        return f"{self.what} {signed(self.new - self.old)}"

    def line(self) -> str:
        return f"{self.what}: {self.old} to {self.new}"


def as_one_run(events: Iterable[Event]) -> tuple[Event, ...]:
    """Return a run's events, with each number's steps joined from its first value to its last.

    A run is quick repeats of one action, such as five taps on +; see `Action.run`.
    """
    joined: dict[str | Event, Event] = {}
    for event in events:
        if not isinstance(event, Stepped):
            joined[event] = event
            continue
        earlier = joined.get(event.key)
        if isinstance(earlier, Stepped):
            joined[event.key] = event.replace(old=earlier.old)
        else:
            joined[event.key] = event
    return tuple(joined.values())


def run_label(label: str, events: Iterable[Event]) -> str:
    """Return the label for a whole run of taps, given its joined events.

    If the run changed just one number, that is the change, such as "Lives −3". Otherwise it is
    `label`, which is that of its first action.
    """
    steps = [event for event in events if isinstance(event, Stepped)]
    return steps[0].label if len(steps) == 1 else label
