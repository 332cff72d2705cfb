"""The table screen. What fits decides whether it shows both abacuses, or one at a time."""

import math
from collections.abc import Callable
from functools import partial

import flet as ft

from companion.engine import limits
from companion.engine.words import count
from companion.ui import theme
from companion.ui.reactive.live import Live, bind, live, now, shared, when
from companion.ui.table.counters import Counter
from companion.ui.table.frame import GAP, MenuItem, TableView, body_size
from companion.ui.table.result import onward_buttons, result_panel
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button
from companion.ui.widgets.hints import hint
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import STRETCH, column, panel, row
from companion.ui.workshop.printing import open_print
from ...rules import actions
from ...rules.start import pack_of
from ...rules.state import PLAYERS, Game, opponent
from ..beads import swatch
from . import details, sides
from .abacus import HEAD, abacus
from .orders import Latest, latest, orders_panel
from .positions import board
from .prompt import TALLEST, prompt_panel
from .selection import Selection

_STACKED = 2 * (10 * theme.TARGET + HEAD) + GAP  # two abacuses, one above the other


def table_view(seat: Seat[Game]) -> TableView:
    selection = Selection(seat)
    seat.picture = lambda order, size: (
        order.appearance and swatch(order.mark, order.appearance.colour, size * 0.8)
    )

    def body() -> ft.Control:
        recent = shared(partial(latest, seat.open_game))
        return live(partial(_far, seat), lambda _: _Body(selection, recent).make())

    return TableView(
        selection,
        counters=_counters(selection),
        menu=partial(_menu, selection),
        body=body,
        result=partial(_result, selection, partial(latest, seat.open_game)),
    )


def _far(seat: Seat[Game]) -> str | None:
    """A phone is passed across, and a player's own device already faces them."""
    return None if seat.player or seat.device.layout == "phone" else seat.game.far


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
        lambda: (1, limits.COUNTER),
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
    if not seat.player and device.layout != "phone":
        seating = partial(details.open_seating, selection)
        items.append(MenuItem("Face to face", ft.Icons.SCREEN_ROTATION, seating))
    printing = partial(open_print, device, pack_of(seat.game, seat.open_game.name), seat.game.rules)
    return [*items, MenuItem("Print", ft.Icons.PRINT_OUTLINED, printing)]


class _Body:
    def __init__(self, selection: Selection, recent: Callable[[], Latest]) -> None:
        self.selection, self.recent, self.far = selection, recent, _far(selection.seat)
        self.width, self.height = body_size(selection.seat)

    def make(self) -> ft.Control:
        if self.selection.device.layout == "phone":
            return self._tabbed(self.width, None, *PLAYERS)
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

    def _hint(self) -> ft.Control:
        # It shares the room for the table's orders, which a battle needs in full.
        selection = self.selection
        return when(lambda: not selection.game.battle, partial(hint, selection.device, "township"))

    def _waiting(self) -> str:
        return self.selection.game.waiting_for

    def _half(self, player: str, width: float, height: float, tabbed: bool = False) -> ft.Control:
        half = sides.half(
            self.selection, lambda: self.recent().marks, player, width, height, tabbed
        )
        return self._facing(player, half)

    def _centre(self, width: float, height: float) -> ft.Control:
        size = 15 if self.selection.device.layout == "phone" else 16.5
        parts = (
            orders_panel(self.selection.seat, self.recent, size, self._hint, expand=True),
            prompt_panel(self.selection, width, height - 96),
        )
        return self._facing(self._waiting, column(*parts, width=width, height=height, tight=False))

    def _wide(self) -> ft.Control:
        middle = max(336, min(440, round(self.width * 0.306)))
        side = (self.width - middle) / 2 - GAP
        one, two = (self._half(player, side, self.height) for player in PLAYERS)
        return row(one, self._centre(middle, self.height), two)

    def _upright(self) -> ft.Control:
        side, height = (self.width - GAP) / 2, self.height - TALLEST - GAP
        below = row(
            orders_panel(self.selection.seat, self.recent, 19, self._hint, width=side),
            prompt_panel(self.selection, side, TALLEST, fixed=True),
            height=TALLEST,
            vertical_alignment=STRETCH,
        )
        halves = (self._half(player, side, height) for player in PLAYERS)
        return column(row(*halves), self._facing(self._waiting, below))

    def _across(self, far: str) -> ft.Control:
        selection, width, height = self.selection, (self.width - GAP) / 2, (self.height - GAP) / 2
        inner, strip = width - 2 * sides.INSET, sides.TITLE + sides.UNITS + 2 * sides.INSET

        def beads(player: str) -> ft.Control:
            pitch = (height - HEAD) // 10
            frame = abacus(selection, lambda: self.recent().marks, player, inner, pitch)
            box = panel(frame, pad=ft.Padding(sides.INSET, 2, 0, 0), width=width, height=height)
            return self._facing(player, box)

        def units(player: str) -> ft.Control:
            both = column(
                sides.title(selection, player), sides.units(selection, player, inner), gap=0
            )
            return self._facing(player, sides.outlined(selection, player, both, height=strip))

        centre = self._centre(width, self.height - 2 * (strip + GAP))
        return row(
            column(beads(far), beads(opponent(far)), width=width),
            column(units(far), centre, units(opponent(far)), width=width),
        )

    def _paired(self) -> ft.Control:
        width = (self.width - GAP) / 2
        return row(self._tabbed(width, *PLAYERS), self._centre(width, self.height))

    def _tabbed(self, width: float, *tabs: str | None) -> ft.Control:
        """None is the tab for play itself."""
        selection, height = self.selection, self.height - theme.TARGET - 6

        def shown() -> str | None:
            if None in tabs:
                return selection.tab
            return (
                selection.tab
                or selection.picking_from
                or selection.seat.player
                or selection.game.active
            )

        def tab(key: str | None) -> ft.Control:
            name = selection.game.sides[key].name if key else "Play"

            def changed() -> bool:
                return any(player == key for player, _ in self.recent().marks)

            return button(
                name,
                partial(setattr, selection, "tab", key),
                lambda: "gold" if shown() == key else "plain",
                picture=lambda: (
                    ft.Icons.NEW_RELEASES
                    if changed()
                    else ft.Icons.GRID_ON
                    if key
                    else ft.Icons.CASINO
                ),
                name=f"Abacus of {name}" if key else name,
                selected=lambda: shown() == key,
                size=14,
                expand=True,
            )

        def page(key: str | None) -> ft.Control:
            return self._half(key, width, height, True) if key else self._centre(width, height)

        return column(row(*map(tab, tabs), gap=4), live(shown, page), gap=6, width=width)


def _result(selection: Selection, recent: Callable[[], Latest]) -> ft.Control:
    def make(game: Game) -> ft.Control:
        won = game.sides[game.winner or game.active]
        lost = game.sides[opponent(game.winner or game.active)]
        mine = selection.seat.player in (None, game.winner)
        sentence = f"{won.name} beat {lost.name}, by {count(won.kills, 'kill')} to {lost.kills}."
        figures = {"Turns": game.turn, "Units standing": len(won.living)}
        more = onward_buttons(selection.seat)
        return result_panel(mine, "Victory" if mine else "Defeat", sentence, figures, more)

    return live(lambda: selection.game, make)
