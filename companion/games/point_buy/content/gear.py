"""The published options that each role and each piece of gear stand for."""

from collections import Counter
from typing import NamedTuple

from companion.engine.content.gear import in_slot
from companion.engine.content.likeness import WEAPON_NAMES, weapon_name
from . import catalogue, options
from .profiles import CreepProfile, TowerProfile


class _Arm(NamedTuple):
    weapon: str  # its id among the published weapons
    name: str = ""  # on the card, if that is not the published one


_ARMS = {
    "blade": _Arm("light-melee", "Blade"),
    "great-weapon": _Arm("heavy-melee", "Great weapon"),
    "bow": _Arm("rifle", "Bow"),
    "staff": _Arm("aoe", "Arcane blast"),
    "launcher": _Arm("explosive"),
    "pistol": _Arm("pistol"),
    "rifle": _Arm("rifle"),
    "machine-gun": _Arm("machine-rifle"),
    "sniper": _Arm("sniper"),
    "flamer": _Arm("flamer"),
}
# The weapons that an element makes into something else.
_ELEMENTAL_ARMS: dict[tuple[str, str | None], _Arm] = {
    ("staff", "fire"): _Arm("flamer", "Fireball"),
    ("staff", "ice"): _Arm("rifle", "Ice bolt"),
    ("staff", "poison"): _Arm("flamer", "Poison cloud"),
    ("staff", "lightning"): _Arm("rifle", "Lightning bolt"),
    ("flamer", "ice"): _Arm("flamer", "Frost spray"),
    ("flamer", "poison"): _Arm("flamer", "Acid spray"),
    ("flamer", "lightning"): _Arm("flamer", "Arc thrower"),
}
_ABILITIES = {
    "fire": "burn",
    "ice": "freeze",
    "poison": "poison",
    "lightning": "stuns",
    "banner": "buffs",
}
# Every name that gear may give a weapon. Any other is the player's own.
GIVEN_NAMES = WEAPON_NAMES.union(arm.name for arm in [*_ARMS.values(), *_ELEMENTAL_ARMS.values()])

_ROLE_TRAITS: dict[str, dict[str, int]] = {
    "grunt": {},
    "runner": {"fast": 1},
    "sneak": {"stealthy": 1},
    "brute": {"extra-health": 3, "slow": 1},
    "boss": {"extra-health": 6, "immune-stun": 1},
}
# Gear that brings other creeps is not here: see children.py.
_GEAR_TRAITS = {
    "armour": {"armour": 1},
    "speed": {"fast": 1},
    "stealth": {"stealthy": 1},
    "regenerates": {"extra-health": 2},  # the rules have no healing
    "shoots": {"stun-ranged": 1},
    "explodes": {"explode": 1},
    "undead": {"immune-poison": 1},
    "fireproof": {"immune-burn": 1},
    "frostproof": {"immune-freeze": 1},
}


def tower_with(name: str, gear: tuple[str, ...]) -> TowerProfile:
    """Return the tower that holds this gear, which includes a weapon."""
    weapon = in_slot("weapon", gear)
    assert weapon
    arm = _ELEMENTAL_ARMS.get((weapon, in_slot("element", gear)), _ARMS[weapon])
    abilities = [_ABILITIES[key] for key in gear if key in _ABILITIES]
    if catalogue.WEAPONS[arm.weapon].melee:
        abilities.append("melee-training")  # it has few chances to strike, so they must count
    on_card = weapon_name(name, weapon) or arm.name
    return TowerProfile(
        name=name,
        weapons=(arm.weapon,),
        abilities=tuple(abilities),
        weapon_names={arm.weapon: on_card} if on_card else {},
    )


def creep_with(name: str, role: str, gear: tuple[str, ...]) -> CreepProfile:
    """Return the creep of this role that has this gear, as yet with no children."""
    traits = Counter(_ROLE_TRAITS[role])
    for key in gear:
        traits.update(_GEAR_TRAITS.get(key, {}))
    if "fast" in traits:
        del traits["slow"]  # the rules forbid the two together
    return CreepProfile(name=name, traits=options.write_options(traits))
