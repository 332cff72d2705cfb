"""Who gets the credit in Four-Phase, what may be rolled, and which steps are passed over."""

import pytest

from companion.engine.errors import Refused
from companion.engine.rules.actions import SwitchDice
from companion.engine.rules.events import Thrown
from companion.games.four_phase.rules import actions as do
from tests.support.four_phase import begin, fight, gate, monster, tower, trap
from tests.support.host_and_guests import evening, shown
from tests.support.sheet import open_details

TO_APP = SwitchDice(app_dice=True)
LOGS = trap("Log Trap", once=True, effect={"kind": "knock-down"})


def attack(at):
    """Have the first monster attack the first building, which is a gate."""
    return at.play(do.AttackGate(gate=at.building(1).id, monster=at.monster().id))


def test_a_monster_cannot_attack_a_gate_until_it_has_stood_up():
    at = fight([gate(wounds=3), LOGS], [monster(wounds=2)], "movement").affect(by=2)
    with pytest.raises(Refused, match="Monster #1 is knocked down"):
        attack(at)
    assert attack(at.until("movement")).building().wounds == 2


def test_poison_from_a_correction_is_no_towers():
    venom = tower(element="poison", effect={"kind": "poison"})
    at = fight([venom], [monster(gold=3)]).mark("poison").until("poison")
    assert at.monster().markers["poison"].element is None
    at.play(do.ReportPoison(monster=at.monster().id))
    assert (at.building().kills, at.building().xp, at.gold) == (0, 0, [3])


def test_correcting_a_towers_poison_leaves_it_that_towers():
    venom = tower(effect={"kind": "poison"})
    at = fight([venom], [monster()]).affect().mark("poison", 9).until("poison")
    assert at.play(do.ReportPoison(monster=at.monster().id)).building().xp == 1


@pytest.mark.parametrize(
    ("players", "label", "gold"), [(1, "Kill, with gold", [4]), (2, "Kill, for Player 2", [0, 4])]
)
async def test_a_monsters_details_can_kill_it_for_its_gold(players, label, gold):
    position = fight([tower()], [monster(gold=4, wounds=3)], players=players)
    at = await evening(position.opening, "four-phase")
    master = await at.master()
    await open_details(master, 1)
    await master.tap(label)
    position.game = at.open_game.state
    assert (position.gold, position.wounds, position.building().xp) == (gold, [], 0)
    assert "Remove Monster #1" in shown(master)


def test_real_poison_misses_are_not_rolled_again():
    at = fight([tower()], [monster(wounds=3)] * 2).mark("poison").mark("poison", at=2)
    at.until("poison").play(do.ReportPoison(monster=at.monster().id), TO_APP)
    assert (at.game.app_dice, at.orders) == (False, ["The app rolls from the next step"])
    assert not at.play(TO_APP).game.app_dice
    at.play(do.MoveOn())
    assert (at.happened(Thrown), at.wounds[:2], at.game.app_dice) == ([], [2, 3], True)


@pytest.mark.parametrize("step", ["poison", "resistance"])
def test_a_step_may_have_had_only_misses_unless_the_players_say_otherwise(step):
    def switched(times):
        at = fight([tower()], [monster(wounds=3, resistance=2)]).mark("poison").until(step)
        return at.play(*[TO_APP] * times, do.MoveOn())

    assert (len(switched(1).happened(Thrown)), switched(1).game.app_dice) == (0, True)
    assert len(switched(2).happened(Thrown)) == 1


def test_in_combat_a_switch_waits_only_once_a_roll_is_reported():
    def combat():
        return fight([tower(attacks=3)], [monster(wounds=3)])

    assert combat().play(TO_APP).game.app_dice
    at = combat().wound().play(TO_APP)
    assert not at.game.app_dice and at.play(do.MoveOn()).game.app_dice
    called_off = combat().wound().play(TO_APP, SwitchDice(app_dice=False), do.MoveOn())
    assert not called_off.game.app_dice


def test_the_end_of_a_turn_is_shown_only_when_it_gives_an_order():
    """Waves are placed at the end of turns 2, 4 and 6."""
    at = fight([tower()], [monster()], "building")
    stops = []
    while at.game.turn < 7:
        if at.play(do.MoveOn()).game.step == "end":
            stops.append((at.game.turn, at.orders))
    assert stops == [(n, [f"Place Monster #{n // 2 + 1}"]) for n in (2, 4, 6)]


def test_a_level_is_an_order_so_its_end_of_turn_is_shown():
    at = fight([tower(levels=[{"strength": 1}])], [monster()])
    at.play(do.CorrectBuilding(building=at.building().id, stat="xp", value=10), do.MoveOn())
    assert (at.game.step, at.orders) == ("end", ["Tower (A) is level 2"])


def test_combat_with_no_tower_is_passed_over_and_the_income_still_comes():
    at = begin().play(do.MoveOn(), do.MoveOn())
    assert (at.game.turn, at.game.step, at.game.counter, at.gold) == (2, "building", 2, [60])
