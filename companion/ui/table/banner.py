"""The phase banner: who acts, what to tap, and the range and the dice, as large as they fit."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import flet as ft

from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import Tap, bind, shared
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import art, boxed_text, caps, text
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
_CHIP_GAP = 4


class Banner(NamedTuple):
    """What the banner says. Any of `who`, `range` and `dice` that is "" is left out."""

    phase: str
    side: Side  # who acts, which decides the colour
    prompt: str
    who: str = ""
    range: str = ""
    dice: str = ""


def banner_height(device: Device, slim: bool = False) -> float:
    return round((50 if slim else 84) * device.scale)


def _is_roomy(device: Device, width: float) -> bool:
    """Say whether the range and the dice stand beside the prompt, and not above it."""
    return width >= theme.widened(520, device.scale)


def _figure(picture: str, word: str, value: Callable[[], str], size: int) -> ft.Control:
    """Show the range or the dice beside its picture, while it has a value."""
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
    choices: ft.Control | None,
    roomy: bool,
) -> ft.Control:
    """Lay out a banner of full height, with the title above the prompt."""
    if choices:
        bind(prompt, visible=lambda: not choices.visible)
    # Where the title is a player's name, the phase stands beside it if there is room.
    phase = caps(lambda: shown().phase, SOFT_INK, 14)
    bind(phase, visible=lambda: roomy and bool(shown().who))
    figure_size = 36 if roomy else 22
    figures = [
        _figure("measure-tape", "Range", lambda: shown().range, figure_size),
        _figure("rolling-dices", "Dice", lambda: shown().dice, figure_size),
    ]
    title.expand = True
    title.expand_loose = True
    heading = grow(row(title, phase, gap=12))
    if roomy:
        lower_line = row(choices, prompt, gap=4, expand=True)
        both_lines = column(row(heading, gap=10), lower_line, gap=0, expand=True)
        return row(both_lines, *figures, tool, gap=14)
    lower_line = row(choices, prompt, tool, gap=4, expand=True)
    return column(row(heading, *figures, gap=10), lower_line, gap=0, expand=True)


def banner(
    device: Device,
    work_out: Callable[[], Banner],
    width: float,
    tool: ft.Control | None = None,
    choices: ft.Control | None = None,
    slim: bool = False,
) -> ft.Control:
    """Draw the banner, with `tool` at its right. `choices` replace the prompt while visible.

    A `slim` one is a single line, with no range, dice or choices.
    """
    shown = shared(work_out)
    roomy = _is_roomy(device, width)
    height = banner_height(device, slim)

    def heading() -> str:
        return shown().who or shown().phase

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
        content = _full_content(shown, title, prompt, tool=tool, choices=choices, roomy=roomy)

    def padding() -> ft.Padding:
        shows_choices = choices is not None and choices.visible
        is_crowded = slim or shows_choices or not roomy
        return ft.Padding(left=14 if roomy else 10, top=3 if is_crowded else 9, right=6, bottom=3)

    box = ft.Container(content, width=width, height=height, border_radius=14)
    bind(box, bgcolor=lambda: FILLS[shown().side], padding=padding)
    return group(box, identifier="banner")


def chip_widths(device: Device, labels: list[str], width: float) -> list[float | None]:
    """Return a width for each `banner_chip` with these labels, in a banner of this width.

    If they all fit with their ticks, each width is None, which leaves the chip its natural size.
    Otherwise they share out the room, but none is narrower than its longest word.
    """
    letter_width = 7.6 * device.scale  # an estimate, in pixels
    # Room is kept for the tool and the padding, and in a roomy banner for the range and dice.
    beside_the_chips = 270 if _is_roomy(device, width) else 68
    room = width - beside_the_chips - _CHIP_GAP * (len(labels) - 1)
    tick_and_padding = 58
    with_ticks = sum(tick_and_padding + letter_width * len(label) for label in labels)
    if with_ticks <= room:
        return [None] * len(labels)
    least_widths = []
    for label in labels:
        longest_word = max(len(word) for word in label.split())
        least_widths.append(max(theme.TARGET, 6 + letter_width * longest_word))
    stretch = max(1, room / sum(least_widths))
    return [least * stretch for least in least_widths]


def banner_chip(
    label: str, chosen: Callable[[], bool], tap: Tap, width: float | None = None, **more: Any
) -> ft.Control:
    """Return a toggle for a banner. It has its own fill, so that it shows on any colour.

    One that is given a `width` has no tick.
    """

    def tick() -> ft.IconData:
        return ft.Icons.CHECK_CIRCLE if chosen() else ft.Icons.RADIO_BUTTON_UNCHECKED

    return button(
        label,
        tap,
        lambda: "solid" if chosen() else "plain",
        picture=None if width else tick,
        selected=chosen,
        size=14,
        width=width,
        inset=2,
        **more,
    )
