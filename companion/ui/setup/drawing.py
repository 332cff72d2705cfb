"""A small drawing of a table, seen from above. Places are in hundredths of its width."""

from collections.abc import Sequence

import flet as ft
from flet import canvas

from companion.engine.content.appearance import Appearance
from companion.ui import theme
from companion.ui.widgets.labels import badge, note, text
from companion.ui.widgets.layout import CENTRE, MIDDLE, column, flow, row

Point = tuple[float, float]

# A table looks the same in both themes.
GRASS, ROAD, STONE = "#38573a", "#d9c69c", "#5d574c"


class Drawing:
    def __init__(self, width: float) -> None:
        self._unit, self._depth = width / 100, 0.0
        self._shapes: list[canvas.Shape] = []
        self._pieces: list[ft.Control] = []
        self._key: dict[str, Appearance] = {}

    def area(self, corner: Point, size: Point, colour: str = GRASS, radius: float = 3) -> None:
        x, y, across, deep = (n * self._unit for n in (*corner, *size))
        paint = ft.Paint(color=colour)
        self._shapes.append(canvas.Rect(x, y, across, deep, radius * self._unit, paint))
        self._depth = max(self._depth, y + deep)

    def road(self, points: Sequence[Point], *, dashed: bool = False, width: float = 5) -> None:
        (x, y), *rest = ((x * self._unit, y * self._unit) for x, y in points)
        paint = ft.Paint(
            color=ROAD,
            style=ft.PaintingStyle.STROKE,
            stroke_width=(1.2 if dashed else width) * self._unit,
            stroke_cap=ft.StrokeCap.ROUND,
            stroke_join=ft.StrokeJoin.ROUND,
            stroke_dash_pattern=[self._unit, 2.4 * self._unit] if dashed else None,
        )
        steps = (canvas.Path.LineTo(*point) for point in rest)
        self._shapes.append(canvas.Path([canvas.Path.MoveTo(x, y), *steps], paint=paint))

    def _put(self, at: Point, control: ft.Control, size: Point) -> None:
        left, top = (at[n] * self._unit - size[n] / 2 for n in (0, 1))
        box = ft.Container(control, width=size[0], height=size[1], alignment=CENTRE)
        box.left, box.top = left, top
        self._pieces.append(box)

    def piece(self, at: Point, name: str, look: Appearance, size: float = 8) -> None:
        """Its name goes in the key."""
        self._key.setdefault(name, look)
        side = size * self._unit
        self._put(at, badge(look, side), (side, side))

    def label(self, at: Point, words: str, room: float = 30) -> None:
        """For writing on a road."""
        written = text(words, 12, theme.BADGE_INK, bold=True, lines=1, fitted=True, bgcolor=ROAD)
        self._put(at, written, (room * self._unit, 18))

    def finished(self, caption: str) -> ft.Control:
        width, height = 100 * self._unit, self._depth
        ground = canvas.Canvas(self._shapes, width=width, height=height)
        picture = ft.Semantics(
            content=ft.Stack([ground, *self._pieces], width=width, height=height),
            label="A drawing of the table",
            exclude_semantics=True,
        )
        key = (
            row(badge(look, 20), text(name, 13), gap=4, tight=True)
            for name, look in self._key.items()
        )
        return column(
            row(picture, alignment=MIDDLE),
            flow(*key, gap=10, alignment=MIDDLE),
            note(caption, 13, centred=True),
        )
