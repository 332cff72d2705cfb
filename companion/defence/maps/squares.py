"""Maps that are written as `rows` of text, with one character for each square of the table.

The route is a shortest way from the start to the exit, through the middles of the squares.
"""

from collections.abc import Sequence
from itertools import product
from typing import Any

from companion.engine.errors import BadInput
from .geometry import Corner, corners_only

Square = tuple[int, int]  # column, row

SQUARE_INCHES = 6
START = "S"
EXIT = "E"
OPEN = "."
TERRAIN = {"T": "woods", "#": "rocks", "~": "water", "H": "ruins"}

_FEWEST_SQUARES = 4
_MOST_SQUARES = 16
_MARKS = (START, EXIT, OPEN, *TERRAIN)


def fields_from_rows(rows: object) -> dict[str, Any]:
    """Return the table, route and terrain of a map that is written as rows, or refuse them."""
    if not isinstance(rows, list | tuple) or not all(isinstance(row, str) for row in rows):
        raise BadInput("a map's rows must be a list of texts")
    _check(rows)
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    middles = [_middle(square) for square in _shortest_way(marks)]
    return {
        "table": (len(rows[0]) * SQUARE_INCHES, len(rows) * SQUARE_INCHES),
        "routes": [{"points": corners_only(middles)}],
        "terrain": _pieces(marks),
    }


def _check(rows: Sequence[str]) -> None:
    if len({len(row) for row in rows}) > 1:
        raise BadInput("every row of a map must be as long as the first")
    if not rows or not all(
        _FEWEST_SQUARES <= side <= _MOST_SQUARES for side in (len(rows), len(rows[0]))
    ):
        raise BadInput(f"a map has from {_FEWEST_SQUARES} to {_MOST_SQUARES} squares each way")
    drawn = "".join(rows)
    if unknown_marks := set(drawn) - set(_MARKS):
        known = " ".join(_MARKS)
        raise BadInput(f"a map cannot hold {min(unknown_marks)!r}; its squares are {known}")
    if drawn.count(START) != 1 or drawn.count(EXIT) != 1:
        raise BadInput(f"a map needs one start ({START}) and one exit ({EXIT})")


def _middle(square: Square) -> Corner:
    x, y = square
    half = SQUARE_INCHES // 2
    return x * SQUARE_INCHES + half, y * SQUARE_INCHES + half


def _shortest_way(marks: dict[Square, str]) -> list[Square]:
    """Return a shortest way from the start to the exit, with no diagonal step."""
    ways = [[square] for square, mark in marks.items() if mark == START]
    seen = {way[0] for way in ways}
    for way in ways:  # The list grows as it is read, so shorter ways are tried first.
        x, y = way[-1]
        if marks[x, y] == EXIT:
            return way
        for step in [(x + 1, y), (x, y + 1), (x, y - 1), (x - 1, y)]:
            if step not in seen and marks.get(step) in (OPEN, EXIT):
                seen.add(step)
                ways.append([*way, step])
    raise BadInput("this map has no open route from its start to its exit")


def _pieces(marks: dict[Square, str]) -> list[dict[str, Any]]:
    """Return the terrain, with neighbouring squares of one kind joined into rectangles."""
    left = {square: mark for square, mark in marks.items() if mark in TERRAIN}
    pieces = []
    while left:
        (x, y), mark = next(iter(left.items()))
        across = 1
        while left.get((x + across, y)) == mark:
            across += 1
        deep = 1
        while all(left.get((x + step, y + deep)) == mark for step in range(across)):
            deep += 1
        for square in product(range(x, x + across), range(y, y + deep)):
            del left[square]
        at = (x * SQUARE_INCHES, y * SQUARE_INCHES)
        size = (across * SQUARE_INCHES, deep * SQUARE_INCHES)
        pieces.append({"kind": TERRAIN[mark], "at": at, "size": size})
    return pieces
