"""Painting a lesson's diagram. It looks the same in both themes."""

from math import atan2, cos, sin

import flet as ft
from flet import canvas

from companion.engine.content.icons import glyph
from companion.engine.table import diagram
from companion.engine.table.diagram import (
    Arrow,
    Figure,
    Point,
    Ring,
    Road,
    Symbol,
    Tick,
    Tile,
    Words,
)
from companion.ui import theme
from companion.ui.setup.drawing import GRASS, ROAD
from companion.ui.widgets.labels import badge

_WHITE = "#f5efe4"
# These are in the diagram's own units.
_ROAD_WIDTH = 14
_ARROWHEAD = 9
_MARK_SIZE = 17


def _colour(name: str) -> str:
    return theme.BADGES[name] if name else _WHITE


class _Painter:
    """Paints parts in three layers: the ground, the portraits on it, and their marks."""

    def __init__(self, scale: float) -> None:
        self._scale = scale
        self.ground: list[canvas.Shape] = []
        self.portraits: list[ft.Control] = []  # controls, since a portrait may be a photo
        self.on_top: list[canvas.Shape] = []

    def paint(self, part: diagram.Part) -> None:
        match part:
            case Figure():
                self._figure(part)
            case Symbol(icon, at, colour, size):
                self.on_top.append(self._text(glyph(icon), at, size, _colour(colour), theme.ART))
            case Words(text, at, colour, size):
                self.on_top.append(self._text(text, at, size, _colour(colour)))
            case Road(points):
                self.ground.append(self._line(list(points), ROAD, _ROAD_WIDTH))
            case Arrow():
                self._arrow(part)
            case Ring(at, radius, colour):
                dashed = self._stroke(_colour(colour), 2)
                dashed.stroke_dash_pattern = [5 * self._scale, 4 * self._scale]
                self.ground.append(canvas.Circle(*self._pixels(at), radius * self._scale, dashed))
            case Tick((x, y)):
                stroke = [(x - 12, y), (x - 3, y + 9), (x + 13, y - 10)]
                self.on_top.append(self._line(stroke, theme.BADGE_INK, 5))
            case Tile():
                self.ground += self._tile(part)

    def _pixels(self, point: Point) -> Point:
        return round(point[0] * self._scale, 1), round(point[1] * self._scale, 1)

    def _stroke(self, colour: str, width: float) -> ft.Paint:
        return ft.Paint(
            color=colour,
            style=ft.PaintingStyle.STROKE,
            stroke_width=width * self._scale,
            stroke_join=ft.StrokeJoin.ROUND,
        )

    def _line(self, points: list[Point], colour: str, width: float) -> canvas.Shape:
        start, *onward = map(self._pixels, points)
        steps = [canvas.Path.LineTo(*point) for point in onward]
        return canvas.Path([canvas.Path.MoveTo(*start), *steps], self._stroke(colour, width))

    def _text(
        self, text: str, at: Point, size: float, colour: str, font: str | None = None
    ) -> canvas.Shape:
        weight = None if font else ft.FontWeight.BOLD
        style = ft.TextStyle(
            size=size * self._scale, color=colour, font_family=font, weight=weight, height=1
        )
        return canvas.Text(*self._pixels(at), text, style, alignment=ft.Alignment.CENTER)

    def _arrow(self, arrow: Arrow) -> None:
        x, y = arrow.end
        heading = atan2(y - arrow.start[1], x - arrow.start[0])
        left, right = (
            (x - _ARROWHEAD * cos(heading + turn), y - _ARROWHEAD * sin(heading + turn))
            for turn in (0.6, -0.6)
        )
        colour = _colour(arrow.colour)
        self.ground.append(self._line([arrow.start, arrow.end], colour, 3))
        self.ground.append(self._line([left, arrow.end, right], colour, 3))

    def _tile(self, tile: Tile) -> list[canvas.Shape]:
        width, height = tile.size
        corner = self._pixels((tile.at[0] - width / 2, tile.at[1] - height / 2))
        radius = min(width, height) / (2 if tile.is_round else 5)
        fill = ft.Paint(color=_colour(tile.colour))
        box = canvas.Rect(*corner, *self._pixels(tile.size), radius * self._scale, fill)
        if not tile.text:
            return [box]
        return [box, self._text(tile.text, tile.at, min(20, height * 0.66), theme.BADGE_INK)]

    def _figure(self, figure: Figure) -> None:
        corner = (figure.at[0] - figure.size / 2, figure.at[1] - figure.size / 2)
        portrait = badge(figure.appearance, figure.size * self._scale)
        portrait.left, portrait.top = self._pixels(corner)
        self.portraits.append(portrait)
        if figure.mark:
            at = (corner[0] + 2, corner[1] + 2)
            size = (_MARK_SIZE, _MARK_SIZE)
            self.on_top += self._tile(Tile(figure.mark, at, size, is_round=figure.mark.isdigit()))


def diagram_picture(parts: diagram.Diagram, width: float, height: float) -> ft.Control:
    """Paint a diagram as large as fits this room."""
    scale = min(width / diagram.WIDTH, height / diagram.HEIGHT)
    width = diagram.WIDTH * scale
    height = diagram.HEIGHT * scale
    painter = _Painter(scale)
    for part in parts:
        painter.paint(part)
    layers = [
        canvas.Canvas(painter.ground, width=width, height=height),
        *painter.portraits,
        canvas.Canvas(painter.on_top, width=width, height=height),
    ]
    return ft.Container(
        ft.Stack(layers), width=width, height=height, bgcolor=GRASS, border_radius=10
    )
