"""What stands on the table, and the game's own note, for setting a game up again."""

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


def order_picture(seat: Seat[Any], order: Order, size: float) -> ft.Control:
    look = order.appearance
    if look and look.icon:
        return portrait(look, order.mark if size > 30 else "", size)
    return seat.picture(order, size) or art("chess-pawn", size, theme.DIM)


def open_standing(seat: Seat[Any]) -> None:
    device, open_game = seat.device, seat.open_game

    def entry(thing: Order) -> ft.Control:
        words = column(
            text(thing.text, 16, bold=True), note(thing.detail) if thing.detail else None, gap=0
        )
        return group(row(order_picture(seat, thing, 44), grow(words), gap=12))

    def write() -> None:
        ask_text(
            device,
            "Note",
            "Such as where each model stood",
            open_game.note,
            open_game.write_note,
            limits.NOTE_LENGTH,
        )

    def make() -> ft.Control:
        things = shared(lambda: list(dict.fromkeys(set_up_again(open_game.standing))))
        edit = button(
            lambda: "Change the note" if open_game.note else "Add a note",
            write,
            picture=ft.Icons.EDIT_OUTLINED,
        )
        return column(
            when(lambda: open_game.note, lambda: facts(lambda: [open_game.note])),
            None if seat.player else flow(edit),
            when(lambda: not things(), lambda: note("No miniature is on the table.", 15)),
            pager.rows(things, entry),
            gap=10,
        )

    pager = Pager("miniatures", 40)
    device.open("On the table", make)
