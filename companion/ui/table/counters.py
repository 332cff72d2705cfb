"""The counters along the top. A tap opens the number pad.

On a tablet, those that people change in play, such as the lives, have minus and plus too.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import Live, Tap, bind, now, shared
from companion.ui.table.corrections import SetTo, ask_number
from companion.ui.table.seat import Seat
from companion.ui.widgets import fitting
from companion.ui.widgets.buttons import icon_button, tappable
from companion.ui.widgets.labels import art, boxed_text, text
from companion.ui.widgets.layout import END, MIDDLE, column, row

_PICTURE_ROOM = 19  # beside a counter's name
_SMALLEST_FIGURE = 22  # below this size, a figure drops its "/20" to have more room


class Counter(NamedTuple):
    """A number that is always in sight, such as the lives, and how to correct it."""

    identifier: str
    word: Live[str]  # such as "lives"
    picture: str
    value: Callable[[], int]
    set_to: SetTo
    ends: Callable[[], tuple[int, int]]  # the least and the most that it can be set to
    out_of: Callable[[], object] = lambda: ""  # shown after a slash, unless it is empty or 0
    colour: str = theme.INK
    owner: Callable[[], str] = lambda: ""  # whose it is, or "" where that is clear
    shown: Callable[[], str] | None = None  # gives text to show in place of the value
    step_to: SetTo | None = None  # for minus and plus, in place of `set_to`
    details: Tap | None = None  # opens in place of the number pad
    has_steps: bool = True  # False for one that the game moves on by itself, such as the turn

    @property
    def name(self) -> str:
        """What it counts and for whom, such as "Ann's gold"."""
        owner = self.owner()
        word = now(self.word)
        if not owner:
            return word
        return f"{owner}' {word}" if owner.endswith("s") else f"{owner}'s {word}"


class _Fit(NamedTuple):
    """How a counter's figure is written, so as to fit its tile."""

    size: int  # of the figure
    suffix: str  # such as "/20"; "" if there is none, or no room for it


def _heading(counter: Counter, width: float, scale: float) -> ft.Control:
    """Show a counter's picture and name. Where room is short the name shrinks, and then the
    picture goes."""
    room = width - 4
    height = 19 * scale

    def fits(name: str, within: float) -> bool:
        return len(name) * theme.LEAST_IN_PLAY * fitting.BOLD_LETTER <= within

    def full_name() -> str:
        return counter.name[0].upper() + counter.name[1:]

    def name() -> str:
        if counter.owner() and not fits(full_name(), room - _PICTURE_ROOM):
            return counter.owner()  # the picture says what is counted
        return full_name()

    def has_picture() -> bool:
        return bool(counter.owner()) or fits(name(), room - _PICTURE_ROOM)

    def name_width() -> float:
        return room - _PICTURE_ROOM if has_picture() else room

    label = boxed_text(name, name_width, height, 14, theme.DIM, bold=True)
    bind(label, semantics_label=full_name, expand=True, expand_loose=True)
    picture = bind(art(counter.picture, 15, counter.colour), visible=has_picture)
    return row(picture, label, gap=4, alignment=MIDDLE, height=height)


def _figure(counter: Counter, width: float, height: float, scale: float) -> ft.Control:
    """Show a counter's value as large as it fits in this room."""

    def value() -> str:
        return counter.shown() if counter.shown else str(counter.value())

    def out_of() -> str:
        most = counter.out_of()
        return f"/{most}" if most else ""

    def size_beside(suffix: str) -> float:
        room = width / scale - 7.5 * len(suffix)  # a letter of the suffix is about 7.5 wide
        return min(height / scale, room / len(value()) / 0.6)  # a digit is 0.6 of its size wide

    def work_out_fit() -> _Fit:
        suffix = out_of()
        if size_beside(suffix) < _SMALLEST_FIGURE:
            suffix = ""
        return _Fit(int(size_beside(suffix)), suffix)

    fit = shared(work_out_fit)
    tight = ft.TextStyle(height=1.05)
    return row(
        text(value, lambda: fit().size, counter.colour, display=True, lines=1, style=tight),
        text(lambda: fit().suffix, 14, theme.DIM, lines=1, semantics_label=out_of),
        gap=1,
        alignment=MIDDLE,
        # Aligning on the baseline blanks the whole screen in Flet 1.0.5.
        vertical_alignment=END,
    )


def _step_button(
    seat: Seat[Any], counter: Counter, picture: ft.IconData, verb: str, by: int
) -> ft.Control:
    set_to = counter.step_to or counter.set_to

    def can_step() -> bool:
        least, most = counter.ends()
        return least <= counter.value() + by <= most

    return icon_button(
        picture,
        lambda: f"{verb} {now(counter.word)}",
        lambda: seat.play(set_to(counter.value() + by)),
        "plain",
        enabled=can_step,
        # These are for the guard against double and stale taps.
        meaning=counter.owner,  # a tap meant for one player's count must not change another's
        repeats=True,  # every quick tap counts
        announce_rest=True,
        fixed=True,  # no tap elsewhere moves it
    )


def _open_number_pad(seat: Seat[Any], counter: Counter) -> None:
    ask_number(seat, counter.name, counter.value(), counter.set_to, *counter.ends())


def correctable(seat: Seat[Any], counter: Counter, box: ft.Container) -> ft.Control:
    """Make a box that shows a counter into the button that corrects it."""
    return tappable(
        box,
        counter.details or partial(_open_number_pad, seat, counter),
        identifier=counter.identifier,
        fixed=True,
        meaning=counter.owner,
    )


def counter_tile(seat: Seat[Any], counter: Counter, width: float, height: float) -> ft.Control:
    """Draw a counter. The game master's has minus and plus too, where there is room."""
    scale = seat.device.scale
    has_room_for_steps = height >= 70 and width >= 3 * theme.TARGET + 8
    has_steps = counter.has_steps and has_room_for_steps and seat.player is None
    figure_width = width - 6
    if has_steps:
        figure_width -= 2 * theme.TARGET + 4

    content = column(
        _heading(counter, width, scale),
        _figure(counter, figure_width, height - 26, scale),  # less the heading
        gap=0,
        alignment=ft.MainAxisAlignment.SPACE_EVENLY,
        tight=False,
    )
    box = ft.Container(content, width=width, height=height, bgcolor=theme.PANEL, border_radius=14)
    tile = correctable(seat, counter, box)
    if not has_steps:
        return tile
    minus = _step_button(seat, counter, ft.Icons.REMOVE, "Lower", by=-1)
    plus = _step_button(seat, counter, ft.Icons.ADD, "Raise", by=1)
    layers = [tile, ft.Container(minus, bottom=4, left=4), ft.Container(plus, bottom=4, right=4)]
    return ft.Stack(layers, width=width, height=height)
