"""What the state of every game has.

Nothing may depend on the order of a dict's keys: undo and loading do not keep it.
"""

from collections.abc import Hashable
from typing import Generic, Literal, NamedTuple, TypeVar

from companion.engine.dice import Dice
from companion.engine.events import Event
from companion.engine.model import Frozen

Result = Literal["victory", "defeat"]


class GameState(Frozen):
    dice: Dice
    app_dice: bool


State = TypeVar("State", bound=GameState)


class Moment(NamedTuple):
    """Where a game stands, so that a late tap can be told. Its parts are only ever compared."""

    step: Hashable  # the turn and its phase
    question: Hashable


class Summary(NamedTuple):
    """A game's line in the list of games."""

    progress: str
    result: Result | None


class Outcome(NamedTuple, Generic[State]):
    state: State
    events: tuple[Event, ...]
    label: str  # follows "Undo: "
