"""A map as the ground of simulated games, with real distances and blocked sight."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import combinations
from math import dist

from companion.defence.maps.geometry import Point
from companion.defence.maps.model import Map, Route
from companion.defence.maps.sight import TOWER_WIDTH, survey
from .model import MOST_TOWERS, Ground, Need, Site, View, Way, corner_spots
from .siting import Siting

CREEP_WIDTH = 1  # of its base, in inches
_JUNCTION_STEP = 0.5  # inches to which the spot of a junction is found


class MapGround(Ground):
    """A map's routes as ways, and its places as sites."""

    creep_radius = CREEP_WIDTH / 2
    tower_radius = TOWER_WIDTH / 2

    def __init__(self, map: Map) -> None:
        self.map = map
        self.route_length = map.route_inches
        self._survey = survey(map)
        self._shape = map.shape
        lanes = range(self._shape.lanes)
        # This is refused here, before any game is handed to another process.
        self._survey.require_room()
        self._routes = [route for lane in lanes for route in map.paths(lane + 1)]
        self.ways = [self._way_along(route, number) for number, route in enumerate(self._routes)]
        self._view_from = cache(self._work_out_view)
        self._siting = cache(self._make_siting)

    def __reduce__(self) -> tuple[Callable[[Map], "MapGround"], tuple[Map]]:
        return map_ground, (self.map,)

    @property
    def most_towers(self) -> int:
        places = len(self._survey.places())
        sharing = 1 if self._shape.twins else self._shape.lanes
        return min(MOST_TOWERS, max(1, places // sharing))

    def way(self, lane: int = 0, path: int = 0) -> Way:
        return self.ways[lane * self._shape.paths + path]

    def site_for(self, need: Need, standing: Sequence[Site], seed: int) -> Site:
        area = self.way(need.lane).area
        in_area = [site for site in standing if site.area == area]
        return Site(self._siting(need.lane).place_for(need, in_area, seed), area, need)

    def view(self, site: Site, inches: float) -> View:
        return self._view_from(site.area, site.point, inches)

    def turns_in_range(self, inches: float, move: int) -> float:
        return self._siting(0).inches_in_view(inches) / max(1, move)

    def _way_along(self, route: Route, number: int) -> Way:
        escape = self.map.escape
        points = route.points + escape.points[1:] if escape else route.points
        corners = corner_spots(points)
        return Way(
            number,
            area=route.lane - 1 if self._shape.twins else 0,
            points=points,
            corners=corners,
            length=corners[len(route.points) - 1],
            escape_spot=corners[-1] if escape else 0,
            junction=_junction(self.map.paths(route.lane)),
        )

    def _work_out_view(self, area: int, place: Point, inches: float) -> View:
        reach = inches + self.tower_radius + self.creep_radius
        escape = self.map.escape
        view = []
        for way, route in zip(self.ways, self._routes, strict=True):
            stretches: list[tuple[float, float]] = []
            if way.area == area:
                stretches += self._survey.stretches(route, place, reach)
            if escape:
                beyond = self._survey.stretches(escape, place, reach)
                stretches += [(way.length + first, way.length + last) for first, last in beyond]
            view.append(stretches)
        return view

    def _make_siting(self, lane: int) -> Siting:
        ways = [self.way(lane, path) for path in range(self._shape.paths)]
        return Siting(self, ways, self._survey.places(lane + 1), self._survey.sees)


def _junction(paths: Sequence[Route]) -> float:
    """Return the last spot that a lane's paths have in common before they first part."""
    if len(paths) == 1:
        return 0
    shortest = min(path.length for path in paths)
    spot = 0.0
    while spot < shortest:
        points = [path.point_at(spot + _JUNCTION_STEP) for path in paths]
        if any(dist(*pair) > 1e-6 for pair in combinations(points, 2)):
            break
        spot += _JUNCTION_STEP
    return min(spot, shortest - _JUNCTION_STEP)


@lru_cache(maxsize=8)
def map_ground(map: Map) -> MapGround:
    """Return a map's ground, with all that it has already worked out."""
    return MapGround(map)
