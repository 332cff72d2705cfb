"""A Building phase with nothing to buy, to sell or to read is passed over."""

import pytest

from companion.games.four_phase.rules import actions as do
from tests.support.four_phase import begin, monster, tower

PRICE = tower().price


def after_one_turn(built=None, **scenario):
    """Return the game once turn 1's combat has ended. Nobody starts with any gold."""
    at = begin([built or tower()], [monster(wounds=9)], gold=0, **scenario)
    at.play(do.AddBuilding(among="towers", profile="b1")).until("combat")
    return at.play(do.MoveOn())


@pytest.mark.parametrize(("income", "step"), [(PRICE - 1, "movement"), (PRICE, "building")])
def test_it_comes_only_if_a_building_is_within_reach_and_pays_income_either_way(income, step):
    at = after_one_turn(income=income)
    assert (at.game.turn, at.game.step, at.gold) == (2, step, [income])


@pytest.mark.parametrize(("income", "step"), [(4, "movement"), (5, "building")])
def test_it_comes_if_a_level_is_within_reach(income, step):
    assert after_one_turn(tower(levels=[{"xp": 1}]), income=income).game.step == step


def test_it_comes_if_a_building_may_be_sold():
    assert after_one_turn(income=0, rules={"selling": "half"}).game.step == "building"


def test_it_comes_after_a_new_wave_however_poor_the_players_are():
    at = after_one_turn(income=0).until("end").play(do.MoveOn())
    assert (at.game.turn, at.game.wave, at.game.step) == (3, 2, "building")
