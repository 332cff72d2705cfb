"""The end of a game, with both abacuses as they were left."""

import flet as ft

from companion.engine.rules.abacus import Cell
from companion.engine.words import count
from companion.ui.abacus.drawing import StillAbacus
from companion.ui.reactive.live import live
from companion.ui.table.frame import GAP, body_size
from companion.ui.table.result import onward_buttons, result_panel
from companion.ui.widgets.layout import MIDDLE, STRETCH, column, grow, row, scrolling
from ...rules.state import PLAYERS, Game, opponent
from . import sides
from .prompt import way_back_button
from .selection import Selection
from .unit_tile import BRIEF_HEIGHT

_PHONE_ABACUS_HEIGHT = 340  # the least; the page scrolls if that does not fit
_WIDE = 1000  # from this width, the verdict stands between the two sides
_TALL = 900  # from this height, the full-size verdict has room for all its buttons


def result(selection: Selection) -> ft.Control:
    """Return the verdict and both sides, laid out for this device."""
    width, height = body_size(selection.seat)

    def layout(_game: Game) -> ft.Control:
        if selection.device.on_its_side:
            return _phone_on_its_side(selection, width)
        if selection.device.layout == "phone":
            return _phone(selection, width, height)
        if width < _WIDE:
            return _verdict_above(selection, width, height)
        return _verdict_between(selection, width, height)

    return live(lambda: selection.game, layout)


def _final_side(
    selection: Selection, player: str, width: float, abacus_height: float
) -> ft.Control:
    """Return a player's name, abacus and units as the game left them."""
    side = selection.game.sides[player]
    abacus = StillAbacus(side.name, side.abacus, selection.game.colours).draw(width, abacus_height)
    units = sides.units(selection, player, width, BRIEF_HEIGHT)
    return column(sides.title(selection, player), abacus, units, gap=sides.GAP, width=width)


def _verdict(selection: Selection, screen_width: float) -> ft.Control:
    """Return the panel that says who won, with the buttons that lead on."""
    seat = selection.seat
    game = selection.game
    winning_player = game.winner or game.active
    winner = game.sides[winning_player]
    loser = game.sides[opponent(winning_player)]
    is_victory = seat.player in (None, game.winner)
    if not seat.player:
        title = f"{winner.name} won"  # both players read this screen
    elif is_victory:
        title = "Victory"
    else:
        title = "Defeat"
    sentence = (
        f"{winner.name} beat {loser.name}, by {count(winner.kills, 'kill')} to {loser.kills}."
    )
    figures = {"Turns": game.turn, "Units standing": len(winner.living)}
    return result_panel(
        is_victory,
        title,
        sentence,
        figures,
        onward_buttons(seat),
        row(way_back_button(selection), alignment=MIDDLE),
        small=screen_width < _WIDE or selection.device.height < _TALL,
    )


def _phone_on_its_side(selection: Selection, width: float) -> ft.Control:
    side_width = width * 0.4
    both = [_final_side(selection, player, side_width, _PHONE_ABACUS_HEIGHT) for player in PLAYERS]
    beside = ft.Container(scrolling(*both), width=side_width)
    return row(grow(_verdict(selection, width)), beside, vertical_alignment=STRETCH)


def _phone(selection: Selection, width: float, height: float) -> ft.Control:
    def page(player: str | None) -> ft.Control:
        if not player:
            return _verdict(selection, width)
        # Roughly what is left by the orders (a quarter), and by the tabs, title and units.
        abacus_height = max(_PHONE_ABACUS_HEIGHT, height * 0.75 - 160)
        return scrolling(_final_side(selection, player, width, abacus_height))

    def no_changes() -> dict[tuple[str, Cell], int]:
        return {}

    tabs = sides.tabs(selection, no_changes, lambda: selection.tab, (None, *PLAYERS))
    return column(tabs, live(lambda: selection.tab, page, expand=True), gap=6, expand=True)


def _verdict_above(selection: Selection, width: float, height: float) -> ft.Control:
    side_width = (width - GAP) / 2
    abacus_height = height * 0.325  # about a third, which leaves the rest to the verdict
    both = [_final_side(selection, player, side_width, abacus_height) for player in PLAYERS]
    return column(grow(_verdict(selection, width)), row(*both), expand=True)


def _verdict_between(selection: Selection, width: float, height: float) -> ft.Control:
    side_width = width * 0.32
    # Up to a quarter of the height goes to the last orders for the real table, shown below.
    gaps = 2 * sides.GAP + 2 * GAP  # around the abacus, and around the orders
    abacus_height = height * 0.75 - BRIEF_HEIGHT - sides.TITLE_HEIGHT - gaps

    def side(player: str) -> ft.Control:
        final = _final_side(selection, player, side_width, abacus_height)
        return ft.Container(scrolling(final), width=side_width)

    left, right = map(side, PLAYERS)
    return row(left, grow(_verdict(selection, width)), right, vertical_alignment=STRETCH)
