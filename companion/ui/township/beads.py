"""Beads, and the colours that a row can have."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.games.township.abacus import BEAD_COLOURS, BeadColour
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.live import finish
from companion.ui.widgets.basics import CENTRE, column, flow, row, text
from companion.ui.widgets.buttons import card_button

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
_DARK = ("brown", "black")
_MOST_DRAWN = 12


def _rim(colour: str) -> ft.Border:
    """So that white shows on the light theme, and black on the dark."""
    return theme.edge("#9aa0ab" if colour == "black" else "#59000000", 0.8)


def beads(number: int, colour: str, room: float, height: float) -> ft.Control:
    """They crowd together to fit the room. Past a dozen, only the number beside them grows."""
    drawn = min(number, _MOST_DRAWN)
    width = min(height * 0.46, room / max(drawn, 1))
    look = {"bgcolor": PAINT[colour], "border": _rim(colour), "border_radius": width / 2}
    each = (ft.Container(width=width, height=height, **look) for _ in range(drawn))  # type: ignore[arg-type]
    return row(*each, gap=0, tight=True)


def swatch(label: str, colour: str, size: float = 24) -> ft.Control:
    ink = "#ffffff" if colour in _DARK else theme.BADGE_INK
    return ft.Container(
        text(label, size * 0.58, ink, bold=True),
        width=size * 1.2,
        height=size,
        border_radius=size / 2,
        bgcolor=PAINT[colour],
        border=_rim(colour),
        alignment=CENTRE,
    )


def named_swatch(number: int, colour: str) -> ft.Control:
    return column(
        swatch(str(number), colour),
        text(colour.capitalize(), 11.5, theme.DIM, lines=1),
        gap=1,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )


def ask_colour(
    device: Device, number: int, chosen: str, pick: Callable[[BeadColour], object]
) -> None:
    async def tap(colour: BeadColour) -> None:
        if colour != chosen:
            await finish(pick(colour))
        device.close()

    def option(colour: BeadColour) -> ft.Control:
        face = named_swatch(number, colour)
        return card_button(face, partial(tap, colour), colour == chosen, width=76, padding=6)

    device.open(f"Colour of row {number}", lambda: flow(*map(option, BEAD_COLOURS), gap=6), 440)
