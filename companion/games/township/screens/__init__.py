"""The screens of Township."""

import flet as ft

from companion.games.township.screens.display import board
from companion.games.township.screens.setup import setup_screen
from companion.games.township.screens.table.layout import table_view
from companion.games.township.screens.workshop.routes import WORKSHOP
from companion.ui.game_screens import GameScreens

SCREENS = GameScreens(
    pitch="Two players, two abacuses and three missions. Gather beads, then spend them in battle.",
    picture=ft.Icons.HOLIDAY_VILLAGE,
    setup=setup_screen,
    table=table_view,
    workshop=WORKSHOP,
    board=board,
)
