"""Collections such as people might own, made up from a seed."""

import random
from typing import NamedTuple

from companion.engine.content.roles import ROLES
from companion.games import GAMES
from companion.games.four_phase.content import suggestions
from companion.games.four_phase.content.profiles import (
    Effect,
    GateProfile,
    Level,
    MonsterProfile,
    Splash,
    TowerProfile,
    TrapProfile,
)
from companion.games.point_buy.content.catalogue import WEAPONS
from tests.support.point_buy import creep, tower

ABILITIES = ("poison", "burn", "freeze", "armour-piercing", "ranged-training", "detector", "buffs")
TRAITS = ("fast", "slow", "stealthy", "armour", "explode", "immune-poison", "buffs-speed")


class Size(NamedTuple):
    """The least and the most that one side of a collection holds."""

    profiles: tuple[int, int]
    models_of_each: tuple[int, int] | None  # None if the miniatures are not counted


SIZES = {
    "roles": {"defender": Size((2, 4), (1, 4)), "monster": Size((2, 5), (2, 10))},
    "small": {"defender": Size((1, 3), (1, 3)), "monster": Size((2, 3), (1, 5))},
    "large": {"defender": Size((6, 12), None), "monster": Size((8, 20), None)},
}


def _point_buy_tower(chance, name):
    weapons = chance.choices(sorted(WEAPONS), k=chance.choice((1, 1, 2)))
    abilities = chance.sample(ABILITIES, chance.randint(0, 2))
    return tower(" ".join(weapons + abilities), name)


def _point_buy_creep(chance, name):
    traits = chance.sample(TRAITS, chance.randint(0, 2))
    if "slow" in traits and "fast" in traits:
        traits.remove("slow")
    extra_health = chance.choice((0, 0, 1, 1, 2, 4, 7))
    if extra_health:
        traits.append(f"extra-health={extra_health}")
    return creep(" ".join(traits), name)


def _four_phase_tower(chance, name):
    effect = Effect(kind=chance.choice(("poison", "slow", "knock-down")), amount=3)
    profile = TowerProfile(
        name=name,
        range=chance.choice((6, 12, 18, 24)),
        attack=chance.randint(2, 6),
        strength=chance.randint(2, 6),
        **chance.choice(({"attacks": 2}, {"attacks": 3}, {"area": True}, {"splash": Splash()})),
        effect=chance.choice((None, None, effect)),
        levels=(Level(attack=1), Level(xp=15, strength=1))[: chance.randint(0, 2)],
    )
    return profile.replace(price=suggestions.suggested_price(profile))


def _four_phase_monster(chance, name):
    profile = MonsterProfile(
        name=name,
        move=chance.randint(4, 12),
        wounds=chance.choice((1, 1, 1, 2, 3, 6)),
        defence=chance.randint(2, 6),
        toughness=chance.randint(2, 6),
        strength=chance.randint(2, 6),
    )
    profile = profile.replace(power=suggestions.suggested_power(profile))
    return profile.replace(gold=suggestions.suggested_gold(profile))


MAKERS = {
    "point-buy": {"defender": _point_buy_tower, "monster": _point_buy_creep},
    "four-phase": {"defender": _four_phase_tower, "monster": _four_phase_monster},
}


def _profiles_of_side(chance, game, size, side):
    """Return the defenders or the monsters of a collection, by id."""
    limits = SIZES[size][side]
    count = chance.randint(*limits.profiles)
    if size == "roles":
        roles = [key for key, role in ROLES.items() if role.side == side]
        profiles = [GAMES[game].roles[role] for role in chance.sample(roles, count)]
    else:
        random_profile = MAKERS[game][side]
        profiles = [random_profile(chance, f"{side.capitalize()} {n + 1}") for n in range(count)]

    by_id = {}
    for number, profile in enumerate(profiles, 1):
        models = chance.randint(*limits.models_of_each) if limits.models_of_each else None
        by_id[f"{side}-{number}"] = profile.replace(models=models)
    return by_id


def collection(game, size, seed):
    """Return a pack of one of the `SIZES`.

    The size "roles" is a box from My miniatures. The others have random profiles.
    """
    chance = random.Random(f"{game}/{size}/{seed}")
    definition = GAMES[game]
    by_kind = {
        "towers": _profiles_of_side(chance, game, size, "defender"),
        definition.scenario_type.wave_kind: _profiles_of_side(chance, game, size, "monster"),
    }
    if game == "four-phase" and size == "large":
        by_kind["traps"] = {"trap": TrapProfile(name="Trap", price=25, once=chance.random() < 0.5)}
        by_kind["gates"] = {"gate": GateProfile(name="Gate")} if chance.random() < 0.5 else {}
    return definition.pack_type(name=size.capitalize(), **by_kind)
