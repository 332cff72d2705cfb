"""The list of towers: a column on a tablet, and a strip of chips on a phone."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.ui import theme
from companion.ui.reactive.live import bind, each, live, shared, when
from companion.ui.table.portrait import portrait
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.labels import caps, meter, note, text
from companion.ui.widgets.layout import column, flow, grow, pad, panel, row, scrolling

_CHIP_HEIGHT = 52
_CHIP_WIDTH = 132  # the least
_CHIP_GAP = 4


class TowerKey(NamedTuple):
    """What a card is built for. It is built anew if any of this changes."""

    id: str
    letter: str
    appearance: Appearance
    has_meter: bool = False
    ways: tuple[str, ...] = ("",)  # it has a column on the sheet for each
    is_hero: bool = False

    def portrait(self, size: float) -> ft.Control:
        spoken = f"Tower {self.letter}, a hero" if self.is_hero else f"Tower {self.letter}"
        return portrait(self.appearance, self.letter, size, spoken, self.is_hero)


class TowerFace(NamedTuple):
    """What a tower's card shows at this moment."""

    name: str
    reach: str  # such as `24"`
    state: str  # a few words under its name
    colour: str  # of those words
    spent: bool  # it is drawn dimmed
    chosen: bool
    # All that decides what a tap does, besides the turn and phase. When this changes, the card
    # ignores taps for a moment, since they were aimed at what it showed before.
    meaning: object = None
    owner: str = ""  # a player's name, or "" to show none
    progress: float = 0  # how full its meter is, from 0 to 1
    progress_words: str = ""
    shots: int = 0  # how many it has left, which a narrow head on the sheet shows as "×2"


class TowerList(NamedTuple):
    """A game's towers, and what taps on them do. `face`, `tap` and `details` take a tower's id."""

    title: str
    empty: str  # the text to show while there are no towers
    keys: Callable[[], Sequence[TowerKey]]
    face: Callable[[str], TowerFace]
    tap: Callable[[str], object]
    details: Callable[[str], object]
    above: Callable[[], ft.Control | None] = lambda: None  # such as the purses, in the column


def _name(face: Callable[[], TowerFace], size: float, lines: int) -> ft.Control:
    return text(
        lambda: face().name,
        size,
        lambda: theme.DIM if face().spent else theme.INK,
        bold=True,
        lines=lines,
    )


def _portrait(key: TowerKey, face: Callable[[], TowerFace], size: float) -> ft.Control:
    picture = ft.Container(key.portrait(size))
    return bind(picture, opacity=lambda: 0.5 if face().spent else 1)


def _tower_button(
    towers: TowerList, key: TowerKey, face: Callable[[], TowerFace], content: ft.Control, **box: Any
) -> ft.Control:
    return card_button(
        content,
        partial(towers.tap, key.id),
        lambda: face().chosen,
        hold=partial(towers.details, key.id),
        identifier=key.id,
        meaning=lambda: face().meaning,
        fixed=True,  # no tap elsewhere moves it, so the tap guard need not wait
        **box,
    )


def _card(towers: TowerList, width: float, key: TowerKey) -> ft.Control:
    """Draw a tower for a tablet's column."""
    face = shared(partial(towers.face, key.id))
    portrait_size = 56

    def reach_and_state() -> str:
        return " · ".join(part for part in (face().reach, face().state) if part)

    lines = [
        _name(face, size=17, lines=2),
        note(lambda: face().owner, lines=1, visible=lambda: bool(face().owner)),
        text(reach_and_state, 14, lambda: face().colour, lines=2),
    ]
    if key.has_meter:
        lines.append(meter(lambda: face().progress, width - portrait_size - 26, theme.INFO))
        lines.append(note(lambda: face().progress_words, lines=1))
    content = row(_portrait(key, face, portrait_size), grow(column(*lines, gap=2)), gap=10)
    return _tower_button(towers, key, face, content, padding=6)


def _chip(towers: TowerList, width: float, height: float, key: TowerKey) -> ft.Control:
    """Draw a tower for a phone's strip."""
    face = shared(partial(towers.face, key.id))
    portrait_size = 34
    lines = [
        _name(face, size=14, lines=1),
        text(lambda: face().state, 14, lambda: face().colour, lines=1),
    ]
    if key.has_meter:
        lines.append(meter(lambda: face().progress, width - portrait_size - 16, theme.INFO))
    content = row(_portrait(key, face, portrait_size), grow(column(*lines, gap=0)), gap=4)
    return _tower_button(towers, key, face, content, padding=pad(3), width=width, height=height)


def tower_column(towers: TowerList, width: float) -> ft.Control:
    """Return a tablet's column of towers."""
    cards = each(column(gap=6), towers.keys, partial(_card, towers, width - 16))
    empty_note = when(lambda: not towers.keys(), lambda: note(towers.empty))
    title = ft.Container(caps(towers.title, size=14), padding=pad(4, 4))
    content = column(towers.above(), title, scrolling(cards, empty_note), gap=4, expand=True)
    return panel(content, pad=8, width=width)


def _most_across(width: float, scale: float) -> int:
    """Return how many chips fit in one row."""
    narrowest = theme.widened(_CHIP_WIDTH, scale)
    return max(1, int((width + _CHIP_GAP) // (narrowest + _CHIP_GAP)))


def strip_height(scale: float) -> float:
    """Return the height of a strip that has one row."""
    return _CHIP_HEIGHT * scale


def tower_strip(towers: TowerList, width: float, one_row: bool, scale: float) -> ft.Control:
    """Return a phone's strip of towers, which wraps, or in `one_row` scrolls sideways."""

    def chip_width() -> float:
        how_many = len(towers.keys())
        across = _most_across(width, scale)
        if how_many <= 2:  # so few can have more room
            across = min(across, 2)
        in_view: float = across
        if one_row and how_many > across:
            in_view += 0.35  # part of the next chip shows that there are more
        room = width - _CHIP_GAP * (across - 1)
        return room / in_view - 0.1  # a little less, so that rounding never wraps a row

    def chips(each_width: float) -> ft.Control:
        holder = row(gap=_CHIP_GAP, scroll=ft.ScrollMode.AUTO) if one_row else flow(gap=_CHIP_GAP)
        return each(holder, towers.keys, partial(_chip, towers, each_width, _CHIP_HEIGHT * scale))

    strip = live(chip_width, chips)
    empty_note = when(lambda: not towers.keys(), lambda: note(towers.empty, lines=2), padding=8)
    return scrolling(empty_note, strip, gap=0)
