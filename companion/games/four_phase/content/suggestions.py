"""Suggested prices, power and gold for a profile.

The rules give none. These formulas are rough, and follow the values in the preset The Valley Road.
"""

import math

from .profiles import RANGES, MonsterProfile, TowerProfile, chart

_USUAL_STAT = 4  # each stat of the opponent that a profile is measured against
_USUAL_MOVE = 8
_MONSTERS_IN_AREA = 3  # that an area tower reaches
_SPLASHED_PER_INCH = 0.8  # monsters caught, for each inch of a splash's range
_WIDEST_USEFUL_SPLASH = 4  # inches
_THREAT_EXPONENT = 0.65  # below 1, so that twice the threat is less than twice the power
_BASE_PRICE = 10  # gold, for a tower that would deal no wounds
_GOLD_PER_WOUND = 4.5  # for each wound in a turn, times the square root of the range


def _chance(attacker: int, defender: int) -> float:
    """Return the chance that one roll on the chart succeeds."""
    return (7 - chart(attacker, defender)) / 6


def suggested_power(monster: MonsterProfile) -> int:
    """Return a power that grows with the attacks needed to kill the monster, and with its move."""
    hit_chance = _chance(_USUAL_STAT, monster.defence)
    wound_chance = _chance(_USUAL_STAT, monster.toughness)
    attacks_to_kill = monster.wounds / (hit_chance * wound_chance)
    threat = attacks_to_kill * math.sqrt(monster.move / _USUAL_MOVE)
    return max(1, round(math.pow(threat, _THREAT_EXPONENT)))


def suggested_gold(monster: MonsterProfile) -> int:
    """Return the gold for a kill: a quarter more than the monster's power, rounded up."""
    return min(RANGES["gold"].most, math.ceil(monster.power * 5 / 4))


def suggested_price(tower: TowerProfile) -> int:
    """Return a price in steps of 5, from the tower's range and its wounds per turn at level 1."""
    attacks = _MONSTERS_IN_AREA if tower.area else tower.attacks
    hits = attacks * _chance(tower.attack, _USUAL_STAT)
    wounds = hits * _wounds_per_hit(tower)
    price = _BASE_PRICE + _GOLD_PER_WOUND * wounds * math.sqrt(tower.range)
    return 5 * round(price / 5)


def _wounds_per_hit(tower: TowerProfile) -> float:
    """Return the wounds to expect of a hit. An effect that lands counts as half a wound."""
    wounds = _chance(tower.strength, _USUAL_STAT)
    if splash := tower.splash:
        caught = 1 + _SPLASHED_PER_INCH * min(_WIDEST_USEFUL_SPLASH, splash.range)
        splash_hits = caught * _chance(splash.attack, _USUAL_STAT)
        wounds += splash_hits * _chance(splash.strength, _USUAL_STAT)
    if tower.effect:
        landing_chance = tower.effect.difficulty / 6
        wounds += landing_chance / 2
    return wounds
