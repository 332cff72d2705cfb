"""The card of one numbered unit.

A card's upper part has the portrait, name, health and tags, and its lower row has its keys.
Between them is a caption with the owner and the stat line, if any unit on the table has either.
Flet cannot measure text before it is drawn, so each part estimates its width from its letters, and
takes a shorter form where room is short. Where the length of a text is multiplied by a number
below, that number is the rough width of a letter, in pixels. `scale` is the chosen text size, as a
multiple of the normal one.
"""

from collections.abc import Callable, Iterable
from functools import partial
from math import ceil
from typing import NamedTuple

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.ui import theme
from companion.ui.reactive.live import bind, live
from companion.ui.table.health import health_bar, health_figures
from companion.ui.table.portrait import portrait
from companion.ui.table.tags import Tag, tag_row
from companion.ui.theme import TARGET
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.labels import icon, text
from companion.ui.widgets.layout import Size, column, grow, pad, row

_CAPTION_LINE_HEIGHT = 20
_MOST_CAPTION_LINES = 3
_ACTIVATED_OPACITY = 0.5


class Owner(NamedTuple):
    """A unit's owner, as its card shows them."""

    name: str
    brief_name: str
    colour: str
    sits_out: bool


class Caption(NamedTuple):
    """What a card shows above its keys."""

    owner: Owner | None
    stats: str


class Face(NamedTuple):
    """What a unit's card shows at this moment."""

    id: str
    number: int
    name: str
    appearance: Appearance
    health: int
    most: int  # its full health; 0 if it has none to show
    tags: tuple[Tag, ...]
    meaning: object  # all that decides what a tap on the card does
    marked: bool = False  # it has a gold border
    unit: str = "health"  # what a screen reader calls its points, such as "wounds"
    owner: Owner | None = None
    stats: str = ""
    activated: bool = False  # its portrait is dimmed


class Taps(NamedTuple):
    """What taps on a card do. Each function is given the unit's id first."""

    card: Callable[[str], object]
    details: Callable[[str], object]
    keys: Callable[[str, float], ft.Control]  # is also given a width, and draws the lower row


def _name(name: str, size: float) -> ft.Control:
    # A screen reader has the name from the portrait.
    return text(name, size, bold=True, lines=1, expand=True, semantics_label="")


def _health_letters(face: Face) -> int:
    """Return the length of a unit's health at its longest, such as "12/12"."""
    return len(f"{face.most}/{face.most}")


def _large_details(face: Callable[[], Face], room: float, scale: float) -> ft.Column:
    """Show the name, the health with its bar, and the tags, in three lines."""
    as_built = face()
    has_room_for_large_name = len(as_built.name) * 11 * scale < room - 50
    name = _name(as_built.name, 20 if has_room_for_large_name else 16)
    health = health_figures(face, 22)
    tags = live(lambda: face().tags, partial(tag_row, room, 14 * scale), height=23 * scale)
    if room >= 170 * scale:
        return column(row(name, health, gap=4), health_bar(face, room), tags, gap=0)
    bar = health_bar(face, room - (13 * _health_letters(as_built) + 6) * scale)
    return column(row(name), row(health, bar, gap=6), tags, gap=0)


def _small_details(face: Callable[[], Face], room: float, scale: float) -> ft.Column:
    """Show the name, and under it the health and the tags."""
    as_built = face()
    health = health_figures(face, 16)
    room_for_tags = room - (9.5 * _health_letters(as_built) + 4) * scale
    tags = live(lambda: face().tags, partial(tag_row, room_for_tags, 14 * scale), expand=True)
    return column(row(_name(as_built.name, 14)), row(health, tags, gap=4), gap=0)


def caption_height(captions: Iterable[Caption], card_width: float, scale: float) -> int:
    """Return the height that the longest of these captions needs, which is 0 if all are empty."""
    lines = 0
    for owner, stats in captions:
        room = card_width - 20  # less the insets and the border
        if owner:
            lines = max(lines, 1)
            room -= 8.5 * len(owner.brief_name) * scale + 16
        lines = max(lines, ceil(7.6 * len(stats) * scale / room))
    return round(min(lines, _MOST_CAPTION_LINES) * _CAPTION_LINE_HEIGHT * scale)


def _owner_chip(owner: Owner) -> ft.Control:
    """Show an owner's name on their colour, with a pause sign while they sit out."""
    spoken = f"{owner.name}'s, who is sitting out" if owner.sits_out else f"{owner.name}'s"
    name = text(owner.brief_name, 14, theme.BADGE_INK, bold=True, lines=1, semantics_label=spoken)
    pause = icon(ft.Icons.PAUSE, 14, theme.BADGE_INK) if owner.sits_out else None
    content = row(pause, name, gap=0, tight=True)
    return ft.Container(
        content, bgcolor=theme.BADGES[owner.colour], border_radius=6, padding=pad(5)
    )


def _caption(face: Callable[[], Face], height: int, scale: float) -> ft.Control:
    lines = round(height / (_CAPTION_LINE_HEIGHT * scale))

    def draw(owner: Owner | None) -> ft.Control:
        chip = _owner_chip(owner) if owner else None
        return row(chip, text(face().stats, 14, lines=lines, expand=True), gap=6)

    return live(lambda: face().owner, draw, height=height)


def unit_card(
    face: Callable[[], Face], size: Size, caption: int, taps: Taps, scale: float
) -> ft.Control:
    """Draw a unit's card. Its name, number and portrait are read once, and the rest is live.

    `caption` is how much of its height the caption takes.
    """
    as_built = face()
    inset = 4 if size.height - caption < 130 * scale else 8
    inner_width = size.width - 2 * inset - 4  # the border takes 2 on each side
    upper_height = size.height - caption - 2 * inset - 4 - TARGET - inset / 2
    portrait_share = 0.42 if inner_width > 240 else 0.38
    portrait_size = min(upper_height, inner_width * portrait_share, 110)
    beside_the_portrait = inner_width - portrait_size - inset
    large = upper_height >= 76 * scale and inner_width >= 186 * scale

    if large:
        details = _large_details(face, beside_the_portrait, scale)
        details.height = max(portrait_size, 78 * scale)
    else:
        details = _small_details(face, beside_the_portrait, scale)
    details.alignment = ft.MainAxisAlignment.SPACE_EVENLY
    spoken_name = f"{as_built.name} #{as_built.number}"
    picture = portrait(as_built.appearance, str(as_built.number), portrait_size, spoken_name)
    bind(picture, opacity=lambda: _ACTIVATED_OPACITY if face().activated else 1)
    content = column(
        row(picture, grow(details), gap=inset),
        _caption(face, caption, scale) if caption else None,
        taps.keys(as_built.id, inner_width),
        gap=0,
        expand=True,
        alignment=ft.MainAxisAlignment.SPACE_BETWEEN,
    )
    return card_button(
        content,
        partial(taps.card, as_built.id),
        lambda: face().marked,
        hold=partial(taps.details, as_built.id),
        identifier=f"creep-{as_built.number}",
        width=size.width,
        height=size.height,
        padding=inset,
        meaning=lambda: face().meaning,
        fixed=True,
    )
