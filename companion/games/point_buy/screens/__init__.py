"""The screens of Point-Buy Tower Defence."""

from companion.engine.appearance import Appearance
from companion.ui.game_screens import GameScreens
from ..rules.state import Game
from .display import board
from .setup import EMBLEM, setup_screen
from .table.layout import table_view
from .workshop.routes import WORKSHOP


def _portraits(game: Game) -> list[Appearance]:
    return [game.profile_of(c).appearance for c in game.units_in_order()] + [
        game.profile_of(tower).appearance for tower in game.towers_in_order()
    ]


SCREENS = GameScreens(
    pitch="Any miniature can be a tower or a creep. Build, hold the line, and upgrade.",
    emblem=EMBLEM,
    portraits=_portraits,
    setup=setup_screen,
    table=table_view,
    workshop=WORKSHOP,
    board=board,
)
