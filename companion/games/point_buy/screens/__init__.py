"""The screens of Point-Buy Tower Defence."""

import flet as ft

from companion.ui.game_screens import GameScreens
from .display import board
from .setup import setup_screen
from .table.layout import table_view
from .workshop.routes import WORKSHOP

SCREENS = GameScreens(
    pitch="Any miniature can be a tower or a creep. Build, hold the line, and upgrade between"
    " waves.",
    picture=ft.Icons.CASTLE,
    setup=setup_screen,
    table=table_view,
    workshop=WORKSHOP,
    board=board,
)
