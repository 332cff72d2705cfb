"""Where the parts of a tower defence go on a phone, an upright tablet and a wide screen."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import Live, Tap, live
from companion.ui.table.frame import GAP, body_size
from companion.ui.table.orders import Advice, at_the_table, log_panel
from companion.ui.table.seat import Seat
from companion.ui.table.tower_list import TowerList, strip_height, tower_column, tower_strip
from companion.ui.table.unit_card import Size
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.labels import caps, text
from companion.ui.widgets.layout import STRETCH, column, panel, row

_ORDERS, _HEADLINE = 84, 18  # their heights on a phone


class Coming(NamedTuple):
    title: Live[str]
    names: Live[str]
    tap: Tap


class Defence(NamedTuple):
    advice: Advice
    towers: TowerList
    buying: Callable[[], bool]  # a phone's strip is one row then, so that buying moves nothing
    coming: Coming
    centre: Callable[[Size], ft.Control]
    headline: Callable[[], ft.Control] | None = None  # one line, on a phone


def _centre(parts: Defence, width: float, height: float, inset: float) -> ft.Control:
    content = parts.centre(Size(width - 2 * inset, height - 2 * inset))
    return panel(content, theme.PANEL if inset else theme.CLEAR, inset, width=width, height=height)


def _coming(coming: Coming, lines: int, **box: Any) -> ft.Control:
    content = column(caps(coming.title), text(coming.names, 14, lines=lines), gap=4)
    return card_button(content, coming.tap, bgcolor=theme.PANEL, **box)


def defence_body(seat: Seat[Any], parts: Defence, taken: float = 0) -> ft.Control:
    """`taken` is the height of whatever the game puts above it."""
    width, height = body_size(seat)
    height -= taken
    orders = partial(at_the_table, seat, parts.advice)
    if seat.device.layout == "phone":
        headline = parts.headline and ft.Container(parts.headline(), height=_HEADLINE)
        height -= _ORDERS + 12 + (_HEADLINE + 6) * bool(headline)

        def shape() -> tuple[float, bool]:
            return strip_height(len(parts.towers.keys()), parts.buying()), parts.buying()

        def below(now: tuple[float, bool]) -> ft.Control:
            strip = ft.Container(tower_strip(parts.towers, width, now[1]), height=now[0])
            return column(strip, _centre(parts, width, height - now[0], 0), gap=6)

        return column(headline, orders(False, height=_ORDERS), live(shape, below), gap=6)
    if seat.device.layout == "upright":
        top, side = 132, 216
        height -= top + GAP
        above = (orders(False, expand=True), _coming(parts.coming, 4, width=side))
        main = (tower_column(parts.towers, side), _centre(parts, width - side - GAP, height, 6))
        return column(
            row(*above, height=top, vertical_alignment=STRETCH),
            row(*main, height=height, vertical_alignment=STRETCH),
        )
    side = 232 if width < 1300 else 280
    right = column(
        orders(True, expand=5),
        _coming(parts.coming, 3, height=96),
        log_panel(seat, expand=4),
        width=side + 12,
        tight=False,
    )
    centre = _centre(parts, width - 2 * (side + GAP) - 12, height, 6)
    return row(tower_column(parts.towers, side), centre, right, vertical_alignment=STRETCH)
