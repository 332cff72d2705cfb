"""Names for composed waves, from what is in them.

A creep's name is the user's own text. It is never made plural, and no article is put before it, so
that "Orc", "Wolves" and "The Butcher" all read well.
"""

from collections.abc import Sequence
from random import Random

from companion.defence.tuning import Foe, Threat
from companion.engine.words import fold
from .cast import threats_of
from .ladder import Rung

Patterns = tuple[str, ...]

_LONGEST_CREEP_NAME = 28  # a longer one would make a wave's name too long to show

# In each of these, "{}" stands for the creep that marks the wave.
_OPENING: Patterns = (
    "{} Vanguard",
    "{} Scouts",
    "First Footfalls",
    "Dust on the Road",
    "A Distant Horn",
)
_CLOSING: Patterns = (
    "{} Unleashed",
    "{} Ascendant",
    "{} at the Gates",
    "{} Rising",
    "The Reckoning",
)
_BY_THREAT: dict[Threat, Patterns] = {
    "brood": ("{} Brood", "More Within", "They Multiply", "An Ill Cargo"),
    "armoured": ("{} Phalanx", "The Iron Wall", "Shields Locked", "Hard Shells"),
    "hidden": ("{} Ambush", "Shadows on the Road", "Out of the Mist", "Half Seen"),
    "fast": ("{} Stampede", "{} Onrush", "The Headlong Dash", "Swift as Rumour"),
    "leader": ("{} Warband", "Under One Banner", "Drums of War", "The Rallying Cry"),
    "stunning": ("{} Sabotage", "Silence the Towers", "A Numbing Blow"),
    "tough": ("{} Rampage", "Heavy Footsteps", "The Ground Shakes", "Hard to Kill"),
    "warded": ("{} Defiant", "Charmed Lives", "Proof Against All"),
}
_CROWD = ("{} Horde", "{} Swarm", "The Flood", "Rank upon Rank", "Without Number")
_CROWDED = 8  # creeps
_ENTRANCE = ("{} Raid", "{} Foray", "{} Assault", "{} Incursion")
# There are as many of these as a game can have waves, so a name is always left.
_ANY = (
    *_ENTRANCE,
    "No Respite",
    "The Gathering Storm",
    "Hold the Line",
    "The Rising Tide",
    "Smoke on the Wind",
    "The Long Watch",
    "Hammer and Anvil",
    "The Second Wind",
    "A Grim Procession",
    "The Noose Tightens",
    "Into the Teeth",
    "Nightfall",
    "The Red Hour",
    "Blow upon Blow",
    "The Breaking Point",
    "Embers and Ash",
    "The Hungry Road",
    "Thunder Draws Near",
    "No Quarter",
    "Before the Dawn",
)


def wave_names(waves: Sequence[Rung], chance: Random) -> tuple[str, ...]:
    """Return a different name for each wave."""
    names: list[str] = []
    met: set[Foe] = set()
    for number, wave in enumerate(waves, 1):
        star = _star(wave, met)
        if number == len(waves):
            fitting = _CLOSING
        elif number == 1:
            fitting = _OPENING
        else:
            fitting = _patterns_for(wave, star, met)
        unused = _unused(fitting, star, names) or _unused(_ANY, star, names)
        names.append(chance.choice(unused))
        met.update(wave)
    return tuple(names)


def _star(wave: Rung, met: set[Foe]) -> Foe:
    """Return the creep that marks a wave: its dearest newcomer, or else its main strength."""
    newcomers = [foe for foe in wave if foe not in met]
    if newcomers:
        return max(newcomers, key=lambda foe: (foe.creep.value, foe.strength))
    return max(wave, key=lambda foe: foe.strength * wave.count(foe))


def _patterns_for(wave: Rung, star: Foe, met: set[Foe]) -> Patterns:
    """Return the patterns for a wave's new threat, or else for its star's, or for its size."""
    threats = star.threats - threats_of(met) or star.threats
    for threat, patterns in _BY_THREAT.items():
        if threat in threats:
            return patterns
    if len(wave) >= _CROWDED:
        return _CROWD
    return _ANY if star in met else _ENTRANCE


def _unused(patterns: Sequence[str], star: Foe, taken: Sequence[str]) -> list[str]:
    """Return the names that these patterns give, less those that are taken."""
    if len(star.creep.name) > _LONGEST_CREEP_NAME:
        patterns = [pattern for pattern in patterns if "{}" not in pattern]
    folded = {fold(name) for name in taken}
    names = (pattern.format(star.creep.name) for pattern in patterns)
    return [name for name in names if fold(name) not in folded]


def name_after_change(name: str, before: Rung, after: Rung, taken: Sequence[str]) -> str:
    """Return a changed wave's name: the one that it had, unless that may have become untrue.

    What a name of the user's own says is unknown, so it stays for as long as every kind does.
    """
    if not name or name in _true_names(after):
        return name
    if name not in _true_names(before) and set(before) <= set(after):
        return name
    met = set(after)
    star = _star(after, met)
    unused = _unused(_patterns_for(after, star, met), star, taken) or _unused(_ANY, star, taken)
    return unused[0] if unused else ""


def _true_names(wave: Rung) -> set[str]:
    """Return every name from the patterns that would be true of this wave's creeps."""
    names: set[str] = set()
    for foe in set(wave):
        patterns = [*_OPENING, *_CLOSING, *_ANY]
        for threat in foe.threats:
            patterns += _BY_THREAT[threat]
        if len(wave) >= _CROWDED:
            patterns += _CROWD
        names.update(pattern.format(foe.creep.name) for pattern in patterns)
    return names
