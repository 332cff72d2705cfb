"""A drawing of the board, between the players' abacuses."""

from collections.abc import Sequence

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.ui.setup.drawing import GRASS, ROAD, STONE, Point, TableDrawing
from ..content.factions import Faction

# The point at each platform's middle, by the number of its first position.
_PLATFORMS = {1: (29, 16), 5: (71, 16), 9: (71, 48), 13: (29, 48)}
_LEAVES = ((-1, -1), (1, -1), (1, 1), (-1, 1))  # from a platform's middle, clockwise from top left
_PATH = (17, 18, 19, 20)
_CAPTION = "Four platforms of four leaves, and the path between. You judge what adjoins."


def suggested_table(factions: Sequence[Faction], width: float) -> ft.Control:
    """Return the drawing. Its coordinates run from 0 to 100 across, and to 64 down."""
    drawing = TableDrawing(width)

    def draw_position(number: int, at: Point) -> None:
        x, y = at
        drawing.area((x - 4.5, y - 4.5), (9, 9), ROAD, 4.5)
        drawing.label(at, str(number), 9)

    drawing.area((0, 0), (100, 64), STONE)
    drawing.road([(50, 14), (50, 50)], width=2)
    for first_number, (x, y) in _PLATFORMS.items():
        drawing.area((x - 13, y - 13), (26, 26), GRASS, 9)
        for number, (across, down) in enumerate(_LEAVES, first_number):
            draw_position(number, (x + 5.5 * across, y + 5.5 * down))
    for step, number in enumerate(_PATH):
        draw_position(number, (50, 14 + 12 * step))
    for x, faction in zip((8, 92), factions, strict=False):
        name = faction.name if len(faction.name) < 20 else f"{faction.name[:18]}…"
        drawing.piece((x, 32), f"Abacus of {name}", Appearance("abacus", faction.colour), 11)
    return drawing.finished(_CAPTION)
