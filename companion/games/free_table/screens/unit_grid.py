"""The grid of unit cards. It has a place for each number, so no card ever moves under a finger.

A unit that leaves the table leaves its place empty. The grid only grows, and its cards keep their
size, until the game says that it may be laid out afresh, such as at a new turn.
"""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from math import ceil
from typing import Any, NamedTuple

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import each, live, shared, when
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import tab_button
from companion.ui.widgets.labels import art, note
from companion.ui.widgets.layout import CENTRE, CENTRED, Size, column, flow, row, scrolling
from .unit_card import Caption, Face, Taps, caption_height, unit_card

GAP = 5
PAGE = 30  # beyond this many, cards come a page at a time, which keeps a tap quick
NARROWEST = 148


class CardSize(NamedTuple):
    size: Size
    caption: int  # how much of its height is for the owner and the stat line


def card_size(
    room: Size, places: int, scale: float, narrowest: int, captions: Collection[Caption]
) -> CardSize:
    """Return the largest size at which `places` cards fit without scrolling.

    If none does, return the smallest size that a card can have. Each height below is a fixed part,
    plus a part that grows with `scale`, the chosen text size.
    """
    width, height = room
    shortest = 60 + round(46 * scale)
    comfortable = 70 + 80 * scale
    most_columns = max(1, int((width + GAP) // (theme.widened(narrowest, scale) + GAP)))

    def width_in(columns: int) -> int:
        return int((width + GAP) / columns - GAP)

    def height_in(columns: int) -> int:
        """Return the height that a card could have, besides its caption."""
        rows = max(ceil(places / columns), 1)
        return int((height + GAP) / rows - GAP) - caption_height(captions, width_in(columns), scale)

    # Start from cards about 330 wide, and add columns until they are tall enough.
    columns = min(most_columns, max(1, round(width / 330)))
    while columns < most_columns and height_in(columns) < comfortable:
        columns += 1

    card_width = width_in(columns)
    if card_width >= 260 * scale:
        tallest = 60 + round(124 * scale)
    elif card_width >= 206 * scale:
        tallest = 76 + round(80 * scale)
    else:
        tallest = shortest + 14
    caption = caption_height(captions, card_width, scale)
    card_height = max(shortest, min(height_in(columns), tallest)) + caption
    return CardSize(Size(card_width, card_height), caption)


class _Places:
    """How many places the grid has, how large they are, and which page of them is open."""

    def __init__(
        self,
        highest_number: Callable[[], int],
        size_for: Callable[[int], CardSize],
        may_resize: Callable[[], object],
    ) -> None:
        self._highest_number = highest_number
        self._size_for = size_for
        self._may_resize = may_resize
        self.page = 0
        self._lay_out_afresh()

    def _lay_out_afresh(self) -> None:
        self._laid_out_at = self._may_resize()
        self.count = self._highest_number()
        self._sized_for = min(self.count, PAGE)  # this many places
        self._size = self._size_for(self._sized_for)

    def follow(self) -> CardSize:
        """Make a place for any higher number, and return the size of a card."""
        needs_more_room = self._size_for(self._sized_for).caption > self._size.caption
        if needs_more_room or self._may_resize() != self._laid_out_at:
            self._lay_out_afresh()
        self.count = max(self.count, self._highest_number())
        last_page = max(0, self.count - 1) // PAGE
        self.page = min(self.page, last_page)
        return self._size

    def numbers(self) -> range:
        """Return the numbers on the open page."""
        return range(self.page * PAGE + 1, min(self.count, (self.page + 1) * PAGE) + 1)

    def turn_to(self, page: int) -> None:
        self.page = page


def _empty_place(seat: Seat[Any], number: int, size: Size) -> ft.Control:
    """Show how the unit with this number left, or else that the number is free."""
    sign = seat.gone.get(number)
    picture = art(sign.icon, size.height * 0.3, theme.DIM) if sign else None
    caption = note(sign.text if sign else f"#{number} is free", centred=True, lines=2)
    return ft.Container(
        column(picture, caption, gap=4, horizontal_alignment=CENTRED),
        alignment=CENTRE,
        border=theme.edge(theme.LINE),
        border_radius=12,
    )


def _page_tabs(places: _Places) -> ft.Control:
    def tab(page: int) -> ft.Control:
        label = f"{page * PAGE + 1}–{(page + 1) * PAGE}"
        return tab_button(label, lambda: places.page == page, partial(places.turn_to, page))

    holder = row(gap=4, scroll=ft.ScrollMode.AUTO)
    return each(holder, lambda: range(ceil(places.count / PAGE)), tab)


def unit_grid(
    seat: Seat[Any],
    room: Size,
    units: Callable[[], Mapping[int, str]],
    face_of: Callable[[str], Face],
    may_resize: Callable[[], object],
    taps: Taps,
    empty: str,
    narrowest: Callable[[], int],
    captions: Callable[[], Collection[Caption]],
) -> ft.Control:
    """Show a card for each unit, or the words `empty` while there are no places.

    `units` gives their ids by number. Cards change size only when `may_resize()` changes, or
    when one of their `captions` would not fit.
    """
    ids = shared(units)
    scale = seat.device.scale
    places = _Places(
        highest_number=lambda: max(ids(), default=0),
        size_for=lambda count: card_size(room, count, scale, narrowest(), captions()),
        may_resize=may_resize,
    )

    def place(card: CardSize, number: int) -> ft.Control:
        size, caption = card

        def draw(unit: str | None) -> ft.Control:
            if unit is None:
                return _empty_place(seat, number, size)
            return unit_card(shared(partial(face_of, unit)), size, caption, taps, scale)

        return live(lambda: ids().get(number), draw, width=size.width, height=size.height)

    def page_of_cards(card: CardSize) -> ft.Control:
        return each(flow(gap=GAP), places.numbers, partial(place, card))

    cards = live(places.follow, page_of_cards)
    empty_note = when(lambda: places.count == 0, lambda: note(empty, 16, centred=True), padding=24)
    pages = when(lambda: places.count > PAGE, partial(_page_tabs, places))
    return column(scrolling(cards, empty_note, gap=0), pages, gap=GAP, expand=True)
