"""The small labels for a unit's statuses and traits, and a row of as many as fit.

Flet cannot measure text before it is drawn, so a tag's width is estimated from its letters.
"""

from collections.abc import Iterable
from typing import NamedTuple

import flet as ft

from companion.engine.rules.statuses import Status
from companion.ui import theme
from companion.ui.theme import Tone
from companion.ui.widgets.labels import tag, text
from companion.ui.widgets.layout import row

_LETTER_SHARE = 0.53  # a letter's width in a tag, as a share of its size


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
    """Show tags in full where they fit. Else they shrink to an icon, and traits may be left out."""
    shown = _needed_tags([item for item in tags if item.short], room, size)
    room -= _width_of(shown, size)
    optional = [item for item in tags if not item.short]
    while optional:
        labelled = _optional_tag(optional[0], room, size)
        if labelled is None:
            break
        optional.pop(0)
        shown.append(labelled)
        room -= _width_of([labelled], size)
    controls = [
        tag(label, item.tone, item.picture, size, spoken=item.label, fitted=True)
        for label, item in shown
    ]
    if optional:  # a screen reader has room for them all
        controls.append(text(" ", size, semantics_label=", ".join(item.label for item in optional)))
    return row(*controls, gap=2, scroll=ft.ScrollMode.HIDDEN if room < 0 else None)
