"""Options as people write them (`pistol`, `extra-health=3`), and what they add up to."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Set
from functools import lru_cache

from companion.engine.errors import BadInput, OverLimit
from companion.engine.words import times, unknown
from . import catalogue

Counts = Mapping[str, int]  # how many times each option is taken, by its id

# A spreadsheet may have a column in which one option is ticked. Its field is this and the id.
TICK = "option:"

WEAPON_LIMITS = dict.fromkeys(catalogue.WEAPONS, catalogue.MOST_OF_A_WEAPON)
ABILITY_LIMITS = {key: option.most for key, option in catalogue.ABILITIES.items()}
TRAIT_LIMITS = {key: option.most for key, option in catalogue.TRAITS.items()}
BROOD_LIMITS: dict[str, int] = {key: option.most for key, option in catalogue.BROODS.items()}

_OTHER_NAMES = {"heavy-rifle": "sniper", "sprayer": "flamer", "acid": "poison"}
_TRAIT_VALUES: dict[str, int] = {
    key: option.cost for key, option in (*catalogue.TRAITS.items(), *catalogue.BROODS.items())
}


def spelt(name: str) -> str:
    """Return a name as an id would spell it."""
    return re.sub(r"[\s_]+", "-", name.lower()).replace("armor", "armour")


def read_options(words: Iterable[str], kind: str, limits: Counts) -> dict[str, int]:
    """Return how often each option is taken. `limits` has the known ids, with the most of each.

    >>> read_options(["Extra Health=2", "armor"], "trait", TRAIT_LIMITS)
    {'extra-health': 2, 'armour': 1}
    """
    counts: Counter[str] = Counter()
    for word in words:
        name, equals, number = (part.strip() for part in word.partition("="))
        key = _id_of(name, limits)
        if key not in limits:
            raise BadInput(unknown(kind, name, limits))
        if not equals:
            counts[key] += 1
        elif re.fullmatch(r"[0-9]{1,9}", number) and int(number) > 0:
            counts[key] += int(number)
        else:
            raise BadInput(f"{word[:80]!r} needs a whole number of 1 or more after the '='")
        if counts[key] > limits[key]:
            most = "once" if limits[key] == 1 else f"{limits[key]:,} times"
            raise OverLimit(f"{key!r} can be taken at most {most}")
    if "fast" in counts and "slow" in counts:
        raise BadInput("a creep cannot be both 'fast' and 'slow'")
    return dict(counts)


def _id_of(name: str, known: Container[str]) -> str:
    """Return the id that a name stands for, which may be another name of a known option."""
    key = name if name in known else spelt(name)
    if key in _OTHER_NAMES and _OTHER_NAMES[key] in known:
        return _OTHER_NAMES[key]
    return key


def write_options(counts: Counts) -> tuple[str, ...]:
    """Return options as a profile keeps them, such as `("pistol=2", "burn")`."""
    return tuple(key if copies == 1 else f"{key}={copies}" for key, copies in counts.items())


@lru_cache(maxsize=8192)
def counted(written: tuple[str, ...]) -> Counts:
    """Return how often each option is taken, from what `write_options` wrote."""
    counts = {}
    for word in written:
        key, _, number = word.partition("=")
        counts[key] = int(number) if number else 1
    return counts


def names_of(written: tuple[str, ...]) -> str:
    """Return the names of a profile's options, as people read them.

    >>> names_of(("pistol=2", "burn"))
    'Pistol ×2, Burn'
    """
    counts = counted(written)
    return ", ".join(times(catalogue.ENTRIES[key].name, copies) for key, copies in counts.items())


def reticked(mine: tuple[str, ...], theirs: tuple[str, ...], stated: Set[str]) -> tuple[str, ...]:
    """Return my options, except that a sheet's row decides those for which it has a column.

    `theirs` are the row's options, and `stated` names the sheet's columns.
    """
    ticked = {key: copies for key, copies in counted(theirs).items() if TICK + key in stated}
    speeds = {"fast", "slow"}
    sets_a_speed = not speeds.isdisjoint(ticked)
    counts = {}
    for key, copies in counted(mine).items():
        is_overruled = TICK + key in stated or (sets_a_speed and key in speeds)
        if key in ticked or not is_overruled:  # one that stays keeps its place in the list
            counts[key] = copies
    return write_options(counts | ticked)


def tower_cost(options: Counts, house: int = 0) -> int:
    """Return a tower's price. `house` is that of its house weapons and statuses."""
    cost = catalogue.BASE_COST + house
    for key, copies in options.items():
        option = catalogue.WEAPONS.get(key) or catalogue.ABILITIES[key]
        cost += option.cost * copies
    return cost * 2 if "titan" in options else cost


def sale_price(cost: int) -> int:
    return cost // 2


def raw_value(traits: Counts) -> int:
    """Return what a creep's traits add up to, which may be less than 1."""
    return catalogue.BASE_VALUE + sum(_TRAIT_VALUES[key] * copies for key, copies in traits.items())


def creep_value(traits: Counts) -> int:
    return max(1, raw_value(traits))


def pointless(options: Counts, house: Iterable[catalogue.Weapon] = ()) -> list[str]:
    """Return a sentence for each ability that can do nothing with this tower's weapons."""
    weapons = [catalogue.WEAPONS[key] for key in options if key in catalogue.WEAPONS]
    weapons += house
    sentences = []
    for key in options:
        if key in catalogue.ABILITIES and (lacking := _weapon_lacking(key, weapons)):
            sentences.append(f"{catalogue.ABILITIES[key].name} does nothing without {lacking}.")
    return sentences


def _weapon_lacking(ability: str, weapons: list[catalogue.Weapon]) -> str:
    """Name the sort of weapon that an ability needs and these lack, or return ""."""
    if ability == "melee-training" and not any(weapon.melee for weapon in weapons):
        return "a melee weapon"
    if ability == "ranged-training" and all(weapon.melee for weapon in weapons):
        return "a ranged weapon"
    if ability not in ("income", "buffs") and not weapons:
        return "a weapon"
    return ""
