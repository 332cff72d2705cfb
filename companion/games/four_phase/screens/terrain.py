"""Drawing a map, and the controls that choose one."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.engine.distances import distance
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import live, when
from companion.ui.setup.new_game import new_seed
from companion.ui.widgets.buttons import button, toggle
from companion.ui.widgets.forms import labelled, stepper
from companion.ui.widgets.labels import art, note, section, text
from companion.ui.widgets.layout import CENTRE, MIDDLE, column, flow, row
from ..content.terrain import (
    EXIT,
    OBSTACLES,
    SQUARE_INCHES,
    START,
    TABLE_INCHES,
    Terrain,
    roll_terrain,
)


class _Look(NamedTuple):
    picture: str
    colour: str


# By the character that stands for a square in a map's rows. Open ground has no entry.
_LOOKS = {
    START: _Look("footprint", "yellow"),
    EXIT: _Look("flag", "red"),
    "T": _Look("forest", "green"),
    "#": _Look("mountains", "grey"),
    "~": _Look("wave-crest", "blue"),
    "H": _Look("greek-temple", "brown"),
}
_NAMES = {START: "Start", EXIT: "Exit", **OBSTACLES}
_LARGEST_SQUARE = 56  # in pixels, as are the next three
_DIALOG_MARGINS = 16  # between a dialog and the screen's edges, on both sides together
_DIALOG_PADDING = 36  # left free inside the dialog, on both sides together
_GAP = 2


def _square(mark: str, size: float, on_route: bool) -> ft.Control:
    square = ft.Container(
        width=size, height=size, border_radius=size / 6, bgcolor=theme.RAISED, alignment=CENTRE
    )
    if look := _LOOKS.get(mark):
        square.content = art(look.picture, size * 0.8, theme.BADGE_INK)
        square.bgcolor = theme.BADGES[look.colour]
    elif on_route:
        square.content = ft.Icon(ft.Icons.CIRCLE, size=size * 0.3, color=theme.GOLD)
    return square


def _grid(terrain: Terrain, width: float, height: float) -> ft.Control:
    across, deep = terrain.size
    route = set(terrain.route())
    size = int(min(width / across, height / deep, _LARGEST_SQUARE)) - _GAP
    rows = []
    for y, marks in enumerate(terrain.rows):
        squares = [_square(mark, size, on_route=(x, y) in route) for x, mark in enumerate(marks)]
        rows.append(row(*squares, gap=_GAP, alignment=MIDDLE))
    return ft.Semantics(
        content=column(*rows, gap=_GAP), label=f"Map of {terrain.name}", exclude_semantics=True
    )


def _legend(terrain: Terrain) -> ft.Control:
    """Name each kind of square that this map has."""
    marks_in_use = "".join(terrain.rows)
    entries = [
        row(_square(mark, size=20, on_route=False), text(name, 13), gap=4, tight=True)
        for mark, name in _NAMES.items()
        if mark in marks_in_use
    ]
    return flow(*entries, gap=10, alignment=MIDDLE)


def terrain_map(terrain: Terrain, width: float, height: float = 420) -> ft.Control:
    """Draw a map to fit this room, with its legend and its measurements below."""
    table_width, table_depth = terrain.inches
    measurements = (
        f"{terrain.name}: {distance(table_width)} by {distance(table_depth)},"
        f" in squares of {distance(SQUARE_INCHES)}."
        f" The dotted route is about {distance(terrain.route_inches)}."
    )
    return column(
        _grid(terrain, width, height), _legend(terrain), note(measurements, 13, centred=True)
    )


def open_map(device: Device, terrain: Terrain) -> None:
    """Show a map in a dialog."""
    dialog_width = 640

    def build() -> ft.Control:
        return terrain_map(
            terrain, min(dialog_width, device.width - _DIALOG_MARGINS) - _DIALOG_PADDING
        )

    device.open("Map", build, dialog_width)


class _TerrainRoller:
    """Rolls random terrain, and remembers the size of table to roll it for."""

    def __init__(
        self, device: Device, inches: tuple[int, int], choose: Callable[[Terrain], object]
    ) -> None:
        self._device = device
        self._width, self._depth = inches
        self._choose = choose

    def roll(self) -> None:
        self._choose(roll_terrain(self._width, self._depth, new_seed()))

    def controls(self) -> ft.Control:
        """Return the steppers for the table's size, and the button that rolls again."""
        return column(
            self._side("Table width", lambda: self._width, self._set_width),
            self._side("Table depth", lambda: self._depth, self._set_depth),
            flow(button("Roll the terrain again", self.roll, picture=ft.Icons.REFRESH)),
        )

    def _set_width(self, inches: int) -> None:
        self._width = inches

    def _set_depth(self, inches: int) -> None:
        self._depth = inches

    def _side(
        self, label: str, inches: Callable[[], int], set_inches: Callable[[int], None]
    ) -> ft.Control:
        def resize(new_inches: int) -> None:
            set_inches(new_inches - new_inches % SQUARE_INCHES)  # whole squares only
            self.roll()

        least, most = TABLE_INCHES
        control = stepper(
            self._device,
            label.lower(),
            inches,
            resize,
            least,
            most,
            step=SQUARE_INCHES,
            shown=distance,
        )
        return labelled(label, control)


def terrain_section(
    device: Device,
    maps: list[Terrain],
    chosen: Callable[[], Terrain | None],
    choose: Callable[[Terrain | None], object],
    width: float,
) -> ft.Control:
    """Offer one of `maps`, a random map, or None, which stands for the players' own terrain."""
    first_shown = chosen() or maps[0]
    roller = _TerrainRoller(device, first_shown.inches, choose)

    def is_random() -> bool:
        terrain = chosen()
        return terrain is not None and terrain not in maps

    def option(label: str, terrain: Terrain | None) -> ft.Control:
        return toggle(label, lambda: chosen() == terrain, partial(choose, terrain), size=14)

    def preview(terrain: Terrain | None) -> ft.Control:
        if terrain:
            return terrain_map(terrain, width, height=300)
        return note("Lay out any terrain, with an open route from a start to an exit.")

    return section(
        "Terrain",
        live(chosen, preview),
        flow(
            *(option(terrain.name, terrain) for terrain in maps),
            toggle("Random", is_random, roller.roll, size=14),
            option("Our own", None),
        ),
        when(is_random, roller.controls),
    )
