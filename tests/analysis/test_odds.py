"""Exact odds, against icepool and against the rules' own dice."""

from fractions import Fraction
from itertools import product
from math import sqrt

import pytest
from icepool import Die, d6, d10

from companion.engine.odds import plain_odds
from companion.engine.rules.dice import Dice
from companion.games import GAMES
from companion.games.four_phase.foresight import odds as four_phase_odds
from companion.games.point_buy.content.scenario import Pack
from companion.games.point_buy.foresight.odds import kill_odds, odds_against
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules import calculations
from companion.games.township.foresight.odds import attack_odds
from companion.games.township.rules import actions as town_do
from tests.support import four_phase
from tests.support.four_phase import monster, trap
from tests.support.point_buy import creep, fight, tower
from tests.support.township import FIENDS, LIGHT, in_battle

THROWS = 400


def passes(need):
    """Return a die that shows 1 when a d6 rolls `need` or more, and otherwise 0."""
    return d6.map(lambda face: int(face >= need))


def at_least(die, wanted):
    return die.probability(">=", wanted)


def agrees(exact, happened, throws=THROWS):
    """Return whether a count of throws is within 3.5 standard errors of the exact chance.

    The seeds are fixed, so it cannot fail now and then.
    """
    return abs(happened / throws - exact) <= 3.5 * sqrt(exact * (1 - exact) / throws)


def test_plain_odds_equal_icepool():
    for attacks, hit, wound, damage, health in product(
        (0, 1, 7), (2, 6), (None, 3), (0, 2), (1, 5)
    ):
        dealt = attacks @ (passes(hit) * passes(wound or 1) * damage)
        odds = plain_odds(attacks, hit, wound, damage, health)
        assert odds[:2] == (at_least(dealt, health), dealt.clip(0, health).mean())


POINT_BUY = [
    ("rifle", "", passes(4)),
    ("machine-rifle ranged-training", "extra-health", 2 @ passes(3)),
    ("heavy-machine-gun pistol", "extra-health=2 stealthy", 2 @ (2 * passes(5)) + passes(5)),
    ("heavy-machine-gun pistol", "extra-health armour", 2 @ passes(4)),
    ("sniper armour-piercing detector", "extra-health armour stealthy", 2 * passes(4)),
    ("sniper pistol titan", "extra-health=5", 4 * passes(4) + 2 * passes(4)),
    ("pistol=3 poison", "extra-health=2", (3 @ passes(4)).map(lambda hits: hits + bool(hits))),
    ("pistol poison burn", "extra-health armour", 2 * passes(4)),
    ("pistol=2 poison", "extra-health immune-poison", 2 @ passes(4)),
    ("pistol=2", "armour", Die([0])),
]


@pytest.mark.parametrize(("options", "traits", "dealt"), POINT_BUY)
def test_point_buy_odds_equal_icepool_and_the_rules_dice(options, traits, dealt):
    at = fight([options], [traits], app_dice=True)
    start = at.game
    health = at.creep().health
    exact = kill_odds(start, at.tower(), at.creep(), False, False, "burn").kill
    assert exact == at_least(dealt, health)
    kills = 0
    for seed in range(THROWS):
        at.game = start.replace(dice=Dice(seed=seed, thrown={}))
        while at.creep() and (left := calculations.shots_left(at.game, at.tower())):
            at.hit(weapon=next(iter(left)), action=do.RollAttack)
        at.play(do.EndTurn())
        if not at.game.creeps:
            kills += 1
    assert agrees(exact, kills)


def test_point_buy_odds_follow_the_table():
    at = fight(["machine-rifle", "shotgun", "pistol freeze"], ["extra-health", "buffs-stealth"])

    def kill(place, close=False):
        return kill_odds(at.game, at.tower(place), at.creep(), False, close, "burn").kill

    assert (kill(1), kill(2), kill(2, close=True)) == (Fraction(1, 4), 0, Fraction(1, 2))
    at.mark(1, "stealth")
    assert kill(1) == Fraction(1, 9)
    at.play(do.CorrectStatus(creep=at.creep().id, status="burning", turns=2))
    assert kill(2) == Fraction(1, 3)  # a hit, and then the fire
    assert kill(3) == 0  # a freezing hit puts the fire out
    at.hit(1)
    assert kill(1) == 1


def test_a_hit_that_puts_the_fire_out_saves_an_armoured_creep():
    at = fight(["pistol freeze"], ["armour"])
    at.play(do.CorrectStatus(creep=at.creep().id, status="burning", turns=1))
    assert odds_against(at.game, at.creep())["Tower 1"].kill == Fraction(1, 2)


def test_the_grid_shows_what_nothing_can_hurt_and_damage_for_the_price():
    creeps = {"a": creep("armour", "Knight"), "b": creep("extra-health=9", "Blob")}
    grid = GAMES["point-buy"].grid(
        Pack(name="P", towers={"t": tower("rifle")}, creeps=creeps), None
    )
    assert grid.unhurt == ["Knight"] and grid.odds("t", "a").damage == 0
    assert grid.for_the_price(grid.towers[0], grid.odds("t", "b")) == Fraction(1, 2) * 100 / 20
    venom = Pack(name="P", towers={"t": tower("rifle poison")}, creeps=creeps)
    grid = GAMES["point-buy"].grid(venom, None)
    assert grid.unhurt == [] and grid.odds("t", "b").damage == Fraction(1 + 3, 2)


SPLASH = {"attack": 2, "strength": 2}
FOUR_PHASE = [
    (four_phase.tower(attacks=3, attack=4), monster(wounds=2), {}, 3 @ (passes(2) * passes(3))),
    (four_phase.tower(element="ice"), monster(elements={"ice": -1}), {}, passes(3) * passes(2)),
    (
        four_phase.tower(element="ice"),
        monster(elements={"ice": 2}, toughness=4),
        {"elements": "defence"},
        passes(5) * passes(4),
    ),
    (
        four_phase.tower(attacks=2, splash=SPLASH),
        monster(wounds=2),
        {},
        2 @ (passes(3) * (passes(3) + passes(4) * passes(4))),
    ),
    (four_phase.tower(splash=SPLASH), monster(), {"splash": "others"}, passes(3) * passes(3)),
    (four_phase.tower(area=True), monster(defence=10), {}, passes(6) * passes(3)),
    (trap(strength=2), monster(), {}, passes(4)),
]


@pytest.mark.parametrize(("arms", "breed", "rules", "dealt"), FOUR_PHASE)
def test_four_phase_odds_equal_icepool_and_the_rules_dice(arms, breed, rules, dealt):
    step = "combat" if hasattr(arms, "attacks") else "movement"
    at = four_phase.fight([arms], [breed], step, rules=rules, app_dice=True)
    start = at.game
    odds = four_phase_odds.kill_odds(at.game, at.building(), at.monster())
    assert odds[:2] == (at_least(dealt, breed.wounds), dealt.clip(0, breed.wounds).mean())
    kills = 0
    for seed in range(THROWS):
        at.game = start.replace(dice=Dice(seed=seed, thrown={}))
        while at.monster() and len(at.building().rolled) < getattr(arms, "attacks", 1):
            at.roll()
        if not at.monster():
            kills += 1
    assert agrees(odds.kill, kills)


def test_poison_counts_as_damage_but_kills_nothing_this_turn():
    arms = four_phase.tower(effect={"kind": "poison", "amount": 4, "difficulty": 3})
    at = four_phase.fight([arms], [monster(wounds=2)])
    odds = four_phase_odds.kill_odds(at.game, at.building(), at.monster())
    hit = wound = Fraction(2, 3)
    assert odds[:2] == (0, hit * wound + hit * Fraction(1, 2) * Fraction(5, 6))
    assert four_phase_odds.kill_odds(at.wound().game, at.building(), at.monster()).kill == 0


# The beads in each row, of the attacker's offence and of the target's defence.
OURS = {1: 4, 2: 1, 3: 6, 5: 2, 7: 3, 8: 5}
THEIRS = {1: 2, 4: 6, 5: 3, 6: 1, 9: 4}


def spent(cells):
    """Return the die of beads spent: a d10 picks the row, and a d6 takes what the row can give."""
    return d10.map(lambda row: d6.clip(0, cells.get(row, 0)))


@pytest.mark.parametrize(
    ("target", "combat", "wins"),
    [
        ("defender_2", "multiply", 4 * spent(OURS) > 3 * spent(THEIRS)),
        ("defender_1", "multiply", spent(OURS) > spent(THEIRS)),
        ("defender_2", "tie-break", spent(OURS) >= spent(THEIRS).clip(1, 6)),
        ("spellcaster", "multiply", spent(OURS) > 0),
    ],
)
def test_township_odds_equal_icepool_and_the_rules_dice(target, combat, wins):
    light = {(r, 1): n for r, n in OURS.items()}
    fiends = {(r, 2): n for r, n in THEIRS.items()}
    town = in_battle(light, fiends, combat=combat, app_dice=True)
    start = town.game
    exact = attack_odds(town.game, LIGHT, "attacker_1", target).kill
    assert exact == wins.probability(True)
    kills = 0
    for seed in range(THROWS):
        town.game = start.replace(dice=Dice(seed=seed, thrown={}))
        town.play(town_do.Attack(unit="attacker_1", target=target))
        kills += len(town.game.sides[FIENDS].dead)
    assert agrees(exact, kills)


def test_a_township_attack_that_is_rolled_counts_as_it_fell():
    town = in_battle({(1, 1): 3}, {(2, 2): 6})
    town.play(town_do.Attack(unit="attacker_1", target="defender_1", faces=(1, 6)))
    # 3 beads at 2 lose only to row 2 with a 3 or more.
    lost = Fraction(1, 10) * Fraction(4, 6)
    assert attack_odds(town.game, LIGHT, "attacker_1", "defender_1").kill == 1 - lost
