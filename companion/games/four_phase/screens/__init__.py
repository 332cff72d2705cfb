"""The screens of Four-Phase Tower Defence."""

from companion.defence.maps.words import MapWords
from companion.ui.game_screens import GameScreens
from ..content.needs import needs
from .display import board
from .lessons import LESSONS, has_room_for_lessons
from .setup import EMBLEM, setup_screen
from .table.layout import table_view
from .workshop.routes import WORKSHOP

SCREENS = GameScreens(
    pitch="Up to eight players, with a purse each. Towers earn XP, and the app reads the chart.",
    emblem=EMBLEM,
    setup=setup_screen,
    table=table_view,
    workshop=WORKSHOP,
    board=board,
    needs=needs,
    lessons=LESSONS,
    has_room_for_lessons=has_room_for_lessons,
    map=lambda game: (game.map, MapWords()),
)
