"""Profiles and effects in a few words, for the log, the screens and the printed cards."""

from companion.engine.distances import Measured, distance
from companion.engine.words import count, signed
from .effects import effect_line
from .profiles import ELEMENTS, GateProfile, Level, MonsterProfile, Profile, TowerProfile


def modifiers(monster: MonsterProfile) -> list[str]:
    return [f"{e.capitalize()} {signed(n)}" for e in ELEMENTS if (n := monster.elements.get(e))]


def stat_name(stat: str, tower: TowerProfile) -> str:
    if stat == "effect_amount" and tower.effect:
        return "poison strength" if tower.effect.kind == "poison" else "slowing"
    return stat.replace("_", " ")


def is_distance(stat: str, tower: TowerProfile) -> bool:
    slows = stat == "effect_amount" and tower.effect and tower.effect.kind != "poison"
    return bool(slows or stat in ("range", "splash_range"))


def improvements(tower: TowerProfile, level: Level) -> Measured:
    """Return what a level adds to a tower."""
    gains = []
    distances = []
    for stat, gain in level.gains.items():
        if is_distance(stat, tower):
            gains.append(f"{stat_name(stat, tower)} +{{}}")
            distances.append(gain)
        else:
            gains.append(f"{stat_name(stat, tower)} +{gain}")
    return Measured(", ".join(gains) or "no change", tuple(distances))


def stat_lines(profile: Profile) -> list[str]:
    if isinstance(profile, MonsterProfile):
        return [
            f"Move {distance(profile.move)}, defence {profile.defence},"
            f" toughness {profile.toughness},"
            f" {count(profile.wounds, 'wound')}",
            f"Strength {profile.strength}, resistance {profile.resistance}, {profile.gold} gold",
            *filter(None, [", ".join(modifiers(profile))]),
        ]
    if isinstance(profile, GateProfile):
        return [
            f"Blocks the route. Toughness {profile.toughness}, {count(profile.wounds, 'wound')}"
        ]
    strength = f"strength {profile.strength}" + f", {profile.element}" * bool(profile.element)
    if isinstance(profile, TowerProfile):
        reach = "all within" if profile.area else f"{count(profile.attacks, 'attack')} at"
        lines = [
            f"{reach.capitalize()} {distance(profile.range)}: attack {profile.attack}, {strength}"
        ]
        if splash := profile.splash:
            lines.append(
                f"Splash {distance(splash.range)}: attack"
                f" {splash.attack}, strength {splash.strength}"
            )
    else:
        lines = [f"{'Once, all on a path' if profile.once else 'Every crossing'}: {strength}"]
    return [*lines, effect_line(profile.effect)] if profile.effect else lines
