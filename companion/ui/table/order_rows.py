"""An order as a row with its picture and its tick, and the list of earlier orders."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

import flet as ft

from companion.engine.table.orders import Order
from companion.engine.words import count
from companion.session.checklist import ChecklistItem
from companion.ui import theme
from companion.ui.reactive.live import bind, shared, when
from companion.ui.table.seat import Seat
from companion.ui.table.standing import order_picture
from companion.ui.widgets.buttons import icon_button, tappable
from companion.ui.widgets.labels import icon, note, text
from companion.ui.widgets.layout import CENTRED, column, group, grow, row
from companion.ui.widgets.paging import Pager

_STRUCK = ft.TextStyle(decoration=ft.TextDecoration.LINE_THROUGH)


class RowKey(NamedTuple):
    """What an order's row is built for.

    The row is built anew when this changes, so a tap never ticks words that it did not show.
    """

    thing: str
    line: int
    order: Order


def row_key(item: ChecklistItem) -> RowKey:
    return RowKey(item.key, item.line, item.order)


def unbroken_brackets(words: str) -> str:
    """Return the words with each short bracket, such as "(was 1)", kept on one line."""
    return re.sub(r"\([^()]{1,12}\)", lambda bracket: bracket[0].replace(" ", "\xa0"), words)


def order_row(seat: Seat[Any], key: RowKey) -> ft.Control:
    """Return an order's row. Another player's has no box to tick."""
    open_game = seat.open_game
    actor = seat.device.actor
    checklist = open_game.checklist
    as_drawn = checklist.get(key.thing)
    assert as_drawn
    item = shared(lambda: checklist.get(key.thing) or as_drawn)
    is_new = shared(lambda: checklist.is_new(item()))
    heading = order_heading(key.order, lambda: item().is_ticked)
    detail = note(key.order.detail) if key.order.detail else None
    may_tick = open_game.may_tick(as_drawn, actor)
    new_mark = text("New", 14, theme.GOLD, bold=True, visible=is_new)
    picture = order_picture(seat, key.order, 44)
    if key.order.tone == "remove":
        picture.opacity = 0.5  # to tell it from an order to place, from a metre away
    content = row(
        picture,
        grow(column(heading, detail, gap=0)),
        column(
            tick_box(lambda: item().is_done) if may_tick else None,
            new_mark,
            gap=0,
            horizontal_alignment=CENTRED,
        ),
        gap=8,
    )
    card = bind(
        ft.Container(content, padding=4, border_radius=10),
        bgcolor=lambda: theme.CARD if is_new() else theme.CLEAR,
    )
    if not may_tick:
        return group(card)
    return tappable(
        card,
        lambda: open_game.tick([as_drawn], not item().is_done, actor),
        selected=lambda: item().is_done,
    )


def order_heading(order: Order, is_ticked: Callable[[], bool]) -> ft.Control:
    """Return an order's words, which are struck out while it is ticked."""
    return text(
        unbroken_brackets(order.text),
        16,
        lambda: theme.DIM if is_ticked() else theme.INK,
        bold=True,
        style=lambda: _STRUCK if is_ticked() else None,
    )


def tick_box(is_done: Callable[[], bool]) -> ft.Control:
    return icon(
        lambda: ft.Icons.CHECK_BOX if is_done() else ft.Icons.CHECK_BOX_OUTLINE_BLANK,
        28,
        theme.GOOD,
    )


def own_unticked(seat: Seat[Any], orders: Iterable[ChecklistItem]) -> list[ChecklistItem]:
    """Return those of these orders that this seat has yet to tick."""
    may_tick = partial(seat.open_game.may_tick, actor=seat.device.actor)
    return [item for item in orders if not item.is_ticked and may_tick(item)]


def tick_all_button(seat: Seat[Any], orders: Callable[[], Iterable[ChecklistItem]]) -> ft.Control:
    """Return the button that ticks all of these orders that are this seat's to tick."""
    return icon_button(
        ft.Icons.DONE_ALL,
        "Tick all my orders" if seat.player else "Tick all orders",
        lambda: seat.open_game.tick(own_unticked(seat, orders()), True, seat.device.actor),
        "good",
        meaning=lambda: [(item.key, item.line) for item in own_unticked(seat, orders())],
    )


def earlier_orders_button(seat: Seat[Any]) -> ft.Control:
    """Return the way to the orders that went out of sight unticked."""
    return icon_button(
        ft.Icons.HISTORY,
        lambda: count(seat.open_game.checklist.earlier_count, "earlier order"),
        partial(open_earlier_orders, seat),
        meaning=lambda: None,  # it opens the same list, however long that is
    )


def open_earlier_orders(seat: Seat[Any]) -> None:
    checklist = seat.open_game.checklist
    pager = Pager("orders", 40)

    def listing() -> ft.Control:
        orders = shared(lambda: checklist.earlier)
        about = note("Nobody has ticked these. Each is still how the table should stand.", 15)
        tick_all = when(
            lambda: own_unticked(seat, orders()), partial(tick_all_button, seat, orders)
        )
        rows = pager.rows(lambda: [row_key(item) for item in orders()], partial(order_row, seat))
        return column(row(grow(about), tick_all), rows)

    seat.device.open("Earlier orders", listing, while_=lambda: checklist.earlier_count)
