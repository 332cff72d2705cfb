"""Changing a profile. Each function gives a new one that is still valid."""

from typing import Any

from companion.engine.content.packs import singular
from companion.engine.model import Frozen, checked
from .profiles import PROFILE_TYPES, Arms, Effect, Kind, Level, Profile, Splash, TowerProfile

_XP_STEP = 5  # how much more XP a new level needs than the one before


def blank(kind: Kind) -> Profile:
    """Return a new profile with the default stats. A tower has one level to gain."""
    profile = PROFILE_TYPES[kind](name=f"New {singular(kind)}")
    if isinstance(profile, TowerProfile):
        return profile.replace(levels=with_another(()))
    return profile


class Remembered(Frozen):
    """The last values of the parts that the editor can switch off, for switching them back on."""

    attacks: int = 1
    splash: Splash = Splash()
    effect: Effect = Effect(kind="slow", amount=3)
    levels: tuple[Level, ...] = ()  # whole, including gains that the tower cannot use at present

    def updated_from(self, profile: Profile) -> "Remembered":
        """Return a copy that remembers whichever of splash, effect and attacks the profile has."""
        memory = self
        if isinstance(profile, Arms) and profile.effect:
            memory = memory.replace(effect=profile.effect)
        if isinstance(profile, TowerProfile):
            if profile.splash:
                memory = memory.replace(splash=profile.splash)
            if not profile.area:
                memory = memory.replace(attacks=profile.attacks)
        return memory


def remembered(profile: Profile) -> Remembered:
    """Return what there is to remember of a profile when its editing begins."""
    levels = profile.levels if isinstance(profile, TowerProfile) else ()
    return Remembered(levels=levels).updated_from(profile)


def changed(profile: Profile, memory: Remembered, **fields: Any) -> tuple[Profile, Remembered]:
    """Return the profile with these fields changed, and what to remember for the next change.

    A tower's levels show only the gains that it can use. So to change its levels, start from
    `memory.levels`, which has them all. Raises `BadInput` if the profile would not be valid.
    """
    if isinstance(profile, TowerProfile):
        if "levels" in fields:
            memory = memory.replace(levels=fields["levels"])
        if "area" in fields:
            fields["attacks"] = 1 if fields["area"] else memory.attacks
        usable_stats = profile.replace(**fields).improvable
        fields["levels"] = tuple(_with_gains_only_in(usable_stats, old) for old in memory.levels)
    profile = checked(profile, **fields)
    return profile, memory.updated_from(profile)


def _with_gains_only_in(stats: list[str], level: Level) -> Level:
    cleared = {stat: 0 for stat in level.gains if stat not in stats}
    return level.replace(**cleared)


def with_another(levels: tuple[Level, ...]) -> tuple[Level, ...]:
    """Return these levels and one more, which adds 1 strength and needs more XP than the last."""
    level = Level(strength=1)
    if levels:
        level = checked(level, xp=levels[-1].xp + _XP_STEP)
    return (*levels, level)
