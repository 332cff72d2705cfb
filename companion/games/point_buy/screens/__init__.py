"""The screens of Point-Buy Tower Defence."""

import flet as ft

from companion.games.point_buy.screens.display import board
from companion.games.point_buy.screens.setup import setup_screen
from companion.games.point_buy.screens.table.layout import table_view
from companion.games.point_buy.screens.workshop.routes import WORKSHOP
from companion.ui.game_screens import GameScreens

SCREENS = GameScreens(
    pitch="Any miniature can be a tower or a creep. Build, hold the line, and upgrade between"
    " waves.",
    picture=ft.Icons.CASTLE,
    setup=setup_screen,
    table=table_view,
    workshop=WORKSHOP,
    board=board,
)
