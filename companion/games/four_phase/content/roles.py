"""A profile for each role, at its suggested price."""

from typing import Any

from .profiles import Level, MonsterProfile, Profile, Splash, TowerProfile
from .suggestions import suggested_gold, suggested_power, suggested_price

_LEVELS = (Level(xp=10, attack=1), Level(xp=15, strength=1), Level(xp=20, range=2, strength=1))


def _tower(name: str, **stats: Any) -> TowerProfile:
    """Return a tower with these stats, the usual levels and its suggested price."""
    tower = TowerProfile(name=name, levels=_LEVELS, **stats)
    return tower.replace(price=suggested_price(tower))


def _monster(name: str, **stats: Any) -> MonsterProfile:
    """Return a monster with these stats, and its suggested power and gold."""
    monster = MonsterProfile(name=name, **stats)
    monster = monster.replace(power=suggested_power(monster))
    return monster.replace(gold=suggested_gold(monster))


PROFILES: dict[str, Profile] = {
    "archer": _tower("Archer", range=18, attacks=2, attack=4, strength=4),
    "gunner": _tower("Gunner", range=15, attacks=3, attack=4, strength=4),
    "mage": _tower("Mage", range=15, strength=4, element="fire", splash=Splash(range=3)),
    "fighter": _tower("Fighter", range=4, attacks=4, attack=5, strength=6),
    "cannon": _tower("Cannon", range=24, strength=6, splash=Splash(strength=4)),
    "grunt": _monster("Grunt", move=8, strength=2, resistance=1),
    "runner": _monster("Runner", move=14, defence=4),
    "sneak": _monster("Sneak", move=10, defence=6, strength=2),
    "brute": _monster("Brute", defence=2, toughness=5, wounds=4, strength=6, resistance=3),
    "boss": _monster("Boss", move=8, defence=4, toughness=6, wounds=6, strength=8, resistance=4),
}
