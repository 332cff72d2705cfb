"""The screens of Point-Buy Tower Defence."""

from companion.ui.game_screens import GameScreens
from ..content.needs import needs
from .display import board
from .lessons import LESSONS, has_room_for_lessons
from .setup import EMBLEM, house_rule_in, setup_screen
from .table.layout import table_view
from .workshop.routes import WORKSHOP

SCREENS = GameScreens(
    pitch="Any miniature can be a tower or a creep. Build, hold the line, and upgrade.",
    emblem=EMBLEM,
    setup=setup_screen,
    table=table_view,
    workshop=WORKSHOP,
    board=board,
    needs=needs,
    house_rule_in=house_rule_in,
    lessons=LESSONS,
    has_room_for_lessons=has_room_for_lessons,
    map=lambda game: (game.map, game.variant.map_words),
)
