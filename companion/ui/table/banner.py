"""The phase banner: who acts, what to tap, and the dice to roll, as large as they fit."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import flet as ft

from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import bind, shared
from companion.ui.widgets.labels import art, boxed_text, text
from companion.ui.widgets.layout import column, group, grow, row

Side = Literal["enemy", "defender", "building", "between"]

# Dark in both themes, so that the phase can be told from across the table.
FILLS: dict[Side, str] = {
    "enemy": "#7d2a22",
    "defender": "#1d4a7c",
    "building": "#20573b",
    "between": "#4c3878",
}
INK = "#ffffff"
SOFT_INK = "#f3ead9"


class Banner(NamedTuple):
    """What the banner says. If `dice` is "", it is left out."""

    phase: str
    side: Side  # who acts, which decides the colour
    prompt: str
    dice: str = ""


def banner_height(device: Device, slim: bool = False) -> float:
    return round((50 if slim else 84) * device.scale)


def _is_roomy(device: Device, width: float) -> bool:
    """Say whether the dice stand beside the prompt, and not above it."""
    return width >= theme.widened(520, device.scale)


def _figure(picture: str, word: str, value: Callable[[], str], size: int) -> ft.Control:
    """Show the dice beside their picture, while there are any."""
    number = text(
        value, size, INK, display=True, lines=1, semantics_label=lambda: f"{word} {value()}"
    )
    figure = row(art(picture, size * 0.8, SOFT_INK), number, gap=4, tight=True)
    return bind(figure, visible=lambda: bool(value()))


def _full_content(
    shown: Callable[[], Banner],
    title: ft.Control,
    prompt: ft.Control,
    *,
    tool: ft.Control | None,
    roomy: bool,
) -> ft.Control:
    """Lay out a banner of full height, with the title above the prompt."""
    dice = _figure("rolling-dices", "Dice", lambda: shown().dice, 36 if roomy else 22)
    heading = grow(title)
    if roomy:
        lower_line = row(prompt, gap=4, expand=True)
        both_lines = column(row(heading, gap=10), lower_line, gap=0, expand=True)
        return row(both_lines, dice, tool, gap=14)
    lower_line = row(prompt, tool, gap=4, expand=True)
    return column(row(heading, dice, gap=10), lower_line, gap=0, expand=True)


def banner(
    device: Device,
    work_out: Callable[[], Banner],
    width: float,
    tool: ft.Control | None = None,
    slim: bool = False,
) -> ft.Control:
    """Draw the banner, with `tool` at its right.

    A `slim` one is a single line, with no dice.
    """
    shown = shared(work_out)
    roomy = _is_roomy(device, width)
    height = banner_height(device, slim)

    def heading() -> str:
        return shown().phase

    title_size = 22 if roomy else 18
    title_height = title_size * device.scale * 1.25
    inner_width = width - 20
    if slim:
        title = boxed_text(heading, inner_width / 2, title_height, title_size, INK, display=True)
        prompt_room = (inner_width / 2, height - 6)
    else:
        figures_width = 200 if roomy else 60
        title_width = inner_width - figures_width
        title = boxed_text(heading, title_width, title_height, title_size, INK, display=True)
        beside_the_prompt = figures_width + 60 if roomy else 52  # the tool, and any figures
        prompt_room = (inner_width - beside_the_prompt, height - title_height - 10)
    prompt_text = boxed_text(lambda: shown().prompt, *prompt_room, 15 if roomy else 14, SOFT_INK)
    prompt = group(prompt_text, identifier="prompt", expand=True)
    content: ft.Control
    if slim:
        content = row(title, prompt, tool, gap=12)
    else:
        content = _full_content(shown, title, prompt, tool=tool, roomy=roomy)

    top = 9 if roomy and not slim else 3
    padding = ft.Padding(left=14 if roomy else 10, top=top, right=6, bottom=3)
    box = ft.Container(content, width=width, height=height, padding=padding, border_radius=14)
    bind(box, bgcolor=lambda: FILLS[shown().side])
    return group(box, identifier="banner")
