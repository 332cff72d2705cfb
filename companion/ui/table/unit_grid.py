"""A place for each number, so that no card ever moves under a finger."""

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import each, live, shared, when
from companion.ui.table.unit_card import Face, Size, Taps, unit_card
from companion.ui.widgets.buttons import tab_button
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import CENTRE, column, flow, row, scrolling

GAP = 5
PAGE = 30  # beyond this many, cards come a page at a time, which keeps a tap quick
_NARROWEST, _SHORTEST, _TALLEST = 154, 110, 176


def card_size(width: float, height: float, places: int) -> Size:
    """The largest cards of which that many fit without scrolling, or else the smallest."""
    most = max(1, int((width + GAP) // (_NARROWEST + GAP)))
    for columns in range(min(most, max(2, int(width // 320))), most + 1):
        rows = max(ceil(places / columns), 1)
        tall = int((height + GAP) / rows - GAP)
        if tall >= (138 if columns < most else _SHORTEST):
            break
    across = int((width + GAP) / columns - GAP)
    return Size(across, max(_SHORTEST, min(tall, _TALLEST if across >= 200 else 124)))


def unit_grid(
    room: Size,
    units: Callable[[], Mapping[int, str]],
    face_of: Callable[[str], Face],
    may_resize: Callable[[], object],
    taps: Taps,
    empty: str,
) -> ft.Control:
    """`units` gives ids by number. Cards change size only when `may_resize()` changes."""
    ids = shared(units)
    page, places, resized_at = 0, 0, may_resize()

    def fit() -> Size:
        return card_size(*room, min(max(ids(), default=0), PAGE))

    size = fit()

    def measure() -> Size:
        nonlocal page, places, resized_at, size
        if may_resize() != resized_at:
            resized_at, size, places = may_resize(), fit(), 0
        places = max(places, *ids(), 0)
        page = min(page, max(0, places - 1) // PAGE)
        return size

    def numbers() -> range:
        return range(page * PAGE + 1, min(places, (page + 1) * PAGE) + 1)

    def place(size: Size, number: int) -> ft.Control:
        def make(unit: str | None) -> ft.Control:
            if unit is not None:
                return unit_card(shared(partial(face_of, unit)), size, taps)
            return ft.Container(
                note(f"#{number} is free", 13),
                alignment=CENTRE,
                border=theme.edge(theme.LINE),
                border_radius=12,
            )

        return live(lambda: ids().get(number), make, width=size.width, height=size.height)

    def turn_to(index: int) -> None:
        nonlocal page
        page = index

    def tab(index: int) -> ft.Control:
        label = f"{index * PAGE + 1}–{(index + 1) * PAGE}"
        return tab_button(label, lambda: page == index, partial(turn_to, index))

    cards = live(measure, lambda size: each(flow(gap=GAP), numbers, partial(place, size)))
    nothing = when(lambda: not places, lambda: note(empty, 16, centred=True), padding=24)
    pages = when(
        lambda: places > PAGE,
        lambda: each(
            row(gap=4, scroll=ft.ScrollMode.AUTO), lambda: range(ceil(places / PAGE)), tab
        ),
    )
    return column(scrolling(cards, nothing, gap=0), pages, gap=GAP, expand=True)
