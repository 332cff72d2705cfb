"""The screens of each game, by the game's id."""

from collections.abc import Callable
from typing import Any, NamedTuple

import flet as ft

from companion.core.reference import Reference
from companion.games.four_phase.reference import REFERENCE as FOUR_PHASE_RULES
from companion.games.point_buy.reference import REFERENCE as POINT_BUY_RULES
from companion.games.township.reference import REFERENCE as TOWNSHIP_RULES
from companion.ui.device import Device, Make
from companion.ui.four_phase.bench import BENCH as FOUR_PHASE_BENCH
from companion.ui.four_phase.display import board as four_phase_board
from companion.ui.four_phase.setup import setup_screen as four_phase_setup
from companion.ui.four_phase.table import table_view as four_phase_table
from companion.ui.joining.board import Board
from companion.ui.play.seat import Seat, TableView
from companion.ui.point_buy.bench import BENCH as POINT_BUY_BENCH
from companion.ui.point_buy.display import board as point_buy_board
from companion.ui.point_buy.setup import setup_screen as point_buy_setup
from companion.ui.point_buy.table import table_view as point_buy_table
from companion.ui.township.bench import BENCH as TOWNSHIP_BENCH
from companion.ui.township.display import board as township_board
from companion.ui.township.setup import setup_screen as township_setup
from companion.ui.township.table import table_view as township_table
from companion.ui.workshop.overview import Bench


class GameScreens(NamedTuple):
    name: str  # as in "Play Point-Buy"
    pitch: str
    picture: ft.IconData
    reference: Reference
    setup: Callable[[Device, list[str]], Make]
    table: Callable[[Seat[Any]], TableView]
    bench: Bench
    board: Callable[[Any], Board] | None = None  # without it, a display shows only the summary


GAMES = {
    "point-buy": GameScreens(
        "Point-Buy",
        "Any miniature can be a tower or a creep. Build, hold the line, and upgrade between waves.",
        ft.Icons.CASTLE,
        POINT_BUY_RULES,
        point_buy_setup,
        point_buy_table,
        POINT_BUY_BENCH,
        point_buy_board,
    ),
    "four-phase": GameScreens(
        "Four-Phase",
        "Up to eight players, with a purse each. Towers earn XP, and the app reads the chart.",
        ft.Icons.FORT,
        FOUR_PHASE_RULES,
        four_phase_setup,
        four_phase_table,
        FOUR_PHASE_BENCH,
        four_phase_board,
    ),
    "township": GameScreens(
        "Township",
        "Two players, two abacuses and three missions. Gather beads, then spend them in battle.",
        ft.Icons.HOLIDAY_VILLAGE,
        TOWNSHIP_RULES,
        township_setup,
        township_table,
        TOWNSHIP_BENCH,
        township_board,
    ),
}
