"""What the things on a map are called, and the directions for laying it out with a tape."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.distances import distance
from companion.engine.words import listed
from .geometry import Corner
from .model import KINDS, Area, Map, Route, point_text, size_text


class MapWords(NamedTuple):
    """What a scenario calls the things on its map."""

    start: str = "Start"
    end: str = "Exit"
    flags: bool = False  # the routes end at flags
    players: Sequence[str] = ()  # one for each lane, where there are several
    paths: Sequence[str] = ()

    def route_name(self, route: Route) -> str:
        """Return whose route it is and which, such as "Ann, Left"."""
        if route.escape:
            return "Escape route"
        names = []
        if self.players:
            names.append(self.players[route.lane - 1])
        if self.paths:
            names.append(self.paths[route.path - 1])
        return ", ".join(names) or "Route"


class LayingStep(NamedTuple):
    """One step in laying out a map."""

    thing: str
    where: str


def summary(map: Map) -> str:
    """Return a map's table and the length of its routes, in a line."""
    lengths = [round(route.length) for route in map.routes if not route.escape]
    table = f"{size_text(map.table)} table"
    if min(lengths) < max(lengths):
        return f"{table}, routes of {distance(min(lengths))} to {distance(max(lengths))}"
    return f"{table}, {distance(lengths[0])} route"


def terrain_needed(map: Map) -> str:
    """Return how many pieces of each kind a map has, such as "woods (2) and water (1)"."""
    pieces = Counter(piece.kind for piece in map.terrain)
    return listed(f"{kind} ({pieces[kind]})" for kind in KINDS if pieces[kind])


def directions(map: Map, words: MapWords) -> list[LayingStep]:
    """Return how to lay out a map. Twin maps that are alike are described once."""
    steps = [LayingStep("Measure", "every point across, then down, from the top left corner.")]
    routes = map.routes
    terrain = map.terrain
    if map.areas:
        owners = [
            f"{player} at {_unbroken_point(area.at)}"
            for player, area in zip(words.players, map.areas, strict=False)
        ]
        size = size_text(map.areas[0].size)
        steps.append(LayingStep("Areas", f"{size} each: {listed(owners)}."))
    if _twins_are_alike(map):
        steps.append(LayingStep("Each area", "is laid out like the first, from its own corner."))
        routes = tuple(map.paths(1))
        terrain = tuple(piece for piece in terrain if piece.box.overlaps(map.area(1)))
        words = words._replace(players=())
    for route in routes:
        corners = " to ".join(_unbroken_point(point) for point in route.points)
        where = f"{corners}; {distance(round(route.length))} long."
        steps.append(LayingStep(words.route_name(route), where))
    for piece in terrain:
        where = f"{size_text(piece.size)}, with its top left corner at {_unbroken_point(piece.at)}."
        steps.append(LayingStep(piece.kind.capitalize(), where))
    if terrain:
        steps.append(LayingStep("Sight", "is blocked by woods, rocks and ruins, but not by water."))
    return steps


def _unbroken_point(point: Corner) -> str:
    """Return a point's text with a no-break space, so that its two numbers stay on one line."""
    return point_text(point).replace(" ", "\u00a0")


def _twins_are_alike(map: Map) -> bool:
    """Return whether the map has areas, the first in the table's corner, that all hold the same."""
    if not map.areas or map.areas[0].at != (0, 0):
        return False
    contents = [_contents(map, lane, area) for lane, area in enumerate(map.areas, 1)]
    pieces_in_areas = sum(len(terrain) for _, terrain in contents)
    return pieces_in_areas == len(map.terrain) and all(each == contents[0] for each in contents)


def _contents(map: Map, lane: int, area: Area) -> tuple[list[object], set[object]]:
    """Return a lane's routes and its area's terrain, measured from the area's own corner."""

    def moved(point: Corner) -> Corner:
        return point[0] - area.at[0], point[1] - area.at[1]

    terrain = [piece for piece in map.terrain if piece.box.overlaps(area.box)]
    return (
        [[moved(point) for point in route.points] for route in map.paths(lane)],
        {(piece.kind, moved(piece.at), piece.size) for piece in terrain},
    )
