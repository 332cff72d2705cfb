"""Painting a map to scale. `defence.maps.drawing` says where its words and markers go."""

from collections.abc import Sequence
from itertools import product
from math import atan2, cos, sin

import flet as ft
from flet import canvas

from companion.defence.maps.drawing import (
    MARKER_LOOKS,
    TERRAIN_LOOKS,
    Drawing,
    Label,
    Marker,
    drawn,
)
from companion.defence.maps.geometry import Box, Point
from companion.defence.maps.model import ROAD_WIDTH, Map, Piece, Route
from companion.defence.maps.words import MapWords
from companion.engine.content.icons import glyph
from companion.engine.distances import distance
from companion.ui import theme
from companion.ui.setup.drawing import GRASS, ROAD

# A map looks the same in both themes.
_FRAME = "#2b2118"
_VERGE = "#22351f"
_PALE_INK = "#f5efe4"
_GUIDE_LINE = "#26ffffff"
_FAINT_INK = "#731a1611"

_ARROW_GAP = 44  # in pixels, as are the next two
_LEAST_TILE = 20  # of a terrain's pattern
_RIM = 8  # the frame's width where it has no ruler


def _fill(colour: str) -> ft.Paint:
    return ft.Paint(color=colour)


def _stroke(colour: str, width: float, dashes: Sequence[float] = ()) -> ft.Paint:
    return ft.Paint(
        color=colour,
        style=ft.PaintingStyle.STROKE,
        stroke_width=width,
        stroke_join=ft.StrokeJoin.ROUND,
        stroke_dash_pattern=list(dashes) or None,
    )


class _Painter:
    """Collects the shapes of one map. Places are given in inches, and sizes of type in pixels."""

    def __init__(self, map: Map, pixels_an_inch: float, corner: Point) -> None:
        """`corner` is where the table's top left corner is on the canvas, in pixels."""
        self.map = map
        self.shapes: list[canvas.Shape] = []
        self._scale = pixels_an_inch
        self._corner = corner

    def _pixels(self, point: Point) -> Point:
        x = self._corner[0] + point[0] * self._scale
        y = self._corner[1] + point[1] * self._scale
        return round(x, 1), round(y, 1)

    def _box(self, box: Box, paint: ft.Paint, radius: float) -> None:
        left, top = self._pixels((box.left, box.top))
        right, bottom = self._pixels((box.right, box.bottom))
        self.shapes.append(canvas.Rect(left, top, right - left, bottom - top, radius, paint))

    def _line(self, points: Sequence[Point], paint: ft.Paint) -> None:
        start, *onward = map(self._pixels, points)
        steps = [canvas.Path.LineTo(*point) for point in onward]
        self.shapes.append(canvas.Path([canvas.Path.MoveTo(*start), *steps], paint=paint))

    def _write(
        self, words: str, at: Point, style: ft.TextStyle, anchor: ft.Alignment = ft.Alignment.CENTER
    ) -> None:
        self.shapes.append(canvas.Text(*self._pixels(at), words, style, alignment=anchor))

    def _icon(self, name: str, at: Point, size: float, colour: str) -> None:
        style = ft.TextStyle(size=size, color=colour, font_family=theme.ART, height=1)
        self._write(glyph(name), at, style)

    def ground(self) -> None:
        """Paint the table, with the borders of any twin maps."""
        self._box(self.map.box, _fill(GRASS), radius=3)
        for area in self.map.areas:
            self._box(area.box, _stroke(_FRAME, 3), radius=0)

    def rulers(self, drawing: Drawing, type_size: float) -> None:
        """Write the measurements along two edges, each with a faint line across the table."""
        width, depth = self.map.table
        style = ft.TextStyle(size=type_size, color=_PALE_INK)
        overhang = -3 / self._scale
        beyond = -5 / self._scale
        for tick in drawing.across:
            self._line([(tick.inches, overhang), (tick.inches, depth)], _stroke(_GUIDE_LINE, 1))
            self._write(tick.text, (tick.inches, beyond), style, ft.Alignment.BOTTOM_CENTER)
        for tick in drawing.down:
            self._line([(overhang, tick.inches), (width, tick.inches)], _stroke(_GUIDE_LINE, 1))
            self._write(tick.text, (beyond, tick.inches), style, ft.Alignment.CENTER_RIGHT)

    def terrain(self, piece: Piece, written_on: Sequence[Box] = ()) -> None:
        """Paint a piece of terrain with a pattern of its icon, which keeps clear of any words."""
        look = TERRAIN_LOOKS[piece.kind]
        width, depth = piece.size
        box = piece.box
        radius = min(8, min(width, depth) * self._scale / 4)
        self._box(box, _fill(theme.BADGES[look.colour]), radius)
        tile = max(3, _LEAST_TILE / self._scale)  # in inches
        columns = max(1, round(width / tile))
        rows = max(1, round(depth / tile))
        side = min(width / columns, depth / rows) * 0.8
        for column, row in product(range(columns), range(rows)):
            x = box.left + (column + 0.5) * width / columns
            y = box.top + (row + 0.5) * depth / rows
            room = Box(x, y, x, y).grown(side / 3)
            if not any(room.overlaps(words) for words in written_on):
                self._icon(look.icon, (x, y), side * self._scale, _FAINT_INK)

    def roads(self) -> None:
        """Paint the routes. All the verges come first, so that roads merge where they meet."""
        width = max(3, ROAD_WIDTH * self._scale)
        if escape := self.map.escape:
            self._line(escape.points, _stroke(ROAD, width / 3, dashes=(width / 2, width / 2)))
        ways = [route for route in self.map.routes if not route.escape]
        for route in ways:
            self._line(route.points, _stroke(_VERGE, width * 1.3))
        for route in ways:
            self._line(route.points, _stroke(ROAD, width))

    def arrows(self, route: Route, written_on: Sequence[Box]) -> None:
        """Paint arrowheads along a route, pointing the way that the creeps walk."""
        arm = ROAD_WIDTH * 0.35
        gap = _ARROW_GAP / self._scale
        for (from_x, from_y), (to_x, to_y) in route.legs:
            heading = atan2(to_y - from_y, to_x - from_x)
            how_many = int(max(abs(to_x - from_x), abs(to_y - from_y)) / gap)
            for index in range(how_many):
                share = (index + 0.5) / how_many
                x = from_x + (to_x - from_x) * share
                y = from_y + (to_y - from_y) * share
                if any(words.grown(arm).holds((x, y)) for words in written_on):
                    continue
                left = (x - arm * cos(heading + 0.8), y - arm * sin(heading + 0.8))
                right = (x - arm * cos(heading - 0.8), y - arm * sin(heading - 0.8))
                self._line([left, (x, y), right], _stroke(_FAINT_INK, 1.5))

    def marker(self, marker: Marker, inches: float) -> None:
        look = MARKER_LOOKS[marker.kind]
        x, y = self._pixels(marker.at)
        radius = inches * self._scale / 2
        self.shapes.append(canvas.Circle(x, y, radius + 1.5, _fill(_FRAME)))
        self.shapes.append(canvas.Circle(x, y, radius, _fill(theme.BADGES[look.colour])))
        self._icon(look.icon, marker.at, radius * 1.5, theme.BADGE_INK)

    def dot(self, kind: str, at: Point) -> None:
        """Paint a marker that is too small for its icon."""
        colour = theme.BADGES[MARKER_LOOKS[kind].colour]
        self.shapes.append(canvas.Circle(*self._pixels(at), 5, _fill(colour)))

    def label(self, label: Label, type_size: float) -> None:
        ink = theme.BADGE_INK
        if label.kind == "name":
            ink = _PALE_INK
            self._box(label.box, _fill(_FRAME), radius=5)
        elif label.kind == "length":
            self._box(label.box, _fill(_PALE_INK), radius=type_size)
        style = ft.TextStyle(size=type_size, color=ink, weight=ft.FontWeight.BOLD)
        self._write(label.text, label.box.middle, style)


def _framed(painter: _Painter, width: float, height: float) -> ft.Control:
    shapes = canvas.Canvas(painter.shapes, width=width, height=height)
    return ft.Container(shapes, width=width, height=height, bgcolor=_FRAME, border_radius=10)


def map_picture(
    map: Map, words: MapWords, width: float, height: float, type_size: float
) -> ft.Control:
    """Paint a map with its measurements, as large as fits this room."""
    table_width, table_depth = map.table
    longest_tick = max(len(distance(inches)) for inches in range(1, max(map.table) + 1))
    tick_width = longest_tick * type_size * 0.52
    left = tick_width + _RIM
    top = type_size * 1.3 + _RIM
    right = tick_width / 2 + 3  # the last measurement is centred on the table's edge
    bottom = type_size / 2 + 4
    scale = min((width - left - right) / table_width, (height - top - bottom) / table_depth)
    drawing = drawn(map, words, type_size / scale)

    painter = _Painter(map, scale, corner=(left, top))
    painter.ground()
    painter.rulers(drawing, type_size)
    written_on = [label.box for label in drawing.labels]
    for piece in map.terrain:
        painter.terrain(piece, written_on)
    painter.roads()
    for route in map.routes:
        if not route.escape:
            painter.arrows(route, written_on)
    for marker in drawing.markers:
        painter.marker(marker, drawing.marker_width)
    for label in drawing.labels:
        painter.label(label, type_size)
    return _framed(painter, left + table_width * scale + right, top + table_depth * scale + bottom)


def map_thumbnail(map: Map, width: float, height: float) -> ft.Control:
    """Paint a small map with no words, as large as fits this room."""
    table_width, table_depth = map.table
    scale = min((width - 2 * _RIM) / table_width, (height - 2 * _RIM) / table_depth)
    painter = _Painter(map, scale, corner=(_RIM, _RIM))
    painter.ground()
    for piece in map.terrain:
        painter.terrain(piece)
    painter.roads()
    for route in map.routes:
        if not route.escape:
            painter.dot("start", route.start)
            painter.dot("end", route.end)
    return _framed(painter, table_width * scale + 2 * _RIM, table_depth * scale + 2 * _RIM)
