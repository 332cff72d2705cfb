"""Positions in the variants of Point-Buy."""

from companion.games.point_buy.content.variant import Variant
from companion.games.point_buy.rules import actions as do
from tests.support.point_buy import begin, creep, tower

RED, BLUE, GREEN = "player-1", "player-2", "player-3"
CO_OP = {"players": ("Red", "Blue")}
THREE = {"players": ("Red", "Blue", "Green")}
SCORE = {**CO_OP, "contest": "score"}
TWIN = {**CO_OP, "contest": "survival", "lanes": "twin"}
ENDS = {**TWIN, "lanes": "ends"}
COMMAND = {**CO_OP, "commander": "Black"}
FLAGS = {"goal": "flags"}


def game_of(variant, traits="", options="pistol=3", creeps=None, **more):
    """Return a new game of a variant, whose roster has the tower "t1" and the creep "c1"."""
    creeps = {"c1": creep(traits), **(creeps or {})}
    return begin({"t1": tower(options)}, creeps, variant=Variant(**variant), **more)


def duel(variant, traits="", phase="defender", **more):
    """Return a game where each player has no points, and a tower and a creep of one number."""
    at = game_of(variant, traits, **more)
    game = at.game
    at.game = game.replace(
        phase=phase,
        turn=1,
        picking=False,
        purses=dict.fromkeys(game.purses, 0),
        lanes={key: lane.replace(queue=()) for key, lane in game.lanes.items()},
    )
    for key, player in game.players.items():
        at.play(do.AddTower(profile="t1", player=key), do.AddCreep(profile="c1", lane=player.lane))
    return at


def purses(at):
    return [points for _, points in sorted(at.game.purses.items())]


def lives(at):
    return [lane.lives for _, lane in sorted(at.game.lanes.items())]


def arrive(at, *numbers, dropped=()):
    """Report that the creeps of these numbers have got where they were going."""
    return at.play(do.ReportLeaks(creeps=at.ids(*numbers), dropped=at.ids(*dropped)))
