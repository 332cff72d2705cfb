"""Finding the rows of squares from which a map was read."""

from companion.engine.errors import BadInput
from .geometry import Point
from .model import Map
from .squares import EXIT, OPEN, SQUARE_INCHES, START, TERRAIN, fields_from_rows

_MARKS = {kind: mark for mark, kind in TERRAIN.items()}


def rows_of(map: Map) -> tuple[str, ...] | None:
    """Return the rows that read as this very map, or None if no rows do."""
    middles_across = range(SQUARE_INCHES // 2, map.table[0], SQUARE_INCHES)
    middles_down = range(SQUARE_INCHES // 2, map.table[1], SQUARE_INCHES)
    rows = tuple("".join(_mark(map, (x, y)) for x in middles_across) for y in middles_down)
    try:
        fields = fields_from_rows(rows)
    except BadInput:
        return None
    return rows if Map(name=map.name, **fields) == map else None


def _mark(map: Map, middle: Point) -> str:
    """Return the character for the square that has this middle."""
    if middle == map.routes[0].start:
        return START
    if middle == map.routes[0].end:
        return EXIT
    return next((_MARKS[piece.kind] for piece in map.terrain if piece.box.holds(middle)), OPEN)
