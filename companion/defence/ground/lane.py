"""The straight lane, which stands in for a table when no map is wanted.

Towers stand on the line in groups, at *posts*, and each covers a set share of its range. Every
player's lane is an area of its own, and all paths are the one line.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from companion.engine import limits
from companion.engine.rules.dice import Roller
from .model import Ground, Need, Site, View, Way

POST_GAP = 6  # inches between two groups of towers
TOWERS_AT_A_POST = 4
MOST_LEAN = POST_GAP // 2  # inches by which a tower's view is shifted


class Lane(Ground):
    """A line of some length. A tower covers `coverage` percent of its range each way along it."""

    def __init__(self, length: int, coverage: int) -> None:
        self.route_length = length
        self._length = length
        self._coverage = coverage
        self.ways = [
            Way(lane, area=lane, points=((0, 0), (length, 0)), corners=(0, length), length=length)
            for lane in range(limits.PLAYERS)
        ]
        posts = sorted(range(POST_GAP, length, POST_GAP), key=lambda at: abs(2 * at - length))
        self._posts: Sequence[float] = posts or [length / 2]  # from the middle outwards
        self._stops_in_view = cache(self._count_stops_in_view)

    def __reduce__(self) -> tuple[Callable[[int, int], "Lane"], tuple[int, int]]:
        return straight_lane, (self._length, self._coverage)

    def way(self, lane: int = 0, path: int = 0) -> Way:
        return self.ways[lane]

    def site_for(self, need: Need, standing: Sequence[Site], seed: int) -> Site:
        """Return the next place at the lane's posts, with a lean that differs in each game.

        Without the lean, all towers would gain a turn of fire at once as the coverage passed a
        whole move.
        """
        earlier = sum(site.area == need.lane for site in standing)
        post = self._posts[earlier // TOWERS_AT_A_POST % len(self._posts)]
        # A d60, centred on its mean of 30.5, gives 60 even steps.
        lean = (Roller(seed).roll(f"view/{need.lane}/{earlier}", 60) - 30.5) / 30
        return Site((post, 0), need.lane, need, lean)

    def view(self, site: Site, inches: float) -> View:
        view: list[Sequence[tuple[float, float]]] = [()] * len(self.ways)
        view[site.area] = (self._stretch(site.point[0], inches, site.lean),)
        return view

    def turns_in_range(self, inches: float, move: int) -> float:
        """Return how many of a creep's moves end in range of the first post, on average.

        >>> straight_lane(length=48, coverage=50).turns_in_range(24, move=6)
        4.0
        """
        return self._stops_in_view(inches, max(1, move))

    def _stretch(self, post: float, inches: float, lean: float) -> tuple[float, float]:
        reach = inches * self._coverage / 100
        centre = post + lean * min(reach, MOST_LEAN)
        return centre - reach, centre + reach

    def _count_stops_in_view(self, inches: float, move: int) -> float:
        leans = [sixths / 6 for sixths in range(-5, 6, 2)]  # evenly spread from -1 to 1
        stretches = [self._stretch(self._posts[0], inches, lean) for lean in leans]
        stops = range(move, self._length, move)
        in_view = sum(first <= stop <= last for first, last in stretches for stop in stops)
        return in_view / len(stretches)


@lru_cache(maxsize=8)
def straight_lane(length: int, coverage: int) -> Lane:
    """Return the lane of this length and coverage, with all that it has already worked out."""
    return Lane(length, coverage)
