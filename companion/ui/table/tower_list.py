"""The list of towers: a column on a tablet, and a strip of chips on a phone."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.ui import theme
from companion.ui.reactive.live import bind, each, live, shared, when
from companion.ui.table.portrait import portrait
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.labels import caps, meter, note, text
from companion.ui.widgets.layout import column, flow, grow, pad, panel, row, scrolling

_CHIP_HEIGHT, _CHIP_WIDTH = 52, 120


class TowerKey(NamedTuple):
    """What a card is built for. It is built anew if any of this changes."""

    id: str
    letter: str
    appearance: Appearance
    has_meter: bool = False


class TowerFace(NamedTuple):
    name: str
    reach: str  # such as `24"`
    state: str
    colour: str
    spent: bool
    chosen: bool
    meaning: object = None  # all that decides what a tap does, besides the moment
    owner: str = ""
    progress: float = 0  # from 0 to 1
    progress_words: str = ""


class TowerList(NamedTuple):
    title: str
    empty: str
    keys: Callable[[], Sequence[TowerKey]]
    face: Callable[[str], TowerFace]
    tap: Callable[[str], object]
    details: Callable[[str], object]
    above: Callable[[], ft.Control | None] = lambda: None  # such as the purses, in the column


def _card(towers: TowerList, width: float, chip: float, key: TowerKey) -> ft.Control:
    """`chip` is its height in a strip, and 0 in a column."""
    face = shared(partial(towers.face, key.id))
    name = text(
        lambda: face().name,
        14 if chip else 17,
        lambda: theme.DIM if face().spent else theme.INK,
        bold=True,
        lines=1 if chip else 2,
    )

    def state() -> str:
        return " · ".join(filter(None, (face().reach * (not chip), face().state)))

    side = 34 if chip else 56
    bar = (
        meter(lambda: face().progress, width - side - (16 if chip else 26), theme.INFO)
        if key.has_meter
        else None
    )
    words = column(
        name,
        None if chip else note(lambda: face().owner, lines=1, visible=lambda: bool(face().owner)),
        text(state, 14, lambda: face().colour, lines=1 if chip else 2),
        bar,
        None if chip or not bar else note(lambda: face().progress_words, lines=1),
        gap=0 if chip else 2,
    )
    picture = bind(
        ft.Container(portrait(key.appearance, key.letter, side, f"Tower {key.letter}")),
        opacity=lambda: 0.5 if face().spent else 1,
    )
    return card_button(
        row(picture, grow(words), gap=4 if chip else 10),
        partial(towers.tap, key.id),
        lambda: face().chosen,
        hold=partial(towers.details, key.id),
        identifier=key.id,
        padding=pad(3) if chip else 6,
        width=width if chip else None,
        height=chip or None,
        meaning=lambda: face().meaning,
        fixed=True,
    )


def tower_column(towers: TowerList, width: float) -> ft.Control:
    cards = each(column(gap=6), towers.keys, partial(_card, towers, width - 16, 0))
    none = when(lambda: not towers.keys(), lambda: note(towers.empty))
    title = ft.Container(caps(towers.title, size=14), padding=pad(4, 4))
    content = column(towers.above(), title, scrolling(cards, none), gap=4, expand=True)
    return panel(content, pad=8, width=width)


def _across(width: float, scale: float) -> int:
    return max(1, int((width + 4) // (theme.widened(_CHIP_WIDTH, scale) + 4)))


def strip_height(towers: int, width: float, most_rows: float, scale: float) -> float:
    rows = -(-towers // _across(width, scale))
    return (_CHIP_HEIGHT * scale + 4) * min(max(rows, 1), most_rows) - 4


def tower_strip(towers: TowerList, width: float, one_row: bool, scale: float) -> ft.Control:
    """In one row, part of the next chip shows that there are more. One or two have more room."""

    def chip_width() -> float:
        most, number = _across(width, scale), len(towers.keys())
        across = min(most, 2) if number <= 2 else most
        return (width - 4 * (across - 1)) / (across + 0.35 * (one_row and number > across)) - 0.1

    def make(chip: float) -> ft.Control:
        holder = row(gap=4, scroll=ft.ScrollMode.AUTO) if one_row else flow(gap=4)
        return each(holder, towers.keys, partial(_card, towers, chip, _CHIP_HEIGHT * scale))

    chips = live(chip_width, make)
    none = when(lambda: not towers.keys(), lambda: note(towers.empty, lines=2), padding=8)
    return scrolling(none, chips, gap=0)
