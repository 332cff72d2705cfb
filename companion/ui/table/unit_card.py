"""The card of one numbered unit, and the health and tags that the sheet's rows show too.

A card's upper part has the portrait, name, health and tags, and its lower row has the game's keys.
Flet cannot measure text before it is drawn, so each part estimates its width from its letters, and
takes a shorter form where room is short. Where the length of a text is multiplied by a number
below, that number is the rough width of a letter, in pixels. `scale` is the chosen text size, as a
multiple of the normal one.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, Protocol

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.engine.rules.statuses import Status
from companion.ui import theme
from companion.ui.reactive.live import bind, live
from companion.ui.table.portrait import portrait
from companion.ui.theme import TARGET, Tone
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.labels import meter, tag, text
from companion.ui.widgets.layout import column, grow, row


class Tag(NamedTuple):
    """A small label on a card, for a status or a trait."""

    label: str
    short: str  # shown where the label does not fit; "" if the tag may be left out
    tone: Tone = "plain"
    picture: theme.Picture | None = None


def status_tag(kind: Status, detail: str, short: str) -> Tag:
    """Return the chip of a status. `detail` follows its name, and `short` stands in for both."""
    name = kind.adjective.capitalize() or kind.name
    return Tag(name + detail, short=short, tone=kind.tone, picture=kind.icon)


def tag_width(size: float, letter: float, label: str, item: Tag) -> float:
    """Estimate a tag's width with this label. `letter` is a letter's width as a share of `size`."""
    picture_width = size + 3 if item.picture else 0
    return len(label) * size * letter + size + 3 + picture_width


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


class Size(NamedTuple):
    width: float
    height: float


class Taps(NamedTuple):
    """What taps on a card do. Each function is given the unit's id first."""

    card: Callable[[str], object]
    details: Callable[[str], object]
    keys: Callable[[str, float], ft.Control]  # is also given a width, and draws the lower row


_MOST_PIPS = 8
_LETTER_SHARE = 0.53  # a letter's width in a tag, as a share of its size
_MORE_WIDTH = 30  # kept free for the "…" that stands for tags with no room


def _name(name: str, size: float) -> ft.Control:
    # A screen reader has the name from the portrait.
    return text(name, size, bold=True, lines=1, expand=True, semantics_label="")


class HasHealth(Protocol):
    """A unit as a card or a row of the sheet shows it."""

    @property
    def health(self) -> int: ...

    @property
    def most(self) -> int: ...

    @property
    def unit(self) -> str: ...


def health_figures(face: Callable[[], HasHealth], size: float, fitted: bool = False) -> ft.Control:
    """Show health as "3/5". A `fitted` size does not grow with the chosen text size."""
    as_built = face()

    def written() -> str:
        return f"{face().health}/{face().most}" if as_built.most else ""

    def spoken() -> str:
        return f"{face().health} of {face().most} {as_built.unit}" if as_built.most else ""

    return text(written, size, display=True, fitted=fitted, semantics_label=spoken)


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


def unit_card(face: Callable[[], Face], size: Size, taps: Taps, scale: float) -> ft.Control:
    """Draw a unit's card. Its name, number and portrait are read once, and the rest is live."""
    as_built = face()
    inset = 4 if size.height < 130 * scale else 8
    inner_width = size.width - 2 * inset - 4  # the border takes 2 on each side
    upper_height = size.height - 2 * inset - 4 - TARGET - inset / 2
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
    content = column(
        row(picture, grow(details), gap=inset),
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


def health_bar(face: Callable[[], HasHealth], room: float) -> ft.Control:
    """Show health as a pip for each point, or as a meter where there would be too many."""
    most = face().most
    if most > min(_MOST_PIPS, room // 20):  # a pip and its gap are 20 wide
        return meter(lambda: face().health / face().most, room, theme.GOOD)

    def pip(at: int) -> ft.Control:
        dot = ft.Container(width=16, height=16, border_radius=8)
        return bind(dot, bgcolor=lambda: theme.GOOD if at < face().health else theme.LINE)

    return row(*map(pip, range(most)), gap=4)


class _LabelledTag(NamedTuple):
    """A tag, with the form of its label that there is room for."""

    label: str
    tag: Tag


def _width_of(tags: Iterable[_LabelledTag], size: float) -> float:
    return sum(tag_width(size, _LETTER_SHARE, label, item) for label, item in tags)


def _needed_tags(needed: list[Tag], room: float, size: float) -> list[_LabelledTag]:
    """Label the tags that must show: all in full, else all short, else by their pictures."""
    in_full = [_LabelledTag(item.label, item) for item in needed]
    if _width_of(in_full, size) <= room:
        return in_full
    short = [_LabelledTag(item.short, item) for item in needed]
    if _width_of(short, size) <= room:
        return short
    return [_LabelledTag("" if item.picture else item.short, item) for item in needed]


def _optional_tag(item: Tag, room: float, size: float) -> _LabelledTag | None:
    """Label a tag in full, or else by its picture alone. Return None if neither fits."""
    if item.label and tag_width(size, _LETTER_SHARE, item.label, item) <= room:
        return _LabelledTag(item.label, item)
    if item.picture and tag_width(size, _LETTER_SHARE, "", item) <= room:
        return _LabelledTag("", item)
    return None


def tag_row(room: float, size: float, tags: tuple[Tag, ...]) -> ft.Control:
    """Show tags in full where they fit. Else statuses shrink to an icon, and traits to "…"."""
    shown = _needed_tags([item for item in tags if item.short], room, size)
    room -= _width_of(shown, size)
    optional = [item for item in tags if not item.short]
    while optional:
        is_last = len(optional) == 1
        labelled = _optional_tag(optional[0], room if is_last else room - _MORE_WIDTH, size)
        if labelled is None:
            break
        optional.pop(0)
        shown.append(labelled)
        room -= _width_of([labelled], size)
    if optional and room >= _MORE_WIDTH:
        the_rest = Tag(", ".join(item.label for item in optional), short="")
        shown.append(_LabelledTag("…", the_rest))
    controls = [
        tag(label, item.tone, item.picture, size, spoken=item.label, fitted=True)
        for label, item in shown
    ]
    return row(*controls, gap=2, scroll=ft.ScrollMode.HIDDEN if room < 0 else None)
