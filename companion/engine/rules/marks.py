"""What a seat has marked or half entered, and has not yet confirmed.

A *seat* is a player's place at the game, or the game master's. A *mark* is a selection on its
screen, such as a creep that is tapped as hit. Marks are saved, but change nothing in the game until
they *count*, which is when an action reports them to the rules. That action *carries* them. A mark
*lapses* if the game moves on so that it no longer means what it did.
"""

from collections.abc import Mapping
from typing import Any, Generic, Self, TypeVar

from companion.engine.model import Frozen
from companion.engine.rules.actions import Action
from companion.engine.rules.state import Moment, State

T = TypeVar("T")

LAPSED = "The game has moved on, so something that you tapped no longer holds."


class BaseMarks(Frozen, Generic[State]):
    """One seat's marks. Each game adds a field for each kind, whose default is none at all.

    A mark holds what it meant when it was made: not only "#1", but "#1 takes a flag in turn 3".
    """

    def still_meant(self, game: State) -> Self:
        """Return those marks that mean in this state what they meant when they were made."""
        raise NotImplementedError

    def left_after(self, action: Action) -> Self:
        """Return the marks that remain once this action has reported those that it carries."""
        raise NotImplementedError

    @classmethod
    def from_bare(cls, bare: Mapping[str, Any], game: State) -> Self:
        """Read marks from an older file, which stored what was marked but not what that meant.

        Each is given the meaning that it has in `game`.
        """
        raise NotImplementedError

    @classmethod
    def bare_moment(cls, moment: Moment, game: State) -> Moment:
        """Return the moment of `game` as an older file stored it beside its marks."""
        return moment

    def report(self, game: State) -> Action | None:
        """Return the next action that makes some of these marks count.

        Return None if none of them can count without more from the player.
        """
        return None

    def count_before(self, action: Action) -> bool:
        """Return whether these marks must be reported before any seat's `action` is played."""
        return False

    def added_to(self, action: Action) -> Action | None:
        """Return any seat's step-ending action, extended to carry these marks, or else None.

        This is for marks that have no action of their own to `report` them.
        """
        return None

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
