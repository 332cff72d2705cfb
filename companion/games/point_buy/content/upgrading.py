"""The two upgrades that any tower can be given, which need no second miniature.

The first makes it a veteran and the second, which follows from the first, elite. Each adds one
published option that suits what the tower holds. The *piercing* pair adds armour-piercing as well.

Nothing marks these upgrades as the app's. One is *ready-made* while its stats are what this module
would make of its base, and then it follows a change to the base. Once the player has refined its
stats, it is left alone. `same_miniature.py` says what a base is.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from companion.engine import limits
from companion.engine.numbering import free_id, name_apart
from companion.engine.words import fold
from . import catalogue, options
from .options import counted
from .profiles import TowerProfile
from .same_miniature import Towers, followers, settled

# The title of each rank, and another for a tower whose own name has that word in it.
_TITLES = (("Veteran", "Seasoned"), ("Elite", "Master"))


class _Step(NamedTuple):
    """Which of a tower's ready-made upgrades one is."""

    rank: int  # its place in `_TITLES`
    piercing: bool


_STEPS = [_Step(rank, piercing) for piercing in (False, True) for rank in range(len(_TITLES))]


def _with_one_more(tower: TowerProfile, option: str) -> TowerProfile:
    """Return the tower with a weapon or an ability taken once more, if the rules allow that."""
    is_weapon = option in catalogue.WEAPONS
    most = options.WEAPON_LIMITS if is_weapon else options.ABILITY_LIMITS
    counts = dict(counted(tower.weapons if is_weapon else tower.abilities))
    counts[option] = min(counts.get(option, 0) + 1, most[option])
    written = options.write_options(counts)
    return tower.replace(weapons=written) if is_weapon else tower.replace(abilities=written)


def _improved(tower: TowerProfile) -> TowerProfile:
    """Return the tower with the first of these that it lacks: a weapon, training, a second attack.

    One that has them all learns to stun if it fights, or to see through stealth if it shoots.
    """
    if not tower.carried:
        return _with_one_more(tower, "light-melee")
    weapon = max(tower.arms, key=lambda key: tower.arms[key].cost)
    is_melee = tower.arms[weapon].melee
    training = "melee-training" if is_melee else "ranged-training"
    if not tower.has(training):
        return _with_one_more(tower, training)
    is_published = weapon in catalogue.WEAPONS
    if is_published and tower.carried[weapon] == 1:
        return _with_one_more(tower, weapon)
    knack = "stuns" if is_melee else "detector"
    if not tower.has(knack):
        return _with_one_more(tower, knack)
    return _with_one_more(tower, weapon if is_published else "pistol")


def _name_at(rank: int, name: str) -> str:
    title, other_title = _TITLES[rank]
    if fold(title) in fold(name).split():
        title = other_title
    return f"{title} {name}"[: limits.NAME_LENGTH].rstrip()


def _upgrade(base: TowerProfile, step: _Step) -> TowerProfile:
    """Return one of a tower's ready-made upgrades, which as yet leads to no other."""
    plain = base.replace(stated_cost=None)
    tower = plain
    for _ in range(step.rank + 1):
        tower = _improved(tower)
    if step.piercing:
        tower = _with_one_more(tower, "armour-piercing")
    if base.stated_cost:  # the upgrade still costs what its options add
        stated_cost = base.stated_cost + plain.upgrade_price(tower)
        tower = tower.replace(stated_cost=min(stated_cost, limits.COUNTER))
    return tower.for_another_miniature().replace(
        name=_name_at(step.rank, base.name), same_miniature=True, upgrades=(), note=""
    )


def _stats(tower: TowerProfile) -> object:
    """Return what a tower does and costs, whatever its weapons are called."""
    return counted(tower.weapons + tower.abilities), tower.definitions, tower.cost


def _with_stats_of(upgrade: TowerProfile, other: TowerProfile) -> TowerProfile:
    return upgrade.replace(
        weapons=other.weapons,
        abilities=other.abilities,
        weapon_names=other.weapon_names,
        house_weapons=other.house_weapons,
        statuses=other.statuses,
        stated_cost=other.stated_cost,
    )


def ready_made(towers: Towers, base: str) -> dict[str, _Step]:
    """Return a tower's upgrades that the player has not refined, by id."""
    found = {}
    for key in followers(towers, base):
        stats = _stats(towers[key])
        matches = (step for step in _STEPS if _stats(_upgrade(towers[base], step)) == stats)
        if step := next(matches, None):
            found[key] = step
    return found


def came_with(towers: Towers, base: str) -> set[str]:
    """Return the ids of a tower's upgrades that the player did not build, refined or not."""
    names = [_name_at(rank, towers[base].name) for rank in range(len(_TITLES))]
    named = {key for key in followers(towers, base) if towers[key].name in names}
    return named.union(ready_made(towers, base))


def with_upgrades(towers: Towers, bases: Iterable[str]) -> dict[str, TowerProfile]:
    """Give each of these towers its two upgrades, unless it has one of them already."""
    result = dict(towers)
    names = {fold(tower.name) for tower in towers.values()}
    for base in bases:
        if not came_with(result, base):
            _add_upgrades(result, base, names, piercing=False)
    return _named_apart(result)


def with_piercing_upgrades(towers: Towers, base: str) -> dict[str, TowerProfile]:
    """Give armour-piercing to a tower's ready-made upgrades, and make them if it has none."""
    result = dict(towers)
    steps = ready_made(towers, base)
    for key, step in steps.items():
        piercing = _upgrade(towers[base], step._replace(piercing=True))
        result[key] = _with_stats_of(towers[key], piercing)
    if not steps:
        _add_upgrades(result, base, {fold(tower.name) for tower in towers.values()}, piercing=True)
    return result


def _add_upgrades(
    towers: dict[str, TowerProfile], base: str, folded_names: set[str], piercing: bool
) -> None:
    """Add a tower's ready-made upgrades to `towers`, and their names to `folded_names`."""
    previous = base
    for rank, (title, _) in enumerate(_TITLES):
        upgrade = _upgrade(towers[base], _Step(rank, piercing))
        name = name_apart(upgrade.name, folded_names)
        folded_names.add(fold(name))
        key = free_id(f"{title} {base}", towers)
        towers[key] = upgrade.replace(name=name)
        towers[previous] = towers[previous].replace(upgrades=(*towers[previous].upgrades, key))
        previous = key


def following(before: Towers, after: Towers) -> dict[str, TowerProfile]:
    """Return the towers as they are `after` a change, with each base's upgrades following it.

    An upgrade takes its base's new name and portrait, and a ready-made one its new stats too. What
    the change itself has done to an upgrade stands.
    """
    result = dict(after)
    renamed = set()
    for base, new in after.items():
        old = before.get(base)
        if old is None or old is new or old.same_miniature or new.same_miniature:
            continue
        steps = ready_made(before, base) if _with_stats_of(old, new) != old else {}
        for key in followers(after, base):
            if key not in before:
                continue
            upgrade = after[key]
            if key in steps and _stats(upgrade) == _stats(before[key]):
                upgrade = _with_stats_of(upgrade, _upgrade(new, steps[key]))
            if old.name != new.name and upgrade.name == before[key].name:
                upgrade = upgrade.replace(name=_renamed(upgrade.name, old.name, new.name))
                renamed.add(key)
            result[key] = upgrade
    return _named_apart(settled(result), renamed)


def _renamed(name: str, old: str, new: str) -> str:
    """Return an upgrade's name with its base's `new` name in place of the `old`, if it has that."""
    for rank in range(len(_TITLES)):
        if name == _name_at(rank, old):
            return _name_at(rank, new)
    matches = list(re.finditer(rf"(?<!\w){re.escape(old)}(?!\w)", name))
    if not matches:
        return name
    start, end = matches[-1].span()
    return f"{name[:start]}{new}{name[end:]}"[: limits.NAME_LENGTH].rstrip()


def _named_apart(
    towers: dict[str, TowerProfile], renamed: Iterable[str] = ()
) -> dict[str, TowerProfile]:
    """Number each upgrade that has a miniature's name, or was `renamed` to any other tower's."""
    of_miniatures = {fold(tower.name) for tower in towers.values() if tower.miniature}
    giving_way = set(renamed)
    for key, tower in towers.items():
        if tower.same_miniature and fold(tower.name) in of_miniatures:
            giving_way.add(key)
    taken = {fold(tower.name) for key, tower in towers.items() if key not in giving_way}
    result = dict(towers)
    for key in sorted(giving_way):
        name = name_apart(towers[key].name, taken)
        taken.add(fold(name))
        result[key] = towers[key].replace(name=name)
    return result
