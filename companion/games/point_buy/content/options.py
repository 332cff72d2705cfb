"""Options as people write them (`pistol`, `extra-health=3`), and what they add up to."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from functools import lru_cache

from companion.engine.errors import BadInput, OverLimit
from companion.engine.words import times, unknown
from . import catalogue

Counts = Mapping[str, int]

TICK = "option:"  # before an option's id, as the field of a column that is about it alone

WEAPON_LIMITS = dict.fromkeys(catalogue.WEAPONS, catalogue.MOST_OF_A_WEAPON)
ABILITY_LIMITS = {key: option.most for key, option in catalogue.ABILITIES.items()}
TRAIT_LIMITS = {key: option.most for key, option in catalogue.TRAITS.items()}
BROOD_LIMITS: dict[str, int] = {key: option.most for key, option in catalogue.BROODS.items()}

_OTHER_NAMES = {"heavy-rifle": "sniper", "sprayer": "flamer", "acid": "poison"}
_TRAIT_VALUES: dict[str, int] = {
    key: option.cost for key, option in (*catalogue.TRAITS.items(), *catalogue.BROODS.items())
}


def spelt(name: str) -> str:
    """As an id."""
    return re.sub(r"[\s_]+", "-", name.lower()).replace("armor", "armour")


def read_options(words: Iterable[str], kind: str, limits: Counts) -> dict[str, int]:
    """How often each option is taken.

    >>> read_options(["Extra Health=2", "armor"], "trait", TRAIT_LIMITS)
    {'extra-health': 2, 'armour': 1}
    """
    counts: Counter[str] = Counter()
    for word in words:
        name, equals, number = (part.strip() for part in word.partition("="))
        key = name if name in limits else spelt(name)
        key = _OTHER_NAMES.get(key, key) if _OTHER_NAMES.get(key) in limits else key
        if key not in limits:
            raise BadInput(unknown(kind, name, limits))
        if equals and not (re.fullmatch(r"[0-9]{1,9}", number) and int(number)):
            raise BadInput(f"{word[:80]!r} needs a whole number of 1 or more after the '='")
        counts[key] += int(number) if equals else 1
        if counts[key] > limits[key]:
            most = "once" if limits[key] == 1 else f"{limits[key]:,} times"
            raise OverLimit(f"{key!r} can be taken at most {most}")
    if "fast" in counts and "slow" in counts:
        raise BadInput("a creep cannot be both 'fast' and 'slow'")
    return dict(counts)


def write_options(counts: Counts) -> tuple[str, ...]:
    return tuple(key if n == 1 else f"{key}={n}" for key, n in counts.items())


@lru_cache(maxsize=8192)
def counted(written: tuple[str, ...]) -> Counts:
    """The inverse of `write_options`."""
    return {key: int(n or 1) for key, _, n in (word.partition("=") for word in written)}


def names_of(written: tuple[str, ...]) -> str:
    """
    >>> names_of(("pistol=2", "burn"))
    'Pistol ×2, Burn'
    """
    return ", ".join(times(catalogue.ENTRIES[key].name, n) for key, n in counted(written).items())


def reticked(mine: tuple[str, ...], theirs: tuple[str, ...], stated: Set[str]) -> tuple[str, ...]:
    """Mine, except for the options that a sheet has a column for."""
    new = {key: n for key, n in counted(theirs).items() if TICK + key in stated}
    gone = {"fast", "slow"} if new.keys() & {"fast", "slow"} else set()
    kept = {
        k: n for k, n in counted(mine).items() if k in new or not (TICK + k in stated or k in gone)
    }
    return write_options(kept | new)


def tower_cost(options: Counts, house: int = 0) -> int:
    """`house` is the price of its house weapons and statuses."""
    cost = (
        catalogue.BASE_COST
        + house
        + sum(
            (catalogue.WEAPONS.get(key) or catalogue.ABILITIES[key]).cost * n
            for key, n in options.items()
        )
    )
    return cost * 2 if "titan" in options else cost


def sale_price(cost: int) -> int:
    return cost // 2


def raw_value(traits: Counts) -> int:
    return catalogue.BASE_VALUE + sum(_TRAIT_VALUES[key] * n for key, n in traits.items())


def creep_value(traits: Counts) -> int:
    return max(1, raw_value(traits))


def pointless(options: Counts, house: Iterable[catalogue.Weapon] = ()) -> list[str]:
    """A sentence for each ability that can do nothing on this tower."""
    weapons = [catalogue.WEAPONS[key] for key in options if key in catalogue.WEAPONS]
    weapons += house
    needs = {
        "melee-training": ("a melee weapon", any(w.melee for w in weapons)),
        "ranged-training": ("a ranged weapon", any(not w.melee for w in weapons)),
    }
    return [
        f"{catalogue.ABILITIES[key].name} does nothing without {need}."
        for key in options
        if key in catalogue.ABILITIES and key not in ("income", "buffs")
        for need, met in [needs.get(key, ("a weapon", bool(weapons)))]
        if not met
    ]
