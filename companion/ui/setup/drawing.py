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
GRASS = "#38573a"
ROAD = "#d9c69c"
STONE = "#5d574c"


class TableDrawing:
    """A table that is drawn a part at a time, and then made into a control by `finished`."""

    def __init__(self, width: float) -> None:
        self._unit = width / 100  # in pixels
        self._height = 0.0  # in pixels, down to the lowest area
        self._shapes: list[canvas.Shape] = []
        self._pieces: list[ft.Control] = []
        self._legend: dict[str, Appearance] = {}

    def _in_pixels(self, point: Point) -> Point:
        x, y = point
        return x * self._unit, y * self._unit

    def area(self, corner: Point, size: Point, colour: str = GRASS, radius: float = 3) -> None:
        """Draw a rounded rectangle of ground, from its top left corner."""
        left, top = self._in_pixels(corner)
        width, height = self._in_pixels(size)
        paint = ft.Paint(color=colour)
        self._shapes.append(canvas.Rect(left, top, width, height, radius * self._unit, paint))
        self._height = max(self._height, top + height)

    def road(self, points: Sequence[Point], *, dashed: bool = False, width: float = 5) -> None:
        """Draw a road through these points. A dashed one is thin, whatever its `width`."""
        start, *onward = map(self._in_pixels, points)
        paint = ft.Paint(
            color=ROAD,
            style=ft.PaintingStyle.STROKE,
            stroke_width=(1.2 if dashed else width) * self._unit,
            stroke_cap=ft.StrokeCap.ROUND,
            stroke_join=ft.StrokeJoin.ROUND,
            stroke_dash_pattern=[self._unit, 2.4 * self._unit] if dashed else None,
        )
        steps = [canvas.Path.LineTo(*point) for point in onward]
        self._shapes.append(canvas.Path([canvas.Path.MoveTo(*start), *steps], paint=paint))

    def _centre_on(self, at: Point, control: ft.Control, width: float, height: float) -> None:
        """Lay a control over the ground. Its width and height are in pixels."""
        x, y = self._in_pixels(at)
        box = ft.Container(
            control,
            width=width,
            height=height,
            alignment=CENTRE,
            left=x - width / 2,
            top=y - height / 2,
        )
        self._pieces.append(box)

    def piece(self, at: Point, name: str, look: Appearance, size: float = 8) -> None:
        """Put a piece on the table, and its name in the legend."""
        self._legend.setdefault(name, look)
        side = size * self._unit
        self._centre_on(at, badge(look, side), width=side, height=side)

    def label(self, at: Point, words: str, room: float = 30) -> None:
        """Write on a road, shrinking the words to fit `room` hundredths of the table's width."""
        written = text(words, 12, theme.BADGE_INK, bold=True, lines=1, fitted=True, bgcolor=ROAD)
        self._centre_on(at, written, width=room * self._unit, height=18)

    def finished(self, caption: str) -> ft.Control:
        """Return the drawing, above its legend and caption."""
        width = 100 * self._unit
        ground = canvas.Canvas(self._shapes, width=width, height=self._height)
        picture = ft.Semantics(
            content=ft.Stack([ground, *self._pieces], width=width, height=self._height),
            label="A drawing of the table",
            exclude_semantics=True,
        )
        legend = [
            row(badge(look, 20), text(name, 13), gap=4, tight=True)
            for name, look in self._legend.items()
        ]
        return column(
            row(picture, alignment=MIDDLE),
            flow(*legend, gap=10, alignment=MIDDLE),
            note(caption, 13, centred=True),
        )
