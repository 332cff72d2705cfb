"""Lessons, which teach a game while it is played: one idea each, when that is first needed.

Each game lists its lessons in the order in which they are best read. Whether one is due depends on
the game's state alone, so a lesson whose moment passes before it is shown is due again at the next.
"""

from collections.abc import Callable, Container, Sequence
from typing import Generic, NamedTuple

from companion.engine.reference import Term
from companion.engine.rules.state import State
from companion.engine.table.diagram import Diagram


class Card(NamedTuple):
    """What a lesson says and shows. Its text is short enough to read aloud to a child."""

    title: str
    text: str
    diagram: Diagram
    terms: Sequence[Term] = ()  # the keywords that it uses
    shows_map: bool = False  # the game's map, if it has one, takes the diagram's place
    on_a_phone: str = ""  # a further sentence, about what only a small screen asks of its user


class Lesson(NamedTuple, Generic[State]):
    """One idea of a game."""

    id: str  # the settings remember it by this, once it is read
    is_due: Callable[[State], bool]
    # Gives the card for this game's profiles, house rules and dice. With None, the game has no use
    # for the idea, as when it sells no trap.
    card: Callable[[State], Card | None]
    is_for_phones: bool = False  # a larger screen has no need of it


class Due(NamedTuple):
    """The lesson to show now."""

    id: str
    card: Card


def first_due(lessons: Sequence[Lesson[State]], game: State, read: Container[str]) -> Due | None:
    """Return the first lesson that is due in this state and whose id is not among those read."""
    for lesson in lessons:
        if lesson.id in read or not lesson.is_due(game):
            continue
        if card := lesson.card(game):
            return Due(lesson.id, card)
    return None


def all_cards(lessons: Sequence[Lesson[State]], game: State) -> list[Card]:
    """Return every card for which this game has a use."""
    cards = [lesson.card(game) for lesson in lessons]
    return [card for card in cards if card]
