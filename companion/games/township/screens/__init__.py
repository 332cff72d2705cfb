"""The screens of Township."""

import flet as ft

from companion.ui.game_screens import GameScreens
from .display import board
from .setup import setup_screen
from .table.layout import table_view
from .workshop.routes import WORKSHOP

SCREENS = GameScreens(
    pitch="Two players, two abacuses and three missions. Gather beads, then spend them in battle.",
    picture=ft.Icons.HOLIDAY_VILLAGE,
    setup=setup_screen,
    table=table_view,
    workshop=WORKSHOP,
    board=board,
)
