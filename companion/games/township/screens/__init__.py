"""The screens of Township."""

from companion.engine.content.appearance import Appearance
from companion.ui.game_screens import GameScreens
from ..content.factions import ROLES
from ..rules.state import PLAYERS, Game
from .display import board
from .lessons import LESSONS
from .setup import EMBLEM, setup_screen
from .table.layout import table_view
from .workshop.routes import WORKSHOP


def _portraits(game: Game) -> list[Appearance]:
    """Return the portraits of the living units, taking the two sides by turns."""
    portraits = []
    for role in ROLES:
        for player in PLAYERS:
            side = game.sides[player]
            if role not in side.dead:
                portraits.append(side.faction.appearance_of(role))
    return portraits


SCREENS = GameScreens(
    pitch="Two players, two abacuses and three missions. Gather beads, then spend them in battle.",
    emblem=EMBLEM,
    portraits=_portraits,
    setup=setup_screen,
    table=table_view,
    workshop=WORKSHOP,
    board=board,
    lessons=LESSONS,
)
