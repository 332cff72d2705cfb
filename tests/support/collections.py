"""Collections such as people might own, made up from a seed."""

import random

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
# How many kinds of tower and of creep, and how many miniatures of each kind.
SIZES = {
    "roles": ((2, 4), (2, 5), (1, 4), (2, 10)),
    "small": ((1, 3), (2, 3), (1, 3), (1, 5)),
    "large": ((6, 12), (8, 20), None, None),
}


def _point_buy_tower(chance, name):
    weapons = chance.choices(sorted(WEAPONS), k=chance.choice((1, 1, 2)))
    return tower(" ".join([*weapons, *chance.sample(ABILITIES, chance.randint(0, 2))]), name)


def _point_buy_creep(chance, name):
    traits = chance.sample(TRAITS, chance.randint(0, 2))
    traits = [t for t in traits if t != "slow" or "fast" not in traits]
    health = chance.choice((0, 0, 1, 1, 2, 4, 7))
    return creep(" ".join([*traits, *[f"extra-health={health}"] * bool(health)]), name)


def _four_phase_tower(chance, name):
    effect = Effect(kind=chance.choice(("poison", "slow", "knock-down")), amount=3)
    made = TowerProfile(
        name=name,
        range=chance.choice((6, 12, 18, 24)),
        **{stat: chance.randint(2, 6) for stat in ("attack", "strength")},
        **chance.choice(({"attacks": 2}, {"attacks": 3}, {"area": True}, {"splash": Splash()})),
        effect=chance.choice((None, None, effect)),
        levels=(Level(attack=1), Level(xp=15, strength=1))[: chance.randint(0, 2)],
    )
    return made.replace(price=suggestions.suggested_price(made))


def _four_phase_monster(chance, name):
    made = MonsterProfile(
        name=name,
        move=chance.randint(4, 12),
        wounds=chance.choice((1, 1, 1, 2, 3, 6)),
        **{stat: chance.randint(2, 6) for stat in ("defence", "toughness", "strength")},
    )
    made = made.replace(power=suggestions.suggested_power(made))
    return made.replace(gold=suggestions.suggested_gold(made))


MAKERS = {
    "point-buy": (_point_buy_tower, _point_buy_creep),
    "four-phase": (_four_phase_tower, _four_phase_monster),
}


def collection(game, size, seed):
    """`roles` is a box from My miniatures. The others have random profiles."""
    chance, definition = random.Random(f"{game}/{size}/{seed}"), GAMES[game]
    kinds, held = ("towers", definition.scenario_type.wave_kind), {}
    for at, side in enumerate(("defender", "monster")):
        many, owned = chance.randint(*SIZES[size][at]), SIZES[size][at + 2]
        if size == "roles":
            roles = chance.sample([k for k, role in ROLES.items() if role.side == side], many)
            made = [definition.roles[role] for role in roles]
        else:
            made = [MAKERS[game][at](chance, f"{side.capitalize()} {n + 1}") for n in range(many)]
        held[kinds[at]] = {
            f"{side}-{n + 1}": profile.replace(models=owned and chance.randint(*owned))
            for n, profile in enumerate(made)
        }
    if (game, size) == ("four-phase", "large"):
        held["traps"] = {"trap": TrapProfile(name="Trap", price=25, once=chance.random() < 0.5)}
        held["gates"] = {"gate": GateProfile(name="Gate")} if chance.random() < 0.5 else {}
    return definition.pack_type(name=size.capitalize(), **held)
