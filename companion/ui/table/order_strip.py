"""A tablet's orders, as a strip along the foot of the body.

It is one row high for a usual turn, and grows upwards when it needs more, so nothing above it
moves. Miniatures that go the same way share an entry, and a tap on an entry ticks it. When the
entries would not fit they become "brief": numbered portraits beside a word or two, with what to
place first. If even those do not fit, they scroll.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import flet as ft

from companion.engine.rules.events import Rolled, Thrown
from companion.engine.table.news import Notice
from companion.engine.table.orders import Order, as_one_line, go_together, in_brief
from companion.session.checklist import ChecklistItem
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import Live, bind, each, live, now, shared
from companion.ui.table import orders
from companion.ui.table.order_rows import RowKey, order_heading, row_key, tick_box
from companion.ui.table.orders import Advice, News
from companion.ui.table.seat import Seat
from companion.ui.table.standing import order_picture
from companion.ui.widgets.buttons import tappable
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import END, column, flow, group, grow, pad, panel, row, scrolling

_RESUMING = "Resuming? See where everything stands."
_GAP = 4
_PORTRAIT = 44
_MOST_ENTRIES = 40
_BRIEF_ORDER = ("place", "remove", "mark")
_HEADING_LETTER = 7.8  # a letter's usual width
_DETAIL_LETTER = 6.6
_PADDING = 20  # of an entry, beside its portraits and its words
_TICK = 36
_SCROLLBAR = 12


class _Orders(NamedTuple):
    """An entry for one order, or for several that share their words."""

    keys: tuple[RowKey, ...]
    is_brief: bool = False

    @property
    def as_one(self) -> Order:
        alike = [key.order for key in self.keys]
        return in_brief(alike) if self.is_brief else as_one_line(alike)


class _NewsItem(NamedTuple):
    place: int  # tells two equal rolls apart
    news: News


_Entry = _Orders | _NewsItem
_ByThing = Callable[[], dict[str, ChecklistItem]]  # gives the orders in sight, by their keys


def _row_height(device: Device) -> float:
    return max(theme.TARGET + 4, round(40 * device.scale) + 6)


def orders_strip_height(device: Device) -> float:
    """Return the height of a strip of one row, for which the part above it should leave room."""
    return _row_height(device) + 2 * _GAP + 2  # and the border


def _grouped(items: Sequence[ChecklistItem]) -> list[_Orders]:
    """Return an entry for each run of orders that one player may do together."""
    runs: list[list[ChecklistItem]] = []
    for item in items:
        if runs and _belong_together(runs[-1][-1], item):
            runs[-1].append(item)
        else:
            runs.append([item])
    return [_Orders(tuple(map(row_key, run))) for run in runs]


def _belong_together(first: ChecklistItem, second: ChecklistItem) -> bool:
    given_together = first.line == second.line and first.record.owner == second.record.owner
    return given_together and go_together(first.order, second.order)


def _entries(seat: Seat[Any], advice: Advice) -> list[_Entry]:
    """Return the earlier orders, then the news but for remarks, then the last action's orders."""
    open_game = seat.open_game
    in_sight = orders.orders_in_sight(open_game)
    before = _grouped([item for item in in_sight if item.line < open_game.played])
    latest = _grouped([item for item in in_sight if item.line >= open_game.played])
    remarks = orders.remarks(open_game)
    news = [item for item in orders.news(open_game, advice) if item not in remarks]
    return [*before, *_numbered(news), *latest]


def _briefs(alike: Sequence[ChecklistItem], room: float, scale: float) -> list[_Orders]:
    """Return the entries for orders that share a gist: one, or as many as keep within the room."""
    order = in_brief([item.order for item in alike])
    words = min(_words_width(order.text, order.detail, scale), room * 0.6)
    most = max(1, int((room - words - _PADDING) // (_PORTRAIT + 2)))
    keys = tuple(map(row_key, alike))
    starts = range(0, len(keys), most)
    return [_Orders(keys[start : start + most], is_brief=True) for start in starts]


def _brief_entries(seat: Seat[Any], advice: Advice, room: float) -> list[_Entry]:
    """Return the dice and warnings, then an entry for each gist, then any other news."""
    open_game = seat.open_game
    by_gist: dict[object, list[ChecklistItem]] = {}
    for item in orders.orders_in_sight(open_game):
        # The last turn's newcomers have moved on, and must not pass for this turn's.
        when = item.phase if item.order.tone == "place" else None
        likeness = (item.order.gist or item.key, item.record.owner, when)
        by_gist.setdefault(likeness, []).append(item)

    def urgency(alike: list[ChecklistItem]) -> tuple[int, int]:
        tone = alike[0].order.tone
        return _BRIEF_ORDER.index(tone), -alike[-1].line if tone == "place" else 0

    briefs = []
    for alike in sorted(by_gist.values(), key=urgency):
        briefs += _briefs(alike, room, seat.device.scale)
    remarks = orders.remarks(open_game)
    news = _numbered([item for item in orders.news(open_game, advice) if item not in remarks])
    notes = [item for item in news if isinstance(item.news, Notice) and item.news.tone == "note"]
    pressing = [item for item in news if item not in notes]
    return [*pressing, *briefs, *notes]


def _numbered(news: Sequence[News]) -> list[_NewsItem]:
    return [_NewsItem(place, item) for place, item in enumerate(news)]


def _words_width(heading: str, detail: str, scale: float) -> float:
    heading_width = len(heading) * _HEADING_LETTER
    detail_width = len(detail) * _DETAIL_LETTER
    return max(heading_width, detail_width) * scale


def _width(entry: _Entry, scale: float) -> float:
    """Estimate an entry's width."""
    if isinstance(entry, _Orders):
        order = entry.as_one
        portraits = len(entry.keys) * (_PORTRAIT + 2)
        tick = 0 if entry.is_brief else _TICK
        return portraits + _words_width(order.text, order.detail, scale) + _PADDING + tick
    news = entry.news
    if isinstance(news, Notice):
        return _words_width(news.text, news.detail, scale) + 40
    if isinstance(news, Rolled):
        return 40 * len(news.faces) + _words_width(news.verdict, news.purpose, scale) + 40
    if isinstance(news, Thrown):
        dice = 64 * len(news.throws) + _words_width(news.verdict, "", scale)
        return max(dice, _words_width("", news.subject, scale)) + 16
    return 38 * len(news.dice) + _words_width("", news.purpose, scale) + 16


def _rows_taken(entries: Sequence[_Entry], width: float, scale: float) -> int:
    """Estimate how many rows the entries wrap into."""
    rows = 1
    filled = 0.0
    for entry in entries:
        entry_width = _width(entry, scale) + _GAP
        if filled and filled + entry_width > width:
            rows += 1
            filled = 0
        if entry_width > width:  # its words wrap, and it grows taller
            rows += int(entry_width // width)
        filled += entry_width
    return rows


def _orders_entry(seat: Seat[Any], by_thing: _ByThing, entry: _Orders) -> ft.Control:
    """Draw orders with their portraits. Another player's have no box to tick."""
    open_game = seat.open_game
    checklist = open_game.checklist
    actor = seat.device.actor
    as_drawn = [by_thing()[key.thing] for key in entry.keys]
    items = shared(lambda: [by_thing().get(item.key, item) for item in as_drawn])

    def is_done() -> bool:
        return all(item.is_done for item in items())

    def fill() -> str:
        stands_out = entry.is_brief or checklist.is_new(items()[0])
        return theme.CARD if stands_out else theme.CLEAR

    order = entry.as_one
    portraits = row(*(order_picture(seat, key.order, _PORTRAIT) for key in entry.keys), gap=2)
    if order.tone == "remove":
        portraits.opacity = 0.5
    heading = order_heading(order, lambda: all(item.is_ticked for item in items()))
    if entry.is_brief:  # a screen reader has no portraits to go by
        bind(heading, semantics_label=". ".join(key.order.text for key in entry.keys))
    words = column(heading, note(order.detail) if order.detail else None, gap=0)
    words.horizontal_alignment = ft.CrossAxisAlignment.START
    may_tick = open_game.may_tick(as_drawn[0], actor)
    content = row(
        portraits,
        ft.Container(words, expand=True, expand_loose=True),
        tick_box(is_done) if may_tick and not entry.is_brief else None,
        tight=True,
    )
    card = bind(ft.Container(content, padding=pad(6, 4), border_radius=10), bgcolor=fill)
    if not may_tick:
        return group(card)
    return tappable(card, lambda: open_game.tick(as_drawn, not is_done(), actor), selected=is_done)


def _news_entry(device: Device, room: float, entry: _NewsItem) -> ft.Control:
    width = min(room, _width(entry, device.scale))
    return ft.Container(orders.news_row(entry.news, roomy=True), width=width, padding=pad(6, 2))


def orders_strip(seat: Seat[Any], advice: Advice, width: float, most: Live[float]) -> ft.Control:
    """Return the strip, `width` wide and at most `most` high."""
    device = seat.device
    by_thing = shared(lambda: {item.key: item for item in seat.open_game.checklist.orders})
    remarks = shared(lambda: _numbered(orders.remarks(seat.open_game)))
    in_full = shared(partial(_entries, seat, advice))
    is_resumed = partial(orders.is_resumed, seat)

    def room() -> float:
        """Return the width that the buttons at the end leave for the entries."""
        buttons_width: float = theme.TARGET  # for ticking all
        if seat.open_game.checklist.earlier_count:
            buttons_width += theme.TARGET + _GAP
        if is_resumed():
            buttons_width += orders.STANDING_WIDTH * device.scale + _GAP
        return width - buttons_width - 3 * _GAP - _SCROLLBAR

    def most_rows() -> int:
        return max(1, int((now(most) - _GAP) // (_row_height(device) + _GAP)))

    def fit(items: Sequence[_Entry]) -> bool:
        return _rows_taken(items, room(), device.scale) <= most_rows()

    def entries_that_fit() -> list[_Entry]:
        groups = [item for item in in_full() if isinstance(item, _Orders) and len(item.keys) > 1]
        is_squeezed = any(_width(item, device.scale) > room() for item in groups)
        if fit(in_full()) and not is_squeezed:
            return in_full()
        return _brief_entries(seat, advice, room())

    entries = shared(entries_that_fit)

    def remarks_that_fit() -> list[_NewsItem]:
        return remarks() if fit([*remarks(), *entries()]) or not entries() else []

    def draw_remarks(items: Sequence[_NewsItem]) -> ft.Control | None:
        if not items:
            return None
        return flow(*(_news_entry(device, room(), item) for item in items), gap=_GAP, tight=True)

    def draw(entry: _Entry | None) -> ft.Control:
        """Draw an entry. None stands for the remarks, which most hits change and nothing else."""
        if entry is None:
            return live(remarks_that_fit, draw_remarks)
        if isinstance(entry, _Orders):
            return _orders_entry(seat, by_thing, entry)
        return _news_entry(device, room(), entry)

    def listing(must_scroll: bool) -> ft.Control:
        holder = flow(gap=_GAP, vertical_alignment=ft.CrossAxisAlignment.CENTER)
        wrapped = each(holder, lambda: [None, *entries()[:_MOST_ENTRIES]], draw)
        welcome = ft.Container(note(_RESUMING, 15), padding=pad(8, 14))
        bind(welcome, visible=lambda: not (entries() or remarks()))
        content = column(orders.note_of_resumed_game(seat), wrapped, welcome, gap=0)
        if not must_scroll:
            return content
        beside_the_bar = ft.Container(content, padding=ft.Padding.only(right=_SCROLLBAR))
        with_a_bar = scrolling(beside_the_bar)
        with_a_bar.scroll = ft.ScrollMode.ALWAYS
        box = ft.Container(with_a_bar)
        return bind(box, height=lambda: most_rows() * (_row_height(device) + _GAP) - _GAP)

    def overflows() -> bool:
        return not fit([*remarks_that_fit(), *entries()])

    buttons = ft.Container(
        orders.list_buttons(seat, is_narrow=True), padding=ft.Padding.only(bottom=2)
    )
    listed = grow(group(live(overflows, listing), identifier="orders"))
    content = row(listed, buttons, gap=_GAP, vertical_alignment=END)
    strip = panel(content, pad=_GAP, border=theme.edge(theme.GOOD), width=width)
    return orders.unless_empty(lambda: entries() or remarks() or is_resumed(), strip)
