"""A drawing of the board, between the players' abacuses."""

from collections.abc import Sequence

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.ui.setup.drawing import GRASS, ROAD, STONE, Point, TableDrawing
from ..content import board
from ..content.factions import Faction
from ..rules.state import POSITIONS

_ACROSS = (21, 34, 50, 66, 79)
_DOWN = (10, 23, 41, 54)
_CAPTION = (
    "Our suggestion, to copy onto paper: four platforms, a path, and eight bridges between them."
    " Spaces touch where a line joins them. A board of your own works too."
)


def _point(position: int) -> Point:
    across, down = board.place_in_grid(position)
    return _ACROSS[across], _DOWN[down]


def suggested_table(factions: Sequence[Faction], width: float) -> ft.Control:
    """Return the drawing. Its coordinates run from 0 to 100 across, and to 64 down."""
    drawing = TableDrawing(width)
    drawing.area((0, 0), (100, 64), STONE)
    for leaves in board.PLATFORMS:
        x, y = _point(leaves[0])
        drawing.area((x - 6.5, y - 6.5), (26, 26), GRASS, 7)
    for pair in board.lines():
        drawing.road([_point(position) for position in pair], width=1)
    for pair in board.BRIDGES:
        drawing.road([_point(position) for position in pair], width=2.5)
    for position in POSITIONS:
        x, y = _point(position)
        drawing.area((x - 4.5, y - 4.5), (9, 9), ROAD, 4.5)
        drawing.label((x, y), str(position), 9)
    for x, faction in zip((7, 93), factions, strict=False):
        name = faction.name if len(faction.name) < 20 else f"{faction.name[:18]}…"
        drawing.piece((x, 32), f"Abacus of {name}", Appearance("abacus", faction.colour), 11)
    return drawing.finished(_CAPTION)
