"""What a tower defence supplies so that it can be forecast, and the course on which it is played.

A simulated game goes from one `Position` to the next, a wave at a time, so that it can be taken up
again with other waves to come.
"""

from collections.abc import Callable, Generator, Sequence
from functools import lru_cache
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field

from companion.defence.ground.board import Board
from companion.defence.ground.lane import straight_lane
from companion.defence.ground.mapped import map_ground
from companion.defence.ground.model import Ground
from companion.defence.maps.model import Map
from companion.engine.model import Frozen
from companion.engine.rules.dice import Dice, Roller

# The least and the most of each setting of a `Course`.
LENGTHS = (6, 600)
COVERAGES = (10, 300)
HORIZONS = (1, 100)

POST_GAP = 6  # inches between two groups of towers
TOWERS_AT_A_POST = 4
MOST_TOWERS = 24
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

    def post(self, place: int) -> float:
        """Return how far along the lane a tower stands, given its place in the order of building.

        >>> [Course(length=48).post(place) for place in (0, 3, 4, 8)]
        [24, 24, 18, 30]
        """
        posts = _posts(self.length)
        return posts[place // TOWERS_AT_A_POST % len(posts)]

    def view(self, post: float, inches: float, lean: float) -> tuple[float, float]:
        """Return the first and last spots on the lane at which a tower can fire.

        The tower stands at `post` and has a range of `inches`. `lean`, from -1 to 1, shifts its
        view.
        """
        reach = inches * self.coverage / 100
        centre = post + lean * min(reach, POST_GAP / 2)
        return centre - reach, centre + reach

    def turns_in_range(self, inches: float, move: int) -> float:
        """Return how many of a creep's moves end in range of the first post, on average.

        >>> Course(length=48, coverage=50).turns_in_range(24, move=6)
        4.0
        """
        return _turns_in_range(self, inches, max(1, move))


def lean(seed: int, tower: str) -> float:
    """Return how far a tower's view is shifted along the lane in one game, from -1 to 1.

    Without it, all towers would gain a turn of fire at once as the coverage passed a whole move.
    """
    # A d60, centred on its mean of 30.5, gives 60 even steps.
    return (Roller(seed).roll(f"view/{tower}", 60) - 30.5) / 30


@lru_cache(maxsize=1024)
def _turns_in_range(course: Course, inches: float, move: int) -> float:
    leans = [sixths / 6 for sixths in range(-5, 6, 2)]  # evenly spread from -1 to 1
    views = [course.view(course.post(0), inches, lean) for lean in leans]
    stops = range(move, course.length, move)
    stops_in_view = sum(1 for first, last in views for stop in stops if first <= stop <= last)
    return stops_in_view / len(views)


@lru_cache(maxsize=8)
def _posts(length: int) -> Sequence[float]:
    """Return the spots at which towers stand, from the middle of the lane outwards."""
    posts = sorted(range(POST_GAP, length, POST_GAP), key=lambda at: abs(2 * at - length))
    return posts or [length / 2]


class Trial(Frozen):
    """One simulated game."""

    won: bool
    lives: tuple[float, ...]  # at the start, and after each wave that was begun
    turns: int
    lone_turns: int = 0  # those in which at most one creep moved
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

    def reseeded(self, seed: int) -> Self:
        """Return the same position, with other dice to come."""
        return self._replace(game=self.game.replace(dice=Dice(seed=seed, thrown={})))


# Some waves of a simulated game in progress. Like `Playing`, it yields often.
PlayingOn = Generator[None, None, Position]


def _not_yet(*_: Any) -> Any:
    raise NotImplementedError


class Simulation(NamedTuple):
    """A scenario that is ready to be played many times, and the words for its report."""

    play: Callable[[int], Playing]  # starts a game from a seed
    waves: int  # how many must be held to win
    goal: str  # what a win is, in words that complete "The chance ..."
    towers: Sequence[str]  # the names of all that can be bought or upgraded to
    assumptions: Sequence[str]  # those of this game and scenario
    endless: bool = False
    lives_word: str = "lives"
    creep_word: str = "creep"
    begin: Callable[[int], Position] = _not_yet  # returns the opening of the game with this seed
    # Given a real game between waves and a seed, places its towers and gives it the app's dice.
    adopt: Callable[[Any, int], Position] = _not_yet
    # Plays until the wave with this number is over, or the game is. Waves that have not begun are
    # this simulation's, whichever simulation the position comes from.
    play_on: Callable[[Position, int], PlayingOn] = _not_yet
