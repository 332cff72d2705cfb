"""A map: a table of a stated size, with measured routes and terrain.

Everything is in whole inches from the table's top left corner, first across and then down.
"""

from collections.abc import Sequence
from itertools import combinations, pairwise, product
from math import dist
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from companion.engine import limits
from companion.engine.distances import distance
from companion.engine.errors import BadInput, OverLimit
from companion.engine.model import IF_ANY, Frozen, Named, derived, one_of
from .geometry import Box, Corner, Point, Size, between, length_of
from .shape import Shape
from .squares import fields_from_rows

Kind = Literal["woods", "rocks", "ruins", "water"]
KINDS: tuple[Kind, ...] = ("woods", "rocks", "ruins", "water")
SIGHT_BLOCKERS: tuple[Kind, ...] = ("woods", "rocks", "ruins")

USUAL_TABLE = (48, 36)
LARGEST_TABLE = (72, 48)  # that set-up offers, either way round; a pack's may be larger
TABLE_SIDES = (24, 96)  # the shortest, and the longest
ROUTE_INCHES = (6, 1_600)
MOST_POINTS = 600  # in all of a map's routes together
MOST_PIECES = 256
MOST_ROUTES = limits.PLAYERS * limits.PATHS

_Inches = Annotated[int, Field(ge=-999, le=999, strict=True)]  # the map says what is off its table
_Side = Annotated[int, Field(ge=1, le=TABLE_SIDES[1], strict=True)]

ROAD_WIDTH = 2  # in inches, as a map draws it


def size_text(size: Size) -> str:
    """Return a width and a depth, such as '48" × 36"'."""
    return f"{distance(size[0])} × {distance(size[1])}"


def point_text(point: Corner) -> str:
    """Return how far across and down a point is, such as '(12", 6")'."""
    return f"({distance(point[0])}, {distance(point[1])})"


def check_table(table: Size) -> None:
    """Refuse a table that is too small or too large for any map."""
    least, most = TABLE_SIDES
    if not all(least <= side <= most for side in table):
        raise BadInput(
            f"Each side of the table must be from {distance(least)} to {distance(most)}."
        )


class Area(Frozen):
    """A rectangle on the table."""

    at: tuple[_Inches, _Inches]  # its top left corner
    size: tuple[_Side, _Side]

    @property
    def box(self) -> Box:
        left, top = self.at
        return Box(left, top, left + self.size[0], top + self.size[1])


class Piece(Area):
    """A piece of terrain. Nothing walks through it, and no tower stands on it."""

    kind: Annotated[Kind, one_of("terrain", KINDS)]

    @property
    def blocks_sight(self) -> bool:
        return self.kind in SIGHT_BLOCKERS


def _few_enough(points: object) -> object:
    _refuse_more(points, MOST_POINTS, "points")
    return points


class Route(Frozen):
    """One whole way from a start to an end, in straight legs from corner to corner."""

    points: Annotated[tuple[tuple[_Inches, _Inches], ...], BeforeValidator(_few_enough)]
    # Whose it is, where each player has a lane: 1 is the first player's.
    lane: Annotated[int, Field(ge=1, le=limits.PLAYERS, strict=True)] = 1
    # Which of the variant's paths it is, in their order.
    path: Annotated[int, Field(ge=1, le=limits.PATHS, strict=True)] = 1
    escape: Annotated[bool, Field(strict=True)] = False  # it leads away from the flags

    @property
    def start(self) -> Corner:
        return self.points[0]

    @property
    def end(self) -> Corner:
        return self.points[-1]

    @derived
    def legs(self) -> Sequence[tuple[Corner, Corner]]:
        return list(pairwise(self.points))

    @derived
    def length(self) -> float:
        return length_of(self.points)

    def point_at(self, along: float) -> Point:
        """Return the point this many inches from the start, or the end that is nearest to it."""
        left = max(0, along)
        for start, end in self.legs:
            inches = dist(start, end)
            if left < inches:
                return between(start, end, left / inches)
            left -= inches
        return self.end


class Map(Named):
    """All that lies on one real table. `sight.survey` says what can be seen on it."""

    table: tuple[_Inches, _Inches]
    routes: Annotated[tuple[Route, ...], Field(min_length=1)]
    terrain: tuple[Piece, ...] = ()
    areas: Annotated[tuple[Area, ...], IF_ANY] = ()  # on twin maps, each lane's part of the table

    @model_validator(mode="before")
    @classmethod
    def _read(cls, fields: Any) -> Any:
        """Read a map that is written as rows, and refuse a huge one before its parts are read."""
        if not isinstance(fields, dict):
            return fields
        if "rows" in fields:
            others = {key: value for key, value in fields.items() if key != "rows"}
            if others.keys() & {"table", "routes", "terrain", "areas"}:
                raise BadInput("a map has either rows, or a table with routes, but not both")
            return others | fields_from_rows(fields["rows"])
        _refuse_more(fields.get("routes"), MOST_ROUTES, "routes")
        _refuse_more(fields.get("terrain"), MOST_PIECES, "pieces of terrain")
        _refuse_more(fields.get("areas"), limits.PLAYERS, "areas")
        return fields

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        check_table(self.table)
        if sum(len(route.points) for route in self.routes) > MOST_POINTS:
            raise OverLimit(f"a map can have at most {MOST_POINTS} points")
        for piece in self.terrain:
            if not all(self.box.holds(corner) for corner in piece.box.corners):
                raise BadInput(f"the {piece.kind} at {point_text(piece.at)} must lie on the table")
        for route in self.routes:
            _check_open(self, route)
        _check_routes_belong_together(self)
        _check_areas(self)
        return self

    @property
    def box(self) -> Box:
        """The whole table."""
        return Box(0, 0, *self.table)

    @derived
    def shape(self) -> Shape:
        return Shape(
            lanes=max(route.lane for route in self.routes),
            twins=bool(self.areas),
            paths=max(route.path for route in self.routes),
            escape=any(route.escape for route in self.routes),
        )

    def paths(self, lane: int = 1) -> list[Route]:
        """Return a lane's ways from its start to its end, in the order of the variant's paths."""
        ways = [route for route in self.routes if route.lane == lane and not route.escape]
        return sorted(ways, key=lambda route: route.path)

    @property
    def escape(self) -> Route | None:
        """The route by which a creep leaves with a flag, if it is not the way that it came."""
        return next((route for route in self.routes if route.escape), None)

    def area(self, lane: int = 1) -> Box:
        """Return the part of the table on which a lane's towers may stand."""
        return self.areas[lane - 1].box if self.areas else self.box

    @property
    def route_inches(self) -> int:
        """How far a creep walks to the end: with several paths, on average."""
        ways = [route.length for route in self.routes if not route.escape]
        return round(sum(ways) / len(ways))


def _refuse_more(items: object, most: int, what: str) -> None:
    if isinstance(items, list | tuple) and len(items) > most:
        raise OverLimit(f"a map can have at most {most} {what}")


def _check_open(map: Map, route: Route) -> None:
    """Refuse a route that leaves the table, meets terrain, stands still or has an absurd length."""
    if len(route.points) < 2:
        raise BadInput("a route needs two points or more: its start, any corners, and its end")
    for point in route.points:
        if not map.box.holds(point):
            raise BadInput(
                f"this map has no open route: {point_text(point)} is off"
                f" its {size_text(map.table)} table"
            )
    boxes = [(piece, piece.box) for piece in map.terrain]
    for start, end in route.legs:
        if start == end:
            raise BadInput(f"a route has the point {point_text(start)} twice in a row")
        for piece, box in boxes:
            if box.meets(start, end):
                raise BadInput(
                    f"this map has no open route: from {point_text(start)} to {point_text(end)}"
                    f" it runs into the {piece.kind} at {point_text(piece.at)}"
                )
    least, most = ROUTE_INCHES
    if not least <= route.length <= most:
        raise BadInput(f"a route must be from {distance(least)} to {distance(most)} long")


def _check_routes_belong_together(map: Map) -> None:
    """Refuse routes that are not one for each path of each lane, and perhaps one to escape by."""
    shape = map.shape
    lanes = range(1, shape.lanes + 1)
    numbers = [(route.lane, route.path) for route in map.routes if not route.escape]
    for lane, path in product(lanes, range(1, shape.paths + 1)):
        if numbers.count((lane, path)) != 1:
            raise BadInput(
                f"a map needs one route for each path of each lane, but lane {lane}, path {path}"
                f" has {numbers.count((lane, path))}"
            )
    for lane in lanes:
        if len({(route.start, route.end) for route in map.paths(lane)}) > 1:
            raise BadInput("a lane's paths must all start at one point, and end at one point")
    escapes = [route for route in map.routes if route.escape]
    if len(escapes) > 1 or (escapes and shape.lanes > 1):
        raise BadInput("a map can have one escape route, and only if it has one lane")
    if escapes and escapes[0].start != map.paths()[0].end:
        flags = point_text(map.paths()[0].end)
        raise BadInput(f"the escape route must start at the flags, which are at {flags}")


def _check_areas(map: Map) -> None:
    """Refuse twin maps' areas unless they are equal, apart, and each holds its lane's routes."""
    lanes = map.shape.lanes
    if not map.areas:
        if lanes > 2:
            raise BadInput("a map with more than two lanes needs an area for each")
        return
    if lanes == 1 or len(map.areas) != lanes:
        raise BadInput("twin maps need two lanes or more, and one area for each")
    if len({area.size for area in map.areas}) > 1:
        raise BadInput("the areas of twin maps must all be the same size")
    boxes = [area.box for area in map.areas]
    is_on_table = all(map.box.holds(corner) for box in boxes for corner in box.corners)
    if not is_on_table or any(one.overlaps(other) for one, other in combinations(boxes, 2)):
        raise BadInput("the areas of twin maps must lie on the table, and not overlap")
    for route in map.routes:
        if not all(map.area(route.lane).holds(point) for point in route.points):
            raise BadInput(f"the route of lane {route.lane} leaves its area")
