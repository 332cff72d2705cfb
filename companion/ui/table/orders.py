"""The checklist of orders, and under it the news: dice, warnings and advice."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import flet as ft

from companion.engine.rules.events import Rolled, Thrown
from companion.engine.table.news import Notice
from companion.engine.table.orders import Order
from companion.session.checklist import ChecklistItem, ShortLine
from companion.session.open_game import OpenGame
from companion.ui import theme
from companion.ui.reactive.live import bind, each, live, shared, when
from companion.ui.table.order_rows import (
    RowKey,
    offer_earlier_orders,
    order_row,
    own_unticked,
    row_key,
    tick_all_button,
)
from companion.ui.table.seat import Seat
from companion.ui.table.standing import open_standing
from companion.ui.widgets.buttons import button, tappable
from companion.ui.widgets.dice import MixedDice, mixed_result, roll_result, thrown_result
from companion.ui.widgets.labels import caps, icon, note, text
from companion.ui.widgets.layout import (
    MIDDLE,
    STRETCH,
    TOP,
    column,
    group,
    grow,
    pad,
    panel,
    row,
    scrolling,
)

News = Notice | Rolled | Thrown | MixedDice
Advice = Callable[[], Sequence[Notice | MixedDice]]

_MOST_SHOWN = 40
_NOTHING = "Nothing to do on the table."
_LINE = 18.5  # of 14 px text


def _news(open_game: OpenGame[Any], advice: Advice) -> tuple[News, ...]:
    """Warnings first, then what the last action brought, then the rest of the advice."""
    advised = advice()
    if undone := open_game.just_undone:
        latest: list[News] = [Notice("note", "Undone", undone.label)]
    else:
        events = next(open_game.history()).events
        thrown = [event for event in events if isinstance(event, Thrown)]
        said = (order for event in events if (order := event.notice()))
        rolls = [event for event in events if isinstance(event, Rolled)]
        # A volley's dice say all that its notes would.
        latest = [*rolls, *(o for o in said if not (thrown and o.tone == "note")), *thrown]
    warnings = [o for o in advised if isinstance(o, Notice) and o.tone == "warn"]
    return (*warnings, *latest[:_MOST_SHOWN], *(o for o in advised if o not in warnings))


def news_row(item: News, roomy: bool) -> ft.Control:
    if isinstance(item, Rolled):
        return roll_result(item, 16 if roomy else 14)
    if isinstance(item, Thrown):
        return thrown_result(item, roomy)
    if isinstance(item, MixedDice):
        return mixed_result(item, roomy)
    warning = item.tone == "warn"
    mark = icon(
        ft.Icons.WARNING if warning else ft.Icons.INFO_OUTLINE,
        18,
        theme.GOLD if warning else theme.DIM,
    )
    return row(
        mark, _worded(item, 15 if roomy else 14, roomy, False), vertical_alignment=TOP, gap=6
    )


def _worded(order: Order | Notice, size: float, roomy: bool, bold: bool) -> ft.Control:
    words = text(order.text, size, bold=bold, expand=True)
    if order.detail:
        detail = note(("\n" if roomy else "  ") + order.detail)
        style = ft.TextStyle(size=detail.size, color=theme.DIM, weight=ft.FontWeight.NORMAL)
        words.spans = [ft.TextSpan(detail.value, style)]
    return words


def _checklist(seat: Seat[Any], between: Callable[[], ft.Control]) -> ft.Control:
    """List the orders in sight, oldest first. A ticked order goes with the next action.

    `between` goes above the last action's orders, so that it never pushes them out of sight.
    """
    open_game = seat.open_game

    def unfinished() -> list[ChecklistItem]:
        return [
            order
            for order in open_game.checklist.orders
            if not order.tick_line or order.tick_line > open_game.played
        ]

    def rows() -> list[RowKey | None]:
        orders = every()[-_MOST_SHOWN:]
        before = [row_key(order) for order in orders if order.line < open_game.played]
        latest = [row_key(order) for order in orders if order.line >= open_game.played]
        return [*before, None, *latest]

    every = shared(unfinished)
    overflow = when(
        lambda: len(every()) > _MOST_SHOWN,
        lambda: note(lambda: f"{len(every()) - _MOST_SHOWN} more, which show as these are ticked"),
    )
    listed = each(column(gap=2), rows, lambda key: order_row(seat, key) if key else between())
    return column(offer_earlier_orders(seat), overflow, listed, gap=2)


def _resumed(seat: Seat[Any]) -> bool:
    return seat.arrived_at == seat.open_game.played > 0 and bool(seat.open_game.standing)


def _offer_to_set_up(seat: Seat[Any]) -> ft.Control:
    def offer() -> ft.Control:
        about = note(
            lambda: seat.open_game.note, lines=3, visible=lambda: bool(seat.open_game.note)
        )
        return column(
            about, row(button("Set the table up again", partial(open_standing, seat), expand=True))
        )

    return when(partial(_resumed, seat), offer)


def _tick_all(seat: Seat[Any]) -> ft.Control:
    return tick_all_button(seat, lambda: seat.open_game.checklist.orders)


def _own_unticked(seat: Seat[Any]) -> list[ChecklistItem]:
    return own_unticked(seat, seat.open_game.checklist.orders)


def _in_full(seat: Seat[Any], advice: Advice) -> ft.Control:
    def between() -> ft.Control:
        news = live(
            partial(_news, seat.open_game, advice),
            lambda items: column(*(news_row(i, True) for i in items)) if items else None,
            padding=ft.Padding(4, 4, 8, 4),
        )
        idle = when(
            lambda: not (news.visible or seat.open_game.checklist.orders or _resumed(seat)),
            lambda: note(_NOTHING),
        )
        return column(_offer_to_set_up(seat), news, idle, gap=0)

    return _checklist(seat, between)


def _following(*rows: ft.Control, **more: Any) -> ft.Control:
    """Keeps the newest in sight, however many are left unticked. The bar shows there are more."""
    block = scrolling(*rows, auto_scroll=True, auto_scroll_animation=0, **more)
    block.scroll = ft.ScrollMode.ALWAYS
    return block


def orders_panel(seat: Seat[Any], advice: Advice, **box: Any) -> ft.Control:
    """For where there is room for each order to have its portrait and its tick."""
    rows = _following(_in_full(seat, advice))
    many = when(lambda: len(_own_unticked(seat)) > 1, partial(_tick_all, seat))
    head = row(grow(caps("To do on the table", theme.GOOD, 14)), many, height=theme.TARGET, gap=0)
    content = column(head, group(rows, identifier="orders", expand=True), gap=0, expand=True)
    return panel(content, pad=ft.Padding(10, 2, 4, 6), border=theme.edge(theme.GOOD), **box)


def dense_orders(
    seat: Seat[Any], advice: Advice, width: float, most: float, hide: bool = False
) -> ft.Control:
    """For a phone: each order in a line or two, up to the height `most`. A tap opens the list."""
    device, open_game = seat.device, seat.open_game
    letters = (width - theme.TARGET - 44) / (7 * device.scale)

    def lines(said: News | Order) -> float:
        if not isinstance(said, Order | Notice):
            return 2.3 if isinstance(said, Rolled) else 1.4
        return math.ceil((len(said.text) * 1.08 + len(said.detail)) / letters)

    def gather() -> tuple[tuple[ShortLine, ...], tuple[News, ...], bool, int]:
        orders = open_game.checklist.short_lines
        before_the_news = sum(order.line < open_game.played for order in orders)
        resumed = _resumed(seat) and not hide
        return orders, _news(open_game, advice), resumed, before_the_news

    def height() -> float:
        orders, news, resumed, _ = now_shown()
        taken = sum(map(lines, (*(item.order for item in orders), *news))) + resumed
        return max(theme.TARGET + 6, min(most, taken * _LINE * device.scale + 10))

    def order_line(item: ShortLine) -> ft.Control:
        if item.is_new:
            mark = icon(ft.Icons.NEW_RELEASES, 17, theme.GOLD)
        elif item.is_restored:
            mark = icon(ft.Icons.CHECK_BOX, 17, theme.GOOD)
        else:
            mark = icon(ft.Icons.CHECK_BOX_OUTLINE_BLANK, 17, theme.GOOD)
        words = _worded(item.order, 14, False, True)
        return row(mark, seat.picture(item.order, 22), words, gap=6, vertical_alignment=TOP)

    def make(shown: tuple[Any, ...]) -> ft.Control:
        orders, news, resumed, before_the_news = shown
        rows = [order_line(order) for order in orders]
        between: list[ft.Control] = []
        if resumed:
            between.append(text("Tap to set the table up again", 14, theme.GOOD))
        between += [news_row(item, False) for item in news]
        rows[before_the_news:before_the_news] = between
        return _following(*rows or [note(_NOTHING)], gap=1, alignment=MIDDLE)

    def in_full() -> None:
        if _resumed(seat) and not open_game.checklist.short_lines:
            open_standing(seat)
        else:
            device.open("To do on the table", partial(_in_full, seat, advice))

    now_shown = shared(gather)
    words = tappable(
        live(now_shown, make, padding=pad(6, 2)), in_full, identifier="orders", expand=True
    )
    tick = when(
        partial(_own_unticked, seat), partial(_tick_all, seat), alignment=ft.Alignment.BOTTOM_CENTER
    )
    box = panel(
        row(words, tick, gap=0, vertical_alignment=STRETCH),
        pad=2,
        border=theme.edge(theme.GOOD),
        width=width,
    )
    return bind(box, height=height, visible=lambda: not hide or bool(now_shown()[0]))
