"""Prices, typed here from the published rules rather than read from the catalogue."""

import pytest
from pydantic import ValidationError

from companion.games.point_buy.content import catalogue, options
from companion.games.point_buy.content.profiles import Brood
from companion.games.point_buy.content.roster import Roster
from tests.support.point_buy import creep, tower

# id: cost, damage, range, shots, blast
WEAPONS = {
    "light-melee": (5, 1, 1, 1, 0),
    "heavy-melee": (10, 2, 1, 1, 0),
    "pistol": (5, 1, 12, 1, 0),
    "shotgun": (10, 1, 12, 1, 0),
    "rifle": (10, 1, 24, 1, 0),
    "machine-rifle": (15, 1, 24, 2, 0),
    "sniper": (20, 2, 48, 1, 0),
    "heavy-machine-gun": (20, 2, 24, 2, 0),
    "flamer": (10, 1, 12, 1, 3),
    "aoe": (15, 1, 24, 1, 3),
    "explosive": (20, 2, 24, 1, 3),
}
ABILITIES = {
    "melee-training": 10,
    "ranged-training": 10,
    "income": 20,
    "buffs": 15,
    "stuns": 10,
    "slows": 5,
    "poison": 10,
    "freeze": 10,
    "burn": 10,
    "armour-piercing": 10,
    "detector": 10,
    "titan": 10,  # doubles the base cost of 10
}
TRAITS = {
    "extra-health": 1,
    "immune-stun": 1,
    "immune-poison": 1,
    "immune-burn": 1,
    "immune-slow": 1,
    "immune-freeze": 1,
    "fast": 1,
    "armour": 1,
    "stealthy": 1,
    "buffs-speed": 1,
    "buffs-stealth": 1,
    "buffs-armour": 1,
    "stun-ranged": 1,
    "stun-melee": 1,
    "slow": -1,
    "explode": -1,
}


def test_the_catalogue_has_these_and_no_others():
    assert set(catalogue.WEAPONS) == set(WEAPONS)
    assert set(catalogue.ABILITIES) == set(ABILITIES)
    assert set(catalogue.TRAITS) == set(TRAITS)


@pytest.mark.parametrize("key", WEAPONS)
def test_weapon(key):
    cost, damage, reach, shots, blast = WEAPONS[key]
    for build, times in ((tower(key), 1), (tower(f"{key} titan"), 2)):
        weapon = build.weapon(key)
        assert build.cost == (10 + cost) * times
        assert (weapon.damage, weapon.range) == (damage * times, reach * times)
        assert (weapon.shots, weapon.blast) == (shots, blast * times)


@pytest.mark.parametrize(("key", "cost"), ABILITIES.items())
def test_ability(key, cost):
    assert tower(key).cost == 10 + cost


@pytest.mark.parametrize(("key", "value"), TRAITS.items())
def test_trait(key, value):
    assert creep(f"extra-health=2 {key}").value == 3 + value


@pytest.mark.parametrize("kind", ["summoning", "splitting", "transport"])
def test_units_are_priced_and_the_rate_is_not(kind):
    for rate in (1, 3):
        brood = Brood(units=["a", "a", "a"], rate=rate)
        assert creep(**{kind: brood}).value == 4


@pytest.mark.parametrize(
    ("words", "cost", "sale"),
    [
        ("", 10, 5),
        ("pistol ranged-training", 25, 12),
        ("pistol ranged-training buffs", 40, 20),
        ("pistol pistol", 20, 10),
        ("titan sniper income=2", 140, 70),
        ("income=5", 110, 55),
    ],
)
def test_builds(words, cost, sale):
    assert (tower(words).cost, tower(words).sale_price) == (cost, sale)


def test_an_upgrade_costs_the_difference_and_never_less_than_nothing():
    plain = tower("pistol ranged-training")
    inspiring = tower("pistol ranged-training buffs")
    assert (plain.upgrade_price(inspiring), inspiring.upgrade_price(plain)) == (15, 0)


def test_a_creep_is_worth_at_least_one():
    assert creep("slow explode=2").value == 1
    assert options.raw_value({"slow": 1, "explode": 2}) == -2


def test_stated_prices_override():
    assert (creep("armour", stated_value=9).value, tower(stated_cost=7).sale_price) == (9, 3)


@pytest.mark.parametrize(
    ("words", "warned"),
    [
        ("pistol ranged-training", 0),
        ("light-melee ranged-training", 1),
        ("pistol melee-training", 1),
        ("poison titan", 2),
        ("income buffs", 0),
    ],
)
def test_pointless_abilities_are_warned_of(words, warned):
    assert len(options.pointless(dict.fromkeys(words.split(), 1))) == warned


TOO_LONG_A_NAME = "x" * 81


def brings(child, many=1):
    return creep(splitting=Brood(units=[child] * many))


def roster_with_504_descendants():
    return Roster(creeps={"a": brings("b", many=21), "b": brings("c", many=23), "c": creep()})


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: tower("income=6"), "at most 5 times"),
        (lambda: tower("poison poison"), "at most once"),
        (lambda: creep("explode=3"), "at most 2 times"),
        (lambda: creep("fast slow"), "both 'fast' and 'slow'"),
        (lambda: creep("armoor"), "did you mean 'armour'"),
        (lambda: creep("extra-health=0"), "1 or more"),
        (lambda: creep(name=TOO_LONG_A_NAME), "at most 80 characters"),
        (lambda: Brood(units=["a"], rate=2), "rate runs from 1"),
        (lambda: Roster(creeps={"a": brings("b"), "b": brings("a")}), "a > b > a"),
        (lambda: Roster(creeps={"a": brings("ghost")}), "no creep 'ghost'"),
        (lambda: Roster(towers={"a": tower(upgrades=["a"])}), "its own upgrade"),
        (roster_with_504_descendants, "504 others in all; the limit is 500"),
    ],
)
def test_illegal_profiles_are_refused_with_the_cause(build, cause):
    with pytest.raises(ValidationError, match=cause):
        build()
