"""The units on the shared display, as large as the room allows. Nobody can scroll a television."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from math import ceil
from typing import NamedTuple

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.ui import theme
from companion.ui.display_board import DisplayUnit, Side
from companion.ui.reactive.live import bind, each, live, shared
from companion.ui.table.unit_card import Tag, tag_width
from companion.ui.widgets.labels import badge, note, tag, text
from companion.ui.widgets.layout import CENTRE, column, flow, group, grow, row, square

_SHAPE = 2.9  # a card's width for each unit of its height
_SMALLEST, _LARGEST = 7, 22
_LEAST_PIXELS = 52  # for two lines of the smallest text

# The display fills its screen already, so the chosen text size leaves it alone.
fitted_text, fitted_note = partial(text, fitted=True), partial(note, fitted=True)

Key = tuple[str, str, Appearance, int]


class Fit(NamedTuple):
    width: float
    height: float
    places: int


def fit(number: int, width: float, height: float, unit: float) -> Fit:
    """The largest cards of which that many fit, or else as many of the smallest as do."""

    def card(columns: int, rows: int) -> Fit:
        across, tall = (width + unit) / columns - unit, (height + unit) / rows - unit
        return Fit(int(across), int(min(tall, across / _SHAPE, _LARGEST * unit)), columns * rows)

    least = max(_SMALLEST * unit, _LEAST_PIXELS)
    most = max(1, int((width + unit) / (least * _SHAPE + unit)))
    fewest = min(most, max(1, round(width / (_LARGEST * unit * _SHAPE))))
    choices = (card(n, ceil(max(number, 1) / n)) for n in range(fewest, most + 1))
    best = max(choices, key=lambda choice: choice.height)
    return (
        best if best.height >= least else card(most, max(1, int((height + unit) / (least + unit))))
    )


def unit_grid(side: Callable[[], Side], width: float, height: float, unit: float) -> ft.Control:
    def keyed() -> dict[Key, DisplayUnit]:
        seen: Counter[tuple[str, str, Appearance]] = Counter()
        found = {}
        for shown_unit in side().units:
            look = shown_unit.mark, shown_unit.name, shown_unit.appearance
            seen[look] += 1
            found[(*look, seen[look])] = shown_unit
        return found

    units = shared(keyed)

    def make(size: Fit | None) -> ft.Control:
        if size is None:
            words = fitted_note(lambda: side().empty, min(4.5 * unit, width / 16), centred=True)
            return ft.Container(words, alignment=CENTRE)

        def shown() -> list[Key | None]:
            keys: list[Key | None] = [*units()]
            return keys if len(keys) <= size.places else [*keys[: size.places - 1], None]

        def card(key: Key | None) -> ft.Control:
            if key:
                return _card(lambda: units()[key], size)
            more = fitted_note(
                lambda: f"and {len(units()) - size.places + 1} more", size.height * 0.34
            )
            return ft.Container(more, width=size.width, height=size.height, alignment=CENTRE)

        return each(flow(gap=unit), shown, card)

    def measure() -> Fit | None:
        return fit(len(units()), width, height, unit) if units() else None

    return live(measure, make, width=width, height=height)


def _card(shown_unit: Callable[[], DisplayUnit], size: Fit) -> ft.Control:
    first, tall = shown_unit(), size.height
    inset, disc = tall * 0.08, tall * 0.84
    inner = size.width - disc - 3 * inset

    def health() -> str:
        now = shown_unit()
        return "" if now.health is None else f"{now.health}" + f"/{now.most}" * bool(now.most)

    def spoken() -> str:
        return f"{health().replace('/', ' of ')} health" if health() else ""

    def share() -> float:
        now = shown_unit()
        return inner * min(1, (now.health or 0) / now.most) if now.most else 0

    def figure_size() -> float:
        return min(tall * 0.32, inner / max(1, len(health())))

    def tags() -> tuple[tuple[Tag, ...], int]:
        return shown_unit().tags, len(health())

    def tag_row(held: tuple[tuple[Tag, ...], int]) -> ft.Control:
        return _tags(
            held[0],
            inner - held[1] * figure_size() * 0.6 - inset,
            max(theme.LEAST_IN_PLAY, tall * 0.15),
        )

    bar = bind(
        ft.Container(height=tall * 0.06, bgcolor=theme.GOOD, border_radius=tall), width=share
    )
    letters = max(tall * 0.16, min(tall * 0.23, inner / max(1, len(first.name)) / 0.56))
    words = column(
        fitted_text(first.name, letters, bold=True, lines=1),
        row(
            fitted_text(health, figure_size, display=True, lines=1, semantics_label=spoken),
            grow(live(tags, tag_row)),
            gap=0 if first.health is None else inset,
        ),
        ft.Container(row(bar), bgcolor=theme.LINE, border_radius=tall) if first.most else None,
        gap=0,
    )
    box = ft.Container(
        row(_portrait(first, disc), grow(words), gap=inset),
        width=size.width,
        height=tall,
        padding=ft.Padding.symmetric(horizontal=inset),
        bgcolor=theme.CARD,
        border_radius=tall * 0.14,
    )
    kind = "tower" if first.mark.isalpha() else "creep"
    return group(box, identifier=f"{kind}-{first.mark}" if first.mark else None)


def _portrait(shown_unit: DisplayUnit, side: float) -> ft.Control:
    """The miniature's number is on its corner."""
    portrait, mark = badge(shown_unit.appearance, side), shown_unit.mark
    if not mark:
        return portrait
    disc = max(22, side * 0.46)
    number = fitted_text(
        mark, disc * min(0.7, 1.3 / len(mark)), theme.BADGE_INK, bold=True, no_wrap=True
    )
    corner = square(number, disc, "#ffffff", disc)
    corner.left = corner.top = -side * 0.07
    corner.border = theme.edge(theme.BADGE_INK)
    return ft.Stack([portrait, corner], clip_behavior=ft.ClipBehavior.NONE)


def _tags(tags: tuple[Tag, ...], room: float, size: float) -> ft.Control:
    """Those that fit, statuses first."""

    width = partial(tag_width, size, 0.55)
    terse = sum(width(item.label, item) for item in tags if item.short) > room
    shown = []
    for item in sorted(tags, key=lambda item: not item.short):
        label = item.short if terse and item.short else item.label
        if width(label, item) <= room:
            room -= width(label, item)
            shown.append(tag(label, item.tone, item.picture, size, item.label, fitted=True))
    return row(*shown, gap=3)
