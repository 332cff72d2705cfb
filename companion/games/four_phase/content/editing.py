"""Changing a profile. Each function gives a new one that is still valid."""

from typing import Any

from companion.engine.model import checked
from companion.engine.packs import singular
from .profiles import PROFILE_TYPES, Kind, Level, Profile, TowerProfile

_XP_STEP = 5


def blank(kind: Kind) -> Profile:
    profile = PROFILE_TYPES[kind](name=f"New {singular(kind)}")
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
