"""What a tower defence supplies so that it can be forecast, and the course on which it is played.

A simulated game goes from one `Position` to the next, a wave at a time, so that it can be taken up
again with other waves to come.
"""

from collections.abc import Callable, Generator, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from companion.defence.ground.board import Board
from companion.defence.ground.lane import straight_lane
from companion.defence.ground.mapped import map_ground
from companion.defence.ground.model import Ground
from companion.defence.maps.model import Map
from companion.engine.model import Frozen
from companion.engine.words import count

# The least and the most of each setting of a `Course`.
LENGTHS = (6, 600)
COVERAGES = (10, 300)
HORIZONS = (1, 100)

MOST_TURNS = 2_000  # in one wave; past that, the game has stalled


class Course(Frozen):
    """What a forecast's games are played on: a map, or with none, a straight lane."""

    map: Map | None = None
    # The straight lane's length in inches.
    length: Annotated[int, Field(ge=LENGTHS[0], le=LENGTHS[1])] = 36
    # The percentage of its range that a tower covers, each way along the lane.
    coverage: Annotated[int, Field(ge=COVERAGES[0], le=COVERAGES[1])] = 50
    # How many waves of an endless scenario count as a win.
    horizon: Annotated[int, Field(ge=HORIZONS[0], le=HORIZONS[1])] = 10

    players: int = 1  # how many play, if the scenario does not say

    def ground(self) -> Ground:
        """Return its geometry. Finding that reads the whole map, so keep it for repeated use."""
        if self.map:
            return map_ground(self.map)
        return straight_lane(self.length, self.coverage)


class Trial(Frozen):
    """One simulated game."""

    won: bool
    lives: tuple[float, ...]  # at the start, and after each wave that was begun
    turns: int
    lone_turns: int = 0  # those in which at most one creep moved
    # The turns and the lone turns so far, at each leak, in a game that keeps count of them.
    turns_at_leaks: tuple[tuple[int, int], ...] = ()
    leaks: dict[str, int] = {}  # by the creep's name
    bought: tuple[str, ...] = ()  # the names of the towers that stood at some time
    stalled: bool = False  # it was given up, since a wave passed `MOST_TURNS`
    leaders: tuple[str, ...] = ()  # in a contest, who came first


# A simulated game in progress. It yields often, so that whoever runs it can let other work in, and
# returns its `Trial` at the end.
Playing = Generator[None, None, Trial]


class Position(NamedTuple):
    """A simulated game between two waves. It never changes, so it can be played on many times."""

    game: Any  # the rules' state
    board: Board
    trial: Trial  # how it has gone so far; it counts as won until it is lost
    notes: Any = None  # whatever else its automatic player must remember

    @property
    def over(self) -> bool:
        return bool(self.game.result) or self.trial.stalled


# Some waves of a simulated game in progress. Like `Playing`, it yields often.
PlayingOn = Generator[None, None, Position]


def goal_of_holding(waves: int, *, endless: bool) -> str:
    """Return the `Simulation.goal` of a game that is won by holding this many waves."""
    if endless:
        return f"to hold the first {count(waves, 'wave')}"
    return f"to hold all {count(waves, 'wave')}"


class Simulation(NamedTuple):
    """A scenario that is ready to be played many times, and the words for its report."""

    begin: Callable[[int], Position]  # returns the opening of the game with this seed
    # Given a real game between waves and a seed, places its towers and gives it the app's dice.
    adopt: Callable[[Any, int], Position]
    # Plays until the wave with this number is over, or the game is. Waves that have not begun are
    # this simulation's, whichever simulation the position comes from.
    play_on: Callable[[Position, int], PlayingOn]
    waves: int  # how many must be held to win
    goal: str  # what a win is, in words that complete "The chance ..."
    towers: Sequence[str]  # the names of all that can be bought or upgraded to
    assumptions: Sequence[str]  # those of this game and scenario
    endless: bool = False
    lives_word: str = "lives"
    creep_word: str = "creep"

    def play(self, seed: int) -> Playing:
        """Play the whole game that has this seed."""
        end = yield from self.play_on(self.begin(seed), self.waves)
        return end.trial
