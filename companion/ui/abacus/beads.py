"""Beads, and the colours that a row can have."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.engine.rules.abacus import BEAD_COLOURS, BeadColour
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.labels import text
from companion.ui.widgets.layout import CENTRE, CENTRED, column, flow

PAINT = {
    "red": "#f4615c",
    "orange": "#ffa12b",
    "yellow": "#fbe04d",
    "green": "#56b85f",
    "cyan": "#2fcbdd",
    "blue": "#5b93f7",
    "purple": "#b07df7",
    "pink": "#f793bd",
    "brown": "#8a5a3c",
    "white": "#f7f7f4",
    "lime": "#b9e44d",
    "wood": "#dcb98a",
    "grey": "#9aa0ab",
    "black": "#17181c",
}
_DARK_COLOURS = ("brown", "black")


def rim(colour: str) -> str:
    """Return the colour of a bead's edge, so that white and black show on either theme."""
    return "#9aa0ab" if colour == "black" else "#66000000"


def swatch(label: str, colour: str, size: float = 24) -> ft.Control:
    """Return a bead of this colour with a label on it. `size` is its height."""
    ink = "#ffffff" if colour in _DARK_COLOURS else theme.BADGE_INK
    return ft.Container(
        text(label, size * 0.58, ink, bold=True, fitted=True, style=ft.TextStyle(height=1)),
        width=size * 1.2,
        height=size,
        border_radius=size / 2,
        bgcolor=PAINT[colour],
        border=theme.edge(rim(colour), 0.7),
        alignment=CENTRE,
    )


def named_swatch(number: int, colour: str) -> ft.Control:
    """Return a row's numbered bead, over the name of its colour."""
    return column(
        swatch(str(number), colour),
        text(colour.capitalize(), 14, theme.DIM, lines=1),
        gap=1,
        horizontal_alignment=CENTRED,
    )


def ask_colour(
    device: Device,
    number: int,
    chosen: str,
    pick: Callable[[BeadColour], object],
    *,
    turned: bool = False,
) -> None:
    """Open a dialog of colours for the row with this number, whose colour is now `chosen`.

    `pick` is called only if another colour is tapped. A `turned` dialog faces across the table.
    """

    def pick_if_new(colour: BeadColour) -> object:
        if colour == chosen:
            return None
        return pick(colour)

    def option(colour: BeadColour) -> ft.Control:
        tap = partial(device.close_after, partial(pick_if_new, colour))
        face = named_swatch(number, colour)
        return card_button(face, tap, chosen=colour == chosen, width=84, padding=6)

    device.open(
        f"Colour of row {number}",
        lambda: flow(*map(option, BEAD_COLOURS), gap=6),
        width=440,
        turned=turned,
    )
