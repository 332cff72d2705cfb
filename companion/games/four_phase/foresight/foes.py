"""Monsters as the composer sees them. Their strengths are rough guesses, which only order them."""

from companion.defence.tuning import Foe, Threat, weight_of_speed
from companion.engine.odds import chance
from ..content.profiles import MonsterProfile, chart
from ..content.scenario import Pack

_USUAL_STAT = 4  # the attack and the strength of the tower that a monster is measured against
_USUAL_MOVE = 6
# From these values up, a stat is a threat.
_FAST = 10
_TOUGH = 3
_HIGH = 5


def foes(pack: Pack) -> list[Foe]:
    """Return every monster that has a miniature."""
    found = []
    for candidate in pack.wave_candidates():
        monster = pack.monsters[candidate.id]
        if monster.models != 0:
            found.append(Foe(candidate, _strength(monster), monster.move, _threats(monster)))
    return found


def _strength(monster: MonsterProfile) -> float:
    """Return the attacks that kill it, weighted by its move."""
    hit = chance(chart(_USUAL_STAT, monster.defence))
    wound = chance(chart(_USUAL_STAT, monster.toughness))
    attacks = monster.wounds / float(hit * wound)
    return attacks * weight_of_speed(monster.move, _USUAL_MOVE)


def _threats(monster: MonsterProfile) -> frozenset[Threat]:
    resists_an_element = any(modifier > 0 for modifier in monster.elements.values())
    poses: dict[Threat, bool] = {
        "fast": monster.move >= _FAST,
        "tough": monster.wounds >= _TOUGH,
        "armoured": monster.toughness >= _HIGH,
        "hidden": monster.defence >= _HIGH,
        "warded": monster.resistance >= _HIGH or resists_an_element,
    }
    return frozenset(threat for threat, is_posed in poses.items() if is_posed)
