"""Reading a seat's marks from a journal.

Marks of format 1 name only the moment at which they were made, and not what they meant then. Giving
them a meaning takes the game's rules, which `migrations` never runs, so it is done here on reading.

session/marks.py explains marks. A moment is a turn, its phase and any open question.
"""

from typing import Any

from companion.engine.definition import GameDefinition
from companion.engine.rules.marks import BaseMarks
from companion.engine.rules.state import State
from companion.storage.errors import Unreadable
from companion.storage.journal import Journal
from companion.storage.models import read_state
from companion.storage.patches import Document
from companion.storage.timeline import beginning


def read_marks(
    definition: GameDefinition[State, Any], journal: Journal, seat: str, state: State
) -> BaseMarks[State]:
    """Return a seat's stored marks. `state` is the one that the journal has reached."""
    stored = journal.timeline.marks[seat]
    if "moment" in stored:
        return _from_format_1(definition, journal, seat, state)
    return definition.marks.model_validate(stored.get("held", {}))


def _from_format_1(
    definition: GameDefinition[State, Any], journal: Journal, seat: str, state: State
) -> BaseMarks[State]:
    """Give marks the meaning that they had when made. Raise `Unreadable` if they have lapsed."""
    rules = definition.rules
    old_marks = journal.timeline.marks[seat]

    def is_their_moment(game: State) -> bool:
        moment = definition.marks.bare_moment(rules.moment(game), game)
        return bool(old_marks["moment"] == repr(moment))

    if not is_their_moment(state):
        raise Unreadable("The moment of these marks has passed.")
    made_in = read_state(rules, _state_when_marked(journal, seat))
    if not is_their_moment(made_in):
        raise Unreadable("These marks were stored after their moment had passed.")
    return definition.marks.from_bare(old_marks, made_in)


def _state_when_marked(journal: Journal, seat: str) -> Document:
    """Replay a journal, and return the state in which a seat's marks last changed."""
    timeline = beginning(journal.header)
    state = timeline.state
    for line in range(1, journal.next_seq):
        earlier = timeline.marks.get(seat)
        timeline.advance(journal.entry(line), journal.entry)
        # A device that came back stored the same marks again, which is not making them.
        if timeline.marks.get(seat) != earlier:
            state = timeline.state
    return state
