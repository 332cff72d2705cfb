"""The list of towers: a column on a tablet, and a strip of chips on a phone."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.engine.appearance import Appearance
from companion.ui import theme
from companion.ui.reactive.live import Live, bind, each, shared, when
from companion.ui.widgets.buttons import card_button, icon_button
from companion.ui.widgets.labels import badge, caps, meter, note, text
from companion.ui.widgets.layout import MIDDLE, column, flow, grow, pad, panel, row, scrolling

_CHIP_HEIGHT, _CHIPS_ACROSS = 52, 3


class TowerKey(NamedTuple):
    """What a card is built for. It is built anew if any of this changes."""

    id: str
    appearance: Appearance
    has_meter: bool = False


class TowerFace(NamedTuple):
    name: str
    arms: str
    state: str
    colour: str
    spent: bool
    chosen: bool
    progress: float = 0  # from 0 to 1
    progress_words: str = ""


class TowerList(NamedTuple):
    title: str
    empty: str
    keys: Callable[[], Sequence[TowerKey]]
    face: Callable[[str], TowerFace]
    tap: Callable[[str], object]
    details: Callable[[str], object]
    disabled: Live[bool] = False
    above: Callable[[], ft.Control | None] = lambda: None  # such as the purses, in the column


def _numbered(name: str) -> tuple[str, str]:
    stem, _, number = name.rpartition(" ")
    return (stem, number) if stem and number.isdigit() and len(number) < 4 else (name, "")


def _card(towers: TowerList, width: float, chip: bool, key: TowerKey) -> ft.Control:
    face, more = shared(partial(towers.face, key.id)), partial(towers.details, key.id)
    name = partial(
        text,
        size=13 if chip else 15,
        colour=lambda: theme.DIM if face().spent else theme.INK,
        bold=True,
        lines=1 if chip else 2,
    )
    if chip:
        # A long name is cut short, but not the number that tells twins apart.
        parts = shared(lambda: _numbered(face().name))
        names = (
            name(lambda: parts()[0], expand=True, expand_loose=True),
            name(lambda: parts()[1], visible=lambda: bool(parts()[1])),
        )
        label: ft.Control = grow(row(*names, gap=3))
    else:
        label = name(lambda: face().name, expand=True)
    state = text(lambda: face().state, 12 if chip else 13, lambda: face().colour, lines=1)
    title = row(badge(key.appearance, 16 if chip else 24), label, gap=5)
    inner = width - (14 if chip else 12 + theme.TARGET)
    bar = meter(lambda: face().progress, inner, theme.INFO) if key.has_meter else None
    if chip:
        content: ft.Control = column(title, state, bar, gap=2, alignment=MIDDLE)
    else:
        words = column(
            title,
            note(lambda: face().arms, 12, lines=2),
            bar,
            bar and note(lambda: face().progress_words, 12, lines=1),
            state,
            gap=2,
        )
        dots = icon_button(ft.Icons.MORE_VERT, lambda: f"Details of {face().name}", more)
        content = row(grow(words), dots, gap=0)
    card = card_button(
        content,
        partial(towers.tap, key.id),
        lambda: face().chosen,
        hold=more,
        identifier=key.id,
        padding=pad(5) if chip else ft.Padding(8, 6, 0, 6),
        width=width if chip else None,
        height=_CHIP_HEIGHT if chip else None,
    )
    return bind(card, disabled=towers.disabled)


def tower_column(towers: TowerList, width: float) -> ft.Control:
    cards = each(column(gap=6), towers.keys, partial(_card, towers, width - 16, False))
    none = when(lambda: not towers.keys(), lambda: note(towers.empty))
    title = ft.Container(caps(towers.title), padding=pad(4, 4))
    content = column(towers.above(), title, scrolling(cards, none), gap=4, expand=True)
    return panel(content, pad=8, width=width)


def strip_height(towers: int, one_row: bool) -> float:
    """Past two rows, part of a third shows."""
    rows = 1 if one_row else -(-towers // _CHIPS_ACROSS)
    return (_CHIP_HEIGHT + 4) * min(max(rows, 1), 2.4) - 4


def tower_strip(towers: TowerList, width: float, one_row: bool) -> ft.Control:
    chip = (width - 4 * (_CHIPS_ACROSS - 1)) / (_CHIPS_ACROSS + 0.3 * one_row) - 0.1
    holder = row(gap=4, scroll=ft.ScrollMode.AUTO) if one_row else flow(gap=4)
    chips = each(holder, towers.keys, partial(_card, towers, chip, True))
    none = when(lambda: not towers.keys(), lambda: note(towers.empty, lines=1), padding=16)
    return scrolling(none, chips, gap=0)
