"""Changing a profile or a pack. Each function gives a new one that is still valid."""

from typing import Any

from companion.engine.model import checked
from companion.engine.numbering import free_id, unused_name
from companion.games.four_phase.content.profiles import (
    PROFILE_TYPES,
    Kind,
    Level,
    Profile,
    TowerProfile,
)
from companion.games.four_phase.content.scenario import Pack

_XP_STEP = 5


def blank(kind: Kind) -> Profile:
    profile = PROFILE_TYPES[kind](name=f"New {kind.removesuffix('s')}")
    return with_another_level(profile) if isinstance(profile, TowerProfile) else profile


def changed(profile: Profile, **fields: Any) -> Profile:
    """A tower that loses a splash, an effect or its attacks loses the levels' gains in them."""
    if isinstance(profile, TowerProfile) and "levels" not in fields:
        fields = {**fields, "attacks": 1} if fields.get("area") else fields
        usable = profile.replace(**fields).improvable
        fields["levels"] = tuple(
            level.replace(**{stat: 0 for stat in level.gains if stat not in usable})
            for level in profile.levels
        )
    return checked(profile, **fields)


def with_another_level(tower: TowerProfile) -> Profile:
    level = Level(strength=1)
    if tower.levels:
        level = checked(level, xp=tower.levels[-1].xp + _XP_STEP)
    return checked(tower, levels=(*tower.levels, level))


def put(pack: Pack, kind: Kind, key: str, profile: Profile) -> Pack:
    """With no key it is added, under a name and an id that nothing else has."""
    known = pack.of(kind)
    if not key:
        name = unused_name(profile.name, {other.name for other in known.values()})
        key, profile = free_id(name, known), profile.replace(name=name)
    return checked(pack, **{kind: {**known, key: profile}})


def users(pack: Pack, kind: Kind, key: str) -> list[str]:
    return [scenario.name for scenario in pack.scenarios.values() if key in scenario.named(kind)]


def delete(pack: Pack, kind: Kind, key: str) -> Pack:
    left = {other: profile for other, profile in pack.of(kind).items() if other != key}
    scenarios = {
        name: s.dropping(kind, key, kind == "monsters") for name, s in pack.scenarios.items()
    }
    return checked(pack, **{kind: left}, scenarios=scenarios)
