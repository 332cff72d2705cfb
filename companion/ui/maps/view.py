"""A map with its name and legend, and the larger view that says how to lay it out."""

from functools import partial

import flet as ft

from companion.defence.maps.drawing import TERRAIN_LOOKS
from companion.defence.maps.model import Map
from companion.defence.maps.words import MapWords, directions, summary
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.maps.picture import map_picture
from companion.ui.reactive.live import Tap, live
from companion.ui.widgets.buttons import button, tappable
from companion.ui.widgets.labels import badge, icon, note, text
from companion.ui.widgets.layout import MIDDLE, TOP, column, flow, grow, row

_DIALOG_WIDTH = 960
_DIALOG_MARGINS = 48  # between the screen's edges and a dialog's contents, both sides together
_LEAST_LARGE = 620  # the larger picture's width on a narrow screen, across which it scrolls
_LEAST_PER_INCH = 11  # a small table is shown whole, if that leaves it this many pixels an inch
_TALLEST = 420  # of the smaller picture


def _legend(map: Map) -> ft.Control | None:
    """Name each kind of terrain that the map has."""
    kinds = {piece.kind for piece in map.terrain}
    entries = [
        row(badge(look, 20), text(kind.capitalize(), 13, semantics_label=""), gap=4, tight=True)
        for kind, look in TERRAIN_LOOKS.items()
        if kind in kinds
    ]
    return flow(*entries, gap=10) if entries else None


def _spoken(map: Map) -> str:
    return f"Map of {map.name}: {summary(map)}"


def map_view(
    device: Device, map: Map, words: MapWords, width: float, print_map: Tap | None = None
) -> ft.Control:
    """Show a map over its name and legend, in this width. A tap opens the larger view."""
    type_size = theme.LEAST_IN_PLAY if device.in_play else 12
    picture = map_picture(map, words, width, _TALLEST, type_size)
    # The button's label says all this, so a screen reader skips the texts.
    name = text(map.name, 16, bold=True, lines=2, semantics_label="")
    about = note(summary(map), 13, semantics_label="")
    caption = row(grow(column(name, about, gap=0)), icon(ft.Icons.ZOOM_IN, 26, theme.DIM))
    contents = column(row(picture, alignment=MIDDLE), caption, _legend(map), gap=6)
    box = ft.Container(contents, border_radius=10)
    enlarge = partial(open_map, device, map, words, print_map)
    return tappable(box, enlarge, label=f"{_spoken(map)}. Enlarge")


def _large_picture(device: Device, map: Map, words: MapWords) -> ft.Control:
    room = min(_DIALOG_WIDTH - 32, device.width - _DIALOG_MARGINS)
    height = max(_LEAST_LARGE, device.height - 200)
    is_whole = room >= min(_LEAST_LARGE, map.table[0] * _LEAST_PER_INCH)
    picture = map_picture(map, words, room if is_whole else _LEAST_LARGE, height, type_size=15)
    spoken = ft.Semantics(content=picture, label=_spoken(map), exclude_semantics=True)
    if is_whole:
        return row(spoken, alignment=MIDDLE)
    above_the_scroll_bar = ft.Container(spoken, padding=ft.Padding.only(bottom=12))
    return column(
        row(above_the_scroll_bar, scroll=ft.ScrollMode.ALWAYS),
        note("Drag the map sideways to see all of it."),
    )


def _large_view(device: Device, map: Map, words: MapWords, print_map: Tap | None) -> ft.Control:
    steps = [
        row(
            text(step.thing, bold=True, width=100),
            text(step.where, expand=True),
            vertical_alignment=TOP,
        )
        for step in directions(map, words)
    ]
    print_button = None
    if print_map:
        print_button = button("Print", print_map, picture=ft.Icons.PRINT_OUTLINED)
    return column(
        live(lambda: device.width, lambda _: _large_picture(device, map, words)),
        row(text(summary(map), 16, bold=True, expand=True), print_button),
        *steps,
    )


def open_map(device: Device, map: Map, words: MapWords, print_map: Tap | None = None) -> None:
    """Open a map in a dialog, with every measurement that it takes to lay it out."""
    device.open(map.name, partial(_large_view, device, map, words, print_map), width=_DIALOG_WIDTH)
