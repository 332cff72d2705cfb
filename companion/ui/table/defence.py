"""Where the parts of a tower defence go: on a phone either way up, and on a tablet either way.

The "orders" are the checklist of what to do to the miniatures, which orders.py draws.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.ui import theme
from companion.ui.reactive.live import Live, Tap, bind, live
from companion.ui.table.frame import GAP, body_size, side_width
from companion.ui.table.orders import Advice, dense_orders, orders_panel
from companion.ui.table.seat import Seat
from companion.ui.table.tower_list import TowerList, strip_height, tower_column, tower_strip
from companion.ui.table.unit_card import Size
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.labels import badge, caps, note, text
from companion.ui.widgets.layout import STRETCH, column, grow, row


class Coming(NamedTuple):
    """What a tablet shows of the creeps that are yet to enter."""

    title: Live[str]
    names: Callable[[], str]
    waiting: Callable[[], str]  # names the creeps that have no free miniature, or gives ""
    portraits: Callable[[], Sequence[Appearance]]  # in the order of entry
    tap: Tap


class DefenceParts(NamedTuple):
    """The parts that a tower defence gives to `defence_body` to lay out."""

    advice: Advice  # gives the notices and dice to show among the orders
    towers: TowerList
    # Whether it is the phase for buying. A phone then shows its towers in one row, so that a new
    # tower moves nothing else.
    buying: Callable[[], bool]
    coming: Coming
    centre: Callable[[Size], ft.Control]  # draws the cards or the shop, in this much room


class _Queue(NamedTuple):
    """The portraits that fit in a row, and a count of the rest."""

    shown: tuple[Appearance, ...]
    hidden: int  # how many more there are


class _StripShape(NamedTuple):
    """The room that an upright phone gives to its strip of towers."""

    height: float
    one_row: bool


def portrait_queue(
    portraits: Callable[[], Sequence[Appearance]], room: float, size: float
) -> ft.Control:
    """Show as many portraits as fit in a row `room` wide, and then a count of the rest."""
    places = max(2, int((room + 4) // (size + 4)))

    def queue() -> _Queue:
        waiting = portraits()
        if len(waiting) <= places:
            return _Queue(tuple(waiting), hidden=0)
        shown = tuple(waiting[: places - 1])  # the count takes the last place
        return _Queue(shown, hidden=len(waiting) - len(shown))

    def draw(queue: _Queue) -> ft.Control | None:
        if not queue.shown:
            return None
        rest = text(f"+{queue.hidden}", 17, bold=True) if queue.hidden else None
        return row(*(badge(appearance, size) for appearance in queue.shown), rest, gap=4)

    return live(queue, draw)


def _coming_card(coming: Coming, width: float) -> ft.Control:
    names = note(coming.names, lines=1)
    bind(names, visible=lambda: bool(coming.names()))
    waiting = text(coming.waiting, 14, theme.GOLD, lines=3)
    bind(waiting, visible=lambda: bool(coming.waiting()))
    portraits = portrait_queue(coming.portraits, room=width - 24, size=44)
    content = column(caps(coming.title, size=14), portraits, names, waiting, gap=4)
    return card_button(content, coming.tap, bgcolor=theme.PANEL, width=width, padding=8, fixed=True)


def _centre(parts: DefenceParts, width: float, height: float) -> ft.Control:
    return ft.Container(parts.centre(Size(width, height)), width=width, height=height)


def _upright_phone(seat: Seat[Any], parts: DefenceParts, width: float, height: float) -> ft.Control:
    """Stack the towers, the cards and the orders. The orders grow upwards, so no card moves."""
    scale = seat.device.scale

    def strip_shape() -> _StripShape:
        one_row = parts.buying() or height < 520 * scale
        most_rows = 1 if one_row else 2.4  # part of a row shows that there are more
        return _StripShape(strip_height(len(parts.towers.keys()), width, most_rows, scale), one_row)

    def towers_and_cards(shape: _StripShape) -> ft.Control:
        towers = tower_strip(parts.towers, width, shape.one_row, scale)
        room_for_orders = theme.TARGET + 18  # one row of them, and the gaps
        centre = parts.centre(Size(width, height - shape.height - room_for_orders))
        return column(ft.Container(towers, height=shape.height), grow(centre), gap=6, expand=True)

    orders = dense_orders(seat, parts.advice, width, most=height * 0.36)
    return column(live(strip_shape, towers_and_cards, expand=True), orders, gap=6, expand=True)


def _phone_on_its_side(
    seat: Seat[Any], parts: DefenceParts, width: float, height: float
) -> ft.Control:
    """Put the towers, the cards and the orders side by side."""
    scale = seat.device.scale
    towers_width = 128 * scale
    orders_width = min(230, width * 0.3)
    towers = tower_strip(parts.towers, towers_width, one_row=False, scale=scale)
    orders = column(
        dense_orders(seat, parts.advice, orders_width, most=height),
        width=orders_width,
        alignment=ft.MainAxisAlignment.END,
        tight=False,
    )
    return row(
        ft.Container(towers, width=towers_width),
        _centre(parts, width - towers_width - orders_width - 12, height),
        orders,
        gap=6,
        vertical_alignment=STRETCH,
    )


def _upright_tablet(
    seat: Seat[Any], parts: DefenceParts, width: float, height: float
) -> ft.Control:
    """Put the towers and the cards above what is coming and the orders."""
    left_width = side_width(seat.device)
    lower_height = min(260, height * 0.26)
    upper_height = height - (lower_height + GAP)
    upper = row(
        tower_column(parts.towers, left_width),
        _centre(parts, width - left_width - GAP, upper_height),
        height=upper_height,
        vertical_alignment=STRETCH,
    )
    lower = row(
        _coming_card(parts.coming, left_width),
        orders_panel(seat, parts.advice, expand=True),
        height=lower_height,
        vertical_alignment=STRETCH,
    )
    return column(upper, lower)


def _wide_tablet(seat: Seat[Any], parts: DefenceParts, width: float, height: float) -> ft.Control:
    """Put the towers left of the cards, and the orders and what is coming on their right."""
    left_width = side_width(seat.device)
    right_width = left_width + 50
    right = column(
        orders_panel(seat, parts.advice, expand=True),
        _coming_card(parts.coming, right_width),
        width=right_width,
        tight=False,
    )
    centre = _centre(parts, width - left_width - right_width - 2 * GAP, height)
    return row(tower_column(parts.towers, left_width), centre, right, vertical_alignment=STRETCH)


def defence_body(seat: Seat[Any], parts: DefenceParts, height_taken: float = 0) -> ft.Control:
    """Lay out a defence for this device. `height_taken` is used by what the game puts above it."""
    device = seat.device
    width, height = body_size(seat)
    height -= height_taken
    if device.on_its_side:
        return _phone_on_its_side(seat, parts, width, height)
    if device.layout == "phone":
        return _upright_phone(seat, parts, width, height)
    if device.layout == "upright":
        return _upright_tablet(seat, parts, width, height)
    return _wide_tablet(seat, parts, width, height)
