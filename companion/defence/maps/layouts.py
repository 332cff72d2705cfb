"""The named layouts, which are drawn to fit any table and any variant."""

from collections.abc import Callable
from functools import lru_cache, partial

from companion.engine.errors import BadInput
from . import junctions, roads
from .geometry import Size
from .model import Map
from .plots import Plot, divide, laid_out
from .roads import Sketch
from .scenery import with_escape, with_terrain
from .shape import Shape


def _designs(shape: Shape) -> dict[str, Callable[[Plot], Sketch]]:
    """Return the designs that have this many paths, by name. The first has a moderate route."""
    if shape.paths == 1:
        return {
            "The Dogleg": roads.dogleg,
            "The Corner": roads.corner,
            "River Crossing": roads.crossing,
            "The Horseshoe": roads.horseshoe,
            "The Serpent": roads.serpent,
        }
    return {
        "The Fork": partial(junctions.fork, paths=shape.paths),
        "Old Town": partial(junctions.streets, paths=shape.paths),
        "The Long Way Round": partial(junctions.detours, paths=shape.paths),
    }


def layouts(table: Size, shape: Shape) -> list[Map]:
    """Return every layout for a table, the usual one first. Refuse a table that is too small."""
    return [layout(table, shape, name) for name in _designs(shape)]


@lru_cache(maxsize=64)
def layout(table: Size, shape: Shape, name: str = "") -> Map:
    """Return the layout of this name, or the usual one if the shape has none of that name."""
    designs = _designs(shape)
    if name not in designs:
        name = next(iter(designs))
    sketch = designs[name](divide(table, shape).plot)
    return finished(name, table, shape, sketch)


def is_usual(map: Map) -> bool:
    """Return whether a map is the usual layout for its table, under whatever name."""
    try:
        usual = layout(map.table, map.shape)
    except BadInput:  # its lanes are closer together than any layout's
        return False
    return usual.replace(name=map.name) == map


def finished(name: str, table: Size, shape: Shape, sketch: Sketch) -> Map:
    """Return a sketch as a map, with its terrain fitted round its roads and any escape route."""
    design, patches = sketch
    if shape.escape:
        design = with_escape(design)
    furnished = with_terrain(design, patches)
    if not any(piece.blocks_sight for piece in furnished.terrain):
        # Terrain that is measured to the inch fits where round measurements left no room.
        furnished = with_terrain(design._replace(plot=design.plot._replace(cramped=True)), patches)
    return laid_out(name, table, shape, furnished)
