"""Whom a miniature summons, splits into or carries, when its gear says that it does.

The children are chosen from the other miniatures in the box, and chosen again as the box changes.
Nothing records who made a choice: a brood is the app's own for as long as it is just what the app
would choose. Any other brood is the player's, and is left alone while its gear stays.
"""

from collections import Counter
from typing import NamedTuple, TypeVar

from companion.engine import limits
from companion.engine.content import editing
from companion.engine.content.likeness import are_kin
from companion.engine.content.roles import ROLES
from companion.engine.model import checked
from companion.engine.words import listed
from .catalogue import BroodKind
from .profiles import CreepProfile
from .roster import Roster

R = TypeVar("R", bound=Roster)


class _Bringing(NamedTuple):
    kind: BroodKind
    most: int  # children
    with_children: str  # a sentence, with a place for whom
    without_children: str


_BY_GEAR = {
    "summons": _Bringing(
        "summoning", 3, "It summons {}.", "It has nobody to summon: add a smaller monster."
    ),
    "splits": _Bringing(
        "splitting", 2, "It splits into {}.", "It has nothing to split into: add a smaller monster."
    ),
    "carries": _Bringing(
        "transport", 4, "It carries {}.", "It has nobody to carry: add a smaller monster."
    ),
}


def _standing(creep: CreepProfile) -> tuple[int, bool]:
    """Return what orders creeps, so that each brings only those that stand below it."""
    size = ROLES[creep.role].size if creep.role else 0
    return size, not _BY_GEAR.keys().isdisjoint(creep.gear)


def _units(creep: CreepProfile, kind: BroodKind) -> tuple[str, ...]:
    return creep.broods[kind].units if kind in creep.broods else ()


def _fits(roster: Roster, children: list[str]) -> bool:
    """Say whether enough miniatures are owned for these children and all that they bring."""
    needed = Counter(children)
    needed += roster.brought_by(needed)
    if needed.total() > limits.DESCENDANTS:
        return False
    for key, copies in needed.items():
        owned = roster.creeps[key].models
        if owned is not None and copies > owned:
            return False
    return True


def _candidates(roster: Roster, key: str) -> list[str]:
    """List the miniatures that a creep might bring: its kin first, then the least and commonest."""
    parent = roster.creeps[key]
    standing = _standing(parent)

    def preference(other: str) -> tuple[bool, tuple[int, bool], bool, int]:
        child = roster.creeps[other]
        owned = limits.COUNTER if child.models is None else child.models
        return not are_kin(parent.name, child.name), _standing(child), child.role != "grunt", -owned

    smaller = [
        other
        for other, child in roster.creeps.items()
        if child.miniature and _standing(child) < standing
    ]
    return sorted(smaller, key=preference)


def _chosen(roster: Roster, key: str) -> dict[BroodKind, tuple[str, ...]]:
    """Return the children that the app chooses for each kind of brood that a creep's gear has."""
    wanted = [bringing for gear, bringing in _BY_GEAR.items() if gear in roster.creeps[key].gear]
    if not wanted:
        return {}
    candidates = _candidates(roster, key)
    chosen: dict[BroodKind, tuple[str, ...]] = {}
    taken: list[str] = []
    for bringing in wanted:
        units: list[str] = []
        for child in candidates:
            if key in editing.family(roster, "creeps", child):
                continue  # the player has made it bring this very creep
            while len(units) < bringing.most and _fits(roster, [*taken, *units, child]):
                units.append(child)
            if units:
                break
        chosen[bringing.kind] = tuple(units)
        taken += units
    return chosen


def settled(before: Roster | None, after: R) -> R:
    """Return a changed box with the children of its miniatures chosen to suit it."""
    earlier = before.creeps if before else {}
    roster = after
    # The smallest first, since what a child brings decides how many of it fit.
    for key in sorted(after.creeps, key=lambda key: _standing(after.creeps[key])):
        creep = after.creeps[key]
        was = earlier.get(key, creep)
        chosen_before = _chosen(before, key) if before and key in earlier else {}
        chosen_now = _chosen(roster, key)
        for kind in chosen_before.keys() | chosen_now.keys():
            survivors = tuple(unit for unit in _units(was, kind) if unit in after.creeps)
            is_picked_now = _units(after.creeps[key], kind) != survivors
            is_the_players = is_picked_now or _units(was, kind) != chosen_before.get(kind, ())
            if kind not in chosen_now or not is_the_players:
                creep = creep.with_units(kind, chosen_now.get(kind, ()))
        if creep != after.creeps[key]:
            roster = roster.replace(creeps={**roster.creeps, key: creep})
    return after if roster is after else checked(roster)


def remarks(roster: Roster, key: str) -> list[str]:
    """Say whom a creep brings, and where its gear has nobody to bring."""
    creep = roster.creeps[key]
    chosen = _chosen(roster, key)
    sentences = []
    for bringing in _BY_GEAR.values():
        if units := _units(creep, bringing.kind):
            sentences.append(bringing.with_children.format(_named(roster, units)))
            is_the_apps_split = bringing.kind == "splitting" and units == chosen.get("splitting")
            if is_the_apps_split and _is_stand_in(roster.creeps[units[0]], creep):
                sentences.append("They stand in, until you add a smaller one of its own kind.")
        elif chosen.get(bringing.kind):
            sentences.append(f"Its {bringing.kind} is empty: tap Refine to fill it.")
        elif bringing.kind in chosen:
            sentences.append(bringing.without_children)
    return sentences


def _is_stand_in(child: CreepProfile, parent: CreepProfile) -> bool:
    """Say whether a parent is a known creature, which could have kin, and this child is none."""
    could_have_kin = are_kin(parent.name, parent.name)
    return could_have_kin and not are_kin(parent.name, child.name)


def losses(roster: Roster, key: str, gear: tuple[str, ...]) -> list[str]:
    """Name the children that the player chose for a creep, and that would go with its old gear."""
    creep = roster.creeps[key]
    kept = {bringing.kind for piece, bringing in _BY_GEAR.items() if piece in gear}
    sentences = []
    for kind, chosen in _chosen(roster, key).items():
        units = _units(creep, kind)
        if kind not in kept and units and units != chosen:
            sentences.append(f"{creep.name} loses its children: {_named(roster, units)}.")
    return sentences


def _named(roster: Roster, units: tuple[str, ...]) -> str:
    return listed(f"{roster.creeps[key].name} ×{copies}" for key, copies in Counter(units).items())
