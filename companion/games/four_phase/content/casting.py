"""A scenario's parts, for playing it with the player's own miniatures.

Traps and gates are scenery rather than miniatures, so they stay as they are written.
"""

from collections import Counter

from companion.defence.casting.parts import CastingRules, Conduct, Part, most_in_a_roll, tower_part
from companion.defence.needs import likely_waves, most_of_each
from companion.engine import limits
from .profiles import MonsterProfile, TowerProfile
from .scenario import Pack, Scenario

# From these values up, a stat marks a profile out.
_FAST = 12  # inches
_HIGH = 5
_TOUGH_WOUNDS = 2
_BRUTE_WOUNDS = 3
_BOSS_WOUNDS = 6
_BOSS_STRENGTH = 8
_PROOF = 3  # a modifier against an element
_RAPID_ATTACKS = 3
_RANGED = 7  # inches

_GEAR_AGAINST = {"fire": "fireproof", "ice": "frostproof", "poison": "undead"}


def conduct(profile: TowerProfile | MonsterProfile) -> Conduct:
    """Return what a tower or a monster does, as the role and the gear that come nearest."""
    if isinstance(profile, TowerProfile):
        # Each element is a piece of gear of the same name.
        return Conduct(
            _tower_role(profile), frozenset([profile.element] if profile.element else [])
        )
    role = _monster_role(profile)
    has_gear = {
        "speed": profile.move >= _FAST,
        "armour": profile.toughness >= _HIGH,
        "stealth": profile.defence >= _HIGH,
    }
    for element, gear in _GEAR_AGAINST.items():
        has_gear[gear] = profile.elements.get(element, 0) >= _PROOF
    has_label = {
        "boss": role == "boss",
        "fast": has_gear["speed"],
        "armoured": has_gear["armour"],
        "elusive": has_gear["stealth"],
        "fiery": has_gear["fireproof"],
        "frosty": has_gear["frostproof"],
        "unliving": has_gear["undead"],
        "tough": profile.wounds >= _TOUGH_WOUNDS,
        "weak": profile.wounds < _TOUGH_WOUNDS,
        role: True,
    }
    return Conduct(
        role,
        frozenset(gear for gear, has in has_gear.items() if has),
        tuple(label for label, has in has_label.items() if has),
    )


def _tower_role(tower: TowerProfile) -> str:
    if tower.element:
        return "mage"
    if tower.splash:
        return "cannon"
    if tower.range < _RANGED:
        return "fighter"
    return "gunner" if tower.attacks >= _RAPID_ATTACKS else "archer"


def _monster_role(monster: MonsterProfile) -> str:
    if monster.wounds >= _BOSS_WOUNDS and monster.strength >= _BOSS_STRENGTH:
        return "boss"
    if monster.wounds >= _BRUTE_WOUNDS:
        return "brute"
    if monster.move >= _FAST:
        return "runner"
    return "sneak" if monster.defence >= _HIGH else "grunt"


def parts(pack: Pack, scenario: Scenario) -> list[Part]:
    """Return every monster and tower that a scenario can put on the table."""
    pool = scenario.chosen(pack, "monsters")
    waves, _ = likely_waves(scenario, pack.candidates(pool), fit=True)
    needed = most_of_each(map(Counter, waves))
    most = _most_monsters(pack, scenario)
    entering = dict.fromkeys(key for wave in waves for key in wave) if scenario.waves else pool
    monsters = [
        Part(
            "monsters",
            key,
            pack.monsters[key],
            conduct(pack.monsters[key]),
            needed=max(1, needed[key]),
            most=None if most is None else most[key],
        )
        for key in entering
    ]
    of_heroes = [hero.profile for hero in scenario.heroes]
    towers = [
        tower_part(key, pack.towers[key], conduct(pack.towers[key]), lanes=1)
        for key in dict.fromkeys([*scenario.chosen(pack, "towers"), *of_heroes])
    ]
    return [*monsters, *towers]


def _most_monsters(pack: Pack, scenario: Scenario) -> Counter[str] | None:
    """Return the most of each monster in a whole game, since any of its waves may overlap."""
    last_wave = scenario.last_wave
    if last_wave is None:
        return None
    if scenario.waves:
        return Counter(key for wave in scenario.waves[:last_wave] for key in wave)
    power = min(scenario.scale * last_wave, limits.WAVE_POWER)
    in_one_wave = most_of_each(
        most_in_a_roll(power, pack.monsters[key].power, {key: 1})
        for key in scenario.chosen(pack, "monsters")
    )
    return Counter({key: copies * last_wave for key, copies in in_one_wave.items()})


def _when_short(scenario: Scenario) -> str:
    if scenario.waves:
        return "The rest wait, and come with a later wave."
    return "Waves are rolled from what you have."


CASTING = CastingRules(parts=parts, conduct=conduct, when_short=_when_short)
