"""Changing a profile. Each function gives a new one that is still valid."""

from typing import Any

from companion.engine.content.packs import singular
from companion.engine.model import Frozen, checked
from .profiles import PROFILE_TYPES, Effect, Kind, Level, Profile, Splash, TowerProfile

_XP_STEP = 5


def blank(kind: Kind) -> Profile:
    profile = PROFILE_TYPES[kind](name=f"New {singular(kind)}")
    return (
        profile.replace(levels=with_another(())) if isinstance(profile, TowerProfile) else profile
    )


class Remembered(Frozen):
    """What a profile has had while it is edited, so that switching back loses nothing."""

    attacks: int = 1
    splash: Splash = Splash()
    effect: Effect = Effect(kind="slow", amount=3)
    levels: tuple[Level, ...] = ()  # with the gains that the tower cannot use for now

    def seeing(self, profile: Profile) -> "Remembered":
        now = {
            part: held for part in ("splash", "effect") if (held := getattr(profile, part, None))
        }
        if isinstance(profile, TowerProfile) and not profile.area:
            now["attacks"] = profile.attacks
        return self.replace(**now)


def remembered(profile: Profile) -> Remembered:
    return Remembered(levels=getattr(profile, "levels", ())).seeing(profile)


def changed(profile: Profile, had: Remembered, **fields: Any) -> tuple[Profile, Remembered]:
    """A tower's levels show only the gains that it can use. Change them from `had.levels`."""
    if isinstance(profile, TowerProfile):
        had = had.replace(levels=fields.get("levels", had.levels))
        if "area" in fields:
            fields["attacks"] = 1 if fields["area"] else had.attacks
        usable = profile.replace(**fields).improvable
        fields["levels"] = tuple(
            level.replace(**{stat: 0 for stat in level.gains if stat not in usable})
            for level in had.levels
        )
    profile = checked(profile, **fields)
    return profile, had.seeing(profile)


def with_another(levels: tuple[Level, ...]) -> tuple[Level, ...]:
    level = Level(strength=1)
    return (*levels, checked(level, xp=levels[-1].xp + _XP_STEP) if levels else level)
