"""Explosions, and creeps that bring others."""

import pytest

from companion.engine import limits
from companion.engine.errors import OverLimit, Refused
from companion.engine.rules.events import Rolled
from companion.games.point_buy.content.profiles import Brood
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules.events import Entered, Killed, LeftOut
from tests.support.point_buy import creep, fight

KIDS = {"a": creep(), "b": creep("armour"), "c": creep("fast")}


def parent(kind, traits="", rate=1, position="set"):
    """Return a creep with a brood of this kind, of the three `KIDS`."""
    return creep(traits, **{kind: Brood(units=["a", "b", "c"], rate=rate, position=position)})


def catch(at, *numbers):
    """Answer the open explosion with the creeps of these numbers."""
    return at.play(do.ReportExplosion(caught=at.ids(*numbers)))


@pytest.mark.parametrize(("traits", "radius"), [("explode", 3), ("explode=2", 6)])
def test_an_explosion_asks_who_is_caught_and_armour_applies(traits, radius):
    at = fight(
        ["pistol armour-piercing poison"],
        [traits, "extra-health", "armour", "", "buffs-armour", ""],
    )
    at.hit().mark(4, "armour")
    assert at.game.question.radius == radius
    with pytest.raises(Refused, match="Answer the open question"):
        at.play(do.EndTurn())
    assert catch(at, 2, 3, 4).health == [1, 1, 1, 1, 1]
    assert not at.creep(2).statuses


def test_a_chain_pays_whoever_began_it_and_children_come_last():
    at = fight(["pistol"], [parent("splitting", "explode"), "explode", "", ""], KIDS).hit()
    assert set(catch(at, 2).table) == {3, 4}
    assert catch(at, 3).table == {4: "c4", 5: "a", 6: "b", 7: "c"}
    assert (at.tower().kills, at.points, at.game.question) == (3, 3 + 1 + 1, None)


def test_exploders_killed_together_each_explode_once():
    at = fight(["aoe"], ["explode", "explode", "extra-health=4"]).hit(caught=(2,))
    assert (catch(catch(at, 3), 3).health, at.game.question) == ([3], None)


def test_no_question_when_nobody_is_left_to_catch():
    assert fight(["pistol"], ["explode"]).hit().game.question is None


def test_an_explosion_from_a_tick_is_settled_before_income_and_the_next_creep():
    at = fight(["pistol poison income"], ["explode armour", ""], KIDS, queue=["a"]).hit()
    at.play(do.EndTurn())
    assert (at.game.phase, at.points, at.queue) == ("defender", 1, ("a",))
    assert (catch(at, 2).game.phase, at.points, at.table) == ("enemy", 3, {3: "a"})


@pytest.mark.parametrize("kind", ["summoning", "splitting", "transport"])
def test_a_leak_costs_one_life_and_nothing_else_happens(kind):
    at = fight([], [parent(kind, "explode"), ""], KIDS, "enemy")
    at.play(do.ReportLeaks(creeps=at.ids(1)))
    assert (at.lives, at.points, at.table, at.game.question) == (9, 0, {2: "c2"}, None)


@pytest.mark.parametrize("kind", ["summoning", "transport"])
@pytest.mark.parametrize(("rate", "counts"), [(1, [1, 2, 3, 3]), (2, [2, 3, 3, 3]), (3, [3] * 4)])
def test_units_come_at_their_rate_until_the_stock_is_gone(kind, rate, counts):
    at = fight([], [parent(kind, rate=rate)], KIDS)
    assert [len(at.next_round().table) - 1 for _ in counts] == counts
    assert at.table == {1: "c1", 2: "a", 3: "b", 4: "c"}


@pytest.mark.parametrize(
    ("kind", "left"), [("summoning", "a"), ("splitting", "abc"), ("transport", "abc")]
)
def test_what_is_left_on_death(kind, left):
    at = fight(["pistol"], [parent(kind)], KIDS).next_round().hit()
    assert "".join(sorted(at.table.values())) == left
    assert at.happened(Killed)[0].bounty == 4


def test_units_can_be_held_back_for_one_turn():
    at = fight([], [parent("summoning")], KIDS, "enemy")
    at.play(do.HoldBack(creep=at.creep().id, hold=True), do.EndEnemyTurn())
    assert (len(at.table), len(at.next_round().table)) == (1, 2)


def test_a_frozen_summoner_summons_nothing():
    at = fight(["pistol freeze"], [parent("summoning", "armour")], KIDS).hit()
    assert len(at.next_round().table) == 1


def test_children_inherit_nothing_pay_their_own_bounty_and_hold_the_wave_open():
    at = fight(["pistol poison slows", "sniper"], [parent("splitting", "armour")], KIDS).hit()
    assert at.play(do.EndTurn()).game.phase == "enemy"
    assert not any(child.statuses for child in at.game.creeps.values())
    assert at.play(do.EndEnemyTurn()).hit(2, 3).points == 5 + 2


def test_children_act_from_the_next_enemy_turn():
    kids = {**KIDS, "a": creep("stun-ranged")}
    at = fight(["pistol"], [parent("summoning")], kids, app_dice=True)
    assert not at.next_round().happened(Rolled)
    assert [roll.purpose for roll in at.next_round().happened(Rolled)] == ["Stun by Creep #2"]


def test_a_child_is_dealt_no_direction_in_the_turn_that_it_arrives():
    asked = 0
    for seed in range(6):
        more = {"seed": seed, "app_dice": True, "rules": {"heading": "random"}}
        at = fight(["pistol"], [parent("summoning", "stun-melee")], KIDS, **more).next_round()
        if at.game.question:
            asked += 1
        assert at.creep(2).heading is None
    assert asked


@pytest.mark.parametrize("app_dice", [True, False])
def test_a_random_position(app_dice):
    at = fight(["pistol"], [parent("splitting", position="random")], KIDS, app_dice=app_dice).hit()
    assert len(at.happened(Entered)) == 3
    placed = [order for order in at.instructions if order.tone == "place"]
    for entry, order in zip(at.happened(Entered), placed, strict=True):
        if app_dice:
            assert 1 <= entry.heading <= 12 and 1 <= entry.inches <= 3
        else:
            assert "random direction" in order.detail


def test_a_child_with_no_free_miniature_joins_the_front_of_the_queue():
    kids = {"a": creep(models=1), "b": creep(), "none": creep(models=0)}
    splitter = creep(splitting=Brood(units=["a", "a", "none"]))
    at = fight(["pistol"], [splitter], kids, queue=["b"]).hit()
    assert (at.table, at.queue, len(at.happened(LeftOut))) == ({2: "a"}, ("a", "b"), 1)


def test_a_full_table_makes_creeps_wait(monkeypatch):
    monkeypatch.setattr(limits, "CREEPS_ON_TABLE", 2)
    at = fight(["pistol"], [parent("splitting"), ""], KIDS).hit()
    assert (len(at.table), at.queue) == (2, ("b", "c"))
    with pytest.raises(OverLimit, match="at most 2 creeps"):
        at.play(do.AddCreep(profile="a"))
