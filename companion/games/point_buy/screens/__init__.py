"""The screens of Point-Buy Tower Defence."""

from companion.ui.game_screens import GameScreens
from .display import board
from .lessons import LESSONS
from .setup import EMBLEM, setup_screen
from .table.layout import table_view
from .workshop.routes import WORKSHOP

SCREENS = GameScreens(
    pitch="Any miniature can be a tower or a creep. Build, hold the line, and upgrade.",
    emblem=EMBLEM,
    setup=setup_screen,
    table=table_view,
    workshop=WORKSHOP,
    board=board,
    lessons=LESSONS,
    map=lambda game: (game.map, game.variant.map_words),
)
