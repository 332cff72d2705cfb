"""A map, drawn; and choosing one."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.engine.distances import distance
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import live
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

_SQUARES = {
    START: ("footprint", "yellow"),
    EXIT: ("flag", "red"),
    "T": ("forest", "green"),
    "#": ("mountains", "grey"),
    "~": ("wave-crest", "blue"),
    "H": ("greek-temple", "brown"),
}
_NAMES = {START: "Start", EXIT: "Exit", **OBSTACLES}


def _square(mark: str, size: float, on_route: bool) -> ft.Control:
    square = ft.Container(
        width=size, height=size, border_radius=size / 6, bgcolor=theme.RAISED, alignment=CENTRE
    )
    if mark in _SQUARES:
        picture, colour = _SQUARES[mark]
        square.content = art(picture, size * 0.8, theme.BADGE_INK)
        square.bgcolor = theme.BADGES[colour]
    elif on_route:
        square.content = ft.Icon(ft.Icons.CIRCLE, size=size * 0.3, color=theme.GOLD)
    return square


def terrain_map(terrain: Terrain, width: float, height: float = 420) -> ft.Control:
    (across, deep), route = terrain.size, set(terrain.route())
    size = int(min(width / across, height / deep, 56)) - 2
    rows = (
        row(
            *(_square(m, size, (x, y) in route) for x, m in enumerate(marks)),
            gap=2,
            alignment=MIDDLE,
        )
        for y, marks in enumerate(terrain.rows)
    )
    drawn = ft.Semantics(
        content=column(*rows, gap=2), label=f"Map of {terrain.name}", exclude_semantics=True
    )
    key = (
        row(_square(mark, 20, False), text(name, 13), gap=4, tight=True)
        for mark, name in _NAMES.items()
        if any(mark in marks for marks in terrain.rows)
    )
    facts = (
        f"{terrain.name}: {distance(terrain.inches[0])} by"
        f" {distance(terrain.inches[1])}, in squares of"
        f" {distance(SQUARE_INCHES)}. The dotted route is about {distance(terrain.route_inches)}."
    )
    return column(drawn, flow(*key, gap=10, alignment=MIDDLE), note(facts, 13, centred=True))


def open_map(device: Device, terrain: Terrain) -> None:
    device.open("Map", lambda: terrain_map(terrain, min(640, device.width - 16) - 36), 640)


def terrain_section(
    device: Device,
    maps: list[Terrain],
    chosen: Callable[[], Terrain | None],
    choose: Callable[[Terrain | None], object],
    width: float,
) -> ft.Control:
    inches = list((chosen() or maps[0]).inches)

    def roll() -> None:
        choose(roll_terrain(inches[0], inches[1], new_seed()))

    def side(index: int, label: str) -> ft.Control:
        def resize(value: int) -> None:
            inches[index] = value - value % SQUARE_INCHES
            roll()

        change = stepper(
            device,
            label.lower(),
            lambda: inches[index],
            resize,
            *TABLE_INCHES,
            step=SQUARE_INCHES,
            shown=distance,
        )
        return labelled(label, change)

    def rolled() -> bool:
        return chosen() not in (None, *maps)

    def option(label: str, terrain: Terrain | None) -> ft.Control:
        return toggle(label, lambda: chosen() == terrain, partial(choose, terrain), size=14)

    def random(yes: bool) -> ft.Control | None:
        again = flow(button("Roll the terrain again", roll, picture=ft.Icons.REFRESH))
        return column(side(0, "Table width"), side(1, "Table depth"), again) if yes else None

    def drawn(terrain: Terrain | None) -> ft.Control:
        if terrain:
            return terrain_map(terrain, width, 300)
        return note("Lay out any terrain, with an open route from a start to an exit.")

    return section(
        "Terrain",
        live(chosen, drawn),
        flow(
            *(option(terrain.name, terrain) for terrain in maps),
            toggle("Random", rolled, roll, size=14),
            option("Our own", None),
        ),
        live(rolled, random),
    )
