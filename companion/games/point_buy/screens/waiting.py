"""A lane's coming creeps, divided by whether they could be placed as the table stands."""

from companion.defence.waiting import waiting_line
from companion.engine import limits
from ..rules.combat.arrivals import held_up
from ..rules.state import Game, Lane


def ready(game: Game, lane: Lane) -> list[str]:
    """Return the profile ids of the coming creeps that have a free miniature, in order."""
    blocked = held_up(game)
    return [key for key in lane.coming if key not in blocked]


def held_back(game: Game, lane: Lane) -> str:
    """Name the coming creeps that have no free miniature, or return "" if there are none."""
    blocked = held_up(game)
    names = [game.roster.creeps[key].name for key in lane.coming if key in blocked]
    return waiting_line(names, table_is_full=len(game.creeps) >= limits.CREEPS_ON_TABLE)
