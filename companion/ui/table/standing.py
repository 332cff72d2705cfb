"""The dialog "On the table", for setting a game up again after it has been packed away.

It has the game's own note, and an "order" for each miniature, which says how that should stand.
"""

from functools import partial
from typing import Any

import flet as ft

from companion.engine import limits
from companion.engine.table.orders import Order, set_up_again
from companion.ui import theme
from companion.ui.reactive.live import shared, when
from companion.ui.table.portrait import portrait
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import ask_text
from companion.ui.widgets.labels import art, facts, note, text
from companion.ui.widgets.layout import column, flow, group, grow, row
from companion.ui.widgets.paging import Pager

STANDING = "On the table"


def order_picture(seat: Seat[Any], order: Order, size: float) -> ft.Control:
    """Return an order's portrait, or else the game's own picture for it, or else a pawn."""
    appearance = order.appearance
    if appearance and appearance.icon:
        has_room_for_mark = size > 30
        return portrait(appearance, order.mark if has_room_for_mark else "", size)
    return seat.picture(order, size) or art("chess-pawn", size, theme.DIM)


def _standing_row(seat: Seat[Any], order: Order) -> ft.Control:
    detail = note(order.detail) if order.detail else None
    lines = column(text(order.text, 16, bold=True), detail, gap=0)
    return group(row(order_picture(seat, order, 44), grow(lines), gap=12))


def _ask_note(seat: Seat[Any]) -> None:
    ask_text(
        seat.device,
        "Note",
        "Such as where each model stood",
        seat.open_game.note,
        seat.open_game.write_note,
        most=limits.NOTE_LENGTH,
    )


def open_standing(seat: Seat[Any]) -> None:
    """Open the game's note, and the orders that would set the table up again."""
    open_game = seat.open_game
    pager = Pager("miniatures", 40)

    def distinct_orders() -> list[Order]:
        return list(dict.fromkeys(set_up_again(open_game.standing)))

    def listing() -> ft.Control:
        orders = shared(distinct_orders)
        edit_note = button(
            lambda: "Change the note" if open_game.note else "Add a note",
            partial(_ask_note, seat),
            picture=ft.Icons.EDIT_OUTLINED,
        )
        return column(
            when(lambda: open_game.note, lambda: facts(lambda: [open_game.note])),
            None if seat.player else flow(edit_note),
            when(lambda: not orders(), lambda: note("No miniature is on the table.", 15)),
            pager.rows(orders, partial(_standing_row, seat)),
            gap=10,
        )

    seat.device.open(STANDING, listing)


def standing_button(seat: Seat[Any], **more: Any) -> ft.Control:
    """Return the button that a resumed game offers, to open that list."""
    return button(STANDING, partial(open_standing, seat), picture="chess-pawn", **more)
