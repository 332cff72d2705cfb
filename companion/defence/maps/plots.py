"""The plot on which one lane is designed, and how it is laid onto a table.

A design knows nothing of the table. It is drawn on a *plot*, and its creeps enter at the left edge.
The plot is then laid on the table once for each lane, turned on its side if need be.
"""

from collections.abc import Sequence
from math import ceil, dist
from typing import NamedTuple

from companion.engine.errors import BadInput
from .geometry import Corner, Size
from .model import LARGEST_TABLE, TABLE_SIDES, Area, Map, Piece, Route, check_table, size_text
from .shape import Shape

SHORTEST_SIDE = 12  # of one lane's plot
PATH_GAP = 3  # the least between two paths

_ROUND_STEP = 3
_SHORTEST_ROUND_SIDE = 18  # a smaller plot is measured to the inch
_LONGEST_WALK = 48
_SHORTEST_CROSSING = 36

Road = Sequence[Corner]


class Plot(NamedTuple):
    """One lane's part of the table, as its design sees it."""

    length: int  # from left to right
    breadth: int
    turned: bool = False  # its length runs down the table
    cramped: bool = False  # round measurements leave no room for its terrain

    @property
    def step(self) -> int:
        """The inches of which its measurements are multiples, where there is room."""
        if self.cramped or min(self.length, self.breadth) < _SHORTEST_ROUND_SIDE:
            return 1
        return _ROUND_STEP

    @property
    def margin(self) -> int:
        """How far a road keeps from an edge."""
        shorter = min(self.length, self.breadth)
        if shorter >= 30:
            return 6
        return 3 if shorter >= _SHORTEST_ROUND_SIDE else 2

    @property
    def right(self) -> int:
        """The furthest that a road goes along the plot."""
        return (self.length - self.margin) // self.step * self.step

    @property
    def bottom(self) -> int:
        """The furthest that a road goes down the plot."""
        return (self.breadth - self.margin) // self.step * self.step

    @property
    def is_better_crossed(self) -> bool:
        """Whether a road along it would be too long a walk, while one across it is long enough."""
        return self.length > _LONGEST_WALK and self.breadth >= _SHORTEST_CROSSING

    def rounded(self, inches: float) -> int:
        """Return the nearest round measurement."""
        return int(inches / self.step + 0.5) * self.step

    def on_its_side(self) -> "Plot":
        return Plot(self.breadth, self.length, not self.turned)


class Design(NamedTuple):
    """One lane, on its plot."""

    plot: Plot
    roads: Sequence[Road]  # one for each path
    terrain: Sequence[Piece] = ()
    escape: Road = ()


class Division(NamedTuple):
    """How a table is divided into equal areas, one for each lane."""

    columns: int
    size: Size

    @property
    def plot(self) -> Plot:
        """An area as a plot that is at least as long as it is broad."""
        width, depth = self.size
        return Plot(width, depth) if width >= depth else Plot(depth, width, turned=True)

    def corner(self, lane: int) -> Corner:
        """Return the top left corner of a lane's area."""
        row, column = divmod(lane - 1, self.columns)
        return column * self.size[0], row * self.size[1]


def _division(table: Size, shape: Shape) -> Division | None:
    """Return the division whose areas are the nearest to square, of those that are big enough."""
    roomy = []
    for columns in range(1, shape.lanes + 1):
        rows = ceil(shape.lanes / columns)
        size = (table[0] // columns, table[1] // rows)
        if shape.lanes > 1 and min(size) >= _SHORTEST_ROUND_SIDE:
            # So that the later lanes' measurements are as round as the first one's.
            size = (size[0] - size[0] % _ROUND_STEP, size[1] - size[1] % _ROUND_STEP)
        if min(size) >= SHORTEST_SIDE and max(size) >= PATH_GAP * shape.paths:
            roomy.append(Division(columns, size))
    return max(roomy, key=lambda division: sorted(division.size), default=None)


def divide(table: Size, shape: Shape) -> Division:
    """Return how to divide a table among its lanes, or say what table they would fit on."""
    check_table(table)
    if division := _division(table, shape):
        return division
    sides = range(TABLE_SIDES[0], LARGEST_TABLE[0] + 1, 6)
    tables = [(width, depth) for width in sides for depth in sides if depth <= width]
    smallest = min(
        (size for size in tables if _division(size, shape)), key=lambda size: size[0] * size[1]
    )
    most_lanes = max(
        lanes for lanes in range(1, shape.lanes) if _division(table, shape._replace(lanes=lanes))
    )
    raise BadInput(
        f"A {size_text(table)} table is too small for {shape.description}."
        f" They fit on {size_text(smallest)}; this table has room for {most_lanes} players."
    )


def laid_out(name: str, table: Size, shape: Shape, design: Design) -> Map:
    """Return the map that has this design in every lane."""
    division = divide(table, shape)
    reversed_lane = _reversed_lane(design, division) if shape.has_opposite_ends else None
    routes = []
    terrain = []
    areas = []
    for lane in range(1, shape.lanes + 1):
        placing = _Placing(design.plot, division.corner(lane), lane == reversed_lane)
        for path, road in enumerate(design.roads, 1):
            routes.append(Route(points=placing.road(road), lane=lane, path=path))
        if design.escape:
            routes.append(Route(points=placing.road(design.escape), escape=True))
        terrain += [placing.piece(piece) for piece in design.terrain]
        if shape.twins:
            areas.append(Area(at=division.corner(lane), size=division.size))
    return Map(
        name=name, table=table, routes=tuple(routes), terrain=tuple(terrain), areas=tuple(areas)
    )


def _reversed_lane(design: Design, division: Division) -> int:
    """Return which of two lanes to turn round, so that their ends are the furthest apart."""

    def apart(reversed_lane: int) -> float:
        placings = [
            _Placing(design.plot, division.corner(lane), lane == reversed_lane) for lane in (1, 2)
        ]
        return dist(*(placing.point(design.roads[0][-1]) for placing in placings))

    return max((1, 2), key=apart)


class _Placing(NamedTuple):
    """Where a plot lies on the table for one lane."""

    plot: Plot
    corner: Corner  # the top left one of the lane's area
    is_reversed: bool  # it is turned half round

    def point(self, point: Corner) -> Corner:
        along, aside = point
        if self.is_reversed:
            along = self.plot.length - along
            aside = self.plot.breadth - aside
        x, y = (aside, along) if self.plot.turned else (along, aside)
        left, top = self.corner
        return left + x, top + y

    def road(self, road: Road) -> tuple[Corner, ...]:
        return tuple(self.point(point) for point in road)

    def piece(self, piece: Piece) -> Piece:
        x, y = self.point(piece.at)
        far_x, far_y = self.point((piece.at[0] + piece.size[0], piece.at[1] + piece.size[1]))
        return piece.replace(
            at=(min(x, far_x), min(y, far_y)), size=(abs(far_x - x), abs(far_y - y))
        )
