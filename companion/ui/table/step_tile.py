"""A counter of any size whose ends are its keys: a tap steps by one, and a hold by ten."""

from collections.abc import Callable
from typing import Any

import flet as ft

from companion.engine.rules.actions import Action
from companion.engine.words import signed
from companion.ui import theme
from companion.ui.reactive.live import Live, Tap, bind
from companion.ui.table.seat import Seat
from companion.ui.widgets import fitting
from companion.ui.widgets.buttons import tappable
from companion.ui.widgets.labels import art, icon, text
from companion.ui.widgets.layout import CENTRE, MIDDLE, column, pad, row, square

HOLD = 10  # how far a long press steps
NARROWEST = 2 * theme.TARGET  # room for a minus and a plus


def stepping(seat: Seat[Any], step: Callable[[int], Action], way: int) -> dict[str, Any]:
    """Return the arguments that make a button a minus, where `way` is -1, or a plus, where it is 1.

    `step` returns the action that changes the number by a given amount.
    """
    return {
        "tap": lambda: seat.play(step(way)),
        "hold": lambda: seat.play(step(way * HOLD)),
        "repeats": True,
        "fixed": True,
    }


class _Shape:
    """The measures of one tile, and the drawing of the parts that depend on them."""

    def __init__(self, width: float, height: float, scale: float, *, coloured: bool) -> None:
        self.width = width
        self.height = height
        self.is_low = height < 120
        # The strip between the two keys opens the number pad. A narrow tile has none.
        self.middle_width = max(theme.TARGET, width / 5) if width >= 3 * theme.TARGET else 0
        self.key_width = (width - self.middle_width) / 2
        self.sign_size = max(16, min(56, width / 8, height / 3))
        self.heading_size = max(14 * scale, min(30, height / 8, width / 11))
        # A plain tile with room enough has raised keys, as any other counter has.
        has_room_for_keys = self.middle_width > 0 and height >= 70
        self.has_raised_keys = has_room_for_keys and not coloured

    def size_for_heading(self, heading: str) -> int:
        """Return the heading's size, which is less than usual if it would not fit."""
        room = self.width - self.heading_size - 13  # less the picture and the padding
        one_line = self.heading_size * fitting.LINE_HEIGHT
        return fitting.size_for_box(heading, room, one_line, self.heading_size, fitting.BOLD_LETTER)

    def figure_size(self, value: int) -> int:
        """Return the largest size at which a value fits between the keys."""
        height = self.height - self.heading_size * (1.5 if self.is_low else 3)
        keys_width = 2 * theme.TARGET + 8 if self.has_raised_keys else 2.6 * self.sign_size
        digits = max(2, len(str(value)))
        # A digit is 0.6 of its size wide, and no figure is larger than 320.
        return int(min(height * 0.95, (self.width - keys_width) / digits / 0.6, 320))

    def key(self, sign: ft.IconData, way: int, colour: str) -> ft.Container:
        """Draw the minus at the left end, where `way` is -1, or the plus at the right."""
        box = ft.Container(width=self.key_width, height=self.height)
        if self.has_raised_keys:
            box.content = square(icon(sign, 24), theme.TARGET, theme.RAISED, 12)
            box.padding = 4
            box.alignment = ft.Alignment(way, 1)
        else:
            box.content = icon(sign, self.sign_size, colour)
            box.padding = pad(self.sign_size / 5)
            box.alignment = ft.Alignment(way, 0.35 if self.is_low else 0)
        return box


def _tight_text(value: Live[str], size: Live[float], colour: str, **more: Any) -> ft.Text:
    return text(value, size, colour, fitted=True, lines=1, style=ft.TextStyle(height=1.05), **more)


def step_tile(
    seat: Seat[Any],
    size: tuple[float, float],
    *,
    identifier: str,
    name: str,
    heading: str,
    picture: str,
    value: Callable[[], int],
    change: Callable[[], int],
    step: Callable[[int], Action],
    ask: Tap,
    ink: str,
    fill: str = theme.PANEL,
) -> ft.Control:
    """Draw a counter of this width and height, whose two ends lower and raise it.

    `change` gives the sum of the latest steps, which is shown in place of the heading unless it is
    0. `step` returns the action that changes the value by a given amount. `ask` handles a tap in
    the middle, on a tile that is wide enough to have one. A screen reader says `name`.
    """
    width, height = size
    coloured = fill != theme.PANEL
    shape = _Shape(width, height, seat.device.scale, coloured=coloured)
    soft_ink = ink if coloured else theme.DIM

    def caption() -> str:
        return signed(change()) if change() else heading

    def key(sign: ft.IconData, verb: str, way: int) -> ft.Control:
        box = shape.key(sign, way, soft_ink)
        taps = stepping(seat, step, way)
        return tappable(box, label=f"{verb} {name}", announce_rest=True, **taps)

    heading_size = shape.size_for_heading(heading)
    head = row(
        art(picture, heading_size + 1, ink),
        _tight_text(caption, heading_size, soft_ink, bold=True, expand=True, expand_loose=True),
        gap=4,
        alignment=MIDDLE,
    )
    number = _tight_text(
        lambda: str(value()), lambda: shape.figure_size(value()), ink, display=True, centred=True
    )
    spread = ft.MainAxisAlignment.SPACE_EVENLY if shape.is_low else MIDDLE
    content = column(head, number, gap=0, alignment=spread, tight=False)
    face = ft.Semantics(
        content=ft.Container(content, bgcolor=fill, border_radius=14, padding=pad(4)),
        identifier=identifier,
        container=True,
        exclude_semantics=True,
    )
    bind(face, label=lambda: f"{name[0].upper()}{name[1:]} {value()}")
    middle = ft.Container(width=shape.middle_width, height=height, alignment=CENTRE)
    keys = row(
        key(ft.Icons.REMOVE, "Lower", way=-1),
        tappable(middle, ask, label=f"Set {name}", fixed=True) if shape.middle_width else None,
        key(ft.Icons.ADD, "Raise", way=1),
        gap=0,
    )
    return ft.Stack([face, keys], width=width, height=height, fit=ft.StackFit.EXPAND)
