"""Poison, resistance, movement, traps, gates and the exit."""

import pytest

from companion.engine.errors import Refused, WrongPhase
from companion.engine.rules.events import Thrown
from companion.games.four_phase.rules import actions as do
from companion.games.four_phase.rules import calculations
from tests.support.four_phase import fight, gate, monster, tower, trap

POISON = {"kind": "poison", "amount": 4}
LOG = trap(once=True, effect={"kind": "knock-down", "difficulty": 3})


def poisoned(*monsters, **more):
    """Return a game at the poison step, in which one tower has poisoned all these monsters."""
    at = fight([tower(effect=POISON, element="poison", area=True)], monsters, **more)
    for number in range(1, len(monsters) + 1):
        at.affect(at=number)
    return at.until("poison")


def test_the_steps_come_in_order_and_empty_ones_are_passed_over():
    at = poisoned(monster(wounds=2))
    steps = [at.play(do.MoveOn()).game.step for _ in range(5)]
    assert steps == ["resistance", "movement", "combat", "end", "building"]
    assert fight([], [monster()], "building").play(do.MoveOn()).game.step == "movement"


def test_one_tap_rolls_all_poison_to_wound_with_its_strength_and_element():
    at = poisoned(monster(toughness=5, gold=4), monster(toughness=5, elements={"poison": 1}))
    at.loaded(4, 4).play(do.MoveOn())
    assert [[t.need for t in e.throws] for e in at.happened(Thrown)] == [[4], [5]]
    assert (at.monster(1), at.wounds, at.gold, at.building().xp) == (None, [1], [4], 1)


def test_reported_poison_wounds_once_a_turn():
    at = poisoned(monster(wounds=3))
    report = do.ReportPoison(monster=at.monster().id)
    assert at.play(report).wounds == [2]
    with pytest.raises(Refused, match="already wounded"):
        at.play(report)


def test_poison_still_pays_the_owner_of_a_tower_that_is_gone():
    at = poisoned(monster(gold=5))
    at.play(do.RemoveBuilding(building=at.building().id), do.ReportPoison(monster=at.monster().id))
    assert at.gold == [5]


def test_each_effect_has_its_own_die_and_ends_at_or_under_resistance():
    at = poisoned(monster(resistance=2)).mark("slow").mark("knock-down").until("resistance")
    at.loaded(3, 2).play(do.MoveOn())
    assert len(at.happened(Thrown)) == 2
    assert list(at.monster().markers) == ["poison"]
    (order,) = at.instructions
    assert order.text == "Monster #1 is poisoned at strength 4"
    assert order.detail.startswith(
        "Take the old marker off. No longer on its back. No longer slowed by "
    )


def test_resistance_0_never_rolls_and_knock_down_is_never_shaken_off():
    assert poisoned(monster(resistance=0)).play(do.MoveOn()).game.step == "movement"
    at = poisoned(monster(resistance=6)).mark("knock-down").until("resistance")
    with pytest.raises(Refused, match="no knock-down that it can shake off"):
        at.play(do.ShakeOff(monster=at.monster().id, effect="knock-down"))


@pytest.mark.parametrize(("slowing", "inches"), [(1, 5), (5, 1), (6, 1), (10, 1)])
def test_slowing_never_strands_a_monster(slowing, inches):
    at = fight([], [monster(move=6)]).mark("slow", slowing).until("movement")
    assert calculations.move(at.game, at.monster()) == inches
    assert f'slowed {slowing}"' in calculations.move_working(at.game, at.monster())


def test_knock_down_costs_exactly_one_move():
    at = fight([], [monster(move=6)]).mark("knock-down").until("movement")
    assert calculations.move(at.game, at.monster()) == 0
    with pytest.raises(Refused, match="does not move"):
        at.play(do.ReportLeaks(monsters=at.ids(1)))
    assert calculations.move(at.until("movement").game, at.monster()) == 6


def test_a_lasting_trap_hits_with_no_roll_at_every_crossing_and_earns_no_xp():
    fire = trap(strength=2, element="fire")
    at = fight([fire], [monster(wounds=2, gold=3, elements={"fire": -1}), monster()], "movement")
    (thrown,) = at.loaded(3, 3).roll().happened(Thrown)
    assert [(throw.aim, throw.need) for throw in thrown.throws] == [("to wound", 3)]
    at.roll()
    assert (at.monster(1), at.gold, at.building().xp) == (None, [3], 0)
    with pytest.raises(WrongPhase, match="only while the monsters move"):
        at.play(do.AddBuilding(among="towers", profile="spare")).until("combat").roll(at=[2])


def test_a_one_use_trap_waits_for_its_owner_and_then_goes():
    at = fight([LOG], [monster(wounds=2)] * 2, "movement").until("movement")
    at.loaded(3, 3, 1, 4).roll(at=[1, 2])
    assert (at.wounds, at.game.buildings) == ([1, 2], {})
    assert [list(at.monster(n).markers) for n in (1, 2)] == [["knock-down"], []]
    assert calculations.move(at.game, at.monster()) == 6
    assert calculations.next_move(at.game, at.monster()) == 0


def test_with_real_dice_a_one_use_trap_goes_when_it_is_spent_or_the_step_ends():
    at = fight([LOG, LOG, LOG], [monster(wounds=3)], "movement").wound()
    at.play(do.SpendTrap(building=at.building(2).id), do.MoveOn())
    assert [building.name for building in at.game.buildings.values()] == ["Trap 3"]


def test_a_gate_takes_one_attack_from_each_monster_and_falls_at_0_wounds():
    at = fight([gate(toughness=5, wounds=2)], [monster(strength=4)] * 3, "movement").loaded(3, 4, 6)
    first, second, third = (
        do.AttackGate(gate=at.building().id, monster=m) for m in at.ids(1, 2, 3)
    )
    assert [at.play(attack).building().wounds for attack in (first, second)] == [2, 1]
    with pytest.raises(Refused, match="already attacked a gate"):
        at.play(first)
    assert (at.play(third).game.buildings, at.orders) == ({}, ["Remove Gate (A)"])


def test_each_monster_at_the_exit_costs_a_life_and_the_last_loses():
    at = fight([], [monster()] * 3, "movement", lives=3)
    at.play(do.ReportLeaks(monsters=at.ids(1, 2)))
    assert (at.game.lives, at.game.result, at.gold) == (1, None, [0])
    assert at.play(do.ReportLeaks(monsters=at.ids(3))).game.result == "defeat"
