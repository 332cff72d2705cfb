"""Building one profile: taking options, the itemised price, and copies at another scale."""

from collections import Counter
from typing import Literal

from companion.engine import limits, words
from companion.engine.errors import BadInput
from companion.engine.model import checked
from . import catalogue, options
from .house import HOUSE_RULE_LABEL, Defined, HouseStatus, HouseWeapon, Replacements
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
    """Return the name of the profile's field in which this option is kept."""
    if key in catalogue.WEAPONS:
        return "weapons"
    if key in catalogue.ABILITIES:
        return "abilities"
    return "traits"


def _options_beside(profile: Profile, key: str) -> options.Counts:
    """Return the profile's options of the same sort as this one: weapons, abilities or traits."""
    if isinstance(profile, CreepProfile):
        return counted(profile.traits)
    return counted(profile.weapons if key in catalogue.WEAPONS else profile.abilities)


def taken(profile: Profile, key: str) -> int:
    """Return how many times a profile has taken an option."""
    return _options_beside(profile, key).get(key, 0)


def take(profile: Profile, key: str, times: int) -> Profile:
    """Return the profile with an option taken this many times.

    Raises `BadInput`, with the reason, for a build that the rules forbid.
    """
    counts = {**_options_beside(profile, key), key: times}
    written = options.write_options({option: copies for option, copies in counts.items() if copies})
    if times == 0 and isinstance(profile, TowerProfile):
        profile = renamed(profile, key, "")
    return checked(profile, **{_field(key): written})


def renamed(tower: TowerProfile, key: str, name: str) -> TowerProfile:
    """Return the tower with its own name for a weapon. An empty one restores the published name."""
    names = {weapon: own for weapon, own in tower.weapon_names.items() if weapon != key}
    if name.strip() and name.strip() != catalogue.WEAPONS[key].name:
        names[key] = name
    return checked(tower, weapon_names=names)


def taken_house(tower: TowerProfile, definition: Defined) -> int:
    """Return how many times a tower has a house weapon or status."""
    return tower.definitions.count(definition)


def take_house(tower: TowerProfile, definition: Defined, times: int) -> TowerProfile:
    """Return the tower with a house weapon or status taken this many times."""
    definitions = [other for other in tower.definitions if other != definition]
    definitions += [definition] * times
    definitions.sort(key=lambda other: other.name)
    if isinstance(definition, HouseWeapon):
        weapons = [other for other in definitions if isinstance(other, HouseWeapon)]
        return checked(tower, house_weapons=weapons)
    statuses = [other for other in definitions if isinstance(other, HouseStatus)]
    return checked(tower, statuses=statuses)


def redefined(tower: TowerProfile, replacements: Replacements) -> TowerProfile:
    """Return the tower with its house weapons and statuses replaced, all in one step."""
    definitions = tuple(replacements.get(old, old) for old in tower.definitions)
    if definitions == tower.definitions:
        return tower
    weapons = [new for new in definitions if isinstance(new, HouseWeapon)]
    statuses = [new for new in dict.fromkeys(definitions) if isinstance(new, HouseStatus)]
    return checked(tower, house_weapons=weapons, statuses=statuses)


def why_not(profile: Profile, key: str) -> str:
    """Return why an option that the profile lacks cannot be taken, or "" if it can."""
    try:
        take(profile, key, max(1, taken(profile, key)))
    except BadInput as refusal:
        return str(refusal)
    return ""


def itemised(profile: Profile) -> list[tuple[str, int]]:
    """Return the lines, each a label and an amount, that add up to a profile's price."""
    if isinstance(profile, TowerProfile):
        lines = _tower_lines(profile)
        price = profile.cost
        is_stated = bool(profile.stated_cost)
    else:
        lines = _creep_lines(profile)
        price = profile.value
        is_stated = bool(profile.stated_value)
    total = sum(amount for _, amount in lines)
    if price != total and is_stated:
        lines.append((f"Stated as {price}, not {total}", price - total))
    elif price != total:
        lines.append((f"Adds up to {total}, but 1 is the least", price - total))
    return lines


def _line(name: str, cost: int, copies: int) -> tuple[str, int]:
    return words.times(name, copies), cost * copies


def _tower_lines(tower: TowerProfile) -> list[tuple[str, int]]:
    lines = [("Base", catalogue.BASE_COST)]
    for key, copies in counted(tower.weapons + tower.abilities).items():
        if key != "titan":
            option = catalogue.ABILITIES.get(key) or tower.weapon(key)
            lines.append(_line(option.name, option.cost, copies))
    for definition, copies in Counter((*tower.house_weapons, *tower.statuses)).items():
        lines.append(_line(f"{definition.name} ({HOUSE_RULE_LABEL})", definition.cost, copies))
    if tower.has("titan"):
        lines.append(("Titan doubles it", sum(amount for _, amount in lines)))
    return lines


def _creep_lines(creep: CreepProfile) -> list[tuple[str, int]]:
    lines = [("Base", catalogue.BASE_VALUE)]
    for key, copies in counted(creep.traits).items():
        trait = catalogue.TRAITS[key]
        lines.append(_line(trait.name, trait.cost, copies))
    for kind, brood in creep.broods.items():
        trait = catalogue.BROODS[kind]
        lines.append(_line(trait.name, trait.cost, len(brood.units)))
    return lines


def warnings(profile: Profile) -> list[str]:
    """Return a sentence for each thing that a profile pays for and cannot use."""
    if isinstance(profile, CreepProfile):
        if profile.stated_move and (profile.has("fast") or profile.has("slow")):
            return ["With a house move, Fast and Slow change only its value."]
        return []
    if not profile.carried and not profile.abilities:
        return ["With no weapon or ability, this tower does nothing."]
    house_weapons = [weapon.stats for weapon in profile.house_weapons]
    sentences = options.pointless(counted(profile.weapons + profile.abilities), house_weapons)
    if not profile.carried:
        for status in profile.statuses:
            sentences.append(f"{status.name} does nothing without a weapon.")
    return sentences


def resized(profile: Profile, size: Size) -> Profile:
    """Return a proposal for the same miniature at another scale."""
    name = f"{size.capitalize()} {profile.name}"[: limits.NAME_LENGTH].strip()
    if isinstance(profile, TowerProfile):
        copy = profile.replace(name=name, scale=size, stated_cost=None, upgrades=())
        return _resized_tower(copy, size)
    return _resized_creep(profile.replace(name=name, scale=size, stated_value=None), size)


def _resized_tower(tower: TowerProfile, size: Size) -> Profile:
    """Make a tower a titan or no titan, or else swap its weapons for heavier or lighter ones."""
    if size == "titan":
        return take(tower, "titan", 1)
    if size == "smaller" and tower.has("titan"):
        return take(tower, "titan", 0)
    swap = _HEAVIER if size == "larger" else {heavy: light for light, heavy in _HEAVIER.items()}
    return checked(
        tower,
        weapons=[
            f"{swap.get(key, key)}={copies}" for key, copies in counted(tower.weapons).items()
        ],
        weapon_names={swap.get(key, key): name for key, name in tower.weapon_names.items()},
    )


def _resized_creep(creep: CreepProfile, size: Size) -> Profile:
    """Scale a creep's health. A smaller one is also a step quicker, and a titan slow."""
    copy: Profile = creep.replace(stated_move=None)
    if size == "smaller":
        health = max(1, creep.health // 2)
        traits = {"slow": 0, "fast": 0 if creep.has("slow") else 1}
    elif size == "larger":
        copy = creep  # its move stays as it is
        health = creep.health * 2
        traits = {}
    else:
        health = creep.health * 4
        traits = {"fast": 0, "slow": 1, "stun-ranged": 1}
    for key, times in {"extra-health": health - catalogue.BASE_HEALTH, **traits}.items():
        copy = take(copy, key, min(times, catalogue.TRAITS[key].most))
    return copy
