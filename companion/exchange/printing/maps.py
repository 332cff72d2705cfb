"""A scenario's map, to scale and with its measurements, above the directions for laying it out."""

from fpdf.enums import StrokeCapStyle, StrokeJoinStyle

from companion.defence.maps.drawing import (
    MARKER_LOOKS,
    TERRAIN_LOOKS,
    Drawing,
    Label,
    Marker,
    drawn,
)
from companion.defence.maps.geometry import Box, Point
from companion.defence.maps.model import Map, Piece, Route
from companion.defence.maps.words import MapWords, directions, summary
from companion.defence.scenario import scenario_map
from companion.engine.content.appearance import FILLS
from companion.engine.distances import distance, distances_in
from companion.engine.printout import PrintedLine, Printout
from companion.exchange.printing.paper import (
    DIM,
    INK,
    MARGIN,
    POINT,
    RULE,
    SHADE,
    WHITE,
    Area,
    Paper,
    leading,
)

_LABEL_SIZE = 8
_TEXT_SIZE = 9.5
_RULER_WIDTH = 14  # the room for measurements, left of the table
_RULER_HEIGHT = 7  # and above it
_RIGHT_SPACE = 6  # for half of the last measurement above it
_TALLEST = 150
_GRID_INCHES = 6
_ROAD = "#e3cfa6"
_WIDEST_ROAD = 4
_LARGEST_ICON = 8


def draw(paper: Paper, printout: Printout) -> None:
    for order in printout.maps:
        with distances_in(order.distances):
            map = scenario_map(order.scenario, order.table)
            _draw_sheet(paper, order.scenario.name, map, order.scenario.map_words)


def _draw_sheet(paper: Paper, scenario_name: str, map: Map, words: MapWords) -> None:
    heading = f"Map: {map.name}"
    top = paper.headed_page(heading)
    facts = f"{summary(map)}. The faint lines are {distance(_GRID_INCHES)} apart."
    intro = paper.wrap(PrintedLine(f"{scenario_name}:", facts), paper.inner_width, _TEXT_SIZE)
    top = paper.write_rows(MARGIN, top, intro, _TEXT_SIZE)
    top = _Figure(paper, map, top + _RULER_HEIGHT).draw(words) + 5
    for thing, where in directions(map, words):
        for row in paper.wrap(PrintedLine(thing, where), paper.inner_width, _TEXT_SIZE):
            if top + leading(_TEXT_SIZE) > paper.bottom:
                top = paper.headed_page(heading)
            top = paper.write_rows(MARGIN, top, [row], _TEXT_SIZE)
        top += 1


class _Figure:
    """The drawing of one map, as large as the page allows."""

    def __init__(self, paper: Paper, map: Map, top: float) -> None:
        self.paper = paper
        self.map = map
        width, depth = map.table
        room = paper.inner_width - _RULER_WIDTH - _RIGHT_SPACE
        self.scale = min(room / width, _TALLEST / depth)  # in mm to the table's inch
        self.left = MARGIN + _RULER_WIDTH + (room - width * self.scale) / 2
        self.top = top

    def draw(self, words: MapWords) -> float:
        """Draw the map, and return where it ends."""
        paper = self.paper
        drawing = drawn(self.map, words, _LABEL_SIZE * POINT / self.scale)
        self._draw_grid()
        for piece in self.map.terrain:
            self._draw_piece(piece, drawing)
        self._draw_roads()
        paper.pen(INK, width=0.4)
        for box in [self.map.box, *(area.box for area in self.map.areas)]:
            paper.pdf.rect(*self._area(box))
        self._draw_ticks(drawing)
        for marker in drawing.markers:
            self._draw_marker(marker, drawing.marker_width * self.scale)
        for label in drawing.labels:
            self._write(label)
        return self._point(self.map.table)[1]

    def _point(self, point: Point) -> Point:
        return self.left + point[0] * self.scale, self.top + point[1] * self.scale

    def _area(self, box: Box) -> Area:
        left, top = self._point((box.left, box.top))
        right, bottom = self._point((box.right, box.bottom))
        return Area(left, top, right - left, bottom - top)

    def _line(self, start: Point, end: Point) -> None:
        self.paper.pdf.line(*self._point(start), *self._point(end))

    def _draw_grid(self) -> None:
        width, depth = self.map.table
        self.paper.fill(self._area(self.map.box), SHADE)
        self.paper.pen(RULE, width=0.1)
        for x in range(_GRID_INCHES, width, _GRID_INCHES):
            self._line((x, 0), (x, depth))
        for y in range(_GRID_INCHES, depth, _GRID_INCHES):
            self._line((0, y), (width, y))

    def _draw_piece(self, piece: Piece, drawing: Drawing) -> None:
        """Draw a piece of terrain, with an icon if it is too small for its name."""
        look = TERRAIN_LOOKS[piece.kind]
        area = self._area(piece.box)
        self.paper.fill(area, FILLS[look.colour], radius=0.8)
        if not any(label.box.overlaps(piece.box) for label in drawing.labels):
            side = 0.8 * min(area.width, area.height, _LARGEST_ICON)
            x, y = self._point(piece.box.middle)
            self.paper.icon(look.icon, x - side / 2, y - side / 2, side, ink=DIM)

    def _draw_roads(self) -> None:
        """Draw every road's surface, and then the lines down their middles, which are measured."""
        for route in self.map.routes:
            if not route.escape:
                self._draw_route(route, _ROAD, min(_WIDEST_ROAD, 1.5 * self.scale))
        for route in self.map.routes:
            self._draw_route(route, INK, width=0.5 if route.escape else 0.3)

    def _draw_route(self, route: Route, colour: str, width: float) -> None:
        pdf = self.paper.pdf
        with pdf.local_context(
            stroke_cap_style=StrokeCapStyle.BUTT, stroke_join_style=StrokeJoinStyle.ROUND
        ):
            self.paper.pen(colour, width)
            if route.escape:
                pdf.set_dash_pattern(dash=1.5, gap=1.2)
            pdf.polyline([self._point(point) for point in route.points])

    def _draw_ticks(self, drawing: Drawing) -> None:
        paper = self.paper
        row = leading(_LABEL_SIZE)
        paper.pen(DIM, width=0.25)
        for tick in drawing.across:
            x, y = self._point((tick.inches, 0))
            paper.pdf.line(x, y - 1.5, x, y)
            paper.write(x, y - 1.7 - row, tick.text, _LABEL_SIZE, ink=DIM, centred=True)
        for tick in drawing.down:
            x, y = self._point((0, tick.inches))
            paper.pdf.line(x - 1.5, y, x, y)
            left = x - 2.2 - paper.measure(tick.text, _LABEL_SIZE)
            paper.write(left, y - row / 2, tick.text, _LABEL_SIZE, ink=DIM)

    def _draw_marker(self, marker: Marker, width: float) -> None:
        look = MARKER_LOOKS[marker.kind]
        x, y = self._point(marker.at)
        self.paper.fill(
            Area(x - width / 2, y - width / 2, width, width), FILLS[look.colour], radius=1.5
        )
        side = width * 0.8
        self.paper.icon(look.icon, x - side / 2, y - side / 2, side)

    def _write(self, label: Label) -> None:
        paper = self.paper
        area = self._area(label.box)
        bold = label.kind == "name"
        if label.kind != "terrain":
            paper.fill(area, WHITE, radius=1)
        # The layout allows for letters of average width, so wide ones are set smaller.
        size = min(_LABEL_SIZE, area.width / max(0.1, paper.measure(label.text, 1, bold=bold)))
        x, y = self._point(label.box.middle)
        paper.write(x, y - leading(size) / 2, label.text, size, bold=bold, centred=True)
