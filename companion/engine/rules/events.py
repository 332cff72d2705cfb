"""What happened, as data. The log and the instructions for the table are rendered from events.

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
    # With one of these, its sentence for the log is news for the table too.
    notice_tone: ClassVar[NoticeTone | None] = None

    def line(self) -> str:
        """The sentence for the log."""
        raise NotImplementedError

    def explains(self) -> tuple[str, StoredText] | None:
        """Return a miniature's id or a pile's key, and where or why that changed."""
        return None

    def sign(self) -> Sign | None:
        return None

    def notice(self) -> Notice | None:
        """Return the news that is shown beside the orders, if there is any."""
        return Notice(self.notice_tone, self.line()) if self.notice_tone else None


class Rolled(Event):
    purpose: str
    faces: tuple[int, ...]
    sides: int = 6
    need: int | None = None

    @property
    def succeeded(self) -> bool:
        return self.need is None or self.faces[0] >= self.need

    @property
    def verdict(self) -> str:
        if self.need is None:
            return f"total {sum(self.faces)}" if len(self.faces) > 1 else f"d{self.sides}"
        return f"needed {self.need}+, {'hit' if self.succeeded else 'miss'}"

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

    key: str
    what: str  # such as "Lives"
    old: int
    new: int

    @property
    def label(self) -> str:
        return f"{self.what} {signed(self.new - self.old)}"

    def line(self) -> str:
        return f"{self.what}: {self.old} to {self.new}"


def as_one_run(events: Iterable[Event]) -> tuple[Event, ...]:
    """Each number's steps become one, from where it began to where it ended."""
    found: dict[object, Event] = {}
    for event in events:
        key = event.key if isinstance(event, Stepped) else event
        if isinstance(first := found.get(key), Stepped) and isinstance(event, Stepped):
            event = event.replace(old=first.old)
        found[key] = event
    return tuple(found.values())


def run_label(label: str, events: Iterable[Event]) -> str:
    """For a whole run. `label` is its first action's."""
    steps = [event for event in events if isinstance(event, Stepped)]
    return steps[0].label if len(steps) == 1 else label
