"""The marks of every seat at an open game. The journal holds the only copy.

A mark is something that a seat has selected or half entered and not yet confirmed, such as a creep
that has reached the exit. It is "counted" when an action confirms it, and it "lapses" when the game
moves on so that it no longer means what it did.

A line of type `marks` replaces one seat's marks. A line that changes the game holds, in
`marks_after`, the marks that remain to each seat that it affects. So a mark is counted or lapses in
the same write as the action that causes it, whichever devices are connected, and cannot come back.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Any, Generic, NamedTuple

from companion.engine.definition import GameDefinition
from companion.engine.rules.actions import Action
from companion.engine.rules.events import Event
from companion.engine.rules.marks import LAPSED, BaseMarks
from companion.engine.rules.state import State
from companion.storage.errors import Unreadable
from companion.storage.formats.marks_format import read_marks
from companion.storage.journal import MALFORMED, Journal
from companion.storage.patches import Document

_MOST_RECAPS = 4  # more would not fit a message on a phone


class News(NamedTuple):
    """What became of a seat's marks. It stands until that seat next marks or plays."""

    sentences: tuple[str, ...] = ()
    line: int = 0  # the journal's line at which the latest was added

    def plus(self, sentence: str, line: int) -> "News":
        """Return this news with a sentence added at the end, or moved there."""
        earlier = (other for other in self.sentences if other != sentence)
        return News((*earlier, sentence), line)


class _MarksAndNews(NamedTuple):
    marks: BaseMarks[Any]
    news: News


def counted(label: str, events: Iterable[Event]) -> str:
    """Say that marks have counted as the action with this label, and what came of it."""
    recaps = [recap for event in events if (recap := event.recap())]
    if len(recaps) > _MOST_RECAPS:
        recaps = [*recaps[:_MOST_RECAPS], "The log has the rest"]
    return ". ".join((f"Now counted: {label}", *recaps)) + "."


def stored_marks(marks: BaseMarks[Any], news: News | None = None) -> Document:
    """Return a seat's marks and news as the journal holds them: {} if there are none."""
    document: Document = {}
    if fields := marks.model_dump(mode="json", exclude_defaults=True):
        document["held"] = fields
    if news and news.sentences:
        document["news"] = list(news.sentences)
        document["news_line"] = news.line
    return document


class SeatMarks(Generic[State]):
    """Reads each seat's marks from a journal, and works out what an action leaves of them."""

    def __init__(
        self, definition: GameDefinition[State, Any], journal: Journal, state: Callable[[], State]
    ) -> None:
        self._definition = definition
        self._journal = journal
        self._state = state
        self._no_marks_or_news = _MarksAndNews(definition.marks(), News())
        # By seat: the stored document that was last read, and what it said.
        self._cache: dict[str, tuple[Document, _MarksAndNews]] = {}

    @property
    def seats(self) -> list[str]:
        """The seats that have marks or news."""
        return sorted(seat for seat, stored in self._journal.timeline.marks.items() if stored)

    def of(self, seat: str) -> BaseMarks[State]:
        return self._marks_and_news(seat).marks

    def news_for(self, seat: str) -> News:
        return self._marks_and_news(seat).news

    def carried_by(
        self, action: Action, actor: str, allows: Callable[[Action], bool]
    ) -> tuple[Action, list[str]]:
        """Return the action with all the marks that it can carry, and which other seats had any.

        `allows` says whether the rules would accept an action. The actor's own marks go first.
        """
        others = []
        for seat in sorted(self.seats, key=lambda seat: seat != actor):
            joined = self.of(seat).added_to(action)
            if joined is None or not allows(joined):
                continue
            action = joined
            if seat != actor:
                others.append(seat)
        return action, others

    def after(
        self,
        action: Action,
        actor: str,
        state: State,
        label: str,
        events: Collection[Event],
        counted_for: Collection[str],
    ) -> dict[str, Document]:
        """Return what to store for each seat whose marks or news this action changes.

        The action leads to `state`. `counted_for` are the seats whose marks it confirms without
        their having asked. They are told its `label`, and what its `events` came to.
        """
        line = self._journal.next_seq
        changed = {}
        for seat in self.seats:
            marks, news = self._marks_and_news(seat)
            if seat in counted_for:
                marks = marks.left_after(action)
                news = news.plus(counted(label, events), line)
            elif seat == actor:
                marks = marks.left_after(action)
                news = News()
            remaining = marks.still_meant(state)
            if remaining != marks:
                news = news.plus(marks.loss(remaining), line)
            stored = stored_marks(remaining, news)
            if stored != self._journal.timeline.marks[seat]:
                changed[seat] = stored
        return changed

    def _marks_and_news(self, seat: str) -> _MarksAndNews:
        stored = self._journal.timeline.marks.get(seat)
        if not stored:
            return self._no_marks_or_news
        source, reading = self._cache.get(seat, (None, self._no_marks_or_news))
        if source is not stored:
            reading = self._from_stored(seat, stored)
            self._cache[seat] = stored, reading
        return reading

    def _from_stored(self, seat: str, stored: Document) -> _MarksAndNews:
        """Read a seat's marks. Those that cannot be read, or have lost their meaning, lapse."""
        state = self._state()
        try:
            marks = read_marks(self._definition, self._journal, seat, state)
            sentences = tuple(str(sentence) for sentence in stored.get("news", ()))
            news = News(sentences, stored.get("news_line", 0))
            remaining = marks.still_meant(state)
        except (Unreadable, *MALFORMED):
            return _MarksAndNews(self._no_marks_or_news.marks, News((LAPSED,)))
        if remaining != marks:
            news = news.plus(marks.loss(remaining), news.line)
        return _MarksAndNews(remaining, news)
