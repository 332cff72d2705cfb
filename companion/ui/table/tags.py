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


def _forms_of_needed(needed: list[Tag]) -> list[list[_LabelledTag]]:
    """Return the ways to label the tags that must show: in full, short, and by their pictures."""
    return [
        [_LabelledTag(item.label, item) for item in needed],
        [_LabelledTag(item.short, item) for item in needed],
        [_LabelledTag("" if item.picture else item.short, item) for item in needed],
    ]


def _optional_tag(item: Tag, room: float, size: float) -> _LabelledTag | None:
    """Label a tag in full, or else by its picture alone. Return None if neither fits."""
    if item.label and tag_width(size, _LETTER_SHARE, item.label, item) <= room:
        return _LabelledTag(item.label, item)
    if item.picture and tag_width(size, _LETTER_SHARE, "", item) <= room:
        return _LabelledTag("", item)
    return None


def _with_traits(
    needed: list[_LabelledTag], traits: list[Tag], room: float, size: float
) -> list[_LabelledTag]:
    """Return the needed tags, and after them as many of the traits as fit."""
    shown = list(needed)
    for item in traits:
        labelled = _optional_tag(item, room - _width_of(shown, size), size)
        if labelled is None:
            break
        shown.append(labelled)
    return shown


def _tags_that_fit(tags: tuple[Tag, ...], room: float, size: float) -> list[_LabelledTag]:
    """Label as many tags as fit. The needed ones are shortened if that makes room for a trait."""
    traits = [item for item in tags if not item.short]
    in_full, short, by_pictures = _forms_of_needed([item for item in tags if item.short])
    forms = [form for form in (in_full, short) if _width_of(form, size) <= room] or [by_pictures]
    return max((_with_traits(form, traits, room, size) for form in forms), key=len)


def tag_row(room: float, size: float, tags: tuple[Tag, ...]) -> ft.Control:
    """Show tags in full where they fit. Else they shrink, and dots stand for traits left out."""
    shown = _tags_that_fit(tags, room, size)
    if len(shown) < len(tags):
        # A label gives way to the dots, but a whole tag does not.
        beside_dots = _tags_that_fit(tags, room - size, size)
        if len(beside_dots) >= len(shown):
            shown = beside_dots
    room -= _width_of(shown, size)
    controls = [
        tag(label, item.tone, item.picture, size, spoken=item.label, fitted=True)
        for label, item in shown
    ]
    in_sight = [labelled.tag for labelled in shown]
    if left_out := [item.label for item in tags if item not in in_sight]:
        # A screen reader has room for them all.
        controls.append(
            text("…", size, bold=True, fitted=True, semantics_label=", ".join(left_out))
        )
        room -= size
    return row(*controls, gap=2, scroll=ft.ScrollMode.HIDDEN if room < 0 else None)
