"""What a seat has marked or half entered, and has not yet confirmed."""

from collections.abc import Mapping
from typing import Any, Generic, Self, TypeVar

from companion.engine.model import Frozen
from companion.engine.rules.actions import Action
from companion.engine.rules.state import State

T = TypeVar("T")

LAPSED = "The game has moved on, so a mark of yours no longer holds."


class BaseMarks(Frozen, Generic[State]):
    """One seat's marks. Each game adds a field for each kind, whose default is none at all.

    A mark holds what it meant when it was made: not only "#1", but "#1 takes a flag in turn 3".
    """

    def still_meant(self, game: State) -> Self:
        """Return those marks that mean in this state what they meant when they were made."""
        raise NotImplementedError

    def left_after(self, action: Action) -> Self:
        """Return these marks without those that the action carries."""
        raise NotImplementedError

    @classmethod
    def from_bare(cls, bare: Mapping[str, Any], game: State) -> Self:
        """Give marks that were stored with no meaning the one that they have in this state."""
        raise NotImplementedError

    def report(self, game: State) -> Action | None:
        """Return the next action that confirms some of these marks, if any can count unasked."""
        return None

    def count_before(self, action: Action) -> bool:
        """Say whether these marks are to count first when any seat plays that action."""
        return False

    def added_to(self, action: Action) -> Action:
        """Return the action that ends a step, with any marks that can count only as part of it."""
        return action

    def loss(self, left: Self) -> str:
        """Return the sentence that tells the seat that only `left` remains of these marks."""
        return LAPSED


def with_mark(marks: tuple[T, ...], mark: T, wanted: bool) -> tuple[T, ...]:
    """Return the marks with this one among them if it is wanted, and otherwise without it.

    >>> with_mark(("a",), "b", True), with_mark(("a", "b"), "a", False)
    (('a', 'b'), ('b',))
    """
    if not wanted:
        return tuple(other for other in marks if other != mark)
    return marks if mark in marks else (*marks, mark)
