"""Where the markers, measurements and names go in a drawing of a map, on a screen or on paper.

All is in the table's inches. Whoever paints it draws the map's own areas, terrain and routes, and
then these on top. Labels are placed in order of importance, and one with no room is left out.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import dist
from typing import Literal, NamedTuple

from companion.engine.content.appearance import Appearance
from companion.engine.distances import distance
from .geometry import Box, Corner, Point, between, distance_to
from .model import Kind, Map, Route, size_text
from .words import MapWords

TERRAIN_LOOKS: dict[Kind, Appearance] = {
    "woods": Appearance("forest", "green"),
    "rocks": Appearance("mountains", "grey"),
    "ruins": Appearance("greek-temple", "brown"),
    "water": Appearance("wave-crest", "blue"),
}
MARKER_LOOKS = {
    "start": Appearance("magic-portal", "purple"),
    "end": Appearance("village", "yellow"),
    "flags": Appearance("flag", "red"),
    "escape": Appearance("exit-door", "orange"),
}

_LETTER_WIDTH = 0.6  # as a share of the type's height
_LONGEST_NAME = 16  # in letters
_MARKER_WIDTH = 2  # in heights of the type

_Part = tuple[Corner, Corner]  # of a road, from one corner or junction to the next


class Marker(NamedTuple):
    """A place at which a route starts or ends."""

    kind: Literal["start", "end", "flags", "escape"]
    at: Point  # its middle


class Label(NamedTuple):
    """One row of text. It lies on the table, clear of the markers and of every other label."""

    kind: Literal["name", "length", "terrain"]
    text: str
    box: Box  # that it fills, with a little to spare


class Tick(NamedTuple):
    """A measurement along the table's top edge or its left edge, to be written outside it."""

    inches: int
    text: str


class Drawing(NamedTuple):
    """What is written and marked on a map."""

    markers: Sequence[Marker]
    marker_width: float
    labels: Sequence[Label]
    across: Sequence[Tick]
    down: Sequence[Tick]


def drawn(map: Map, words: MapWords, type_height: float) -> Drawing:
    """Return a map's drawing, for type that is as high as this many of the table's inches."""
    lettering = _Lettering(map.box, type_height)
    markers = []
    named = list(_named_markers(map, words))
    for marker, _ in named:
        markers.append(marker._replace(at=lettering.mark(marker.at)))
    for marker, (_, name) in zip(markers, named, strict=True):
        if name:
            lettering.write_beside(_shortened(name), marker.at)

    parts_by_route = _parts(map.routes)
    users = Counter(part for parts in parts_by_route for part in parts)
    for route, parts in zip(map.routes, parts_by_route, strict=True):
        if words.paths and not route.escape:
            own_parts = [part for part in parts if users[part] == 1] or parts
            lettering.write_along("name", _shortened(words.paths[route.path - 1]), own_parts)
    for start, end in sorted(users, key=lambda part: dist(*part), reverse=True):
        # A slanting part has no round length, so it is laid out by its ends.
        if start[0] == end[0] or start[1] == end[1]:
            lettering.write_along("length", distance(round(dist(start, end))), [(start, end)])
    for piece in map.terrain:
        lettering.write_within([piece.kind.capitalize(), size_text(piece.size)], piece.box)

    corners = [map.table, *(area.at for area in map.areas)]
    corners += [point for route in map.routes for point in route.points]
    corners += [piece.at for piece in map.terrain]
    widest = lettering.width_of(max((distance(x) for x, _ in corners), key=len))
    across = _ticks([x for x, _ in corners], gap=widest)
    down = _ticks([y for _, y in corners], gap=lettering.row_height)
    return Drawing(markers, lettering.marker_width, lettering.labels, across, down)


def _named_markers(map: Map, words: MapWords) -> Iterator[tuple[Marker, str]]:
    """Yield each marker with its name. One start is named, since all of them look alike."""
    for lane in range(1, map.shape.lanes + 1):
        route = map.paths(lane)[0]
        owner = words.players[lane - 1] if words.players else words.end
        yield Marker("flags" if words.flags else "end", route.end), owner
        yield Marker("start", route.start), words.start if lane == 1 else ""
    if map.escape:
        yield Marker("escape", map.escape.end), "Escape"


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _parts(routes: Sequence[Route]) -> list[list[_Part]]:
    """Return each route's legs, cut wherever another route joins, so that shared ones are equal."""
    corners = {point for route in routes for point in route.points}
    parts_by_route = []
    for route in routes:
        parts: list[_Part] = []
        for leg in route.legs:
            on_leg = [corner for corner in corners if distance_to(corner, leg) < 1e-9]
            parts += pairwise(sorted(on_leg))
        parts_by_route.append(parts)
    return parts_by_route


def _ticks(measurements: Iterable[int], gap: float) -> list[Tick]:
    """Return the measurements that have room to be written, preferring the earlier ones."""
    kept: list[int] = []
    for inches in measurements:
        if inches and all(abs(inches - other) >= gap for other in kept):
            kept.append(inches)
    return [Tick(inches, distance(inches)) for inches in sorted(kept)]


class _Lettering:
    """Places markers and labels on a table, and keeps track of the room that they take."""

    def __init__(self, table: Box, type_height: float) -> None:
        self.table = table
        self.type_height = type_height
        self.row_height = type_height * 1.3
        self.marker_width = type_height * _MARKER_WIDTH
        self.labels: list[Label] = []
        self._taken: list[Box] = []

    def width_of(self, text: str) -> float:
        return (len(text) + 0.7) * _LETTER_WIDTH * self.type_height

    def mark(self, point: Point) -> Point:
        """Take the room for a marker, and return its middle, moved in so that all of it shows."""
        box = self._box(point, self.marker_width, self.marker_width)
        self._taken.append(box)
        return box.middle

    def write_beside(self, text: str, point: Point) -> None:
        """Write a name above, below or beside the marker at this point."""
        x, y = point
        above = (self.marker_width + self.row_height) / 2 + 0.01
        aside = (self.marker_width + self.width_of(text)) / 2 + 0.01
        self._write("name", text, [(x, y - above), (x, y + above), (x + aside, y), (x - aside, y)])

    def write_along(
        self, kind: Literal["name", "length"], text: str, parts: Sequence[_Part]
    ) -> None:
        """Write on the longest of these parts that has room, as near to its middle as can be."""
        longest_first = sorted(parts, key=lambda part: dist(*part), reverse=True)
        shares = (0.5, 0.3, 0.7, 0.15, 0.85)
        middles = [between(*part, share) for part in longest_first for share in shares]
        self._write(kind, text, middles)

    def write_within(self, rows: Sequence[str], box: Box) -> None:
        """Write those of these rows that fit inside a box."""
        fitting = [row for row in rows if self.width_of(row) <= box.right - box.left]
        fitting = fitting[: int((box.bottom - box.top) / self.row_height)]
        x, y = box.middle
        for index, row in enumerate(fitting):
            down = (index - (len(fitting) - 1) / 2) * (self.row_height + 0.01)
            self._write("terrain", row, [(x, y + down)])

    def _write(
        self, kind: Literal["name", "length", "terrain"], text: str, middles: Iterable[Point]
    ) -> None:
        """Write at the first of these places that has room."""
        if self.width_of(text) > self.table.right:
            return
        for middle in middles:
            box = self._box(middle, self.width_of(text), self.row_height)
            if not any(box.overlaps(taken) for taken in self._taken):
                self._taken.append(box)
                self.labels.append(Label(kind, text, box))
                return

    def _box(self, middle: Point, width: float, height: float) -> Box:
        """Return a box of this size on the table, as near to this middle as can be."""
        left = max(0, min(middle[0] - width / 2, self.table.right - width))
        top = max(0, min(middle[1] - height / 2, self.table.bottom - height))
        return Box(left, top, left + width, top + height)
