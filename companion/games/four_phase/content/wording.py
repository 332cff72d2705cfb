"""Profiles and effects in a few words, for the log, the screens and the printed cards."""

from companion.engine.distances import Measured, distance
from companion.engine.words import count, signed
from .effects import effect_line
from .profiles import (
    ELEMENTS,
    Arms,
    GateProfile,
    Level,
    MonsterProfile,
    Profile,
    TowerProfile,
    TrapProfile,
)


def modifiers(monster: MonsterProfile) -> list[str]:
    """Return each of a monster's modifiers for an element, such as "Fire +2"."""
    return [
        f"{element.capitalize()} {signed(monster.elements[element])}"
        for element in ELEMENTS
        if monster.elements.get(element)
    ]


def stat_name(stat: str, tower: TowerProfile) -> str:
    """Return what a field of `Level` is called for this tower."""
    if stat == "effect_amount" and tower.effect:
        return "poison strength" if tower.effect.kind == "poison" else "slowing"
    return stat.replace("_", " ")


def is_distance(stat: str, tower: TowerProfile) -> bool:
    """Return whether a field of `Level` is in inches for this tower."""
    if stat == "effect_amount" and tower.effect:
        return tower.effect.kind != "poison"
    return stat in ("range", "splash_range")


def improvements(tower: TowerProfile, level: Level) -> Measured:
    """Return what a level adds to a tower, in words. Each distance fills a "{}" when shown."""
    gains = []
    distances = []
    for stat, gain in level.gains.items():
        if is_distance(stat, tower):
            gains.append(f"{stat_name(stat, tower)} +{{}}")
            distances.append(gain)
        elif stat == "attacks":  # "attacks +1" would pass for "attack +1"
            gains.append(count(gain, "more attack"))
        else:
            gains.append(f"{stat_name(stat, tower)} +{gain}")
    return Measured(", ".join(gains) or "no change", tuple(distances))


def stat_lines(profile: Profile) -> list[str]:
    """Return a profile's stats in one to three short lines."""
    if isinstance(profile, MonsterProfile):
        return _monster_lines(profile)
    if isinstance(profile, GateProfile):
        wounds = count(profile.wounds, "wound")
        return [f"Blocks the route. Toughness {profile.toughness}, {wounds}"]
    lines = _tower_lines(profile) if isinstance(profile, TowerProfile) else [_trap_line(profile)]
    if profile.effect:
        lines.append(effect_line(profile.effect))
    return lines


def _monster_lines(monster: MonsterProfile) -> list[str]:
    move = distance(monster.move)
    wounds = count(monster.wounds, "wound")
    lines = [
        f"Move {move}, defence {monster.defence}, toughness {monster.toughness}, {wounds}",
        f"Strength {monster.strength}, resistance {monster.resistance}, {monster.gold} gold",
    ]
    if element_modifiers := modifiers(monster):
        lines.append(", ".join(element_modifiers))
    return lines


def _tower_lines(tower: TowerProfile) -> list[str]:
    if tower.area:
        reach = f"All within {distance(tower.range)}"
    else:
        reach = f"{count(tower.attacks, 'attack')} at {distance(tower.range)}"
    lines = [f"{reach}: attack {tower.attack}, {_strength_and_element(tower)}"]
    if splash := tower.splash:
        lines.append(
            f"Splash {distance(splash.range)}: attack {splash.attack}, strength {splash.strength}"
        )
    return lines


def _trap_line(trap: TrapProfile) -> str:
    if trap.once:
        return f"Once, all on a path: {_strength_and_element(trap)}"
    return f"Every crossing: {_strength_and_element(trap)}"


def _strength_and_element(arms: Arms) -> str:
    if arms.element:
        return f"strength {arms.strength}, {arms.element}"
    return f"strength {arms.strength}"
