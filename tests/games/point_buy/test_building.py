"""Building profiles, and changing the packs that hold them."""

import random

import pytest

from companion.engine.content import editing
from companion.engine.errors import BadInput, Refused
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.point_buy.content import builder, catalogue
from companion.games.point_buy.content.profiles import Brood, price_of
from companion.games.point_buy.content.roster import Roster
from companion.games.point_buy.content.scenario import Pack
from companion.games.point_buy.rules import actions as do
from tests.support.library import reached_by_deleting
from tests.support.point_buy import begin, creep, tower

GREEN, HIVE = presets(GAMES)["greenskin-tide"], presets(GAMES)["hive-breach"]


@pytest.mark.parametrize(
    ("profile", "lines"),
    [
        (tower("pistol ranged-training"), [("Base", 10), ("Pistol", 5), ("Ranged training", 10)]),
        (
            tower("titan sniper income=2"),
            [("Base", 10), ("Sniper", 20), ("Income ×2", 40), ("Titan doubles it", 70)],
        ),
        (
            creep("slow explode=2"),
            [
                ("Base", 1),
                ("Slow", -1),
                ("Explodes ×2", -2),
                ("Adds up to -2, but 1 is the least", 3),
            ],
        ),
        (
            creep(splitting=Brood(units=["a"] * 3), stated_value=9),
            [("Base", 1), ("Splitting ×3", 3), ("Stated as 9, not 4", 5)],
        ),
    ],
)
def test_the_itemised_price(profile, lines):
    assert builder.itemised(profile) == lines


@pytest.mark.parametrize("seed", range(10))
def test_no_run_of_taps_makes_an_illegal_build_and_the_lines_always_add_up(seed):
    chance = random.Random(seed)
    for profile, keys in (
        (tower(), [*catalogue.WEAPONS, *catalogue.ABILITIES]),
        (creep(), [*catalogue.TRAITS]),
    ):
        refused = 0
        for _ in range(60):
            try:
                profile = builder.take(profile, chance.choice(keys), chance.choice([0, 1, 1, 2, 6]))
            except BadInput:
                refused += 1
            assert type(profile).model_validate(profile.model_dump()) == profile
            assert sum(cost for _, cost in builder.itemised(profile)) == price_of(profile)
        assert refused


def test_the_builder_says_why_and_warns():
    assert builder.why_not(creep("fast"), "slow") == "A creep cannot be both 'fast' and 'slow'."
    assert builder.why_not(creep("fast"), "fast") == ""
    assert "without a ranged weapon" in builder.warnings(tower("light-melee ranged-training"))[0]
    assert builder.warnings(tower("pistol")) == []


@pytest.mark.parametrize(
    ("profile", "size", "options"),
    [
        (tower("rifle light-melee=2 poison"), "larger", "sniper heavy-melee=2 poison"),
        (tower("sniper rifle"), "smaller", "rifle=2"),
        (tower("sniper titan"), "smaller", "sniper"),
        (tower("pistol"), "titan", "pistol titan"),
        (creep("extra-health=3"), "smaller", "extra-health fast"),
        (creep("slow"), "smaller", ""),
        (creep("armour"), "larger", "armour extra-health"),
        (creep("fast extra-health"), "titan", "extra-health=7 slow stun-ranged"),
    ],
)
def test_copies_at_another_scale(profile, size, options):
    copy = builder.resized(profile, size)
    written = copy.traits if hasattr(copy, "traits") else copy.weapons + copy.abilities
    assert sorted(written) == sorted(options.split())
    assert (copy.name, copy.scale) == (f"{size.capitalize()} {profile.name}", size)


def test_a_circle_is_refused_by_name():
    larva = HIVE.creeps["larva"].replace(splitting=Brood(units=["queen"]))
    with pytest.raises(BadInput, match="Larva > Hive Queen > Egg Sac > Larva"):
        editing.put(HIVE, "creeps", "larva", larva)


def test_bringing_a_profile_brings_its_family_once_and_overwrites_nothing():
    mine = Pack(name="Mine", creeps={"drone": creep("armour", "Drone")})
    pack, key = editing.bring(mine, HIVE, "creeps", "queen")
    assert sorted(c.name for c in pack.creeps.values()) == [
        "Drone",
        "Drone (2)",
        "Egg Sac",
        "Hive Queen",
        "Larva",
    ]
    assert pack.creeps["drone"] == mine.creeps["drone"]
    child = pack.creeps[pack.creeps[key].summoning.units[0]]
    assert child == HIVE.creeps["drone"].replace(name="Drone (2)")
    assert editing.bring(pack, HIVE, "creeps", "queen") == (pack, key)


def test_a_copy_gets_its_own_name():
    pack, key = editing.copy(GREEN, "towers", GREEN.towers["archer"])
    assert (pack.towers[key].name, pack.towers["archer"].name) == ("Archer 2", "Archer")


def test_deleting_names_its_users_and_unlinks_them():
    users = ["War Wagon", "First Watch", "Border War"]
    assert reached_by_deleting(GREEN, "creeps", "goblin") == users
    users = ["Frost Mage", "Fire Mage", "Harvest Raid", "Border War", "Endless Tide"]
    assert reached_by_deleting(GREEN, "towers", "archmage") == users
    left = editing.delete(GREEN, "creeps", "goblin")
    assert left.creeps["war-wagon"].transport == Brood(units=["orc"], rate=1)
    assert left.scenarios["first-watch"].waves[0] == ("orc",) * 4


@pytest.mark.parametrize("kind", ["towers", "creeps"])
def test_any_profile_can_be_deleted(kind):
    pack = GREEN
    for key in GREEN.of(kind):
        pack = editing.delete(pack, kind, key)
        assert Pack.model_validate(pack.model_dump()) == pack
    assert pack.of(kind) == {}


def test_profiles_brought_into_a_game_are_sold_and_rolled():
    at, guests = begin(scale=5), Roster(towers=GREEN.towers, creeps=GREEN.creeps)
    archer = do.BringProfile(roster=guests, among="towers", profile="archer")
    at.play(archer, do.BuyTower(profile="archer"))
    assert at.play(do.UpgradeTower(tower=at.tower().id, profile="venom-archer")).points == 60 - 30
    with pytest.raises(Refused, match="in this game already"):
        at.play(archer)
    at.play(do.BringProfile(roster=guests, among="creeps", profile="slime"))
    assert {key for _ in range(12) for key in at.play(do.RollWaveAgain()).queue} == {
        "grunt",
        "slime",
    }
