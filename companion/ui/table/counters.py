"""The counters along the top. A tap opens the number pad, and a tablet has minus and plus too."""

from collections.abc import Callable
from typing import Any, NamedTuple

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import Live, Tap, now, shared
from companion.ui.table.corrections import SetTo, ask_number
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import icon_button, tappable
from companion.ui.widgets.labels import art, text
from companion.ui.widgets.layout import END, MIDDLE, column, row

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
    """Show a counter's picture and name. A name is shown whole or not at all."""

    def full_name() -> str:
        return counter.name[0].upper() + counter.name[1:]

    def name_that_fits() -> str:
        # The owner alone will do, since the picture says what is counted.
        for name in (full_name(), counter.owner()):
            # A letter is about 7.6 wide, and the picture and the gaps take 24.
            if len(name) * 7.6 * scale <= width - 24:
                return name
        return ""

    return row(
        art(counter.picture, 15, counter.colour),
        text(name_that_fits, 14, theme.DIM, bold=True, lines=1, semantics_label=full_name),
        gap=4,
        alignment=MIDDLE,
        height=19 * scale,
    )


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


def counter_tile(seat: Seat[Any], counter: Counter, width: float, height: float) -> ft.Control:
    """Draw a counter. The game master's has minus and plus too, where there is room."""
    scale = seat.device.scale
    has_room_for_steps = height >= 70 and width >= 3 * theme.TARGET + 8
    has_steps = has_room_for_steps and seat.player is None
    figure_width = width - 6
    if has_steps:
        figure_width -= 2 * theme.TARGET + 4

    def open_number_pad() -> None:
        ask_number(seat, counter.name, counter.value(), counter.set_to, *counter.ends())

    content = column(
        _heading(counter, width, scale),
        _figure(counter, figure_width, height - 26, scale),  # less the heading
        gap=0,
        alignment=ft.MainAxisAlignment.SPACE_EVENLY,
        tight=False,
    )
    box = ft.Container(content, width=width, height=height, bgcolor=theme.PANEL, border_radius=14)
    tile = tappable(
        box,
        counter.details or open_number_pad,
        identifier=counter.identifier,
        fixed=True,
        meaning=counter.owner,
    )
    if not has_steps:
        return tile
    minus = _step_button(seat, counter, ft.Icons.REMOVE, "Lower", by=-1)
    plus = _step_button(seat, counter, ft.Icons.ADD, "Raise", by=1)
    layers = [tile, ft.Container(minus, bottom=4, left=4), ft.Container(plus, bottom=4, right=4)]
    return ft.Stack(layers, width=width, height=height)
