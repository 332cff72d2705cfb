"""Games of either tower defence that stand before a wave which may be changed."""

import pytest

from companion.defence.next_wave import ChangeWave
from companion.games import GAMES
from companion.games.four_phase.rules import actions as four_phase_do
from companion.games.four_phase.rules.state import Game as FourPhaseGame
from companion.games.point_buy.rules import actions as point_buy_do
from tests.support import four_phase, point_buy

GRUNT, BRUTE, DRAGON = "m1", "m2", "m3"
BOTH = pytest.mark.parametrize("game", ["point-buy", "four-phase"])


def before_wave_two(game, wave, *, later=((DRAGON,),), name="", models=None, towers=1, players=1):
    """Return a game whose next wave is this one, its second. The first was one grunt, and is gone.

    `models` is how many miniatures each kind of creep has.
    """
    waves = [[GRUNT], wave, *later]
    scenario = {"waves": waves, "wave_names": ["Scouts", name] if name else []}
    if game == "point-buy":
        at = _point_buy(models, players, scenario)
    else:
        at = _four_phase(models, players, scenario)
    return at.play(*[one_more_tower(game)] * towers)


def _point_buy(models, players, scenario):
    creeps = {
        GRUNT: point_buy.creep("", "Grunt", models=models),
        BRUTE: point_buy.creep("extra-health=3", "Brute", models=models),
        DRAGON: point_buy.creep("extra-health=9", "Dragon", models=models),
    }
    variant = {"players": ("Red", "Blue")[:players]}
    towers = {"b1": point_buy.tower("pistol=2")}
    at = point_buy.begin(towers, creeps, variant=variant, **scenario)
    at.play(point_buy_do.StartWave())
    at.play(point_buy_do.RemoveCreep(creep=at.creep().id))
    while at.game.wave == 1:
        at.play(point_buy_do.EndEnemyTurn() if at.game.phase == "enemy" else point_buy_do.EndTurn())
    return at


def _four_phase(models, players, scenario):
    monsters = [
        four_phase.monster("Grunt", wounds=1, power=1, models=models),
        four_phase.monster("Brute", wounds=4, power=4, models=models),
        four_phase.monster("Dragon", wounds=10, power=10, models=models),
    ]
    at = four_phase.begin([four_phase.tower(attacks=2)], monsters, players=players, **scenario)
    return at.play(four_phase_do.RemoveMonster(monster=at.monster().id))


def one_more_tower(game):
    """Return the correction that puts up a tower."""
    if game == "point-buy":
        return point_buy_do.AddTower(profile="b1")
    return four_phase_do.AddBuilding(among="towers", profile="b1")


def definition_of(state):
    return GAMES["four-phase" if isinstance(state, FourPhaseGame) else "point-buy"]


def coming(state):
    """Return the profiles that are still to come, in a game with one lane."""
    return list(state.coming if isinstance(state, FourPhaseGame) else state.lanes["lane-1"].queue)


def change_to(state, creeps, direction="fiercer", name=""):
    """Return the action that makes these creeps the next wave of the game as it stands."""
    matchup = definition_of(state).tuning.coming_wave(state).wave.matchup
    return ChangeWave(matchup=matchup, direction=direction, creeps=creeps, name=name)
