"""The profiles that a role and its gear give in each defence."""

import random
from itertools import product

import pytest

from companion.defence.definition import defences
from companion.engine.content.gear import GEAR, fitted, offered
from companion.engine.content.miniatures import Miniature
from companion.engine.content.roles import ROLES
from companion.engine.model import checked
from companion.games import GAMES
from companion.games.four_phase.content import suggestions

MONSTER_ROLES = [key for key, role in ROLES.items() if role.side == "monster"]


def profile(game, role, gear="", name="Model"):
    miniature = Miniature(name=name, icon="tower", colour="blue", role=role, gear=gear.split())
    return GAMES[game].outfitting.profile(miniature)


@pytest.mark.parametrize(
    ("gear", "options", "cost", "on_card"),
    [
        ("blade", "light-melee melee-training", 10 + 5 + 10, "Blade"),
        ("great-weapon ice", "heavy-melee melee-training freeze", 10 + 10 + 10 + 10, None),
        ("bow poison", "rifle poison", 10 + 10 + 10, "Bow"),
        ("staff", "aoe", 10 + 15, "Arcane blast"),
        ("staff fire", "flamer burn", 10 + 10 + 10, "Fireball"),
        ("staff ice", "rifle freeze", 10 + 10 + 10, "Ice bolt"),
        ("staff lightning", "rifle stuns", 10 + 10 + 10, "Lightning bolt"),
        ("launcher", "explosive", 10 + 20, "Explosive"),
        ("pistol banner", "pistol buffs", 10 + 5 + 15, "Pistol"),
        ("rifle", "rifle", 10 + 10, "Rifle"),
        ("machine-gun", "machine-rifle", 10 + 15, "Machine rifle"),
        ("sniper", "sniper", 10 + 20, "Sniper"),
        ("flamer fire", "flamer burn", 10 + 10 + 10, "Flamer"),
    ],
)
def test_a_tower_costs_the_published_sum(gear, options, cost, on_card):
    tower = profile("point-buy", "gunner", gear)
    assert {*tower.weapons, *tower.abilities} == set(options.split())
    assert (tower.cost, tower.stated_cost) == (cost, None)
    assert [arm.name for arm in tower.arms.values()] == [on_card or "Great weapon"]


@pytest.mark.parametrize(
    ("role", "gear", "value", "health", "move"),
    [
        ("grunt", "armour", 1 + 1, 1, 6),
        ("grunt", "explodes", 1, 1, 6),  # 1 - 1, but never below 1
        ("runner", "stealth shoots", 1 + 1 + 1 + 1, 1, 12),
        ("sneak", "undead frostproof", 1 + 1 + 1 + 1, 1, 6),
        ("brute", "regenerates", 1 + 5 - 1, 6, 4),
        ("brute", "speed", 1 + 3 + 1, 4, 12),
        ("boss", "speed fireproof", 1 + 6 + 1 + 1 + 1, 7, 12),
    ],
)
def test_a_creep_is_worth_the_published_sum(role, gear, value, health, move):
    creep = profile("point-buy", role, gear)
    assert (creep.value, creep.health, creep.move) == (value, health, move)


def test_a_weapon_is_called_what_the_name_calls_it():
    assert profile("point-buy", "archer", name="Crossbowmen").weapon("rifle").name == "Crossbow"
    assert profile("point-buy", "archer", "rifle", "Crossbowmen").weapon("rifle").name == "Rifle"


def test_in_four_phase_ice_slows_a_flamer_covers_an_area_and_armour_is_toughness():
    wizard = profile("four-phase", "mage", "staff ice")
    assert (wizard.element, wizard.effect.kind) == ("ice", "slow")
    assert profile("four-phase", "gunner", "flamer fire").area
    crab = profile("four-phase", "grunt", "armour")
    assert crab.toughness > profile("four-phase", "grunt").toughness
    assert profile("four-phase", "boss", "fireproof").elements == {"fire": 3, "ice": -1}


def outfits():
    """Yield every defender's gear, and for monsters each piece, all of them, and some mixtures."""
    weapons = [key for key, gear in GEAR.items() if gear.slot == "weapon"]
    elements = [key for key, gear in GEAR.items() if gear.slot == "element"]
    for pieces in product(weapons, ["", *elements], ["", "banner"]):
        yield "archer", " ".join(pieces)
    chance = random.Random(1)
    for role in MONSTER_ROLES:
        pieces = offered(role)
        yield from ((role, piece) for piece in pieces)
        yield role, " ".join(pieces)
        for _ in range(20):
            yield role, " ".join(chance.sample(pieces, chance.randint(2, 8)))


def test_every_outfit_is_legal_and_has_its_suggested_price():
    for role, gear in outfits():
        for game in defences(GAMES):
            made = profile(game.id, role, gear)
            assert checked(made) == made
        made = profile("four-phase", role, gear)
        if ROLES[role].side == "defender":
            assert made.price == suggestions.suggested_price(made)
        else:
            assert made.power == suggestions.suggested_power(made)
            assert made.gold == suggestions.suggested_gold(made)


@pytest.mark.parametrize("role", ROLES)
def test_every_picture_changes_the_profile_in_both_defences(role):
    held = fitted(role)
    for game, piece in product(defences(GAMES), offered(role)):
        needs_children = game.id == "point-buy" and piece in ("summons", "splits", "carries")
        if piece not in held and not needs_children:
            assert profile(game.id, role, " ".join([piece, *held])) != profile(game.id, role)


def test_gear_that_does_not_go_together_is_read_as_the_part_that_does():
    muddled = profile("point-buy", "archer", "armour pistol bow ice fire")
    assert muddled == profile("point-buy", "archer", "pistol ice")
