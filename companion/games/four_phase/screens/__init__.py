"""The screens of Four-Phase Tower Defence."""

import flet as ft

from companion.ui.game_screens import GameScreens
from .display import board
from .setup import setup_screen
from .table.layout import table_view
from .workshop.routes import WORKSHOP

SCREENS = GameScreens(
    pitch="Up to eight players, with a purse each. Towers earn XP, and the app reads the chart.",
    picture=ft.Icons.FORT,
    setup=setup_screen,
    table=table_view,
    workshop=WORKSHOP,
    board=board,
)
