"""Changing a roster or a pack. Each function gives a new one that still hangs together."""

from collections.abc import Mapping
from itertools import chain
from typing import Any, TypeVar

from companion.engine.content.links import Ids, Linked, circle
from companion.engine.content.packs import BasePack, BaseRoster
from companion.engine.errors import BadInput
from companion.engine.model import Frozen, M, checked
from companion.engine.numbering import free_id, numbered, unused_name
from companion.engine.words import fold

R = TypeVar("R", bound=BaseRoster)
P = TypeVar("P", bound=BasePack)
L = TypeVar("L", bound=Linked)


def put(roster: R, kind: str, key: str, profile: Linked) -> R:
    known = {**roster.of(kind), key: profile}
    if way := _way_back(known, key):
        names = circle([known[step].name for step in way])
        raise BadInput(f"{profile.name} cannot be its own {profile.link_name}: {names}.")
    return checked(roster, **{kind: known})


def with_both_changes(opening: M | None, mine: M, theirs: M | None) -> tuple[M, bool]:
    """An edit of `opening`, with what another has changed since, and whether it overrules any.

    `opening` is None for something new, and `theirs` if it has been deleted.
    """
    if opening is None or theirs == opening:
        return mine, False
    if theirs is None:
        return mine, True
    overruled, fields = False, dict[str, Any]()
    for field, value in mine:
        was, other = getattr(opening, field), getattr(theirs, field)
        if value == was:
            fields[field] = other
        elif all(isinstance(part, Frozen) for part in (was, value, other)):
            fields[field], within = with_both_changes(was, value, other)
            overruled |= within
        else:
            overruled |= other not in (was, value)
    try:
        return checked(mine, **fields), overruled
    except BadInput:  # each makes sense, but not the two together
        return mine, True


def _way_back(known: Mapping[str, Linked], start: str) -> list[str]:
    ways, seen = [[start]], set()
    for way in ways:
        for step in known[way[-1]].links:
            if step == start:
                return [*way, step]
            if step in known and step not in seen:
                seen.add(step)
                ways.append([*way, step])
    return []


def copy(roster: R, kind: str, profile: Linked) -> tuple[R, str]:
    """Add a profile under a name and an id that nothing else has."""
    known = roster.of(kind)
    name = unused_name(profile.name, {other.name for other in known.values()})
    key = free_id(name, known)
    return put(roster, kind, key, profile.replace(name=name)), key


def relinked(profile: L, ids: Ids) -> L:
    """Two links may have become one."""
    return profile.relinked(ids).without_repeats()


def family(roster: BaseRoster, kind: str, key: str) -> list[str]:
    """The profile and all that it leads to, each after those that it names."""
    known, done, waiting = roster.of(kind), dict[str, None](), [key]
    while waiting:
        if missing := [link for link in known[waiting[-1]].links if link not in done]:
            waiting.append(missing[0])
        else:
            done[waiting.pop()] = None
    return list(done)


def bring(into: R, source: BaseRoster, kind: str, key: str) -> tuple[R, str]:
    """Copy a profile with all that it leads to.

    Any that are there already are reused. One whose name is taken gets a number after it.
    """
    known, moved = dict(into.of(kind)), dict[str, str]()
    named: dict[str, list[str]] = {}
    for held_key, held in known.items():
        named.setdefault(fold(held.name), []).append(held_key)
    for member in family(source, kind, key):
        profile = relinked(source.of(kind)[member], moved)
        for name in chain([profile.name], numbered(profile.name)):
            profile, namesakes = profile.replace(name=name), named.setdefault(fold(name), [])
            if not namesakes:
                namesakes.append(free_id(name, known))
                known[namesakes[0]] = profile
            if same := [k for k in namesakes if known[k] == profile]:
                moved[member] = same[-1]
                break
    return checked(into, **{kind: known}), moved[key]


def delete(pack: P, kind: str, key: str) -> P:
    """Delete a profile or a scenario, and every mention of it."""
    if kind == "scenarios":
        return pack.replace(scenarios={k: s for k, s in pack.scenarios.items() if k != key})
    return pack.without_profile(kind, key)
