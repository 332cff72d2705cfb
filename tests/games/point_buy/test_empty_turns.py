"""A defender turn with no creep on the table is passed over."""

from companion.games.point_buy.rules import actions as do
from tests.support.point_buy import fight
from tests.support.point_buy_variants import TWIN, arrive, duel


def test_it_still_pays_income_and_the_next_creep_comes():
    at = arrive(fight(["income=2"], [""], phase="enemy", queue=["c1"]), 1).play(do.EndEnemyTurn())
    assert (at.game.phase, at.game.turn, at.points) == ("enemy", 2, 2)
    assert at.orders == ["Place Creep #1"]


def test_the_last_leak_of_a_wave_leads_straight_to_building():
    at = arrive(fight(["pistol"], [""], phase="enemy"), 1).play(do.EndEnemyTurn())
    assert (at.game.phase, at.game.wave) == ("setup", 2)


def test_a_contest_that_is_decided_ends_there():
    at = duel(TWIN, phase="enemy", lives=1)
    at.play(do.RemoveCreep(creep=at.creep(2).id))
    arrive(at, 1).play(do.EndEnemyTurn())
    assert (at.game.wave, at.rules.summary(at.game).verdict) == (1, "Blue wins")
