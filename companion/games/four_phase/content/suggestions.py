"""What a profile might be worth. The rules give no prices, so these follow The Valley Road's."""

import math

from .profiles import RANGES, MonsterProfile, TowerProfile, chart

_USUAL = 4  # each stat of the opponent that a profile is measured against
_USUAL_MOVE = 8
_CROWD = 3  # the monsters that an area tower reaches
_CAUGHT = 0.8  # by a splash, for each inch of its range


def _lands(attacker: int, defender: int) -> float:
    return (7 - chart(attacker, defender)) / 6


def suggested_power(monster: MonsterProfile) -> int:
    """From the attacks that it takes to kill, and how soon it is past them."""
    wounding = _lands(_USUAL, monster.defence) * _lands(_USUAL, monster.toughness)
    threat = monster.wounds / wounding * math.sqrt(monster.move / _USUAL_MOVE)
    return max(1, round(math.pow(threat, 0.65)))


def suggested_gold(monster: MonsterProfile) -> int:
    return min(RANGES["gold"].most, (5 * monster.power + 3) // 4)


def suggested_price(tower: TowerProfile) -> int:
    """From the wounds that it deals in a turn at level 1, and its range. In steps of 5."""
    each_hit = _lands(tower.strength, _USUAL)
    if splash := tower.splash:
        caught = 1 + _CAUGHT * min(4, splash.range)
        each_hit += caught * _lands(splash.attack, _USUAL) * _lands(splash.strength, _USUAL)
    if tower.effect:
        each_hit += tower.effect.difficulty / 12
    dealt = (_CROWD if tower.area else tower.attacks) * _lands(tower.attack, _USUAL) * each_hit
    return 5 * round((10 + 4.5 * dealt * math.sqrt(tower.range)) / 5)
