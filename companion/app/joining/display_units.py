"""The units on the shared display, as large as the room allows. Nobody can scroll a television.

A parameter called `unit` is the display's unit of length, which display.py explains. It is also
the gap between cards.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from math import ceil
from typing import NamedTuple

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.ui import theme
from companion.ui.display_board import DisplaySide, DisplayUnit
from companion.ui.reactive.live import bind, each, live, shared
from companion.ui.table.portrait import crown
from companion.ui.table.tags import Tag, tag_width
from companion.ui.widgets.labels import badge, note, tag, text
from companion.ui.widgets.layout import CENTRE, column, flow, group, grow, row, square

_CARD_SHAPE = 2.9  # a card is at least this many times as wide as it is tall
_LEAST_HEIGHT = 7  # of a card, in units
_MOST_HEIGHT = 22
_LEAST_PIXELS = 52  # for two lines of the smallest text

# A letter's rough width, as a share of the text's size.
_NAME_LETTER_WIDTH = 0.56
_HEALTH_DIGIT_WIDTH = 0.6
_TAG_LETTER_WIDTH = 0.55

# The display fills its screen already, so the chosen text size leaves it alone.
fitted_text = partial(text, fitted=True)
fitted_note = partial(note, fitted=True)


class _CardKey(NamedTuple):
    """What identifies a card. A change to this draws a new card; its health changes in place."""

    mark: str  # the number or letter on the miniature, or "" if it has none
    name: str
    appearance: Appearance
    nth: int  # among those that are otherwise alike


class Fit(NamedTuple):
    """The size of a card, and how many such cards there is room for."""

    width: float
    height: float
    places: int


def fit(number: int, width: float, height: float, unit: float) -> Fit:
    """Return the largest cards of which that many fit, or else as many of the smallest as do."""
    least_height = max(_LEAST_HEIGHT * unit, _LEAST_PIXELS)
    most_height = _MOST_HEIGHT * unit

    def grid(columns: int, rows: int) -> Fit:
        cell_width = (width + unit) / columns - unit
        cell_height = (height + unit) / rows - unit
        card_height = min(cell_height, cell_width / _CARD_SHAPE, most_height)
        return Fit(int(cell_width), int(card_height), places=columns * rows)

    most_columns = max(1, int((width + unit) / (least_height * _CARD_SHAPE + unit)))
    columns_of_largest = max(1, round(width / (most_height * _CARD_SHAPE)))
    fewest_columns = min(most_columns, columns_of_largest)
    grids = [
        grid(columns, rows=ceil(max(number, 1) / columns))
        for columns in range(fewest_columns, most_columns + 1)
    ]
    largest = max(grids, key=lambda candidate: candidate.height)
    if largest.height >= least_height:
        return largest
    most_rows = max(1, int((height + unit) / (least_height + unit)))
    return grid(most_columns, most_rows)


def _by_key(units: tuple[DisplayUnit, ...]) -> dict[_CardKey, DisplayUnit]:
    seen: Counter[tuple[str, str, Appearance]] = Counter()
    by_key = {}
    for shown_unit in units:
        look = (shown_unit.mark, shown_unit.name, shown_unit.appearance)
        seen[look] += 1
        by_key[_CardKey(*look, nth=seen[look])] = shown_unit
    return by_key


def unit_grid(
    side: Callable[[], DisplaySide], width: float, height: float, unit: float
) -> ft.Control:
    """Draw a side's units as cards that fill this room, or say that it has none."""
    units = shared(lambda: _by_key(side().units))

    def card_size() -> Fit | None:
        return fit(len(units()), width, height, unit) if units() else None

    def build(size: Fit | None) -> ft.Control:
        if size is not None:
            return _cards(units, size, gap=unit)
        empty = fitted_note(lambda: side().empty, min(4.5 * unit, width / 16), centred=True)
        return ft.Container(empty, alignment=CENTRE)

    return live(card_size, build, width=width, height=height)


def _cards(units: Callable[[], dict[_CardKey, DisplayUnit]], size: Fit, gap: float) -> ft.Control:
    """Draw a card for each unit. If they do not all fit, the last place counts the rest."""

    def keys() -> list[_CardKey | None]:
        """Return the keys of the cards, where None stands for the count."""
        all_keys: list[_CardKey | None] = list(units())
        if len(all_keys) <= size.places:
            return all_keys
        return [*all_keys[: size.places - 1], None]

    def left_out() -> str:
        return f"and {len(units()) - size.places + 1} more"

    def card(key: _CardKey | None) -> ft.Control:
        if key is not None:
            return _card(lambda: units()[key], size)
        count = fitted_note(left_out, size.height * 0.34)
        return ft.Container(count, width=size.width, height=size.height, alignment=CENTRE)

    return each(flow(gap=gap), keys, card)


def _card(shown_unit: Callable[[], DisplayUnit], size: Fit) -> ft.Control:
    """Draw a portrait, beside the unit's name, its health and tags, and its health bar."""
    at_first = shown_unit()  # for what does not change while the card lasts
    height = size.height
    inset = height * 0.08
    portrait_size = height * 0.84
    text_width = size.width - portrait_size - 3 * inset
    name_size_to_fit = text_width / max(1, len(at_first.name)) / _NAME_LETTER_WIDTH
    name_size = max(height * 0.16, min(height * 0.23, name_size_to_fit))
    details = column(
        fitted_text(at_first.name, name_size, bold=True, lines=1),
        _health_and_tags(shown_unit, text_width, height, inset),
        _health_bar(shown_unit, text_width, height) if at_first.most else None,
        gap=0,
    )
    face = live(lambda: shown_unit().is_hero, lambda _: _portrait(shown_unit(), portrait_size))
    box = ft.Container(
        row(face, grow(details), gap=inset),
        width=size.width,
        height=height,
        padding=ft.Padding.symmetric(horizontal=inset),
        bgcolor=theme.CARD,
        border_radius=height * 0.14,
    )
    kind = "tower" if at_first.mark.isalpha() else "creep"
    return group(box, identifier=f"{kind}-{at_first.mark}" if at_first.mark else None)


def _health(shown_unit: DisplayUnit) -> str:
    """Return a unit's health, as in "3/5", or "" if it has none."""
    if shown_unit.health is None:
        return ""
    if not shown_unit.most:
        return str(shown_unit.health)
    return f"{shown_unit.health}/{shown_unit.most}"


def _spoken_health(shown_unit: DisplayUnit) -> str:
    if shown_unit.health is None:
        return ""
    if not shown_unit.most:
        return f"{shown_unit.health} health"
    return f"{shown_unit.health} of {shown_unit.most} health"


def _health_and_tags(
    shown_unit: Callable[[], DisplayUnit], width: float, card_height: float, gap: float
) -> ft.Control:
    """Draw a unit's health, and its tags in the room that is left."""

    def health() -> str:
        return _health(shown_unit())

    def health_size() -> float:
        return min(card_height * 0.32, width / max(1, len(health())))

    def tag_row() -> ft.Control:
        room = width - len(health()) * health_size() * _HEALTH_DIGIT_WIDTH - gap
        return _tags(shown_unit().tags, room, size=max(theme.LEAST_IN_PLAY, card_height * 0.15))

    figures = fitted_text(
        health,
        health_size,
        display=True,
        lines=1,
        semantics_label=lambda: _spoken_health(shown_unit()),
    )
    tags = live(lambda: (shown_unit().tags, len(health())), lambda _: tag_row())
    return row(figures, grow(tags), gap=0 if shown_unit().health is None else gap)


def _health_bar(
    shown_unit: Callable[[], DisplayUnit], width: float, card_height: float
) -> ft.Control:
    def filled_width() -> float:
        health = shown_unit().health or 0
        most = shown_unit().most
        return width * min(1, health / most) if most else 0

    filled = ft.Container(height=card_height * 0.06, bgcolor=theme.GOOD, border_radius=card_height)
    bind(filled, width=filled_width)
    return ft.Container(row(filled), bgcolor=theme.LINE, border_radius=card_height)


def _portrait(shown_unit: DisplayUnit, size: float) -> ft.Control:
    """Draw a portrait, with the miniature's number or letter in a disc on its corner."""
    portrait = badge(shown_unit.appearance, size)
    mark = shown_unit.mark
    if not mark:
        return portrait
    disc_size = max(22, size * 0.46)
    mark_size = disc_size * min(0.7, 1.3 / len(mark))
    label = fitted_text(mark, mark_size, theme.BADGE_INK, bold=True, no_wrap=True)
    disc = square(label, disc_size, "#ffffff", radius=disc_size)
    disc.left = -size * 0.07
    disc.top = -size * 0.07
    disc.border = theme.edge(theme.BADGE_INK)
    layers: list[ft.Control] = [portrait, disc]
    if shown_unit.is_hero:
        layers.append(crown(size * 0.4))
    return ft.Stack(layers, clip_behavior=ft.ClipBehavior.NONE)


def _tags(tags: tuple[Tag, ...], room: float, size: float) -> ft.Control:
    """Draw the tags that fit, statuses first. Statuses are shortened if they would not all fit."""
    width_of = partial(tag_width, size, _TAG_LETTER_WIDTH)
    statuses = [item for item in tags if item.short]  # only a status has a short label
    others = [item for item in tags if not item.short]
    must_shorten = sum(width_of(status.label, status) for status in statuses) > room
    drawn = []
    for item in statuses + others:
        label = item.short if must_shorten and item.short else item.label
        width = width_of(label, item)
        if width <= room:
            room -= width
            drawn.append(tag(label, item.tone, item.picture, size, spoken=item.label, fitted=True))
    return row(*drawn, gap=3)
