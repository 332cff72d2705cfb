"""Upgrades that keep the miniature of the tower that they are made from.

Such an upgrade says `same_miniature`. Its *base* is the nearest tower before it in its tree that
has a miniature of its own. It shows its base's portrait, has no count, and is never bought by
itself. One that no tower leads to has no base, and so cannot come into a game.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from companion.engine import limits
from companion.engine.errors import OverLimit
from companion.engine.numbering import free_id, unused_name

if TYPE_CHECKING:
    from .profiles import TowerProfile

Towers = Mapping[str, "TowerProfile"]


def followers(towers: Towers, base: str) -> list[str]:
    """Return the ids of the upgrades that keep this tower's miniature, the nearest first."""
    found = [base]
    seen = {base}
    for key in found:  # which grows, as upgrades lead to further ones
        for upgrade in towers[key].upgrades:
            if upgrade not in seen and upgrade in towers and towers[upgrade].same_miniature:
                seen.add(upgrade)
                found.append(upgrade)
    return found[1:]


def bases(towers: Towers) -> dict[str, str]:
    """Return the id of each such upgrade's base, by the upgrade's id."""
    return {
        upgrade: key
        for key, tower in towers.items()
        if not tower.same_miniature
        for upgrade in followers(towers, key)
    }


def settled(towers: Towers) -> dict[str, "TowerProfile"]:
    """Return the towers with each such upgrade showing its base's portrait.

    A profile can stand for only one miniature. So where two bases lead to the same upgrade, as
    after an import that keeps both versions of a tower, the second gets a copy of it.
    """
    result = dict(towers)
    taken: set[str] = set()
    for key, base in towers.items():
        if base.same_miniature:
            continue
        upgrades = followers(towers, key)
        copies = {shared: _add_copy(result, shared) for shared in upgrades if shared in taken}
        taken.update(upgrades)
        if copies:
            result[key] = base.relinked(copies)
        for upgrade in upgrades:
            shown = _showing(towers[upgrade], base)
            own_key = copies.get(upgrade, upgrade)
            if copies:
                shown = shown.relinked(copies).replace(name=result[own_key].name)
            result[own_key] = shown
    return result


def _add_copy(towers: dict[str, "TowerProfile"], key: str) -> str:
    """Add a copy of a tower under a name of its own, and return the copy's id."""
    if len(towers) >= limits.PROFILES:
        raise OverLimit(f"there can be at most {limits.PROFILES:,} profiles")
    name = unused_name(towers[key].name, {tower.name for tower in towers.values()})
    copy_key = free_id(name, towers)
    towers[copy_key] = towers[key].replace(name=name)
    return copy_key


def _showing(upgrade: "TowerProfile", base: "TowerProfile") -> "TowerProfile":
    """Return an upgrade with its base's portrait, and no miniature of its own."""
    has_a_miniature = upgrade.miniature or upgrade.models is not None
    if has_a_miniature:
        upgrade = upgrade.for_another_miniature()
    if upgrade.appearance == base.appearance:
        return upgrade
    return upgrade.replace(icon=base.icon, colour=base.colour, photo=base.photo)
