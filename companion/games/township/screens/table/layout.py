"""The table screen. What fits decides whether it shows both abacuses, or one at a time.

A half is one player's title, abacus and units. The orders are the checklist of what to move on the
real table (see `engine/table/orders.py`). They have a full panel where there is room, and otherwise
a dense form.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from companion.engine import limits
from companion.engine.rules.abacus import Cell
from companion.engine.table.news import Notice
from companion.engine.table.orders import Order
from companion.ui import theme
from companion.ui.abacus.beads import swatch
from companion.ui.abacus.drawing import LEAST_HEIGHT, Frame
from companion.ui.lessons.slot import LessonSlot
from companion.ui.reactive.live import Live, bind, live, now, shared, when
from companion.ui.table.banner import banner, banner_height
from companion.ui.table.counters import Counter
from companion.ui.table.frame import GAP, MenuItem, TableView, body_size
from companion.ui.table.orders import dense_orders, orders_panel, panel_height
from companion.ui.table.seat import Seat
from companion.ui.widgets.dice import MixedDice
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import STRETCH, TOP, Size, column, row, scrolling
from companion.ui.workshop.printing import open_print
from ...rules import actions
from ...rules.start import pack_of
from ...rules.state import PLAYERS, Game, opponent
from . import details, sides
from .abacus import abacus
from .headline import headline
from .news import Latest, latest
from .positions import board
from .prompt import Prompt, prompt, way_back_button
from .result import result
from .selection import Selection
from .unit_tile import BRIEF_HEIGHT, NAMED_HEIGHT

_TABS_HEIGHT = theme.TARGET + 6
_STACKED_HEIGHT = 2 * LEAST_HEIGHT + GAP  # two abacuses, one above the other
_WIDTH_FOR_THREE_COLUMNS = 1000  # the controls fit between the two halves
_HEIGHT_FOR_TWO_ROWS = 900  # the controls fit under the two halves
_LOWER_ROW_HEIGHT = 430  # what the controls and the orders then get, if the halves can spare it
_DENSE_ORDERS_SHARE = 0.34  # of the room under the banner, which they may take from the controls
_LESSON_SHARE = 0.5  # the most of its room that a part which scrolls gives up to a lesson
_LEAST_FOR_A_LESSON = 176
_ROW_OF_ORDERS = theme.TARGET + 12


def _bead_picture(order: Order, size: float) -> ft.Control | None:
    """Return a bead as the picture of an order to slide beads, or None for any other order."""
    appearance = order.appearance
    if not appearance or appearance.icon:
        return None
    return swatch(order.mark, appearance.colour, size * 0.8)


def table_view(seat: Seat[Game]) -> TableView:
    selection = Selection(seat)

    def body() -> ft.Control:
        latest_step = shared(partial(latest, seat.open_game))
        return live(lambda: selection.far, lambda _: _Body(selection, latest_step).layout())

    seat.picture = _bead_picture
    return TableView(
        selection,
        counters=_counters(selection),
        menu=partial(_menu, selection),
        body=body,
        result=partial(result, selection),
        turned=selection.turned,
    )


def _counters(selection: Selection) -> list[Counter]:
    """Return the counters of the top bar: the turn, between the two players' kills."""

    def kills(player: str) -> Counter:
        return Counter(
            f"kills-{player}",
            "kills",
            "death-skull",
            value=lambda: selection.game.sides[player].kills,
            set_to=lambda value: actions.CorrectKills(player=player, value=value),
            ends=lambda: (0, selection.game.kills_to_win),
            out_of=lambda: selection.game.kills_to_win,
            colour=theme.GOLD,
            owner=lambda: selection.game.sides[player].name,
        )

    turn = Counter(
        "turn",
        "turn",
        "hourglass",
        value=lambda: selection.game.turn,
        set_to=lambda value: actions.CorrectTurn(value=value),
        ends=lambda: (1, limits.COUNTER if selection.game.turn else 0),
        details=partial(details.open_turn, selection),
        has_steps=False,
    )
    return [kills(PLAYERS[0]), turn, kills(PLAYERS[1])]


def _open_positions(selection: Selection) -> None:
    about = "Tap a position to note who stands there. Play never depends on it."
    selection.device.open("Positions", lambda: column(note(about), board(selection)), width=380)


def _menu(selection: Selection) -> list[MenuItem]:
    seat = selection.seat
    device = selection.device
    items = [
        MenuItem("Units", ft.Icons.GROUPS, partial(sides.open_units, selection)),
        MenuItem("Positions", ft.Icons.GPS_FIXED, partial(_open_positions, selection)),
    ]
    is_shared_tablet = not seat.player and not device.is_small
    if is_shared_tablet:
        seating = partial(details.open_seating, selection)
        items.append(MenuItem("Face to face", ft.Icons.SCREEN_ROTATION, seating))
    pack = pack_of(seat.game, seat.open_game.name)
    printing = partial(open_print, device, pack, seat.game.rules)
    items.append(MenuItem("Print", ft.Icons.PRINT_OUTLINED, printing))
    return items


class _Body:
    """The screen under the top bar, for one size of device and one seating.

    Its parts are each player's half, the banner, the controls that answer the banner, and the
    orders. `layout` picks the arrangement of them that fits.
    """

    def __init__(self, selection: Selection, latest_step: Callable[[], Latest]) -> None:
        self.selection = selection
        self.latest_step = latest_step
        self.far = selection.far
        self.seat = selection.seat
        self.device = selection.device
        self.width, self.height = body_size(selection.seat)
        self.prompt = shared(partial(prompt, selection))

    def layout(self) -> ft.Control:
        if self.device.on_its_side:
            return self._phone_on_its_side()
        if self.device.layout == "phone":
            return self._phone()
        if self.width >= _WIDTH_FOR_THREE_COLUMNS and self.width > self.height:
            return self._controls_between_halves()
        if self.far and self.height >= _STACKED_HEIGHT:
            return self._face_to_face(self.far)
        if self.height >= _HEIGHT_FOR_TWO_ROWS:
            return self._halves_above_controls()
        return self._one_half_beside_controls()

    def _facing(self, player: Live[str], control: ft.Control) -> ft.Control:
        """Return the control, turned upside down while `player` is the one across the table."""
        if not self.far:
            return control
        turned = ft.Container(control)
        return bind(turned, rotate=lambda: math.pi if now(player) == self.far else 0)

    def _waiting_for(self) -> str:
        return self.selection.game.waiting_for

    def _news(self) -> tuple[Notice | MixedDice, ...]:
        return self.latest_step().news

    def _changes(self) -> dict[tuple[str, Cell], int]:
        return self.latest_step().changes

    def _half(
        self, player: str, width: float, height: float, *, tabbed: bool = False
    ) -> ft.Control:
        half = sides.half(self.selection, self._changes, player, width, height, tabbed=tabbed)
        return self._facing(player, half)

    def _banner(self, width: float) -> ft.Control:
        selection = self.selection
        return banner(self.device, partial(headline, selection), width, way_back_button(selection))

    def _controls(self, width: float, **box: Any) -> ft.Control:
        """Return the controls of the prompt that is due, which scroll if they must."""

        def controls_of(due: Prompt) -> ft.Control:
            parts = due.parts(self.selection, width)
            rows = scrolling(*parts, gap=6)
            rows.scroll = ft.ScrollMode.ALWAYS  # the bar is the sign that there is more
            return rows

        return live(self.prompt, controls_of, width=width, **box)

    def _lesson_room(self, room: Size) -> Size:
        """Return what a lesson may take of the room under the banner: if it can, what is spare."""
        spare = room.height - self.prompt().height
        if not self._lesson_replaces_orders(room):
            spare -= _ROW_OF_ORDERS
        least = min(_LEAST_FOR_A_LESSON, room.height * _LESSON_SHARE)
        return Size(room.width, max(spare, least))

    def _lesson_replaces_orders(self, room: Size) -> bool:
        """Return whether a lesson fits under the controls only if the orders wait until it is read.

        They give way, since a lesson tells the players to use the controls.
        """
        spare = room.height - self.prompt().height
        return _LEAST_FOR_A_LESSON <= spare < _LEAST_FOR_A_LESSON + _ROW_OF_ORDERS

    def _dense_orders_height(self, room: Size, lesson: LessonSlot) -> float | None:
        """Return the height of the dense orders, or None if their full panel fits.

        `room` is what lies under the banner. The full panel has portraits and ticks. No height is
        returned for it, so that the panel is not built anew each time the controls change size.
        """
        due = self.prompt()
        lesson_height = lesson.briefly_kept_height()
        height = room.height - lesson_height
        spare = height - due.height
        least_for_panel = 300 if self.device.layout == "phone" else 170
        if spare >= max(least_for_panel, panel_height(self.seat, self._news, room.width)):
            return None
        if lesson_height:
            return max(spare, 0)
        taken_from_controls = min(height * _DENSE_ORDERS_SHARE, height - due.least_height)
        return max(spare, taken_from_controls)

    def _controls_and_orders(
        self, room: Size, lesson: LessonSlot, dense_height: float | None
    ) -> ft.Control:
        """Return the controls over the orders. A lesson goes under whichever of them scrolls."""
        width = room.width

        def orders_have_room() -> bool:
            return not (lesson.is_showing() and self._lesson_replaces_orders(room))

        if dense_height is not None:
            orders = dense_orders(self.seat, self._news, width, dense_height)
            bind(orders, visible=orders_have_room)
            above = lesson.under(self._controls(width, expand=True))
            return column(above, orders, gap=6, expand=True)

        def controls_height() -> float:
            return self.prompt().height

        def sized_controls() -> ft.Control:
            return bind(self._controls(width), height=controls_height)

        controls = when(lambda: controls_height() > 0, sized_controls)
        orders = orders_panel(self.seat, self._news)
        return column(controls, lesson.under(orders), gap=6, expand=True)

    def _centre(self, width: float, height: float) -> ft.Control:
        """Return the banner over the controls and the orders, facing whoever must act."""
        room = Size(width, height - banner_height(self.device) - 12)  # less two gaps
        lesson = LessonSlot(self.seat, partial(self._lesson_room, room))
        below = live(
            partial(self._dense_orders_height, room, lesson),
            partial(self._controls_and_orders, room, lesson),
            expand=True,
        )
        centre = column(self._banner(width), below, gap=6, width=width, height=height, tight=False)
        return self._facing(self._waiting_for, centre)

    def _controls_between_halves(self) -> ft.Control:
        # The controls get a third of the width, within what they need and what they can use.
        centre_width = max(344, min(480, round(self.width * 0.33)))
        half_width = (self.width - centre_width) / 2 - GAP
        left, right = (self._half(player, half_width, self.height) for player in PLAYERS)
        return row(left, self._centre(centre_width, self.height), right)

    def _halves_above_controls(self) -> ft.Control:
        half_width = (self.width - GAP) / 2
        least_half_height = LEAST_HEIGHT + sides.TITLE_HEIGHT + BRIEF_HEIGHT + 8
        half_height = max(least_half_height, self.height - _LOWER_ROW_HEIGHT)
        height = self.height - half_height - GAP
        lesson = LessonSlot(self.seat, Size(half_width, height * _LESSON_SHARE))
        orders = lesson.under(orders_panel(self.seat, self._news))
        below = row(
            column(self._banner(half_width), orders, gap=6, tight=False, width=half_width),
            self._controls(half_width),
            height=height,
            vertical_alignment=STRETCH,
        )
        halves = [self._half(player, half_width, half_height) for player in PLAYERS]
        return column(row(*halves), self._facing(self._waiting_for, below))

    def _face_to_face(self, far: str) -> ft.Control:
        """Return each player's abacus and units at their own end of an upright tablet."""
        selection = self.selection
        near = opponent(far)
        width = (self.width - GAP) / 2
        frame = Frame(width, height=(self.height - GAP) / 2)

        def abacus_of(player: str) -> ft.Control:
            return self._facing(player, abacus(selection, self._changes, player, frame))

        def units_of(player: str) -> ft.Control:
            title = sides.title(selection, player)
            units = sides.units(selection, player, width, NAMED_HEIGHT)
            return self._facing(player, column(title, units, gap=sides.GAP))

        units_height = sides.TITLE_HEIGHT + sides.GAP + NAMED_HEIGHT + GAP
        centre = self._centre(width, self.height - 2 * units_height)
        return row(
            column(abacus_of(far), abacus_of(near), width=width),
            column(units_of(far), centre, units_of(near), width=width),
        )

    def _one_half_beside_controls(self) -> ft.Control:
        selection = self.selection
        width = (self.width - GAP) / 2

        def shown_player() -> str:
            if selection.tab:
                return selection.tab
            if selection.picking_from:
                return selection.picking_from
            return self.seat.player or selection.game.active

        def half(player: str) -> ft.Control:
            return self._half(player, width, self.height - _TABS_HEIGHT, tabbed=True)

        page = live(shown_player, half)
        tabs = sides.tabs(selection, self._changes, shown_player, PLAYERS)
        return row(column(tabs, page, gap=6, width=width), self._centre(width, self.height))

    def _phone(self) -> ft.Control:
        height = self.height - _TABS_HEIGHT

        def page_for(tab: str | None) -> ft.Control:
            if tab:
                return self._half(tab, self.width, height, tabbed=True)
            return self._centre(self.width, height)

        page = live(lambda: self.selection.tab, page_for)
        return column(self._phone_tabs(), page, gap=6)

    def _phone_on_its_side(self) -> ft.Control:
        width = (self.width - GAP) / 2
        orders_height = self.height - _TABS_HEIGHT - banner_height(self.device) - 6

        def page_for(tab: str | None) -> ft.Control:
            if tab:
                return self._half(tab, width, self.height, tabbed=True)
            lesson = LessonSlot(self.seat, Size(width, self.height * _LESSON_SHARE))
            controls = lesson.under(self._controls(width, expand=True))
            return column(controls, width=width, height=self.height, tight=False)

        left = column(
            self._phone_tabs(),
            self._banner(width),
            dense_orders(self.seat, self._news, width, orders_height),
            gap=6,
            width=width,
        )
        return row(left, live(lambda: self.selection.tab, page_for), vertical_alignment=TOP)

    def _phone_tabs(self) -> ft.Control:
        """Return a tab for the controls, and one for each player's half."""
        selection = self.selection
        return sides.tabs(selection, self._changes, lambda: selection.tab, (None, *PLAYERS))
