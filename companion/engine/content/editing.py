"""Changing a roster or a pack. Each function gives a new one that still hangs together."""

from collections import deque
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
    """Return the roster with a profile added or replaced. Refuse one that leads back to itself."""
    profiles = {**roster.of(kind), key: profile}
    if cycle := _cycle_through(profiles, key):
        names = circle([profiles[step].name for step in cycle])
        raise BadInput(f"{profile.name} cannot be its own {profile.link_name}: {names}.")
    return checked(roster.with_profiles(kind, {key: profile}))


def with_both_changes(original: M | None, mine: M, theirs: M | None) -> tuple[M, bool]:
    """Merge two edits of `original`, and return the result and whether mine overruled theirs.

    `original` is None for something new, and `theirs` is None if they have deleted it.
    """
    if original is None or theirs == original:
        return mine, False
    if theirs is None:
        return mine, True
    overruled = False
    fields: dict[str, Any] = {}
    opening_fields = dict(original)
    their_fields = dict(theirs)
    for field, my_value in mine:
        old_value = opening_fields[field]
        their_value = their_fields[field]
        if my_value == old_value:
            fields[field] = their_value
        elif all(isinstance(value, Frozen) for value in (old_value, my_value, their_value)):
            fields[field], overruled_within = with_both_changes(old_value, my_value, their_value)
            overruled = overruled or overruled_within
        elif their_value not in (old_value, my_value):
            overruled = True
    try:
        return checked(mine, **fields), overruled
    except BadInput:  # each makes sense, but not the two together
        return mine, True


def _cycle_through(profiles: Mapping[str, Linked], start: str) -> list[str]:
    """Return the shortest chain of links from a profile back to itself, or nothing."""
    chains = deque([[start]])
    seen = set()
    while chains:
        path = chains.popleft()
        for link in profiles[path[-1]].links:
            if link == start:
                return [*path, link]
            if link in profiles and link not in seen:
                seen.add(link)
                chains.append([*path, link])
    return []


def copy(roster: R, kind: str, profile: Linked) -> tuple[R, str]:
    """Add a profile under a name and an id that nothing else has. Return the roster and that id."""
    known = roster.of(kind)
    name = unused_name(profile.name, {other.name for other in known.values()})
    key = free_id(name, known)
    return put(roster, kind, key, profile.replace(name=name)), key


def relinked(profile: L, ids: Ids) -> L:
    """Return a profile whose links follow `ids`, with no repeat where two have become one."""
    return profile.relinked(ids).without_repeats()


def family(roster: BaseRoster, kind: str, key: str) -> list[str]:
    """Return the ids of a profile and all that it leads to, each after those that it names."""
    profiles = roster.of(kind)
    finished: dict[str, None] = {}  # a set that keeps its order
    stack = [key]
    while stack:
        unfinished = [link for link in profiles[stack[-1]].links if link not in finished]
        if unfinished:
            stack.append(unfinished[0])
        else:
            finished[stack.pop()] = None
    return list(finished)


def bring(into: R, source: BaseRoster, kind: str, key: str) -> tuple[R, str]:
    """Copy a profile with all that it leads to, and return the roster and the profile's new id.

    Any that are there already are reused. One whose name is taken gets a number after it.
    """
    profiles = dict(into.of(kind))
    ids_by_name: dict[str, list[str]] = {}
    for own_key, profile in profiles.items():
        ids_by_name.setdefault(fold(profile.name), []).append(own_key)
    new_ids: dict[str, str] = {}
    for member in family(source, kind, key):
        profile = relinked(source.of(kind)[member], new_ids)
        new_ids[member] = _find_or_add(profile, profiles, ids_by_name)
    return checked(into, **{kind: profiles}), new_ids[key]


def _find_or_add(
    profile: Linked, profiles: dict[str, Any], ids_by_name: dict[str, list[str]]
) -> str:
    """Return the id of an equal profile, or else add this one under its first free name."""
    names = chain([profile.name], numbered(profile.name))
    while True:
        renamed = profile.replace(name=next(names))
        namesakes = ids_by_name.setdefault(fold(renamed.name), [])
        if not namesakes:
            key = free_id(renamed.name, profiles)
            profiles[key] = renamed
            namesakes.append(key)
            return key
        if equal := [key for key in namesakes if profiles[key] == renamed]:
            return equal[-1]


def delete(pack: P, kind: str, key: str) -> P:
    """Delete a profile or a scenario, and every mention of it."""
    if kind == "scenarios":
        others = {other: scenario for other, scenario in pack.scenarios.items() if other != key}
        return pack.replace(scenarios=others)
    return pack.without_profile(kind, key)
