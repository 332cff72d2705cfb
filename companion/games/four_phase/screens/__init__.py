"""The screens of Four-Phase Tower Defence."""

import flet as ft

from companion.games.four_phase.screens.display import board
from companion.games.four_phase.screens.setup import setup_screen
from companion.games.four_phase.screens.table.layout import table_view
from companion.games.four_phase.screens.workshop.routes import WORKSHOP
from companion.ui.game_screens import GameScreens

SCREENS = GameScreens(
    pitch="Up to eight players, with a purse each. Towers earn XP, and the app reads the chart.",
    picture=ft.Icons.FORT,
    setup=setup_screen,
    table=table_view,
    workshop=WORKSHOP,
    board=board,
)
