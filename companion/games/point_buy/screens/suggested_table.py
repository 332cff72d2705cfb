"""A drawing of a table that suits a variant. The rules leave the layout to the players.

The table is 100 wide, and depths are in the same unit. Each lane is a band across it. The bare
numbers below are positions in that unit, and mean nothing to the rules.
"""

from typing import NamedTuple

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.ui.setup.drawing import Point, TableDrawing
from ..content.variant import Variant

_SPAWN = Appearance("magic-portal", "purple")
_OBJECTIVE = Appearance("village", "yellow")
_FLAGS = Appearance("flag", "red")
_EXIT = Appearance("exit-door", "orange")
_TOWER = Appearance("tower", "blue")

_PATH_DEPTH = 13  # the room for each path after the first
_ESCAPE_DEPTH = 8
_MARGIN = 8  # between a band's edge and the road nearest to it


class _Band(NamedTuple):
    """The part of the table that holds one lane."""

    top: float
    depth: float
    right_to_left: bool = False

    def at(self, along: float, down: float) -> Point:
        """Return the point this far from the spawn point's side, and this far down the band."""
        x = 100 - along if self.right_to_left else along
        return x, self.top + down


class _Layout(NamedTuple):
    """Where the pieces go, beside the roads that have been drawn."""

    start: Point
    end: Point
    towers: list[Point]


def _draw_paths(drawing: TableDrawing, variant: Variant, band: _Band) -> _Layout:
    """Draw a road that forks into the variant's paths, and joins up again."""
    middle = band.depth / 2
    start = band.at(7, middle)
    fork = band.at(18, middle)
    join = band.at(82, middle)
    end = band.at(93, middle)
    gaps = len(variant.paths) - 1
    spacing = (band.depth - 2 * _MARGIN) / gaps
    for index, path in enumerate(variant.paths):
        down = _MARGIN + index * spacing
        drawing.road([start, fork, band.at(30, down), band.at(70, down), join, end])
        drawing.label(band.at(50, down), path.name, room=38)
    in_first_gap = band.at(38, _MARGIN + spacing * 0.5)
    in_last_gap = band.at(62, _MARGIN + spacing * (gaps - 0.5))
    return _Layout(start, end, towers=[in_first_gap, in_last_gap])


def _draw_winding_road(drawing: TableDrawing, band: _Band) -> _Layout:
    near = _MARGIN
    far = band.depth - _MARGIN
    start = band.at(7, near)
    end = band.at(93, far)
    bends = [(27, near), (27, far), (50, far), (50, near), (73, near), (73, far)]
    drawing.road([start, *(band.at(along, down) for along, down in bends), end])
    above_middle = band.depth / 2 - band.depth / 8
    below_middle = band.depth / 2 + band.depth / 8
    towers = [band.at(38.5, below_middle), band.at(61.5, above_middle), band.at(85, above_middle)]
    return _Layout(start, end, towers)


def _draw_lane(drawing: TableDrawing, variant: Variant, band: _Band) -> None:
    if variant.paths:
        layout = _draw_paths(drawing, variant, band)
    else:
        layout = _draw_winding_road(drawing, band)
    if variant.escape == "route":
        below_band = band.depth + 2
        way_out = band.at(7, below_band)
        drawing.road([layout.end, band.at(93, below_band), way_out], dashed=True)
        drawing.piece(way_out, "Escape", _EXIT)
    for spot in layout.towers:
        drawing.piece(spot, "Tower", _TOWER, size=7)
    drawing.piece(layout.start, "Spawn point", _SPAWN, size=9)
    if variant.goal == "flags":
        drawing.piece(layout.end, "Flags", _FLAGS, size=9)
    else:
        drawing.piece(layout.end, "Objective", _OBJECTIVE, size=9)


def _caption(variant: Variant) -> str:
    about_lanes = {
        "shared": "Any route will do. Bends keep creeps in range for longer.",
        "twin": f"Lay out {len(variant.players)} maps that are alike, one for each player.",
        "ends": "Each of you defends one end. Any tower may shoot any creep.",
    }
    sentences = [about_lanes[variant.lanes]]
    if variant.paths:
        sentences.append("Creeps take a path at the junction.")
    if variant.goal == "flags" and variant.escape == "route":
        sentences.append("A creep with a flag leaves by the dotted route.")
    elif variant.goal == "flags":
        sentences.append("A creep with a flag leaves the way that it came.")
    return " ".join(sentences)


def suggested_table(variant: Variant, width: float) -> ft.Control:
    drawing = TableDrawing(width)
    least_depth = 56 if variant.lanes == "shared" else 34
    depth = max(least_depth, 2 * _MARGIN + _PATH_DEPTH * (len(variant.paths) - 1))
    if variant.lanes == "shared":
        escape_depth = _ESCAPE_DEPTH if variant.escape == "route" else 0
        drawing.area((0, 0), (100, depth + escape_depth))
    elif variant.lanes == "twin":
        second_map = _Band(top=depth + 3, depth=depth)
        drawing.area((0, 0), (100, depth))
        drawing.area((0, second_map.top), (100, depth))
        _draw_lane(drawing, variant, second_map)
    else:
        opposite_lane = _Band(top=depth - 4, depth=depth, right_to_left=True)
        drawing.area((0, 0), (100, opposite_lane.top + depth))
        _draw_lane(drawing, variant, opposite_lane)
    _draw_lane(drawing, variant, _Band(top=0, depth=depth))
    return drawing.finished(_caption(variant))
