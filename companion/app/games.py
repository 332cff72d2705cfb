"""The screens of each game, by the game's id."""

from collections.abc import Callable
from typing import Any, NamedTuple

import flet as ft

from companion.app.workshop import Workshop
from companion.engine.reference import Reference
from companion.games.four_phase.content.reference import REFERENCE as FOUR_PHASE_RULES
from companion.games.four_phase.screens.display import board as four_phase_board
from companion.games.four_phase.screens.setup import setup_screen as four_phase_setup
from companion.games.four_phase.screens.table.layout import table_view as four_phase_table
from companion.games.four_phase.screens.workshop.routes import WORKSHOP as FOUR_PHASE_WORKSHOP
from companion.games.point_buy.content.reference import REFERENCE as POINT_BUY_RULES
from companion.games.point_buy.screens.display import board as point_buy_board
from companion.games.point_buy.screens.setup import setup_screen as point_buy_setup
from companion.games.point_buy.screens.table.layout import table_view as point_buy_table
from companion.games.point_buy.screens.workshop.routes import WORKSHOP as POINT_BUY_WORKSHOP
from companion.games.township.content.reference import REFERENCE as TOWNSHIP_RULES
from companion.games.township.screens.display import board as township_board
from companion.games.township.screens.setup import setup_screen as township_setup
from companion.games.township.screens.table.layout import table_view as township_table
from companion.games.township.screens.workshop.routes import WORKSHOP as TOWNSHIP_WORKSHOP
from companion.ui.device import Device, Make
from companion.ui.display_board import Board
from companion.ui.table.seat import Seat, TableView


class GameScreens(NamedTuple):
    name: str  # as in "Play Point-Buy"
    pitch: str
    picture: ft.IconData
    reference: Reference
    setup: Callable[[Device, list[str]], Make]
    open_game: Callable[[Seat[Any]], TableView]
    workshop: Workshop
    board: Callable[[Any], Board] | None = None  # without it, a display shows only the summary


GAMES = {
    "point-buy": GameScreens(
        "Point-Buy",
        "Any miniature can be a tower or a creep. Build, hold the line, and upgrade between waves.",
        ft.Icons.CASTLE,
        POINT_BUY_RULES,
        point_buy_setup,
        point_buy_table,
        POINT_BUY_WORKSHOP,
        point_buy_board,
    ),
    "four-phase": GameScreens(
        "Four-Phase",
        "Up to eight players, with a purse each. Towers earn XP, and the app reads the chart.",
        ft.Icons.FORT,
        FOUR_PHASE_RULES,
        four_phase_setup,
        four_phase_table,
        FOUR_PHASE_WORKSHOP,
        four_phase_board,
    ),
    "township": GameScreens(
        "Township",
        "Two players, two abacuses and three missions. Gather beads, then spend them in battle.",
        ft.Icons.HOLIDAY_VILLAGE,
        TOWNSHIP_RULES,
        township_setup,
        township_table,
        TOWNSHIP_WORKSHOP,
        township_board,
    ),
}
