"""What can be seen on a map, and where towers can stand.

Sight is a straight line from the middle of one model to the middle of another. Woods, rocks and
ruins block a line that crosses or touches them. Water and other models do not.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from math import dist, sqrt

from companion.engine.errors import BadInput
from .geometry import Corner, Leg, Point, between, distance_to
from .model import Map, Route

Stretch = tuple[float, float]  # a part of a route: from and to, in inches from its start

TOWER_WIDTH = 2
_HALF_A_TOWER = TOWER_WIDTH // 2
_FEWEST_PLACES = 24  # with fewer than this, towers may also stand right beside a road


class Survey:
    """A map's sight lines. Stretches and places are worked out once, and then remembered."""

    def __init__(self, map: Map) -> None:
        self.map = map
        self._blockers = [piece.box for piece in map.terrain if piece.blocks_sight]
        self._stretches: dict[tuple[Route, Point, float], Sequence[Stretch]] = {}
        self._places: dict[int, Sequence[Corner]] = {}

    def sees(self, one: Point, other: Point) -> bool:
        """Return whether no terrain blocks the sight between two points."""
        return not any(box.meets(one, other) for box in self._blockers)

    def stretches(self, route: Route, place: Point, inches: float) -> Sequence[Stretch]:
        """Return the parts of a route that are in sight of a place and within a range, in order."""
        key = (route, place, inches)
        if key not in self._stretches:
            self._stretches[key] = _joined(self._parts_seen(route, place, inches))
        return self._stretches[key]

    def places(self, lane: int = 1) -> Sequence[Corner]:
        """Return where a lane's towers can stand, the nearest to a road first.

        The places are clear of roads, terrain and each other, so all can be used at once.
        """
        if lane not in self._places:
            self._places[lane] = self._find_places(lane)
        return self._places[lane]

    def require_room(self) -> None:
        """Refuse a map on which a lane has no place for a tower. This is quicker than `places`."""
        for lane in range(1, self.map.shape.lanes + 1):
            if not any(inches >= _HALF_A_TOWER for _, inches in self._clear_points(lane)):
                raise BadInput(f"The map {self.map.name!r} has no room for a tower.")

    def _parts_seen(self, route: Route, place: Point, inches: float) -> Iterator[Stretch]:
        walked = 0.0
        for leg in route.legs:
            length = dist(*leg)
            for first, last in self._shares_seen(leg, place, inches):
                yield walked + first * length, walked + last * length
            walked += length

    def _shares_seen(self, leg: Leg, place: Point, inches: float) -> Iterator[Stretch]:
        """Yield the parts of a leg that are in range and in sight, as shares of its length."""
        first, last = _shares_in_range(leg, place, inches)
        if first >= last:
            return
        ends = (between(*leg, first), between(*leg, last))
        near = [box for box in self._blockers if box.grown(inches).holds(place)]
        # Sight can only change where the line from the place passes a corner of some terrain.
        cuts = {first, last}
        for box in near:
            for corner in box.corners:
                share = _share_behind(corner, place, ends)
                if share is not None and 0 < share < 1:
                    cuts.add(first + share * (last - first))
        for start, end in pairwise(sorted(cuts)):
            middle = between(*leg, (start + end) / 2)
            if not any(box.meets(place, middle) for box in near):
                yield start, end

    def _clear_points(self, lane: int) -> Iterator[tuple[Corner, float]]:
        """Yield each point at which a tower is clear of terrain, and its distance from a road."""
        area = self.map.area(lane).grown(-_HALF_A_TOWER)
        legs = {leg for route in self.map.routes for leg in route.legs}
        # A base may touch a piece of terrain, but not overlap it.
        taken = [piece.box.grown(_HALF_A_TOWER - 0.5) for piece in self.map.terrain]
        columns = range(int(area.left), int(area.right) + 1)
        rows = range(int(area.top), int(area.bottom) + 1)
        for point in product(columns, rows):
            if not any(box.holds(point) for box in taken):
                yield point, min(distance_to(point, leg) for leg in legs)

    def _find_places(self, lane: int) -> Sequence[Corner]:
        from_road = dict(self._clear_points(lane))
        nearest_first = sorted(from_road, key=lambda point: round(from_road[point], 6))
        places = _spaced(point for point in nearest_first if from_road[point] >= TOWER_WIDTH)
        if len(places) < _FEWEST_PLACES:
            places = _spaced(point for point in nearest_first if from_road[point] >= _HALF_A_TOWER)
        return places


@lru_cache(maxsize=8)
def survey(map: Map) -> Survey:
    """Return the map's survey. Finding it reads the whole map, so keep it for repeated use."""
    return Survey(map)


def _spaced(points: Iterable[Corner]) -> list[Corner]:
    """Return those of the points on which a tower would not overlap one on an earlier point."""
    places = []
    covered: set[Corner] = set()
    reach = range(1 - TOWER_WIDTH, TOWER_WIDTH)
    for x, y in points:
        if (x, y) not in covered:
            places.append((x, y))
            covered.update((x + across, y + down) for across, down in product(reach, reach))
    return places


def _shares_in_range(leg: Leg, place: Point, inches: float) -> Stretch:
    """Return the part of a leg that is within range, as shares of its length. It may be empty."""
    (from_x, from_y), (to_x, to_y) = leg
    length = dist(*leg)
    along = ((place[0] - from_x) * (to_x - from_x) + (place[1] - from_y) * (to_y - from_y)) / length
    aside_squared = dist(place, leg[0]) ** 2 - along**2
    if aside_squared >= inches**2:
        return 0, 0
    reach = sqrt(inches**2 - aside_squared)
    return max(0, (along - reach) / length), min(1, (along + reach) / length)


def _share_behind(corner: Point, place: Point, leg: Leg) -> float | None:
    """Return how far along a leg the line from a place through a corner meets it, if it does."""
    (from_x, from_y), (to_x, to_y) = leg
    across = corner[0] - place[0]
    down = corner[1] - place[1]
    slant = (to_x - from_x) * down - (to_y - from_y) * across
    if slant == 0:
        return None
    return ((place[0] - from_x) * down - (place[1] - from_y) * across) / slant


def _joined(parts: Iterable[Stretch]) -> list[Stretch]:
    """Return the stretches, with those that follow straight on from each other made into one."""
    joined: list[Stretch] = []
    for first, last in parts:
        if joined and first - joined[-1][1] < 1e-6:
            joined[-1] = (joined[-1][0], last)
        elif last - first > 1e-6:
            joined.append((first, last))
    return joined
