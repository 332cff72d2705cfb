"""The sheet, put together: the towers stay in sight, and the creeps scroll under them."""

from functools import partial
from typing import Any

import flet as ft

from companion.ui.reactive.live import each, live, when
from companion.ui.table.seat import Seat
from companion.ui.table.sheet.heads import heads
from companion.ui.table.sheet.model import Sheet
from companion.ui.table.sheet.places import Places
from companion.ui.table.sheet.plan import GAP
from companion.ui.table.sheet.rows import creep_row, empty_row
from companion.ui.widgets.buttons import tab_button
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import CENTRED, column, flow, row, scrolling


def _page_tabs(places: Places) -> ft.Control:
    def labels() -> list[tuple[int, str]]:
        pages = [places.numbers_on(page) for page in range(places.pages)]
        return [(page, f"{min(numbers)}–{max(numbers)}") for page, numbers in enumerate(pages)]

    def tab(page_and_label: tuple[int, str]) -> ft.Control:
        page, label = page_and_label
        return tab_button(label, lambda: places.page == page, partial(places.turn_to, page))

    return each(row(gap=GAP, scroll=ft.ScrollMode.AUTO), labels, tab)


def _planned(seat: Seat[Any], sheet: Sheet, places: Places) -> ft.Control:
    """Draw the sheet to its present plan."""
    plan = places.plan

    def place(number: int) -> ft.Control:
        def draw(creep_id: str | None) -> ft.Control:
            if creep_id is None:
                return empty_row(seat, number)
            return creep_row(seat, sheet, places, creep_id)

        size = plan.row
        return live(lambda: places.creeps.get(number), draw, width=size.width, height=size.height)

    rows = each(flow(gap=GAP), places.on_page, place)
    empty = when(
        lambda: not places.numbers, lambda: note(sheet.empty, 18, centred=True), padding=24
    )
    pages = when(lambda: places.pages > 1, partial(_page_tabs, places))
    parts = column(
        heads(seat, sheet, places),
        scrolling(rows, empty, gap=0),
        pages,
        gap=GAP,
        expand=True,
        width=(plan.row.width + GAP) * plan.across - GAP,
    )
    return column(parts, expand=True, horizontal_alignment=CENTRED)


def sheet_view(seat: Seat[Any], sheet: Sheet, places: Places) -> ft.Control:
    """Return the sheet, which takes all the height that it is given."""
    return live(places.follow, lambda _: _planned(seat, sheet, places), expand=True)
