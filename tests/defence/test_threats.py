"""A threat with no answer, and the offer that mends it."""

from random import Random

import pytest

from companion.defence.box.shoebox import Shoebox
from companion.defence.definition import defences
from companion.engine.content.gear import GEAR
from companion.engine.content.miniatures import Miniature
from companion.engine.library.contents import Contents
from companion.games import GAMES
from companion.games.point_buy.content import catalogue
from companion.games.point_buy.content.scenario import Pack
from companion.games.point_buy.rules import actions as do
from tests.support.point_buy import begin, creep, fight, tower

UNANSWERED = GAMES["point-buy"].tuning.unanswered
CRAB = creep("armour", "Shield Crab")
WARDEN = creep("buffs-armour", "Warden")


def box(options, *creeps, **more):
    towers = {"t": tower(options, "Archer", **more)}
    return Pack(name="Box", towers=towers, creeps={each.name: each for each in creeps})


@pytest.mark.parametrize(
    ("pack", "threat"),
    [
        (box("rifle", CRAB), "Nothing of yours gets through the Shield Crab's armour."),
        (
            box("flamer burn", CRAB, creep("armour immune-burn", "Drake")),
            "Nothing of yours gets through the Drake's armour.",
        ),
        (
            box("rifle freeze", CRAB, creep("armour", "Knight")),
            "Nothing of yours gets through the armour of the Shield Crab and the Knight.",
        ),
        (box("rifle", WARDEN), "Nothing of yours gets through the armour aura of the Warden."),
        (box("buffs", creep("", "Rat")), "Nothing of yours can hurt the Rat."),
    ],
)
def test_a_threat_is_named_in_a_plain_sentence(pack, threat):
    assert UNANSWERED(pack).threat == threat


@pytest.mark.parametrize(
    "pack",
    [
        box("heavy-melee", CRAB),
        box("rifle poison", CRAB),
        box("rifle armour-piercing", WARDEN),
        box("rifle", WARDEN.replace(models=1), creep("", "Rat")),  # it is shot first
        box("rifle", creep("stealthy buffs-stealth")),  # a 6 hits it
        box("rifle", creep(), CRAB.replace(models=0)),
        box("rifle", CRAB, models=0),
        box("rifle"),
    ],
)
def test_there_is_no_threat_where_there_is_an_answer_or_no_game(pack):
    assert UNANSWERED(pack) is None


def random_box(chance):
    """Return a few weak towers, some with upgrades that may be refined, and hardy creeps."""
    weapons = [key for key, weapon in catalogue.WEAPONS.items() if weapon.damage == 1]
    towers = {}
    for number in range(chance.randint(1, 3)):
        options = chance.sample(weapons, chance.randint(0, 1))
        options += chance.sample(["burn", "freeze", "poison", "buffs"], chance.randint(0, 1))
        models = chance.choice([None, 0, 1, 3])
        towers[f"t{number}"] = tower(" ".join(options), f"Tower {number}", models=models)
    traits = ["armour", "immune-burn", "immune-poison", "stealthy"]
    creeps = {
        f"c{number}": creep(" ".join(chance.sample(traits, 3)), f"Creep {number}")
        for number in range(chance.randint(1, 3))
    }
    pack = Pack(name="Box", towers=towers, creeps=creeps)
    pack = pack.with_upgrades([key for key in towers if chance.random() < 0.7])
    refined = [key for key in pack.bases("towers") if chance.random() < 0.3]
    return pack.with_profiles(
        "towers", {key: pack.towers[key].replace(weapons=()) for key in refined}
    )


def can_be_fielded(pack):
    """Return the profiles that a rich player gets onto the table, by buying and upgrading."""
    fielded = []
    for key, profile in pack.towers.items():
        if profile.models == 0 or profile.same_miniature:
            continue
        paths = [[]]
        for path in paths:  # which grows, as upgrades lead to further ones
            at = begin(pack.towers, pack.creeps, points=1000).play(do.BuyTower(profile=key))
            for upgrade in path:
                at.play(do.UpgradeTower(tower=at.tower().id, profile=upgrade))
            fielded.append(at.game.profile_of(at.tower()))
            paths += [[*path, upgrade] for upgrade in fielded[-1].upgrades]
    return [profile for profile in fielded if profile.carried]


def dies_to_one_hit(profile, target):
    at = fight([profile.replace(upgrades=(), same_miniature=False)], [target])
    return at.hit().creep() is None


def test_taking_the_offer_always_removes_the_threat_with_the_miniatures_owned():
    offers = 0
    for seed in range(150):
        pack = random_box(Random(seed))
        unanswered = UNANSWERED(pack)
        if not unanswered:
            continue
        offers += 1
        mended = unanswered.mend(pack)
        assert UNANSWERED(mended) is None, seed
        for key, profile in mended.towers.items():
            if key in pack.towers and not pack.is_ready_made("towers", key):
                assert profile.replace(upgrades=()) == pack.towers[key].replace(upgrades=()), seed
            else:
                assert profile.same_miniature, seed
        fielded = can_be_fielded(mended)
        for target in mended.creeps.values():
            assert any(dies_to_one_hit(profile, target) for profile in fielded), seed
    assert offers > 50


def test_in_four_phase_every_defender_has_levels_and_can_hurt_every_monster():
    looks = {"icon": "tower", "colour": "red"}
    miniatures = {
        key: Miniature(
            name=key, role="archer" if gear.side == "defender" else "boss", gear=(key,), **looks
        )
        for key, gear in GEAR.items()
    }
    games = {game.id: game for game in defences(GAMES)}
    pack = Shoebox(games, Shoebox(games, Contents()).with_added(miniatures)).packs["four-phase"]
    assert all(profile.at(2).attack > profile.attack for profile in pack.towers.values())
    grid = GAMES["four-phase"].grid(pack, None)
    for arms in grid.towers:
        assert all(grid.odds(arms.id, monster.id).damage > 0 for monster in grid.creeps)
    assert GAMES["four-phase"].tuning.unanswered(pack) is None
