"""The chart, attacks, splash and effects. Expected values are from the rules."""

from itertools import permutations

import pytest

from companion.engine.errors import Refused, WrongPhase
from companion.engine.rules.events import Thrown
from companion.games.four_phase.content.profiles import chart
from companion.games.four_phase.rules import actions as do
from companion.games.four_phase.rules import calculations
from tests.support.four_phase import Position, fight, monster, tower

# The published chart: a row for each defender, and a column for each attacker, from 1 to 10.
PRINTED = (
    "3222222222",
    "4322222222",
    "5432222222",
    "6543222222",
    "6654322222",
    "6665432222",
    "6666543222",
    "6666654322",
    "6666665432",
    "6666666543",
)
SLOW = {"kind": "slow", "amount": 2, "difficulty": 3}
SPLASH = {"range": 2, "attack": 1, "strength": 2}


def needs(at, splash=False):
    """Return what the first building needs to hit the first monster, and to wound it."""
    game = at.game
    rolls = calculations.strike(
        game.rules, game.arms(at.building()), game.profile_of(at.monster()), splash
    )
    return rolls.hit.need, rolls.wound.need


def faces(at):
    """Return the faces that the last action threw, as a list for each attack."""
    return [[throw.face for throw in event.throws] for event in at.happened(Thrown)]


@pytest.mark.parametrize("defender", range(1, 11))
def test_every_cell_of_the_chart_to_hit_and_to_wound(defender):
    for attacker, cell in enumerate(PRINTED[defender - 1], 1):
        hit = fight([tower(attack=attacker)], [monster(defence=defender)])
        wound = fight([tower(strength=attacker)], [monster(toughness=defender)])
        assert (needs(hit), needs(wound)) == ((int(cell), 3), (3, int(cell)))


def test_the_chart_holds_outside_its_printed_range():
    assert chart(12, 12) == 3
    assert chart(12, 14) == 5
    assert chart(1, -2) == 2
    assert chart(3, 19) == 6


@pytest.mark.parametrize(("switch", "rolls"), [("toughness", (3, 2)), ("defence", (2, 3))])
def test_the_worked_example_and_its_switch(switch, rolls):
    goblin = monster(toughness=3, elements={"ice": -1, "fire": 4})
    assert needs(fight([tower(element="ice")], [goblin], rules={"elements": switch})) == rolls
    assert needs(fight([tower()], [goblin], rules={"elements": switch})) == (3, 3)


@pytest.mark.parametrize(
    ("dice", "left"), [((2,), 2), ((3, 2), 2), ((3, 3), 1), ((6, 6), 1), ((6, 1), 2)]
)
def test_a_wound_needs_both_rolls(dice, left):
    at = fight([tower()], [monster(wounds=2)]).loaded(*dice).roll()
    assert (faces(at), at.wounds) == ([list(dice)], [left])


def test_a_kill_gives_the_tower_xp_and_its_owner_the_gold():
    at = fight([tower()], [monster(gold=7), monster()], players=2)
    at.play(do.CorrectOwner(building=at.building().id, player="player-2")).wound()
    assert (at.gold, at.building().xp, at.orders) == ([0, 7], 1, ["Remove Monster #1"])


def test_a_volley_stops_at_the_kill_and_the_rest_go_elsewhere():
    at = fight([tower(attacks=4)], [monster(), monster(wounds=9)]).loaded(1, 5, 5).roll()
    assert (faces(at), calculations.attacks_left(at.game, at.building())) == ([[1], [5, 5]], 2)
    assert len(faces(at.roll(at=[2], one_attack=True))) == 1
    assert len(faces(at.roll(at=[2]))) == 1
    with pytest.raises(Refused, match="has made all its attacks"):
        at.roll(at=[2])


def test_real_dice_allow_no_more_wounds_than_attacks_in_a_turn():
    at = fight([tower(attacks=2)], [monster(wounds=9)]).wound().wound()
    with pytest.raises(Refused, match="all its attacks"):
        at.wound()
    assert at.until("combat").wound().wounds == [6]


def test_an_area_tower_attacks_each_monster_once():
    at = fight([tower(area=True)], [monster(wounds=2)] * 3).loaded(3, 3, 1).roll(at=[2, 1, 2])
    assert (faces(at), at.wounds) == ([[3, 3], [1]], [1, 2, 2])
    with pytest.raises(Refused, match="already attacked Monster #2"):
        at.roll(at=[2, 3])
    assert len(faces(at.roll(at=[3]))) == 1


def test_towers_attack_only_in_combat():
    with pytest.raises(WrongPhase, match="Towers attack only in the Combat phase"):
        fight([tower()], [monster()], "movement").wound()


@pytest.mark.parametrize(
    ("switch", "dice", "lands"),
    [
        ("any-hit", (3, 1, 3), True),
        ("any-hit", (3, 1, 4), False),
        ("any-hit", (2,), False),
        ("wound", (3, 1), False),
        ("wound", (3, 3, 1), True),
    ],
)
def test_an_effect_lands_at_or_under_its_difficulty(switch, dice, lands):
    at = fight([tower(effect=SLOW)], [monster(wounds=2)], rules={"effects": switch})
    at.loaded(*dice).roll()
    assert (faces(at), "slow" in at.monster().markers) == ([list(dice)], lands)
    assert ('Monster #1 is slowed by 2"' in at.orders) == lands


def test_no_effect_is_rolled_for_a_dead_monster():
    assert faces(fight([tower(effect=SLOW)], [monster()] * 2).loaded(6, 6).roll()) == [[6, 6]]


def test_with_real_dice_one_attack_may_wound_and_land_its_effect_in_either_order():
    for first, second in permutations([Position.wound, Position.affect]):
        at = fight([tower(effect=SLOW)], [monster(wounds=2)] * 2)
        first(at)
        second(at)
        assert (at.wounds, list(at.monster().markers)) == ([1, 2], ["slow"])
        with pytest.raises(Refused, match="all its attacks"):
            at.affect(at=2)
    with pytest.raises(Refused, match="needs a wound first"):
        fight([tower(effect=SLOW)], [monster(wounds=2)], rules={"effects": "wound"}).affect()


@pytest.mark.parametrize("amounts", [(2, 4), (4, 2)])
def test_the_stronger_effect_of_a_kind_stays(amounts):
    at = fight([tower(effect={**SLOW, "amount": n}) for n in amounts], [monster()])
    assert at.affect(1).affect(2).monster().markers["slow"].amount == 4


@pytest.mark.parametrize(
    ("switch", "rolled", "wounds"),
    [("all", ["#1", "#3"], [4, 5, 4]), ("others", ["#3"], [5, 5, 4])],
)
def test_splash_follows_a_hit_even_without_a_wound(switch, rolled, wounds):
    cannon = tower(splash=SPLASH, effect=SLOW)
    at = fight([cannon], [monster(wounds=5)] * 3, rules={"splash": switch}).loaded(3, 1, 6).roll()
    with pytest.raises(WrongPhase, match="splash first"):
        at.play(do.MoveOn())
    at.loaded(5, 4, 5, 4).play(do.ReportSplash(caught=at.ids(3)))
    # Attack 1 against 3 needs 5+, and strength 2 needs 4+. No third die: splash has no effect.
    assert [event.subject[-2:] for event in at.happened(Thrown)] == rolled
    assert {tuple(t.need for t in event.throws) for event in at.happened(Thrown)} == {(5, 4)}
    assert (at.wounds, at.game.question) == (wounds, None)


def test_a_miss_does_not_splash():
    assert not fight([tower(splash=SPLASH)], [monster()] * 2).loaded(2).roll().game.question


def test_splash_carries_the_element_and_its_kills_count():
    cannon = tower(splash=SPLASH, element="fire")
    at = fight([cannon], [monster(elements={"fire": -2}, gold=3)] * 3)
    assert needs(at, splash=True) == (5, 2)
    at.wound().wound(at=2, splash=True)
    assert (at.gold, at.building().xp) == ([6], 2)
