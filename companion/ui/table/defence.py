"""Where the parts of a tower defence go: on a phone either way up, and on a tablet either way."""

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
    title: Live[str]
    names: Callable[[], str]
    waiting: Callable[[], str]  # a line for those that have no free miniature
    portraits: Callable[[], Sequence[Appearance]]  # in the order of entry
    tap: Tap


class Defence(NamedTuple):
    advice: Advice
    towers: TowerList
    buying: Callable[[], bool]  # a phone's strip is one row then, so that buying moves nothing
    coming: Coming
    centre: Callable[[Size], ft.Control]


def portrait_queue(
    portraits: Callable[[], Sequence[Appearance]], room: float, size: float
) -> ft.Control:
    places = max(2, int((room + 4) // (size + 4)))

    def first() -> tuple[tuple[Appearance, ...], int]:
        every = portraits()
        shown = tuple(every[: places - (len(every) > places)])
        return shown, len(every) - len(shown)

    def make(now: tuple[tuple[Appearance, ...], int]) -> ft.Control | None:
        rest = text(f"+{now[1]}", 17, bold=True) if now[1] else None
        return row(*(badge(look, size) for look in now[0]), rest, gap=4) if now[0] else None

    return live(first, make)


def _coming(coming: Coming, width: float, **box: Any) -> ft.Control:
    names = bind(note(coming.names, lines=1), visible=lambda: bool(coming.names()))
    waiting = bind(
        text(coming.waiting, 14, theme.GOLD, lines=3), visible=lambda: bool(coming.waiting())
    )
    portraits = portrait_queue(coming.portraits, width - 24, 44)
    content = column(caps(coming.title, size=14), portraits, names, waiting, gap=4)
    return card_button(
        content, coming.tap, bgcolor=theme.PANEL, width=width, padding=8, fixed=True, **box
    )


def _upright_phone(seat: Seat[Any], parts: Defence, width: float, height: float) -> ft.Control:
    """The orders grow upwards from under the cards, so that no card moves."""
    scale = seat.device.scale

    def shape() -> tuple[float, bool]:
        one_row = parts.buying() or height < 520 * scale
        return strip_height(len(parts.towers.keys()), width, 1 if one_row else 2.4, scale), one_row

    def above(now: tuple[float, bool]) -> ft.Control:
        strip = ft.Container(tower_strip(parts.towers, width, now[1], scale), height=now[0])
        centre = parts.centre(Size(width, height - now[0] - theme.TARGET - 18))
        return column(strip, grow(centre), gap=6, expand=True)

    orders = dense_orders(seat, parts.advice, width, height * 0.36)
    return column(live(shape, above, expand=True), orders, gap=6, expand=True)


def defence_body(seat: Seat[Any], parts: Defence, taken: float = 0) -> ft.Control:
    """`taken` is the height of whatever the game puts above it."""
    device, (width, height) = seat.device, body_size(seat)
    height, scale = height - taken, device.scale

    def centre(across: float, down: float) -> ft.Control:
        return ft.Container(parts.centre(Size(across, down)), width=across, height=down)

    if device.on_its_side:
        left, right = 128 * scale, min(230, width * 0.3)
        towers = ft.Container(tower_strip(parts.towers, left, False, scale), width=left)
        orders = column(
            dense_orders(seat, parts.advice, right, height),
            width=right,
            alignment=ft.MainAxisAlignment.END,
            tight=False,
        )
        return row(
            towers,
            centre(width - left - right - 12, height),
            orders,
            gap=6,
            vertical_alignment=STRETCH,
        )
    if device.layout == "phone":
        return _upright_phone(seat, parts, width, height)
    side = side_width(device)
    if device.layout == "upright":
        below = min(260, height * 0.26)
        height -= below + GAP
        main = tower_column(parts.towers, side), centre(width - side - GAP, height)
        under = _coming(parts.coming, side), orders_panel(seat, parts.advice, expand=True)
        return column(
            row(*main, height=height, vertical_alignment=STRETCH),
            row(*under, height=below, vertical_alignment=STRETCH),
        )
    right = side + 50
    aside = column(
        orders_panel(seat, parts.advice, expand=True),
        _coming(parts.coming, right),
        width=right,
        tight=False,
    )
    middle = centre(width - side - right - 2 * GAP, height)
    return row(tower_column(parts.towers, side), middle, aside, vertical_alignment=STRETCH)
