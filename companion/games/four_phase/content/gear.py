"""The stats that each role and piece of gear stand for. The rules give none, so all are ours."""

from collections import Counter
from typing import NamedTuple

from companion.engine.content.gear import in_slot
from companion.engine.model import checked
from .profiles import RANGES, Effect, Level, MonsterProfile, Splash, TowerProfile
from .suggestions import suggested_gold, suggested_power, suggested_price

_LEVELS = (Level(xp=10, attack=1), Level(xp=15, strength=1), Level(xp=20, range=2, strength=1))

_WEAPONS = {
    "blade": TowerProfile(name="Blade", range=4, attacks=3, attack=5, strength=4),
    "great-weapon": TowerProfile(name="Great weapon", range=4, attacks=4, attack=5, strength=6),
    "bow": TowerProfile(name="Bow", range=18, attacks=2, attack=4, strength=4),
    "staff": TowerProfile(name="Staff", range=15, strength=4, splash=Splash(range=3)),
    "launcher": TowerProfile(name="Launcher", range=24, strength=6, splash=Splash(strength=4)),
    "pistol": TowerProfile(name="Pistol", range=10, attacks=2, attack=4, strength=3),
    "rifle": TowerProfile(name="Rifle", range=24, attack=5, strength=5),
    "machine-gun": TowerProfile(name="Machine gun", range=15, attacks=3, attack=4, strength=4),
    "sniper": TowerProfile(name="Sniper", range=36, attack=7, strength=7),
    "flamer": TowerProfile(name="Flamer", range=8, area=True, attack=4, strength=4),
}
# By element, which has the same id as gear and in the rules. Fire has no effect in this game.
_EFFECTS: dict[str | None, Effect] = {
    "ice": Effect(kind="slow", amount=3, difficulty=4),
    "poison": Effect(kind="poison", amount=3, difficulty=4),
    "lightning": Effect(kind="knock-down", difficulty=2),
}

_ROLES = {
    "grunt": MonsterProfile(name="Grunt", move=8, strength=2, resistance=1),
    "runner": MonsterProfile(name="Runner", move=14, defence=4),
    "sneak": MonsterProfile(name="Sneak", move=10, defence=6, strength=2),
    "brute": MonsterProfile(
        name="Brute", defence=2, toughness=5, wounds=4, strength=6, resistance=3
    ),
    "boss": MonsterProfile(
        name="Boss", move=8, defence=4, toughness=6, wounds=6, strength=8, resistance=4
    ),
}


class _Trait(NamedTuple):
    """What a piece of gear adds to a monster's stats, and to its modifiers for elements."""

    move: int = 0
    defence: int = 0
    toughness: int = 0
    wounds: int = 0
    strength: int = 0
    resistance: int = 0
    elements: tuple[tuple[str, int], ...] = ()


_TRAITS = {
    "armour": _Trait(toughness=2),
    "speed": _Trait(move=4),
    "stealth": _Trait(defence=2),
    "regenerates": _Trait(wounds=1, resistance=2),
    "shoots": _Trait(strength=1),
    "explodes": _Trait(strength=3),
    "summons": _Trait(wounds=2),
    "splits": _Trait(wounds=1),
    "carries": _Trait(wounds=2),
    "undead": _Trait(elements=(("poison", 3),)),
    "fireproof": _Trait(elements=(("fire", 3), ("ice", -1))),
    "frostproof": _Trait(elements=(("ice", 3), ("fire", -1))),
}

# For the gear that these rules have no place for, what it does instead.
STAND_INS = {
    "banner": "No tower helps another in this game, so the banner adds to its own attack.",
    "regenerates": "Nothing heals in this game, so it has another wound and more resistance.",
    "shoots": "Towers cannot be attacked in this game, so it is stronger against gates.",
    "explodes": "Nothing explodes in this game, so it is stronger against gates.",
    "summons": "Nothing is summoned in this game, so it has 2 more wounds.",
    "splits": "Nothing splits in this game, so it has another wound.",
    "carries": "Nothing is carried in this game, so it has 2 more wounds.",
}


def tower_with(name: str, gear: tuple[str, ...]) -> TowerProfile:
    """Return the tower that holds this gear, with the usual levels and its suggested price."""
    weapon = in_slot("weapon", gear)
    assert weapon
    element = in_slot("element", gear)
    tower = _WEAPONS[weapon].replace(
        name=name, levels=_LEVELS, element=element, effect=_EFFECTS.get(element)
    )
    if "banner" in gear:
        tower = tower.replace(attack=tower.attack + 1)
    return tower.replace(price=suggested_price(tower))


def monster_with(name: str, role: str, gear: tuple[str, ...]) -> MonsterProfile:
    """Return the monster of this role that has this gear, with its suggested power and gold."""
    usual = _ROLES[role]
    traits = [_TRAITS[key] for key in gear]
    elements: Counter[str] = Counter()
    for trait in traits:
        elements.update(dict(trait.elements))
    strength = usual.strength + sum(trait.strength for trait in traits)
    monster = checked(
        usual,
        name=name,
        move=usual.move + sum(trait.move for trait in traits),
        defence=usual.defence + sum(trait.defence for trait in traits),
        toughness=usual.toughness + sum(trait.toughness for trait in traits),
        wounds=usual.wounds + sum(trait.wounds for trait in traits),
        strength=min(strength, RANGES["strength"].most),
        resistance=usual.resistance + sum(trait.resistance for trait in traits),
        elements=dict(elements),
    )
    monster = monster.replace(power=suggested_power(monster))
    return monster.replace(gold=suggested_gold(monster))
