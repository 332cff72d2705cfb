"""The checklist of orders, and among them the news: dice, warnings and advice.

A tablet shows each order in full, in a strip (order_strip.py) or in the column of `orders_panel`. A
phone shows `dense_orders`, a line or two for each, and opens the full list on a tap. In all, the
news stands between the earlier orders and those of the last action, the list keeps its end in
sight, and an empty list takes no room.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import flet as ft

from companion.engine.rules.events import Rolled, Thrown
from companion.engine.table.news import Notice
from companion.engine.table.orders import Order, in_brief, written_marks
from companion.session.checklist import ChecklistItem, ShortLine
from companion.session.open_game import OpenGame
from companion.ui import theme
from companion.ui.reactive.live import Live, bind, each, live, now, shared, when
from companion.ui.table.order_rows import (
    RowKey,
    earlier_orders_button,
    order_row,
    own_unticked,
    row_key,
    tick_all_button,
    unbroken_brackets,
)
from companion.ui.table.seat import Seat
from companion.ui.table.standing import STANDING, open_standing, standing_button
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
    panel,
    row,
    scrolling,
)

News = Notice | Rolled | Thrown | MixedDice
Advice = Callable[[], Sequence[Notice | MixedDice]]

STANDING_WIDTH = 64  # of the button to what is on the table, where it is narrow
_MOST_SHOWN = 40
_TITLE = "To do"
_NOTHING = "Nothing to do on the table."
_RESUMING = f"Resuming? Tap for “{STANDING}”"
_LINE_HEIGHT = 20  # of 14 px text, with the gap below it
_SCROLLBAR_ROOM = 12
_BESIDE_AN_ORDER = 116  # the width of its picture, its tick and the padding
_NEWS_HEIGHT = 44  # of a roll, or a notice of two lines
_FADE_HEIGHT = 14
_LEAST_HEIGHT = theme.TARGET + 6  # of a phone's list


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


def news(open_game: OpenGame[Any], advice: Advice) -> tuple[News, ...]:
    """Return the warnings, then what the last action brought, then the rest of the advice."""
    advised = advice()
    warnings = [item for item in advised if isinstance(item, Notice) and item.tone == "warn"]
    other_advice = [item for item in advised if item not in warnings]
    return (*warnings, *_latest_news(open_game)[:_MOST_SHOWN], *other_advice)


def remarks(open_game: OpenGame[Any]) -> list[News]:
    """Return the news that only retells the last action, and so gives way to the orders."""
    if open_game.just_undone:
        return []
    latest = _latest_news(open_game)
    return [item for item in latest if isinstance(item, Notice) and item.tone == "note"]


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
    heading = text(unbroken_brackets(item.text), 15 if roomy else 14, bold=bold, expand=True)
    if item.detail:
        separator = "\n" if roomy else "  "
        detail = note(separator + item.detail)
        style = ft.TextStyle(size=detail.size, color=theme.DIM, weight=ft.FontWeight.NORMAL)
        heading.spans = [ft.TextSpan(detail.value, style)]
    return heading


def orders_in_sight(open_game: OpenGame[Any]) -> list[ChecklistItem]:
    """Return the orders to show, oldest first. A ticked order goes with the next action."""
    return [
        order
        for order in open_game.checklist.orders
        if not order.tick_line or order.tick_line > open_game.played
    ]


def _checklist(seat: Seat[Any], between: Callable[[], ft.Control]) -> ft.Control:
    """List the orders in sight, each with its tick.

    `between` goes above the last action's orders, so that it never pushes them out of sight.
    """
    open_game = seat.open_game
    in_sight = shared(partial(orders_in_sight, open_game))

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
    return column(overflow, listed, gap=2)


def is_resumed(seat: Seat[Any]) -> bool:
    """Return whether this device has just come back to a game that has miniatures on the table."""
    open_game = seat.open_game
    just_arrived = seat.arrived_at == open_game.played
    was_under_way = open_game.played > 0
    return just_arrived and was_under_way and bool(open_game.standing)


def note_of_resumed_game(seat: Seat[Any]) -> ft.Control:
    open_game = seat.open_game
    game_note = note(lambda: open_game.note, lines=2)
    return bind(game_note, visible=lambda: bool(open_game.note) and is_resumed(seat))


def list_buttons(seat: Seat[Any], is_narrow: bool = False) -> ft.Control:
    """Return the buttons that go beside a list of orders, each while it has something to do."""

    def way_to_what_stands() -> ft.Control:
        if not is_narrow:
            return standing_button(seat, size=14)
        width = STANDING_WIDTH * seat.device.scale
        return button(STANDING, partial(open_standing, seat), size=14, width=width, inset=4)

    return row(
        when(partial(is_resumed, seat), way_to_what_stands),
        when(lambda: seat.open_game.checklist.earlier_count, partial(earlier_orders_button, seat)),
        when(lambda: len(_left_to_tick(seat)) > 1, partial(_tick_all, seat)),
        gap=4,
        alignment=ft.MainAxisAlignment.END,
    )


def unless_empty(has_content: Callable[[], object], content: ft.Control) -> ft.Control:
    """Show the orders only while there are any. A screen reader still finds the empty list."""
    sliver = group(ft.Container(height=1), identifier="orders", label=_NOTHING)
    return column(
        bind(content, visible=lambda: bool(has_content())),
        bind(sliver, visible=lambda: not has_content()),
        gap=0,
        expand=content.expand,
    )


def _tick_all(seat: Seat[Any]) -> ft.Control:
    return tick_all_button(seat, lambda: seat.open_game.checklist.orders)


def _left_to_tick(seat: Seat[Any]) -> list[ChecklistItem]:
    return own_unticked(seat, seat.open_game.checklist.orders)


def _news_rows(items: Sequence[News]) -> ft.Control | None:
    return column(*(news_row(item, roomy=True) for item in items)) if items else None


def _in_full(seat: Seat[Any], latest: Callable[[], Sequence[News]]) -> ft.Control:
    """Show every order with its portrait and its tick, and the news among them."""
    return _checklist(seat, lambda: live(latest, _news_rows, padding=ft.Padding(4, 4, 8, 4)))


def following(*rows: ft.Control, **more: Any) -> ft.Control:
    """Return a list that scrolls to keep its end in sight, with a bar to show there is more."""
    block = scrolling(*rows, auto_scroll=True, auto_scroll_animation=0, **more)
    block.scroll = ft.ScrollMode.ALWAYS
    return block


def panel_height(seat: Seat[Any], advice: Advice, width: float) -> float:
    """Estimate the height at which `orders_panel`, this wide, shows all that it holds."""
    scale = seat.device.scale
    letters_a_line = (width - _BESIDE_AN_ORDER) / (7.4 * scale)
    height = theme.TARGET + 16.0  # the title's row, and the padding
    for item in orders_in_sight(seat.open_game):
        lines = math.ceil(len(item.order.text) / letters_a_line)
        lines += math.ceil(len(item.order.detail) / letters_a_line)
        height += max(theme.TARGET, lines * _LINE_HEIGHT * scale) + 10
    return height + len(news(seat.open_game, advice)) * _NEWS_HEIGHT * scale


def orders_panel(seat: Seat[Any], advice: Advice) -> ft.Control:
    """Return the orders as a column, which may grow to fill the height that it is given.

    A column that scrolls takes all the height there is. So only its content has a background, and
    a short list looks short.
    """
    open_game = seat.open_game
    latest = shared(partial(news, open_game, advice))

    def has_content() -> bool:
        return bool(orders_in_sight(open_game) or latest() or is_resumed(seat))

    title = row(grow(caps(_TITLE, theme.GOOD, 14)), list_buttons(seat), height=theme.TARGET + 4)
    head = ft.Container(
        column(title, note_of_resumed_game(seat), gap=0),
        padding=ft.Padding(10, 2, _SCROLLBAR_ROOM, 0),
        bgcolor=theme.PANEL,
        border_radius=ft.BorderRadius.vertical(top=14),
    )
    rows = ft.Container(
        _in_full(seat, latest),
        padding=ft.Padding(6, 0, _SCROLLBAR_ROOM, 10),
        bgcolor=theme.PANEL,
        border_radius=ft.BorderRadius.vertical(bottom=14),
    )
    listed = group(following(rows), identifier="orders", expand=True)
    return unless_empty(has_content, column(head, listed, gap=0, expand=True))


class _DenseList(NamedTuple):
    """What a phone's list of orders holds."""

    orders: tuple[ShortLine, ...]
    remarks: tuple[News, ...]  # they come first, so that they are the first to scroll away
    news: tuple[News, ...]  # the rest
    offers_what_stands: bool
    news_at: int  # how many of the orders come before the news


def _lines_taken(item: News | Order, letters_a_line: float) -> float:
    """Estimate how many lines of text this takes up on a phone."""
    if isinstance(item, Order | Notice):
        letters = len(item.text) * 1.08 + len(item.detail)  # bold letters are wider
        return math.ceil(letters / letters_a_line)
    return 2.3 if isinstance(item, Rolled) else 1.4


def _dense_height(shown: _DenseList, width: float, scale: float) -> float:
    """Estimate the height of a phone's whole list."""
    letters_a_line = (width - theme.TARGET - 50) / (7 * scale)
    items = [*(line.order for line in shown.orders), *shown.remarks, *shown.news]
    lines = sum(_lines_taken(item, letters_a_line) for item in items)
    if shown.offers_what_stands:
        lines += math.ceil(len(_RESUMING) / letters_a_line)
    return lines * _LINE_HEIGHT * scale + 10


def _without_detail(line: ShortLine) -> ShortLine:
    return line._replace(order=line.order.without_detail())


def _by_marks_alone(line: ShortLine) -> ShortLine:
    """Return a line of several miniatures without their names, such as "Place #1, #2"."""
    if len(line.parts) == 1 or line.order.gist is None:
        return _without_detail(line)
    words = f"{in_brief(line.parts).text} {written_marks(line.parts)}"
    return line._replace(order=line.order._replace(text=words, detail=line.order.caution))


def _cut_to_fit(shown: _DenseList, width: float, scale: float, most: float) -> _DenseList:
    """Drop the orders' details, and then the names in a group, to keep every order in sight.

    The full list always has them.
    """

    def fits(orders: tuple[ShortLine, ...]) -> bool:
        alone = _DenseList(orders, (), (), offers_what_stands=False, news_at=0)
        return _dense_height(alone, width, scale) <= most

    if shown.orders and _dense_height(shown, width, scale) > most:
        shown = shown._replace(offers_what_stands=False)
    if fits(shown.orders):
        return shown
    bare = tuple(_without_detail(line) for line in shown.orders)
    if fits(bare):
        return shown._replace(orders=bare)
    return shown._replace(orders=tuple(_by_marks_alone(line) for line in shown.orders))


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
    rows: list[ft.Control] = []
    if shown.offers_what_stands:
        rows.append(text(_RESUMING, 14, theme.GOOD))
    rows += [news_row(item, roomy=False) for item in shown.remarks]
    rows += [_dense_order(seat, line) for line in shown.orders[: shown.news_at]]
    rows += [news_row(item, roomy=False) for item in shown.news]
    rows += [_dense_order(seat, line) for line in shown.orders[shown.news_at :]]
    beside_the_bar = ft.Padding.only(right=_SCROLLBAR_ROOM)
    return following(ft.Container(column(*rows, gap=1), padding=beside_the_bar), alignment=MIDDLE)


def _fading_top(height: float) -> ft.BoxDecoration:
    """Return what to draw over a list that overflows, so that its top line is not cut sharply."""
    fade = ft.LinearGradient(
        colors=[theme.PANEL, ft.Colors.with_opacity(0, theme.PANEL)],
        stops=[0, _FADE_HEIGHT / height],
        begin=ft.Alignment.TOP_CENTER,
        end=ft.Alignment.BOTTOM_CENTER,
    )
    return ft.BoxDecoration(gradient=fade, border_radius=12)


def open_in_full(seat: Seat[Any], advice: Advice) -> None:
    """Open the list with every order's portrait and tick, and the way to the earlier ones."""

    def listing() -> ft.Control:
        latest = shared(partial(news, seat.open_game, advice))
        idle = when(
            lambda: not (orders_in_sight(seat.open_game) or latest()), lambda: note(_NOTHING)
        )
        return column(
            list_buttons(seat), note_of_resumed_game(seat), _in_full(seat, latest), idle, gap=0
        )

    seat.device.open(_TITLE, listing)


def dense_orders(
    seat: Seat[Any], advice: Advice, width: float, most: Live[float], is_over: bool = False
) -> ft.Control:
    """Return a phone's list of orders, up to the height `most`. A tap opens it in full.

    Under the result of a game that `is_over`, news alone is not worth showing.
    """
    open_game = seat.open_game

    def gather() -> _DenseList:
        orders = open_game.checklist.short_lines
        earlier = [order for order in orders if order.line < open_game.played]
        retold = remarks(open_game)
        whole = _DenseList(
            orders,
            tuple(retold),
            tuple(item for item in news(open_game, advice) if item not in retold),
            offers_what_stands=is_resumed(seat) and not is_over,
            news_at=len(earlier),
        )
        return _cut_to_fit(whole, width, seat.device.scale, max(_LEAST_HEIGHT, now(most)))

    shown = shared(gather)

    def height() -> float:
        wanted = _dense_height(shown(), width, seat.device.scale)
        return max(_LEAST_HEIGHT, min(now(most), wanted))

    def has_content() -> bool:
        if is_over:
            return bool(shown().orders)
        return bool(shown().orders or shown().remarks or shown().news or shown().offers_what_stands)

    def open_more() -> None:
        if shown().offers_what_stands and not shown().orders:
            open_standing(seat)
        else:
            open_in_full(seat, advice)

    def overflows() -> bool:
        return _dense_height(shown(), width, seat.device.scale) > height()

    lines = live(shown, partial(_dense_rows, seat), padding=ft.Padding(6, 2, 0, 2))
    bind(lines, foreground_decoration=lambda: _fading_top(height()) if overflows() else None)
    rows = tappable(
        lines,
        open_more,
        identifier="orders",
        expand=True,
    )
    tick = when(
        partial(_left_to_tick, seat), partial(_tick_all, seat), alignment=ft.Alignment.BOTTOM_CENTER
    )
    box = panel(
        row(rows, tick, gap=0, vertical_alignment=STRETCH),
        pad=2,
        border=theme.edge(theme.GOOD),
        width=width,
    )
    return unless_empty(has_content, bind(box, height=height))
