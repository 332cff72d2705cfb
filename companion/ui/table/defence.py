"""Where the parts of a tower defence go: on a phone either way up, and on a tablet either way.

The "orders" are the checklist of what to do to the miniatures, which orders.py draws.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.ui import theme
from companion.ui.lessons.slot import LessonSlot
from companion.ui.reactive.live import Live, Tap, bind, live
from companion.ui.table.frame import GAP, body_size, side_width
from companion.ui.table.order_strip import orders_strip, orders_strip_height
from companion.ui.table.orders import Advice, dense_orders
from companion.ui.table.seat import Seat
from companion.ui.table.sheet.model import Sheet
from companion.ui.table.sheet.places import Places
from companion.ui.table.sheet.view import sheet_view
from companion.ui.table.tower_list import TowerList, strip_height, tower_column, tower_strip
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.labels import badge, caps, note, text
from companion.ui.widgets.layout import END, STRETCH, Size, column, grow, pad, row

_GAP = 6  # on a phone
_SHORTEST_SHOP = 340
_LESSON_SHARE = 0.58  # the most of its room that the shop or the sheet gives up to a lesson
_COMING_LINE = 32  # its height on a phone


class Coming(NamedTuple):
    """What is shown of the creeps that are yet to enter."""

    title: Live[str]
    names: Callable[[], str]
    waiting: Callable[[], str]  # names the creeps that have no free miniature, or gives ""
    portraits: Callable[[], Sequence[Appearance]]  # in the order of entry
    tap: Tap


class DefenceParts(NamedTuple):
    """The parts that a tower defence gives to `defence_body` to lay out."""

    advice: Advice  # gives the notices and dice to show among the orders
    towers: TowerList
    coming: Coming
    centre: Callable[[Size], ft.Control]  # draws the shop, in this much room
    sheet: Sheet
    fighting: Callable[[], bool]  # whether the sheet takes the centre's place


class _Queue(NamedTuple):
    """The portraits that fit in a row, and a count of the rest."""

    shown: tuple[Appearance, ...]
    hidden: int  # how many more there are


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
    portraits = portrait_queue(coming.portraits, room=width - 24, size=30)
    content = column(caps(coming.title, size=14), portraits, names, waiting, gap=0)
    return card_button(
        content, coming.tap, bgcolor=theme.PANEL, width=width, padding=pad(8, 4), fixed=True
    )


def _coming_line(coming: Coming, width: float, is_shown: Callable[[], bool]) -> ft.Control:
    """Show a phone's line of the creeps that enter next."""
    title = note(coming.title, lines=1)
    portraits = portrait_queue(coming.portraits, room=width * 0.45, size=28)
    line = row(ft.Container(title, expand=True, expand_loose=True), portraits, height=_COMING_LINE)
    line.alignment = ft.MainAxisAlignment.END
    return bind(line, visible=is_shown)


class _Main:
    """All but the orders: the sheet in a fight, and otherwise the towers beside the centre."""

    def __init__(
        self, seat: Seat[Any], parts: DefenceParts, room: Size, kept_free: Callable[[], float]
    ) -> None:
        """`kept_free` gives the height at the foot of this room that a lesson takes."""
        self._kept_free = kept_free
        self._seat = seat
        self._device = seat.device
        self._parts = parts
        self._room = room
        self._places: Places | None = None  # the sheet's, while it is shown
        self.control = live(parts.fighting, self._draw, expand=True)

    def spare_height(self) -> float:
        """Return how far the orders may grow into this room. They never cover a creep."""
        if self._places:
            return self._places.spare_height()
        return max(0, self._room.height - self._kept_free() - _SHORTEST_SHOP) / 4

    def _draw(self, is_fighting: bool) -> ft.Control:
        sheet = self._parts.sheet
        if is_fighting:
            self._places = Places(sheet, self._room, self._device.scale, self._kept_free)
            return sheet_view(self._seat, sheet, self._places)
        self._places = None
        if self._device.layout == "phone" and not self._device.on_its_side:
            return self._towers_above()
        return self._towers_beside()

    def _towers_above(self) -> ft.Control:
        """Show the towers in one row, so that a new one moves nothing else."""
        width, height = self._room
        scale = self._device.scale
        towers = tower_strip(self._parts.towers, width, one_row=True, scale=scale)
        towers_height = strip_height(scale)
        centre = self._parts.centre(Size(width, height - towers_height - _GAP))
        strip = ft.Container(towers, height=towers_height)
        return column(strip, grow(centre), gap=_GAP, expand=True)

    def _towers_beside(self) -> ft.Control:
        width, height = self._room
        device = self._device
        towers: ft.Control
        if device.on_its_side:
            towers_width = 128 * device.scale
            strip = tower_strip(self._parts.towers, towers_width, one_row=False, scale=device.scale)
            towers = ft.Container(strip, width=towers_width)
        else:
            towers_width = side_width(device)
            towers = tower_column(self._parts.towers, towers_width)
        centre = self._parts.centre(Size(width - towers_width - GAP, height))
        return row(towers, grow(centre), vertical_alignment=STRETCH)


def _lesson_under(seat: Seat[Any], room: Size) -> LessonSlot:
    return LessonSlot(seat, Size(room.width, room.height * _LESSON_SHARE))


def _upright_phone(seat: Seat[Any], parts: DefenceParts, room: Size) -> ft.Control:
    """Put the orders at the foot. They grow upwards, so nothing else moves."""
    least = max(theme.TARGET + 6, room.height * 0.16)
    main_room = Size(room.width, room.height - least - _GAP)
    lesson = _lesson_under(seat, main_room)
    main = _Main(seat, parts, main_room, lesson.kept_height)

    def shows_coming() -> bool:
        has_room = parts.fighting() and main.spare_height() >= _COMING_LINE
        return has_room and bool(parts.coming.portraits())

    def most_for_orders() -> float:
        most = least + main.spare_height()
        return most - _COMING_LINE if shows_coming() else most

    coming = _coming_line(parts.coming, room.width, shows_coming)
    orders = dense_orders(seat, parts.advice, room.width, most_for_orders)
    return column(lesson.under(main.control), column(coming, orders, gap=0), gap=_GAP, expand=True)


def _phone_on_its_side(seat: Seat[Any], parts: DefenceParts, room: Size) -> ft.Control:
    """Put the orders at the right, under any lesson."""
    orders_width = min(230, room.width * 0.3)
    lesson = LessonSlot(seat, Size(orders_width, room.height - theme.TARGET - 2 * _GAP))
    main_room = Size(room.width - orders_width - _GAP, room.height)
    main = _Main(seat, parts, main_room, kept_free=lambda: 0)

    def shows_coming() -> bool:
        has_room = parts.fighting() and not lesson.kept_height()
        return has_room and bool(parts.coming.portraits())

    def most_for_orders() -> float:
        if lesson.kept_height():
            return room.height - lesson.kept_height() - _GAP
        return room.height - _COMING_LINE if shows_coming() else room.height

    orders = column(
        lesson.control(),
        grow(),
        _coming_line(parts.coming, orders_width, shows_coming),
        dense_orders(seat, parts.advice, orders_width, most_for_orders),
        gap=0,
        width=orders_width,
        alignment=ft.MainAxisAlignment.END,
        tight=False,
    )
    return row(main.control, orders, gap=_GAP, vertical_alignment=STRETCH)


def _tablet(seat: Seat[Any], parts: DefenceParts, room: Size) -> ft.Control:
    """Put the orders, and what is coming, at the foot."""
    least = max(orders_strip_height(seat.device), 42 + 36 * seat.device.scale)
    coming_width = side_width(seat.device) + 34
    main_room = Size(room.width, room.height - least - GAP)
    lesson = _lesson_under(seat, main_room)
    main = _Main(seat, parts, main_room, lesson.kept_height)
    orders = orders_strip(
        seat, parts.advice, room.width - coming_width - GAP, lambda: least + main.spare_height()
    )
    foot = row(grow(orders), _coming_card(parts.coming, coming_width), vertical_alignment=END)
    return column(lesson.under(main.control), foot, expand=True)


def defence_body(seat: Seat[Any], parts: DefenceParts, height_taken: float = 0) -> ft.Control:
    """Lay out a defence for this device. `height_taken` is used by what the game puts above it."""
    device = seat.device
    width, height = body_size(seat, has_headline=True)
    room = Size(width, height - height_taken)
    if device.on_its_side:
        return _phone_on_its_side(seat, parts, room)
    if device.layout == "phone":
        return _upright_phone(seat, parts, room)
    return _tablet(seat, parts, room)
