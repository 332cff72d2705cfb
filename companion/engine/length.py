"""How long a scenario takes at the table: its turns, times a pace."""

from collections.abc import Callable
from typing import Any, NamedTuple

from companion.engine.rules.events import Event
from companion.engine.words import count


class Length(NamedTuple):
    turns: int
    upto: str = ""  # for a scenario with no end, such as "8 waves"


class Pace(NamedTuple):
    seconds: float  # for a turn
    games: int = 0  # the user's own, from which it was measured

    def minutes(self, turns: float) -> int:
        """Rounded, since it is only an estimate.

        >>> [Pace(60).minutes(turns) for turns in (0, 7, 23, 124)]
        [1, 7, 25, 120]
        """
        exact = turns * self.seconds / 60
        step = 1 if exact < 10 else 5 if exact < 100 else 10
        return max(1, round(exact / step) * step)

    def about(self, length: Length) -> str:
        upto = f" for {length.upto}" * bool(length.upto)
        return f"About {count(self.minutes(length.turns), 'minute')}{upto}"

    def working(self, length: Length) -> str:
        """
        >>> Pace(150).working(Length(12))
        '12 turns at an assumed 2.5 minutes each'
        >>> Pace(42.4, games=1).working(Length(30))
        '30 turns at 42 seconds each, as in your last game'
        """
        each = count(max(1, round(self.seconds)), "second")
        each = f"{round(self.seconds / 60, 1):g} minutes" if self.seconds >= 90 else each
        if not self.games:
            return f"{count(length.turns, 'turn')} at an assumed {each} each"
        last = "game" if self.games == 1 else f"{self.games} games"
        return f"{count(length.turns, 'turn')} at {each} each, as in your last {last}"


class Timing(NamedTuple):
    """What a game declares, if its scenarios have a length."""

    length: Callable[[Any, Any], Length]  # from a pack and a scenario, with no game played
    pace: Pace  # assumed, until the user has finished a game
    begins_turn: Callable[[Event], bool]
