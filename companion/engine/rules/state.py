"""What the state of every game has.

Nothing may depend on the order of a dict's keys: undo and loading do not keep it.
"""

from collections.abc import Hashable
from typing import Generic, Literal, NamedTuple, TypeVar

from companion.engine.model import Frozen
from companion.engine.rules.dice import Dice
from companion.engine.rules.events import Event

Result = Literal["victory", "defeat"]


class GameState(Frozen):
    dice: Dice
    app_dice: bool


State = TypeVar("State", bound=GameState)


class Moment(NamedTuple):
    """Where a game stands, by which a late tap is recognised. Its parts are only ever compared."""

    step: Hashable  # the turn and its phase
    question: Hashable


class Summary(NamedTuple):
    """A game's line in the list of games."""

    progress: str
    result: Result | None  # the first that was reached; against a commander, the defenders'
    verdict: str = ""  # who won, in a game between people, such as "Red wins"
    played_on: bool = False  # the game is going again, after that result

    @property
    def line(self) -> str:
        """The progress, followed by the ending unless the progress names it already.

        >>> Summary("Wave 8, 3 lives", "victory", played_on=True).line
        'Wave 8, 3 lives: victory, then played on'
        """
        ending = self.verdict or self.result
        if self.played_on:
            return f"{self.progress}: {ending}, then played on"
        if ending and ending not in self.progress:
            return f"{self.progress}: {ending}"
        return self.progress


class Outcome(NamedTuple, Generic[State]):
    """What an action leads to."""

    state: State
    events: tuple[Event, ...]
    label: str  # follows "Undo: "
