"""Building one profile: taking options, the itemised price, and copies at another scale."""

from collections import Counter
from typing import Literal

from companion.engine import limits
from companion.engine.errors import BadInput
from companion.engine.model import checked
from . import catalogue, options
from .house import MARK, Defined, HouseStatus, HouseWeapon, Replacements
from .options import counted
from .profiles import CreepProfile, Profile, TowerProfile

Size = Literal["smaller", "larger", "titan"]

# Each weapon's counterpart that does more damage.
_HEAVIER = {
    "light-melee": "heavy-melee",
    "pistol": "shotgun",
    "rifle": "sniper",
    "machine-rifle": "heavy-machine-gun",
    "aoe": "explosive",
}


def _field(key: str) -> str:
    return (
        "weapons"
        if key in catalogue.WEAPONS
        else "abilities"
        if key in catalogue.ABILITIES
        else "traits"
    )


def taken(profile: Profile, key: str) -> int:
    return counted(getattr(profile, _field(key))).get(key, 0)


def take(profile: Profile, key: str, times: int) -> Profile:
    """Raises `BadInput`, with the reason, for a build that the rules forbid."""
    counts = {**counted(getattr(profile, _field(key))), key: times}
    words = options.write_options({option: n for option, n in counts.items() if n})
    if not times and isinstance(profile, TowerProfile):
        profile = renamed(profile, key, "")
    return checked(profile, **{_field(key): words})


def renamed(tower: TowerProfile, key: str, name: str) -> TowerProfile:
    """An empty name gives the weapon its published one again."""
    names = {k: own for k, own in tower.weapon_names.items() if k != key}
    if name.strip() and name.strip() != catalogue.WEAPONS[key].name:
        names[key] = name
    return checked(tower, weapon_names=names)


def taken_house(tower: TowerProfile, one: Defined) -> int:
    return tower.definitions.count(one)


def take_house(tower: TowerProfile, one: Defined, times: int) -> TowerProfile:
    field = "house_weapons" if isinstance(one, HouseWeapon) else "statuses"
    others = [held for held in getattr(tower, field) if held != one]
    return checked(tower, **{field: sorted([*others, *[one] * times], key=lambda held: held.name)})


def redefined(tower: TowerProfile, replacements: Replacements) -> TowerProfile:
    """Return the tower with its house weapons and statuses replaced, all in one step."""
    held = tuple(replacements.get(one, one) for one in tower.definitions)
    if held == tower.definitions:
        return tower
    weapons = [one for one in held if isinstance(one, HouseWeapon)]
    statuses = [one for one in dict.fromkeys(held) if isinstance(one, HouseStatus)]
    return checked(tower, house_weapons=weapons, statuses=statuses)


def why_not(profile: Profile, key: str) -> str:
    """Why an option that it lacks cannot be taken, or nothing if it can."""
    try:
        take(profile, key, max(1, taken(profile, key)))
    except BadInput as refusal:
        return str(refusal)
    return ""


def itemised(profile: Profile) -> list[tuple[str, int]]:
    """Lines that add up to its price."""

    def line(name: str, each: int, times: int) -> tuple[str, int]:
        return name if times == 1 else f"{name} ×{times}", each * times

    if isinstance(profile, TowerProfile):
        selection = counted(profile.weapons + profile.abilities)
        items = [
            (catalogue.ABILITIES.get(k) or profile.weapon(k), n)
            for k, n in selection.items()
            if k != "titan"
        ]
        lines = [
            ("Base", catalogue.BASE_COST),
            *(line(item.name, item.cost, n) for item, n in items),
        ]
        lines += [
            line(f"{one.name} ({MARK})", one.cost, n)
            for one, n in Counter((*profile.house_weapons, *profile.statuses)).items()
        ]
        if profile.has("titan"):
            lines.append(("Titan doubles it", sum(cost for _, cost in lines)))
        price, stated = profile.cost, profile.stated_cost
    else:
        traits = [(catalogue.TRAITS[key], n) for key, n in counted(profile.traits).items()]
        traits += [
            (catalogue.BROODS[kind], len(brood.units)) for kind, brood in profile.broods.items()
        ]
        lines = [("Base", catalogue.BASE_VALUE), *(line(t.name, t.cost, n) for t, n in traits)]
        price, stated = profile.value, profile.stated_value
    raw = sum(cost for _, cost in lines)
    if price != raw:
        why = f"Stated as {price}, not {raw}" if stated else f"Adds up to {raw}, but 1 is the least"
        lines.append((why, price - raw))
    return lines


def warnings(profile: Profile) -> list[str]:
    if isinstance(profile, TowerProfile):
        house = (one.stats for one in profile.house_weapons)
        found = options.pointless(counted(profile.weapons + profile.abilities), house)
        if not profile.carried:
            found += [f"{one.name} does nothing without a weapon." for one in profile.statuses]
        idle = not (profile.carried or profile.abilities)
        return ["With no weapon or ability, this tower does nothing."] if idle else found
    if profile.stated_move and (profile.has("fast") or profile.has("slow")):
        return ["With a house move, Fast and Slow change only its value."]
    return []


def resized(profile: Profile, size: Size) -> Profile:
    """A proposal for the same miniature at another scale."""
    name = f"{size.capitalize()} {profile.name}"[: limits.NAME_LENGTH].strip()
    if isinstance(profile, TowerProfile):
        copy = profile.replace(name=name, scale=size, stated_cost=None, upgrades=())
        return _resized_tower(copy, size)
    return _resized_creep(profile.replace(name=name, scale=size, stated_value=None), size)


def _resized_tower(tower: TowerProfile, size: Size) -> Profile:
    if size == "titan" or (size == "smaller" and tower.has("titan")):
        return take(tower, "titan", int(size == "titan"))
    swap = _HEAVIER if size == "larger" else {heavy: light for light, heavy in _HEAVIER.items()}
    return checked(
        tower,
        weapons=[f"{swap.get(key, key)}={n}" for key, n in counted(tower.weapons).items()],
        weapon_names={swap.get(key, key): name for key, name in tower.weapon_names.items()},
    )


def _resized_creep(creep: CreepProfile, size: Size) -> Profile:
    health = {"smaller": max(1, creep.health // 2), "larger": creep.health * 2}.get(
        size, creep.health * 4
    )
    changes = {
        "smaller": {"slow": 0, "fast": int(not creep.has("slow"))},
        "larger": {},
        "titan": {"fast": 0, "slow": 1, "stun-ranged": 1},
    }[size]
    copy: Profile = creep.replace(stated_move=None) if changes else creep
    for key, times in {"extra-health": health - catalogue.BASE_HEALTH, **changes}.items():
        copy = take(copy, key, min(times, catalogue.TRAITS[key].most))
    return copy
