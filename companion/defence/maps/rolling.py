"""Random terrain. Its roads are drawn first and its terrain fitted round them, so it is open."""

from collections.abc import Sequence
from typing import TypeVar

from companion.engine.rules.dice import Roller
from . import junctions
from .geometry import Size, corners_only
from .layouts import finished
from .model import KINDS, SIGHT_BLOCKERS, Map
from .plots import PATH_GAP, Design, Plot, divide
from .scenery import Patch
from .shape import Shape

RANDOM_NAME = "Random terrain"

_LONGEST_SIDESTEP = 24  # inches
_FEWEST_PIECES = 3
_MOST_PIECES = 8
_SQUARE_INCHES_A_PIECE = 500  # for each beyond the fewest

T = TypeVar("T")


def roll_map(table: Size, shape: Shape, seed: int) -> Map:
    """Return a random map, the same for the same seed. Refuse a table that is too small."""
    plot = divide(table, shape).plot
    roller = Roller(seed)
    if shape.paths == 1:
        design = _roll_road(roller, plot)
    else:
        design = _roll_paths(roller, plot, shape.paths)
    return finished(RANDOM_NAME, table, shape, (design, _roll_patches(roller, design.plot)))


def _pick(roller: Roller, choices: Sequence[T]) -> T:
    return choices[roller.roll("terrain", len(choices)) - 1]


def _roll_road(roller: Roller, plot: Plot) -> Design:
    """Roll a road that crosses the plot, and steps aside from one to three times."""
    least_leg = 2 * plot.margin
    rows = range(plot.margin, plot.bottom + 1, plot.step)
    row = _pick(roller, rows)
    column = 0
    road = [(column, row)]
    bends = _pick(roller, (1, 2, 3))
    for bend in range(1, bends + 1):
        furthest = min(plot.right - plot.margin, plot.right * (bend + 1) // (bends + 1))
        columns = range(column + least_leg, furthest + 1, plot.step)
        if not columns:
            continue
        column = _pick(roller, columns)
        road.append((column, row))
        row = _pick(
            roller,
            [other for other in rows if plot.margin <= abs(other - row) <= _LONGEST_SIDESTEP],
        )
        road.append((column, row))
    road.append((plot.right, row))
    return Design(plot, [corners_only(road)])


def _roll_paths(roller: Roller, plot: Plot, paths: int) -> Design:
    """Roll one of the junctions, on all or most of the plot's length, and perhaps mirrored."""
    sketch = _pick(roller, (junctions.fork, junctions.streets, junctions.detours))
    shortest = max(plot.breadth, PATH_GAP * paths, plot.length * 2 // 3)
    length = _pick(roller, range(plot.length, shortest - 1, -PATH_GAP))
    design, _ = sketch(plot._replace(length=length), paths)
    if design.plot.turned != plot.turned:
        plot = plot.on_its_side()
    roads = design.roads
    if _pick(roller, (False, True)):
        far_side = plot.breadth - plot.breadth % plot.step
        roads = [[(x, far_side - y) for x, y in road] for road in roads]
    return Design(plot, roads)


def _roll_patches(roller: Roller, plot: Plot) -> list[Patch]:
    """Roll where terrain goes, in the middle of the plot more often than at its edges."""
    pieces = min(
        _MOST_PIECES, _FEWEST_PIECES + plot.length * plot.breadth // _SQUARE_INCHES_A_PIECE
    )
    shares = (0.15, 0.3, 0.4, 0.5, 0.6, 0.7, 0.85)
    sides = (plot.margin, plot.margin * 1.5, plot.margin * 2)
    patches = []
    for number in range(pieces):
        # The first piece blocks sight, so that a map is never all water.
        kind = _pick(roller, KINDS if number else SIGHT_BLOCKERS)
        middle = (plot.length * _pick(roller, shares), plot.breadth * _pick(roller, shares))
        patches.append(Patch(kind, middle, (_pick(roller, sides), _pick(roller, sides))))
    return patches
