"""The screens of Four-Phase Tower Defence."""

from companion.engine.appearance import Appearance
from companion.ui.game_screens import GameScreens
from ..rules.state import Game
from .display import board
from .setup import EMBLEM, setup_screen
from .table.layout import table_view
from .workshop.routes import WORKSHOP


def _portraits(game: Game) -> list[Appearance]:
    return [game.profile_of(m).appearance for m in game.units_in_order()] + [
        game.profile_of(building).appearance for building in game.buildings_in_order()
    ]


SCREENS = GameScreens(
    pitch="Up to eight players, with a purse each. Towers earn XP, and the app reads the chart.",
    emblem=EMBLEM,
    portraits=_portraits,
    setup=setup_screen,
    table=table_view,
    workshop=WORKSHOP,
    board=board,
)
