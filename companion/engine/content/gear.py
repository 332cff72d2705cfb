"""Gear: the weapons of a defender, and the traits of a monster.

A player picks gear from pictures, in place of typing stats. Each tower defence turns a role and
its gear into a profile.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from companion.engine.content.roles import ROLES, Side

Slot = Literal["weapon", "element"]


class Gear(NamedTuple):
    side: Side
    name: str
    icon: str
    about: str  # a line that describes it to the player
    slot: Slot | None = None  # a miniature has at most one piece in each slot


def _weapon(name: str, icon: str, about: str) -> Gear:
    return Gear("defender", name, icon, about, "weapon")


def _element(name: str, icon: str, about: str) -> Gear:
    return Gear("defender", name, icon, about, "element")


GEAR = {
    "blade": _weapon("Blade", "broadsword", "Cheap, and only up close."),
    "great-weapon": _weapon("Big blade", "battle-axe", "Hits hard, but only up close."),
    "bow": _weapon("Bow", "high-shot", "Cheap, with a long range."),
    "staff": _weapon("Magic", "wizard-staff", "Casts a spell."),
    "launcher": _weapon("Big gun", "cannon", "A heavy blast, from far away."),
    "pistol": _weapon("Pistol", "pistol-gun", "The cheapest shot, at short range."),
    "rifle": _weapon("Rifle", "lee-enfield", "One shot, with a long range."),
    "machine-gun": _weapon("Auto gun", "machine-gun", "Several shots a turn."),
    "sniper": _weapon("Sniper", "crosshair", "One hard shot, from very far away."),
    "flamer": _weapon("Flamer", "flamethrower", "Catches a crowd, at short range."),
    "fire": _element("Fire", "flame", "Its hits burn."),
    "ice": _element("Ice", "snowflake-2", "Its hits freeze."),
    "poison": _element("Poison", "poison-bottle", "Its hits poison."),
    "lightning": _element("Lightning", "focused-lightning", "Its hits stun."),
    "banner": Gear("defender", "Banner", "flying-flag", "Steadies the aim."),
    "armour": Gear("monster", "Armour", "shield", "A shield or a shell: hard to wound."),
    "speed": Gear("monster", "Speed", "feathered-wing", "Wings, wheels or a mount: fast."),
    "stealth": Gear("monster", "Stealth", "invisible", "Hard to hit."),
    "regenerates": Gear("monster", "Heals", "regeneration", "Takes more killing."),
    "shoots": Gear("monster", "Shoots", "arrow-flights", "Attacks the defences."),
    "explodes": Gear("monster", "Explodes", "unlit-bomb", "Goes off with a bang."),
    "summons": Gear("monster", "Summons", "magic-portal", "Calls up others as it goes."),
    "splits": Gear("monster", "Splits", "slime", "Falls apart into smaller monsters."),
    "carries": Gear("monster", "Carries", "old-wagon", "Has others aboard."),
    "undead": Gear("monster", "Unliving", "death-skull", "Undead or a machine: resists poison."),
    "fireproof": Gear("monster", "Fiery", "fire-breath", "Resists fire."),
    "frostproof": Gear("monster", "Frosty", "frozen-block", "Resists ice."),
}

# What a defender of each role holds, until it is given anything else.
_USUAL = {
    "archer": ("bow",),
    "gunner": ("machine-gun",),
    "mage": ("staff", "fire"),
    "fighter": ("great-weapon",),
    "cannon": ("launcher",),
}
# What a monster of each role is already, so that as gear it would add nothing.
_BUILT_IN = {"runner": "speed", "sneak": "stealth"}


def offered(role: str) -> list[str]:
    """List the gear that a miniature of this role can have."""
    side = ROLES[role].side
    return [key for key, gear in GEAR.items() if gear.side == side and key != _BUILT_IN.get(role)]


def in_slot(slot: Slot, gear: Iterable[str]) -> str | None:
    """Return the first of this gear that goes in a slot, if any does."""
    return next((key for key in gear if GEAR[key].slot == slot), None)


def fitted(role: str, gear: Iterable[str] = ()) -> tuple[str, ...]:
    """Return what a miniature of this role has if it is given this gear, in the order of `GEAR`.

    What does not suit the role is left out, and the first piece for a slot takes it. A defender
    with no gear has its role's usual gear, and one with no weapon has its role's weapon.

    >>> fitted("mage"), fitted("mage", ["ice"]), fitted("runner", ["speed", "armour", "bow"])
    (('staff', 'fire'), ('staff', 'ice'), ('armour',))
    """
    suitable = offered(role)
    wanted = [key for key in gear if key in suitable]
    usual = _USUAL.get(role, ())
    if not wanted:
        return usual
    kept = {key for key in wanted if GEAR[key].slot is None}
    in_slots = in_slot("weapon", [*wanted, *usual]), in_slot("element", wanted)
    return tuple(key for key in suitable if key in kept or key in in_slots)


def toggled(role: str, gear: Iterable[str], key: str) -> tuple[str, ...]:
    """Return the gear after a tap on one piece, which is put down if held and else picked up.

    A weapon can only be swapped for another.

    >>> toggled("mage", (), "ice"), toggled("mage", (), "fire"), toggled("mage", (), "staff")
    (('staff', 'ice'), ('staff',), ('staff', 'fire'))
    """
    held = fitted(role, gear)
    if key not in held:
        return fitted(role, [key, *held])
    if GEAR[key].slot == "weapon":
        return held
    return tuple(other for other in held if other != key)


def in_another_role(old_role: str | None, gear: Iterable[str], role: str) -> tuple[str, ...]:
    """Return a miniature's gear once its role is changed.

    It takes the new role's weapon, and keeps whatever did not come with the old role.

    >>> in_another_role("mage", ("staff", "ice"), "archer"), in_another_role("mage", (), "archer")
    (('bow', 'ice'), ('bow',))
    """
    if old_role == role:
        return fitted(role, gear)
    came_with_role = _USUAL.get(old_role or "", ())
    own = [key for key in gear if key not in came_with_role and GEAR[key].slot != "weapon"]
    return fitted(role, [*own, *fitted(role)])
