"""The table screen. What fits decides whether it shows both abacuses, or one at a time."""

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
from companion.ui.reactive.live import Live, bind, live, now, shared, when
from companion.ui.table.banner import banner, banner_height
from companion.ui.table.counters import Counter
from companion.ui.table.frame import GAP, MenuItem, TableView, body_size
from companion.ui.table.orders import dense_orders, orders_panel
from companion.ui.table.seat import Seat
from companion.ui.widgets.dice import MixedDice
from companion.ui.widgets.hints import hint
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import STRETCH, TOP, column, row, scrolling
from companion.ui.workshop.printing import open_print
from ...rules import actions
from ...rules.start import pack_of
from ...rules.state import PLAYERS, Game, opponent
from . import details, sides
from .abacus import abacus
from .headline import headline
from .news import Latest, latest
from .positions import board
from .prompt import Prompt, prompt, way_back
from .result import result
from .selection import Selection
from .unit_tile import BRIEF, NAMED

_BEFORE_A_MISSION = ("opening", "roll-off", "income", "mission")
_TABS = theme.TARGET + 6
_STACKED = 2 * LEAST_HEIGHT + GAP  # two abacuses, one above the other


def table_view(seat: Seat[Game]) -> TableView:
    selection = Selection(seat)

    def bead(order: Order, size: float) -> ft.Control | None:
        look = order.appearance
        return swatch(order.mark, look.colour, size * 0.8) if look and not look.icon else None

    def body() -> ft.Control:
        recent = shared(partial(latest, seat.open_game))
        return live(lambda: selection.far, lambda _: _Body(selection, recent).make())

    seat.picture = bead
    return TableView(
        selection,
        counters=_counters(selection),
        menu=partial(_menu, selection),
        body=body,
        result=partial(result, selection),
        turned=selection.turned,
    )


def _counters(selection: Selection) -> list[Counter]:
    def kills(player: str) -> Counter:
        return Counter(
            f"kills-{player}",
            "kills",
            "death-skull",
            lambda: selection.game.sides[player].kills,
            lambda value: actions.CorrectKills(player=player, value=value),
            lambda: (0, selection.game.kills_to_win),
            lambda: selection.game.kills_to_win,
            theme.GOLD,
            lambda: selection.game.sides[player].name,
        )

    turn = Counter(
        "turn",
        "turn",
        "hourglass",
        lambda: selection.game.turn,
        lambda value: actions.CorrectTurn(value=value),
        lambda: (1, limits.COUNTER if selection.game.turn else 0),
        details=partial(details.open_turn, selection),
    )
    return [kills(PLAYERS[0]), turn, kills(PLAYERS[1])]


def _menu(selection: Selection) -> list[MenuItem]:
    seat, device = selection.seat, selection.device
    about = "Tap a position to note who stands there. Play never depends on it."
    places = partial(device.open, "Positions", lambda: column(note(about), board(selection)), 380)
    items = [
        MenuItem("Units", ft.Icons.GROUPS, partial(sides.open_units, selection)),
        MenuItem("Positions", ft.Icons.GPS_FIXED, places),
    ]
    if not (seat.player or device.is_small):
        seating = partial(details.open_seating, selection)
        items.append(MenuItem("Face to face", ft.Icons.SCREEN_ROTATION, seating))
    printing = partial(open_print, device, pack_of(seat.game, seat.open_game.name), seat.game.rules)
    return [*items, MenuItem("Print", ft.Icons.PRINT_OUTLINED, printing)]


class _Body:
    def __init__(self, selection: Selection, recent: Callable[[], Latest]) -> None:
        self.selection, self.recent, self.far = selection, recent, selection.far
        self.seat, self.device = selection.seat, selection.device
        self.width, self.height = body_size(selection.seat)
        self.prompt = shared(partial(prompt, selection))

    def make(self) -> ft.Control:
        if self.device.on_its_side:
            return self._on_its_side()
        if self.device.layout == "phone":
            return self._phone()
        if self.width >= 1000 and self.width > self.height:
            return self._wide()
        if self.far and self.height >= _STACKED:
            return self._across(self.far)
        return self._upright() if self.height >= 900 else self._paired()

    def _facing(self, player: Live[str], control: ft.Control) -> ft.Control:
        if not self.far:
            return control
        turned = ft.Container(control)
        return bind(turned, rotate=lambda: math.pi if now(player) == self.far else 0)

    def _waiting(self) -> str:
        return self.selection.game.waiting_for

    def _news(self) -> tuple[Notice | MixedDice, ...]:
        return self.recent().news

    def _changes(self) -> dict[tuple[str, Cell], int]:
        return self.recent().changes

    def _half(self, player: str, width: float, height: float, tabbed: bool = False) -> ft.Control:
        half = sides.half(self.selection, self._changes, player, width, height, tabbed)
        return self._facing(player, half)

    def _banner(self, width: float) -> ft.Control:
        selection = self.selection
        return banner(self.device, partial(headline, selection), width, way_back(selection))

    def _hint(self) -> ft.Control:
        """Only until the first mission is chosen, since play needs the room."""
        selection = self.selection
        return when(
            lambda: selection.game.turn <= 1 and selection.game.phase in _BEFORE_A_MISSION,
            partial(hint, self.device, "township"),
        )

    def _controls(self, width: float, hinted: bool = True, **box: Any) -> ft.Control:
        def make(asked: Prompt) -> ft.Control:
            parts = asked.parts(self.selection, width)
            rows = scrolling(*parts, self._hint() if hinted else None, gap=6)
            rows.scroll = ft.ScrollMode.ALWAYS  # the bar is the sign that there is more
            return rows

        return live(self.prompt, make, width=width, **box)

    def _centre(self, width: float, height: float) -> ft.Control:
        """The orders have portraits and ticks where the controls leave room for that."""
        room = height - banner_height(self.device) - 12
        enough = 300 if self.device.layout == "phone" else 170

        def wanted() -> float:
            return self.prompt().height

        def orders_height() -> float | None:
            """None where they have the full panel, which then outlasts each step."""
            if room - wanted() >= enough:
                return None
            return max(room - wanted(), min(room * 0.34, room - self.prompt().least))

        def below(most: float | None) -> ft.Control:
            if most is None:
                controls = when(wanted, lambda: bind(self._controls(width, False), height=wanted))
                orders = orders_panel(self.seat, self._news, expand=True)
                return column(controls, orders, self._hint(), gap=6, expand=True)
            orders = dense_orders(self.seat, self._news, width, most)
            return column(self._controls(width, expand=True), orders, gap=6, expand=True)

        rest = live(orders_height, below, expand=True)
        both = column(self._banner(width), rest, gap=6, width=width, height=height, tight=False)
        return self._facing(self._waiting, both)

    def _wide(self) -> ft.Control:
        middle = max(344, min(480, round(self.width * 0.33)))
        side = (self.width - middle) / 2 - GAP
        one, two = (self._half(player, side, self.height) for player in PLAYERS)
        return row(one, self._centre(middle, self.height), two)

    def _upright(self) -> ft.Control:
        side = (self.width - GAP) / 2
        above = max(LEAST_HEIGHT + sides.TITLE + BRIEF + 8, self.height - 430)
        orders = orders_panel(self.seat, self._news, expand=True)
        below = row(
            column(self._banner(side), orders, gap=6, tight=False, width=side),
            self._controls(side),
            height=self.height - above - GAP,
            vertical_alignment=STRETCH,
        )
        halves = (self._half(player, side, above) for player in PLAYERS)
        return column(row(*halves), self._facing(self._waiting, below))

    def _across(self, far: str) -> ft.Control:
        selection, width, height = self.selection, (self.width - GAP) / 2, (self.height - GAP) / 2

        def beads(player: str) -> ft.Control:
            frame = Frame(width, height)
            return self._facing(player, abacus(selection, self._changes, player, frame))

        def units(player: str) -> ft.Control:
            both = sides.title(selection, player), sides.units(selection, player, width, NAMED)
            return self._facing(player, column(*both, gap=sides.GAP))

        centre = self._centre(width, self.height - 2 * (sides.TITLE + sides.GAP + NAMED + GAP))
        return row(
            column(beads(far), beads(opponent(far)), width=width),
            column(units(far), centre, units(opponent(far)), width=width),
        )

    def _paired(self) -> ft.Control:
        selection, width = self.selection, (self.width - GAP) / 2

        def shown() -> str:
            chosen = selection.tab or selection.picking_from
            return chosen or self.seat.player or selection.game.active

        page = live(shown, lambda key: self._half(key, width, self.height - _TABS, True))
        left = column(self._tabs(shown, *PLAYERS), page, gap=6, width=width)
        return row(left, self._centre(width, self.height))

    def _phone(self) -> ft.Control:
        size = self.width, self.height - _TABS
        page = live(
            lambda: self.selection.tab,
            lambda key: self._half(key, *size, True) if key else self._centre(*size),
        )
        return column(self._tabs(lambda: self.selection.tab, None, *PLAYERS), page, gap=6)

    def _on_its_side(self) -> ft.Control:
        width, height = (self.width - GAP) / 2, self.height
        most = height - _TABS - banner_height(self.device) - 6
        left = column(
            self._tabs(lambda: self.selection.tab, None, *PLAYERS),
            self._banner(width),
            dense_orders(self.seat, self._news, width, most),
            gap=6,
            width=width,
        )
        page = live(
            lambda: self.selection.tab,
            lambda key: (
                self._half(key, width, height, True)
                if key
                else self._controls(width, height=height)
            ),
        )
        return row(left, page, vertical_alignment=TOP)

    def _tabs(self, shown: Callable[[], str | None], *keys: str | None) -> ft.Control:
        return sides.tabs(self.selection, self._changes, shown, keys)
