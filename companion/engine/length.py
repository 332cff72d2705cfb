"""How long a scenario takes at the table: its turns, times a pace."""

from collections.abc import Callable
from typing import Any, NamedTuple

from companion.engine.rules.events import Event
from companion.engine.words import count


class Length(NamedTuple):
    """A scenario's number of turns."""

    turns: int
    # What an endless scenario is timed up to, such as "8 waves"; "" if it has an end.
    upto: str = ""


class Pace(NamedTuple):
    """How long a turn takes."""

    seconds: float  # for a turn
    games: int = 0  # how many of the user's games it was measured from; 0 if it is assumed

    def minutes(self, turns: float) -> int:
        """Return the minutes that these turns take, roughly, since it is only an estimate.

        >>> [Pace(60).minutes(turns) for turns in (0, 7, 23, 124)]
        [1, 7, 25, 120]
        """
        exact = turns * self.seconds / 60
        if exact < 10:
            return max(1, round(exact))
        step = 5 if exact < 100 else 10
        return round(exact / step) * step

    def about(self, length: Length) -> str:
        """Say how long a scenario takes, such as "About 25 minutes"."""
        minutes = count(self.minutes(length.turns), "minute")
        if length.upto:
            return f"About {minutes} for {length.upto}"
        return f"About {minutes}"

    def working(self, length: Length) -> str:
        """Say what the estimate rests on.

        >>> Pace(150).working(Length(12))
        '12 turns at an assumed 2.5 minutes each'
        >>> Pace(42.4, games=1).working(Length(30))
        '30 turns at 42 seconds each, as in your last game'
        """
        turns = count(length.turns, "turn")
        if self.seconds >= 90:
            turn_time = f"{round(self.seconds / 60, 1):g} minutes"
        else:
            turn_time = count(max(1, round(self.seconds)), "second")
        if not self.games:
            return f"{turns} at an assumed {turn_time} each"
        if self.games == 1:
            return f"{turns} at {turn_time} each, as in your last game"
        return f"{turns} at {turn_time} each, as in your last {self.games} games"


class Timing(NamedTuple):
    """What a game declares, if its scenarios have a length."""

    length: Callable[[Any, Any], Length]  # from a pack and a scenario, with no game played
    pace: Pace  # assumed, until the user has finished a game
    # Whether an event starts a turn, for counting those of a finished game.
    begins_turn: Callable[[Event], bool]
