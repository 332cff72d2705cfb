"""What the state of every game has.

Nothing may depend on the order of a dict's keys: undo and loading do not keep it.
"""

from collections.abc import Hashable
from typing import Annotated, Generic, Literal, NamedTuple, TypeVar

from companion.engine.model import IF_ANY, Frozen
from companion.engine.rules.dice import Dice
from companion.engine.rules.events import Event

Result = Literal["victory", "defeat"]


class GameState(Frozen):
    """The base of every game's state."""

    dice: Dice
    app_dice: bool  # whether the app rolls, rather than the players
    description: Annotated[str, IF_ANY] = ""  # that of the scenario from which it began


State = TypeVar("State", bound=GameState)


class Moment(NamedTuple):
    """Where a game stands: its turn and phase, and the question that is open.

    A tap belongs to the moment that its screen showed. If the game is at another by the time the
    tap arrives, the tap is late. The parts are only ever compared, never read.
    """

    step: Hashable  # the turn and its phase
    question: Hashable  # whatever tells one open question from the next, within a step


class Summary(NamedTuple):
    """A game's line in the list of games."""

    progress: str
    # The first result that was reached, or None if none has been. If one player commands the
    # creeps, it is the defenders' result.
    result: Result | None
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
