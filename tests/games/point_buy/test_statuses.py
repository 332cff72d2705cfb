"""The published statuses: landing, cancelling, ticking and ending."""

from itertools import product

import pytest

from companion.engine.errors import Refused
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules import calculations
from companion.games.point_buy.rules.events import Killed
from tests.support.point_buy import fight

# Armour stops a pistol's damage, so every point of health lost here is a tick.
TOUGH = "extra-health=19 armour"
STATUS = {
    "stuns": "stunned",
    "freeze": "frozen",
    "slows": "slowed",
    "poison": "poisoned",
    "burn": "burning",
}
IMMUNITY = {
    "stuns": "stun",
    "freeze": "freeze",
    "slows": "slow",
    "poison": "poison",
    "burn": "burn",
}

# The first status down the side, the second across: next move in inches / health lost in all.
PAIRS = """
        stuns freeze slows poison burn
stuns   0/0   0/0    0/0   0/3    0/3
freeze  0/0   0/0    0/0   0/3    6/0
slows   0/0   0/0    3/0   3/3    3/3
poison  0/3   0/3    3/3   6/3    6/6
burn    0/3   6/0    3/3   6/6    6/3
"""


def expected_of(first, second):
    """Return the move and the health lost that `PAIRS` gives for two abilities."""
    header, *rows = [line.split() for line in PAIRS.strip().splitlines()]
    cells = {row[0]: row[1:] for row in rows}[first]
    move, lost = cells[header.index(second)].split("/")
    return int(move), int(lost)


def moves(at, turns):
    """Play some rounds, and return how far creep 1 goes in each enemy turn."""
    inches = []
    for _ in range(turns):
        at.play(do.EndTurn())
        inches.append(0 if at.creep().loses_turn else calculations.move(at.game, at.creep()).value)
        at.play(do.EndEnemyTurn())
    return inches


@pytest.mark.parametrize(("first", "second"), list(product(STATUS, STATUS)))
def test_each_pair(first, second):
    at = fight([f"pistol {first}", f"pistol {second}"], [TOUGH]).hit(1).hit(2)
    move, lost = expected_of(first, second)
    assert moves(at, 4) == [move, 6, 6, 6]
    assert (at.health, at.creep().statuses) == ([20 - lost], {})


@pytest.mark.parametrize(("ability", "immune"), list(product(STATUS, STATUS)))
def test_an_immunity_stops_its_own_status_only(ability, immune):
    at = fight([f"pistol {ability}"], [f"{TOUGH} immune-{IMMUNITY[immune]}"]).hit()
    assert list(at.creep().statuses) == ([] if ability == immune else [STATUS[ability]])


@pytest.mark.parametrize(("first", "second"), [("freeze", "burn"), ("burn", "freeze")])
def test_immunity_comes_before_cancelling(first, second):
    at = fight([f"pistol {first}", f"pistol {second}"], [f"{TOUGH} immune-{second}"]).hit(1).hit(2)
    assert list(at.creep().statuses) == [STATUS[first]]


@pytest.mark.parametrize("element", ["burn", "freeze"])
def test_a_tower_with_both_picks_one(element):
    at = fight(["pistol burn freeze"], [TOUGH]).hit(element=element)
    assert list(at.creep().statuses) == [STATUS[element]]


@pytest.mark.parametrize(
    ("switch", "weapon", "lands"),
    [("any-hit", "pistol", True), ("damage", "pistol", False), ("damage", "sniper", True)],
)
def test_the_switch_for_when_statuses_land(switch, weapon, lands):
    at = fight([f"{weapon} poison"], [TOUGH], rules={"statuses": switch}).hit()
    assert bool(at.creep().statuses) == lands


@pytest.mark.parametrize("ability", ["poison", "burn"])
def test_ticks_begin_this_turn_come_three_times_and_ignore_titan(ability):
    at = fight([f"pistol {ability} titan"], [TOUGH]).hit()
    assert [at.next_round().creep().health for _ in range(4)] == [18, 17, 16, 16]


def test_a_repeat_resets_the_count_and_takes_the_credit():
    at = fight(["pistol poison"] * 2, ["extra-health=4 armour"]).hit(1).next_round().next_round()
    at.hit(2).next_round().next_round().play(do.EndTurn())
    assert at.happened(Killed)[0].source.name == "Tower 2"
    assert [at.tower(1).kills, at.tower(2).kills, at.points] == [0, 1, 6]


def test_a_tick_kill_pays_even_if_the_tower_has_gone():
    at = fight(["pistol poison"], ["armour"]).hit()
    at.play(do.RemoveTower(tower=at.tower().id), do.EndTurn())
    assert (at.happened(Killed)[0].source.name, at.points) == ("Tower 1", 2)


def test_two_ticks_on_the_last_health_pay_once():
    at = fight(["pistol poison burn"], ["armour"]).hit().play(do.EndTurn())
    assert (len(at.happened(Killed)), at.points) == (1, 2)


@pytest.mark.parametrize(
    ("traits", "aura", "slowed", "inches"),
    [
        ("", False, False, 6),
        ("fast", False, False, 12),
        ("slow", False, False, 4),
        ("", True, False, 9),
        ("fast", True, True, 12),
        ("fast", False, True, 9),
        ("slow", False, True, 1),
    ],
)
def test_move(traits, aura, slowed, inches):
    at = fight(["pistol slows"], [f"{TOUGH} {traits}", "buffs-speed", "buffs-speed"])
    if aura:
        at.mark(1, "speed")
    if slowed:
        at.hit()
    assert moves(at, 1) == [inches]


def test_a_creep_that_lost_its_turn_cannot_leak_or_stun_but_its_aura_holds():
    at = fight(["pistol stuns"], [f"{TOUGH} stun-ranged buffs-speed", ""]).mark(2, "speed").hit()
    at.play(do.EndTurn())
    assert calculations.move(at.game, at.creep(2)).value == 9
    with pytest.raises(Refused, match="lost this turn"):
        at.play(do.ReportLeaks(creeps=at.ids(1)))
    with pytest.raises(Refused, match="at most 0 towers"):
        at.play(do.EndEnemyTurn(stunned=(at.tower().id,)))
