"""The checklist of orders, and among them the news: dice, warnings and advice.

A tablet shows each order in full, in `orders_panel`. A phone shows `dense_orders`, a line or two
for each, and opens the full list on a tap. In both, the news stands between the earlier orders and
those of the last action, and the list keeps its end in sight.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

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
_LINE_HEIGHT = 18.5  # of 14 px text


def _latest_news(open_game: OpenGame[Any]) -> list[News]:
    """Return what the last action brought: its rolls, its notices and then its volleys."""
    if undone := open_game.just_undone:
        return [Notice("note", "Undone", undone.label)]
    events = next(open_game.history()).events
    rolls = [event for event in events if isinstance(event, Rolled)]
    volleys = [event for event in events if isinstance(event, Thrown)]
    notices = [notice for event in events if (notice := event.notice())]
    if volleys:  # their dice say all that the notes would
        notices = [notice for notice in notices if notice.tone != "note"]
    return [*rolls, *notices, *volleys]


def _news(open_game: OpenGame[Any], advice: Advice) -> tuple[News, ...]:
    """Return the warnings, then what the last action brought, then the rest of the advice."""
    advised = advice()
    warnings = [item for item in advised if isinstance(item, Notice) and item.tone == "warn"]
    other_advice = [item for item in advised if item not in warnings]
    return (*warnings, *_latest_news(open_game)[:_MOST_SHOWN], *other_advice)


def news_row(item: News, roomy: bool) -> ft.Control:
    """Draw one piece of news: larger if it is `roomy`, and otherwise for a phone."""
    if isinstance(item, Rolled):
        return roll_result(item, 16 if roomy else 14)
    if isinstance(item, Thrown):
        return thrown_result(item, roomy)
    if isinstance(item, MixedDice):
        return mixed_result(item, roomy)
    if item.tone == "warn":
        mark = icon(ft.Icons.WARNING, 18, theme.GOLD)
    else:
        mark = icon(ft.Icons.INFO_OUTLINE, 18, theme.DIM)
    return row(mark, _with_detail(item, roomy=roomy, bold=False), vertical_alignment=TOP, gap=6)


def _with_detail(item: Order | Notice, *, roomy: bool, bold: bool) -> ft.Control:
    """Show a text and then its dimmer detail, which has a line of its own if it is `roomy`."""
    heading = text(item.text, 15 if roomy else 14, bold=bold, expand=True)
    if item.detail:
        separator = "\n" if roomy else "  "
        detail = note(separator + item.detail)
        style = ft.TextStyle(size=detail.size, color=theme.DIM, weight=ft.FontWeight.NORMAL)
        heading.spans = [ft.TextSpan(detail.value, style)]
    return heading


def _checklist(seat: Seat[Any], between: Callable[[], ft.Control]) -> ft.Control:
    """List the orders in sight, oldest first. A ticked order goes with the next action.

    `between` goes above the last action's orders, so that it never pushes them out of sight.
    """
    open_game = seat.open_game

    def still_in_sight() -> list[ChecklistItem]:
        return [
            order
            for order in open_game.checklist.orders
            if not order.tick_line or order.tick_line > open_game.played
        ]

    in_sight = shared(still_in_sight)

    def rows() -> list[RowKey | None]:
        """Return a key for each row. None stands for `between`."""
        orders = in_sight()[-_MOST_SHOWN:]
        before = [row_key(order) for order in orders if order.line < open_game.played]
        latest = [row_key(order) for order in orders if order.line >= open_game.played]
        return [*before, None, *latest]

    def how_many_more() -> str:
        return f"{len(in_sight()) - _MOST_SHOWN} more, which show as these are ticked"

    overflow = when(lambda: len(in_sight()) > _MOST_SHOWN, lambda: note(how_many_more))
    listed = each(column(gap=2), rows, lambda key: order_row(seat, key) if key else between())
    return column(offer_earlier_orders(seat), overflow, listed, gap=2)


def _resumed(seat: Seat[Any]) -> bool:
    """Return whether this device has just come back to a game that has miniatures on the table."""
    open_game = seat.open_game
    just_arrived = seat.arrived_at == open_game.played
    was_under_way = open_game.played > 0
    return just_arrived and was_under_way and bool(open_game.standing)


def _offer_to_set_up(seat: Seat[Any]) -> ft.Control:
    """Show a resumed game's note, and the way to the list of what stands on the table."""
    open_game = seat.open_game

    def offer() -> ft.Control:
        game_note = note(lambda: open_game.note, lines=3, visible=lambda: bool(open_game.note))
        set_up = button("Set the table up again", partial(open_standing, seat), expand=True)
        return column(game_note, row(set_up))

    return when(partial(_resumed, seat), offer)


def _tick_all(seat: Seat[Any]) -> ft.Control:
    return tick_all_button(seat, lambda: seat.open_game.checklist.orders)


def _own_unticked(seat: Seat[Any]) -> list[ChecklistItem]:
    return own_unticked(seat, seat.open_game.checklist.orders)


def _news_rows(news: Sequence[News]) -> ft.Control | None:
    return column(*(news_row(item, roomy=True) for item in news)) if news else None


def _in_full(seat: Seat[Any], advice: Advice) -> ft.Control:
    """Show every order with its portrait and its tick, and the news among them."""

    def between() -> ft.Control:
        padding = ft.Padding(4, 4, 8, 4)
        news = live(partial(_news, seat.open_game, advice), _news_rows, padding=padding)

        def is_idle() -> bool:
            return not (news.visible or seat.open_game.checklist.orders or _resumed(seat))

        idle = when(is_idle, lambda: note(_NOTHING))
        return column(_offer_to_set_up(seat), news, idle, gap=0)

    return _checklist(seat, between)


def _following(*rows: ft.Control, **more: Any) -> ft.Control:
    """Return a list that scrolls to keep its end in sight, with a bar to show there is more."""
    block = scrolling(*rows, auto_scroll=True, auto_scroll_animation=0, **more)
    block.scroll = ft.ScrollMode.ALWAYS
    return block


def orders_panel(seat: Seat[Any], advice: Advice, **box: Any) -> ft.Control:
    """Return the panel of orders, where there is room for each one's portrait and tick."""
    rows = _following(_in_full(seat, advice))
    tick_all = when(lambda: len(_own_unticked(seat)) > 1, partial(_tick_all, seat))
    title = caps("To do on the table", theme.GOOD, 14)
    head = row(grow(title), tick_all, height=theme.TARGET, gap=0)
    content = column(head, group(rows, identifier="orders", expand=True), gap=0, expand=True)
    return panel(content, pad=ft.Padding(10, 2, 4, 6), border=theme.edge(theme.GOOD), **box)


class _DenseList(NamedTuple):
    """What a phone's list of orders holds."""

    orders: tuple[ShortLine, ...]
    news: tuple[News, ...]
    offers_set_up: bool
    news_at: int  # how many of the orders come before the news


def _lines_taken(item: News | Order, letters_a_line: float) -> float:
    """Estimate how many lines of text this takes up on a phone."""
    if isinstance(item, Order | Notice):
        letters = len(item.text) * 1.08 + len(item.detail)  # bold letters are wider
        return math.ceil(letters / letters_a_line)
    return 2.3 if isinstance(item, Rolled) else 1.4


def _dense_height(shown: _DenseList, width: float, scale: float) -> float:
    """Estimate the height of a phone's whole list."""
    letters_a_line = (width - theme.TARGET - 44) / (7 * scale)
    items = [*(line.order for line in shown.orders), *shown.news]
    lines = sum(_lines_taken(item, letters_a_line) for item in items)
    if shown.offers_set_up:
        lines += 1
    return lines * _LINE_HEIGHT * scale + 10


def _dense_order(seat: Seat[Any], line: ShortLine) -> ft.Control:
    if line.is_new:
        mark = icon(ft.Icons.NEW_RELEASES, 17, theme.GOLD)
    elif line.is_restored:
        mark = icon(ft.Icons.CHECK_BOX, 17, theme.GOOD)
    else:
        mark = icon(ft.Icons.CHECK_BOX_OUTLINE_BLANK, 17, theme.GOOD)
    order = _with_detail(line.order, roomy=False, bold=True)
    return row(mark, seat.picture(line.order, 22), order, gap=6, vertical_alignment=TOP)


def _dense_rows(seat: Seat[Any], shown: _DenseList) -> ft.Control:
    rows = [_dense_order(seat, line) for line in shown.orders[: shown.news_at]]
    if shown.offers_set_up:
        rows.append(text("Tap to set the table up again", 14, theme.GOOD))
    rows += [news_row(item, roomy=False) for item in shown.news]
    rows += [_dense_order(seat, line) for line in shown.orders[shown.news_at :]]
    if not rows:
        rows.append(note(_NOTHING))
    return _following(*rows, gap=1, alignment=MIDDLE)


def _open_in_full(seat: Seat[Any], advice: Advice) -> None:
    """Open the full list, or for a resumed game with no orders, what stands on the table."""
    if _resumed(seat) and not seat.open_game.checklist.short_lines:
        open_standing(seat)
    else:
        seat.device.open("To do on the table", partial(_in_full, seat, advice))


def dense_orders(
    seat: Seat[Any], advice: Advice, width: float, most: float, hide: bool = False
) -> ft.Control:
    """Return a phone's list of orders, up to the height `most`. A tap opens it in full.

    With `hide`, it is not shown while there are no orders.
    """
    open_game = seat.open_game

    def gather() -> _DenseList:
        orders = open_game.checklist.short_lines
        earlier = [order for order in orders if order.line < open_game.played]
        return _DenseList(
            orders,
            _news(open_game, advice),
            offers_set_up=_resumed(seat) and not hide,
            news_at=len(earlier),
        )

    shown = shared(gather)

    def height() -> float:
        wanted = _dense_height(shown(), width, seat.device.scale)
        return max(theme.TARGET + 6, min(most, wanted))

    rows = tappable(
        live(shown, partial(_dense_rows, seat), padding=pad(6, 2)),
        partial(_open_in_full, seat, advice),
        identifier="orders",
        expand=True,
    )
    tick_all = when(
        partial(_own_unticked, seat), partial(_tick_all, seat), alignment=ft.Alignment.BOTTOM_CENTER
    )
    box = panel(
        row(rows, tick_all, gap=0, vertical_alignment=STRETCH),
        pad=2,
        border=theme.edge(theme.GOOD),
        width=width,
    )
    return bind(box, height=height, visible=lambda: not hide or bool(shown().orders))
