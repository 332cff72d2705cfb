"""Single clauses of the rules that no wider test settles."""

import pytest

from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules import advice, calculations, events
from tests.support.point_buy import creep, fight
from tests.support.point_buy_variants import CO_OP, ENDS, FLAGS, THREE, TWIN, arrive, duel, game_of


def test_a_stunned_tower_still_buffs_and_earns():
    at = fight(["buffs income=2", "pistol"], ["stun-ranged extra-health=5"], phase="enemy")
    at.play(do.MarkBuffed(tower=at.tower(2).id, inside=True))
    at.play(do.EndEnemyTurn(stunned=(at.tower(1).id,)))
    assert calculations.need(at.game, at.tower(2), "pistol").value == 3
    assert at.play(do.EndTurn()).points == 2


def test_a_stun_in_the_last_turn_does_not_reach_the_next_wave():
    at = fight(["pistol", "pistol"], ["stun-ranged"], phase="enemy")
    at.play(do.EndEnemyTurn(stunned=(at.tower(1).id,))).hit(2, 1).play(do.EndTurn())
    assert (at.game.wave, at.tower(1).stunned) == (2, False)


def test_ticks_pass_through_armour_and_its_aura():
    at = fight(["pistol poison burn"], ["armour extra-health=6", "buffs-armour"]).mark(1, "armour")
    assert at.hit(1, 1).health == [7, 1]
    assert at.play(do.EndTurn()).health == [5, 1]


def test_armour_piercing_does_not_carry_over_to_an_explosion():
    at = fight(["pistol armour-piercing"], ["explode", "armour"]).hit(1, 1)
    assert at.play(do.ReportExplosion(caught=at.ids(2))).health == [1]


def test_two_stealth_auras_count_once():
    at = fight(["pistol"], ["", "buffs-stealth", "buffs-stealth"]).mark(1, "stealth")
    assert calculations.need(at.game, at.tower(1), "pistol", at.creep(1)).value == 5


def test_a_carrier_heads_for_the_exit_even_where_creeps_wander():
    at = duel(FLAGS, phase="enemy", app_dice=True, rules={"heading": "random"})
    arrive(at.play(do.AddCreep(profile="c1")), 1).play(do.EndEnemyTurn(), do.EndTurn())
    assert at.creep(1).heading is None and at.creep(2).heading in range(1, 13)


def test_a_carrier_that_lost_its_turn_keeps_its_flag():
    at = duel(FLAGS, "extra-health", phase="enemy", options="pistol stuns")
    arrive(at, 1).play(do.EndEnemyTurn()).hit(1, 1).play(do.EndTurn())
    assert at.creep(1).flag and at.creep(1).loses_turn


def test_the_log_writes_a_share_as_people_do():
    at = duel({**CO_OP, "bounty": "even"}, creeps={"c1": creep(stated_value=3)}).hit(1, 1)
    assert [paid.line() for paid in at.happened(events.PaidTo)] == [
        "Bounty: +1½ points (Red)",
        "Bounty: +1½ points (Blue)",
    ]


def test_a_tick_kill_is_shared_like_any_other_even_if_the_tower_has_gone():
    at = duel({**THREE, "bounty": "double"}, "extra-health", options="pistol poison").hit(2, 1)
    at.play(do.RemoveTower(tower=at.tower(2).id), do.EndTurn())
    assert [str(at.game.purses[f"purse-{n}"]) for n in (1, 2, 3)] == ["1/2", "1", "1/2"]


@pytest.mark.parametrize(
    ("variant", "needs"),
    [
        ({}, "Mark a spawn point and an exit"),
        (TWIN, "On each twin map, mark a spawn point and an exit"),
        (ENDS, "For each end, mark a spawn point and an exit"),
        (
            {**FLAGS, "escape": "route", "paths": [{"name": "Ford"}, {"name": "Quay"}]},
            "Mark a spawn point, 2 flags, an escape route and a junction (Ford or Quay)",
        ),
    ],
)
def test_what_the_table_needs(variant, needs):
    assert advice.layout(game_of(variant, lives=2).game) == needs
