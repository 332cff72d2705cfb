"""A defence's banner, which the frame draws: the wave and its name, what to do, and the turn."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import flet as ft

from companion.ui import theme
from companion.ui.device import Build, Device
from companion.ui.reactive.live import bind, shared
from companion.ui.table.banner import FILLS, INK, SOFT_INK, Banner
from companion.ui.table.counters import Counter, correctable
from companion.ui.table.seat import Seat
from companion.ui.widgets.fitting import DISPLAY_LETTER
from companion.ui.widgets.labels import boxed_text, text
from companion.ui.widgets.layout import CENTRED, MIDDLE, column, group, row

_GAP = 6
_SMALLEST_TITLE = 14  # a wave's name is left out if it does not fit at this size
_TOOL_WIDTH = 56  # kept free of text, for a tool that is a picture alone


class Headline(NamedTuple):
    """What a defence says at the top of its table screen."""

    banner: Callable[[], Banner]  # its colour, phase and prompt are shown
    wave: Counter
    wave_name: Callable[[], str]
    clocks: Sequence[Counter]  # the turn, and whatever else the game counts by itself
    tool: Build | None = None  # builds a button that stands at the end of the prompt


def wave_title(number: int, last: object, name: str) -> str:
    """Return a wave's title, such as "Wave 5 of 6: The Shield Wall". `last` may be empty."""
    title = f"Wave {number} of {last}" if last else f"Wave {number}"
    return f"{title}: {name}" if name else title


def is_beside_the_counters(device: Device) -> bool:
    """Say whether the banner is in the top row, with its clocks.

    Otherwise it has a row of its own, and the clocks stand among the counters.
    """
    return device.width >= 1000 and not device.on_its_side


def own_row_height(device: Device) -> float:
    """Return the height of a banner that has a row of its own."""
    if device.on_its_side:
        return 50
    if device.layout == "phone":
        return 78
    return theme.widened(66, device.scale)


def _clock(seat: Seat[Any], counter: Counter, width: float, height: float) -> ft.Control:
    def out_of() -> str:
        return f"/{counter.out_of()}" if counter.out_of() else ""

    def figure_width() -> float:
        return width - 11 * len(out_of())

    name = text(counter.name.capitalize(), 14, SOFT_INK, bold=True, lines=1)
    value = boxed_text(lambda: str(counter.value()), figure_width, 46, 36, INK, display=True)
    figure = row(
        value,
        text(out_of, 14, SOFT_INK, lines=1),
        gap=1,
        alignment=MIDDLE,
        vertical_alignment=ft.CrossAxisAlignment.END,
    )
    content = column(name, figure, gap=0, alignment=MIDDLE, horizontal_alignment=CENTRED)
    return correctable(seat, counter, ft.Container(content, width=width, height=height))


def _wave_and_prompt(
    seat: Seat[Any], headline: Headline, shown: Callable[[], Banner], width: float, height: float
) -> ft.Control:
    """Show the wave's title above the prompt, or before it on a phone on its side."""
    device = seat.device
    wave = headline.wave

    def title() -> str:
        in_full = wave_title(wave.value(), wave.out_of(), headline.wave_name())
        least_width = len(in_full) * _SMALLEST_TITLE * DISPLAY_LETTER
        if device.on_its_side or least_width <= width:
            return in_full
        return wave_title(wave.value(), wave.out_of(), name="")

    def prompt() -> str:
        parts = (shown().phase, shown().prompt)
        return " · ".join(part for part in parts if part)

    def prompt_in(box_width: float, box_height: float) -> ft.Control:
        words = boxed_text(prompt, box_width, box_height, 14 if device.is_small else 16, SOFT_INK)
        return group(words, identifier="prompt")

    if device.on_its_side:
        title_width = min(200, width * 0.3)
        heading = boxed_text(title, title_width, height - 4, 17, INK, display=True)
        box = ft.Container(heading, width=title_width, height=height)
        box.alignment = ft.Alignment.CENTER_LEFT
        beside = ft.Container(prompt_in(width - title_width - _GAP, height), expand=True)
        return row(correctable(seat, wave, box), beside, gap=_GAP)

    top = 3 if device.is_small else 6
    title_height = 24 if device.is_small else 30
    heading = boxed_text(
        title, width, title_height, 18 if device.is_small else 23, INK, display=True
    )
    # The title's button reaches down behind the prompt, so as to be tall enough for a finger.
    box = ft.Container(heading, height=theme.TARGET + 2, padding=ft.Padding.only(top=top))
    prompt_top = top + title_height
    below = ft.Container(prompt_in(width, height - prompt_top), top=prompt_top, left=0, right=0)
    below.ignore_interactions = True
    return ft.Stack([correctable(seat, wave, box), below], height=height)


def headline_banner(seat: Seat[Any], headline: Headline, width: float, height: float) -> ft.Control:
    """Draw the banner. A tap on the wave or on a clock corrects it."""
    device = seat.device
    shown = shared(headline.banner)
    inset = 10 if device.is_small else 16
    clock_width = theme.widened(70, device.scale)
    counters = headline.clocks if is_beside_the_counters(device) else ()
    clocks = [_clock(seat, counter, clock_width, height) for counter in counters]
    words_width = width - inset - _GAP - len(clocks) * (clock_width + _GAP)
    tool = None
    if headline.tool:
        tool = headline.tool()
        words_width -= _TOOL_WIDTH
    words = _wave_and_prompt(seat, headline, shown, words_width, height)
    box = ft.Container(
        row(ft.Container(words, expand=True), tool, *clocks, gap=_GAP),
        width=width,
        height=height,
        padding=ft.Padding.only(left=inset, right=_GAP),
        border_radius=14,
    )
    return group(bind(box, bgcolor=lambda: FILLS[shown().side]), identifier="banner")
