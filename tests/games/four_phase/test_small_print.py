"""Rare runs of real dice, switching dice within a step, corrections and the log."""

import pytest

from companion.defence.purses import Paid
from companion.engine.errors import Refused
from companion.engine.rules.actions import SwitchDice
from companion.engine.rules.events import Thrown
from companion.engine.table.orders import in_words
from companion.engine.table.revising import TableChange
from companion.games.four_phase.rules import actions as do
from companion.games.four_phase.rules import calculations
from tests.support.four_phase import begin, fight, monster, tower, trap


def payments(at):
    return [event.line() for event in at.happened(Paid)]


def test_with_several_players_the_log_says_whose_gold_changed():
    at = begin([tower(price=20)], [monster(gold=1), monster()], players=2)
    at.play(do.Buy(among="towers", profile="b1", player="player-2"))
    assert payments(at) == ["Purchase: −20 gold (Player 2)"]
    assert payments(at.until("combat").wound()) == ["Bounty: +1 gold (Player 2)"]
    assert payments(at.until("building")) == [f"Income: +10 gold (Player {n})" for n in (1, 2)]
    assert payments(begin()) == ["Start: +50 gold"]


def test_an_area_towers_hit_still_splashes_after_its_target_has_died():
    """Three hits, none wounding. Each splashes #3, and one of them kills #1."""
    at = fight([tower(area=True, splash={})], [monster(), monster(), monster(wounds=9)])
    at.wound(at=1, splash=True)
    for _ in range(3):
        at.wound(at=3, splash=True)
    assert at.wounds == [1, 6]
    with pytest.raises(Refused, match="no splash left"):
        at.wound(at=3, splash=True)


def cannon(attacks=1):
    return fight([tower(attacks=attacks, splash={})], [monster(wounds=9)] * 2)


def test_the_app_does_not_roll_again_an_attack_whose_splash_was_reported():
    at = cannon(attacks=2).wound(at=2, splash=True).loaded(1, 1).roll()
    assert len(at.happened(Thrown)) == 1
    with pytest.raises(Refused, match="all its attacks"):
        at.roll()


@pytest.mark.parametrize("dice", [(1,), (6, 1)], ids=["a miss", "a splash that the app rolled"])
def test_real_dice_do_not_splash_again_for_an_attack_that_the_app_finished(dice):
    at = cannon().loaded(*dice).roll()
    if at.game.question:
        at.play(do.ReportSplash(caught=at.ids(2)))
    with pytest.raises(Refused, match="no splash left"):
        at.play(SwitchDice(app_dice=False)).wound(at=2, splash=True)


def test_real_dice_take_over_an_open_splash_and_the_app_rolls_the_next_attack():
    at = cannon(attacks=2).loaded(6, 1).roll().play(SwitchDice(app_dice=False))
    assert at.wound(at=2, splash=True).wounds == [9, 8]
    assert len(at.loaded(1).roll().happened(Thrown)) == 1


def moves(at):
    """Return the first monster's move in this turn and in the next, to which it plays on."""
    now = calculations.move(at.game, at.monster())
    return now, calculations.move(at.until("movement").game, at.monster())


def trapped(kind):
    """Return a game in movement, with one monster and a trap that has this effect."""
    snare = trap(effect={"kind": kind, "amount": 2})
    return fight([snare], [monster(move=6, resistance=0, wounds=9)], "movement")


@pytest.mark.parametrize(("kind", "next_move"), [("slow", 4), ("knock-down", 0)])
def test_a_traps_effect_counts_from_the_next_move_whatever_is_corrected(kind, next_move):
    assert moves(trapped(kind).affect().mark("poison")) == (6, next_move)
    assert moves(trapped(kind).mark("poison").affect()) == (6, next_move)
    at = trapped(kind)
    at.play(do.AddMonster(profile="m1"), do.RemoveMonster(monster=at.monster().id))
    assert calculations.move(at.affect(at=2).game, at.monster(2)) == 6


def test_corrected_slowing_counts_at_once_and_knock_down_costs_one_move():
    assert moves(trapped("knock-down").affect().mark("slow", 2)) == (4, 0)
    assert moves(trapped("slow").mark("knock-down")) == (6, 0)
    stood = fight([], [monster(move=6, resistance=0)]).mark("knock-down").until("movement")
    assert moves(stood.mark("slow", 2)) == (0, 4)
    stood.mark("knock-down").until("movement").mark("knock-down").mark("knock-down", 0)
    assert moves(stood) == (4, 4)


def viper():
    """Return a game for two, in which the first player has a poison tower."""
    poisoner = tower(effect={"kind": "poison", "amount": 3}, element="poison")
    return fight([poisoner], [monster(gold=5, elements={"poison": 2}), monster()], players=2)


def give(at):
    """Give the first building to the second player."""
    return at.play(do.CorrectOwner(building=at.building().id, player="player-2"))


def poison_kills(at):
    """Let poison kill the first monster, and return the players' gold and the tower's XP."""
    at.until("poison").play(do.ReportPoison(monster=at.monster().id))
    return at.gold, at.building().xp


def test_poison_pays_whoever_owns_the_tower_now():
    assert poison_kills(give(viper().affect())) == ([0, 5], 1)


def test_poison_added_by_correction_has_no_element_and_pays_the_first_player():
    at = give(viper()).mark("poison", 3)
    assert calculations.poison(at.game, at.monster()).need == 3  # strength 3 against toughness 3
    assert poison_kills(at) == ([5, 0], 0)


def test_undoing_a_stronger_marker_puts_the_weaker_one_back():
    at = fight([tower(effect={"kind": "slow", "amount": n}) for n in (2, 4)], [monster()])
    (order,) = at.affect(1).affect(2).instructions
    stronger = at.rules.on_the_table(at.game)
    weaker = at.rules.on_the_table(at.before)
    (record,) = TableChange(stronger, weaker, at.events, undo=True).revised({}).values()
    back = in_words(record, weaker["#1"])
    assert order.text == 'Monster #1 is slowed by 4"'
    assert back.text == 'Monster #1 is slowed by 2"'
    jobs = "Take the old marker off. Put a marker beside it"
    assert order.detail == f'{jobs}. No longer slowed by 2". Until it is shaken off'
