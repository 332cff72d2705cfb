"""The marks of every seat at an open game. The journal holds the only copy.

A line of type `marks` replaces one seat's. A line that changes the game holds, in `marks_after`,
what is left to each seat whose marks it uses or overtakes. So a mark is counted or lapses in the
same write as the action that causes it, whichever devices are there, and cannot come back.
"""

from collections.abc import Callable, Collection
from typing import Any, Generic, NamedTuple

from companion.engine.definition import GameDefinition
from companion.engine.rules.actions import Action
from companion.engine.rules.marks import LAPSED, BaseMarks
from companion.engine.rules.state import State
from companion.storage.errors import Unreadable
from companion.storage.journal import MALFORMED, Journal
from companion.storage.models import read_state
from companion.storage.patches import Document
from companion.storage.timeline import beginning


class News(NamedTuple):
    """What became of a seat's marks. It stands until that seat next marks or plays."""

    sentences: tuple[str, ...] = ()
    line: int = 0  # of the journal, at which the latest was added

    def plus(self, sentence: str, line: int) -> "News":
        earlier = (other for other in self.sentences if other != sentence)
        return News((*earlier, sentence), line)


class _Record(NamedTuple):
    marks: BaseMarks[Any]
    news: News


def counted(label: str) -> str:
    """Return the sentence that says that marks have counted as the action with this label."""
    return f"Your marks were counted: {label}."


def stored_marks(marks: BaseMarks[Any], news: News | None = None) -> Document:
    document: Document = {}
    if held := marks.model_dump(mode="json", exclude_defaults=True):
        document["held"] = held
    if news and news.sentences:
        document["news"] = list(news.sentences)
        document["news_line"] = news.line
    return document


class SeatMarks(Generic[State]):
    def __init__(
        self, definition: GameDefinition[State, Any], journal: Journal, state: Callable[[], State]
    ) -> None:
        self._definition = definition
        self._journal = journal
        self._state = state
        self._nothing = _Record(definition.marks(), News())
        self._read: dict[str, tuple[Document, _Record]] = {}  # by seat, with what it was read from

    @property
    def seats(self) -> list[str]:
        """The seats that have marks or news."""
        return sorted(seat for seat, stored in self._journal.timeline.marks.items() if stored)

    def of(self, seat: str) -> BaseMarks[State]:
        return self._record(seat).marks

    def news_for(self, seat: str) -> News:
        return self._record(seat).news

    def after(
        self, action: Action, actor: str, state: State, label: str, counted_for: Collection[str]
    ) -> dict[str, Document]:
        """Return what to store for each seat whose marks or news this action changes.

        The action leads to `state`. It carries, unasked, marks of the seats in `counted_for`.
        """
        line = self._journal.next_seq
        changed = {}
        for seat in self.seats:
            marks, news = self._record(seat)
            if seat in counted_for:
                marks = marks.left_after(action)
                news = news.plus(counted(label), line)
            elif seat == actor:
                marks = marks.left_after(action)
                news = News()
            left = marks.still_meant(state)
            if left != marks:
                news = news.plus(marks.loss(left), line)
            stored = stored_marks(left, news)
            if stored != self._journal.timeline.marks[seat]:
                changed[seat] = stored
        return changed

    def _record(self, seat: str) -> _Record:
        stored = self._journal.timeline.marks.get(seat)
        if not stored:
            return self._nothing
        if seat not in self._read or self._read[seat][0] is not stored:
            self._read[seat] = stored, self._from_stored(seat, stored)
        return self._read[seat][1]

    def _from_stored(self, seat: str, stored: Document) -> _Record:
        lost = _Record(self._nothing.marks, News((LAPSED,)))
        try:
            if "moment" in stored:
                marks = self._with_their_meaning(seat, stored)
            else:
                marks = self._definition.marks.model_validate(stored.get("held", {}))
            if marks is None:
                return lost
            news = News(tuple(map(str, stored.get("news", ()))), stored.get("news_line", 0))
            left = marks.still_meant(self._state())
        except (Unreadable, *MALFORMED):
            return lost
        if left != marks:
            news = news.plus(marks.loss(left), news.line)
        return _Record(left, news)

    def _with_their_meaning(self, seat: str, bare: Document) -> BaseMarks[State] | None:
        """Read marks of format 1, which name only their moment, in the state they were made in."""
        rules = self._definition.rules
        if bare["moment"] != repr(rules.moment(self._state())):
            return None
        timeline = beginning(self._journal.header)
        made_in = timeline.state
        for line in range(1, self._journal.next_seq):
            earlier = timeline.marks.get(seat)
            timeline.advance(self._journal.entry(line), self._journal.entry)
            # A device that came back stored the same marks again, which is not making them.
            if timeline.marks.get(seat) != earlier:
                made_in = timeline.state
        game = read_state(rules, made_in)
        if bare["moment"] != repr(rules.moment(game)):
            return None
        return self._definition.marks.from_bare(bare, game)
