"""Creeps as the composer sees them. Their strengths are rough guesses, which only order them."""

from functools import cache

from companion.defence.tuning import Foe, Threat, weight_of_speed
from ..content.catalogue import MOVE
from ..content.profiles import CreepProfile
from ..content.scenario import Pack

_TOUGH = 3  # health
# The threat of each trait that poses one, and by how much it multiplies a creep's strength.
_TRAITS: dict[str, tuple[Threat, float]] = {
    "armour": ("armoured", 2),
    "stealthy": ("hidden", 1.5),
    "buffs-speed": ("leader", 1.3),
    "buffs-stealth": ("leader", 1.5),
    "buffs-armour": ("leader", 2),
    "stun-ranged": ("stunning", 1.5),
    "stun-melee": ("stunning", 1.1),
    "immune-stun": ("warded", 1.05),
    "immune-poison": ("warded", 1.05),
    "immune-burn": ("warded", 1.05),
    "immune-slow": ("warded", 1.05),
    "immune-freeze": ("warded", 1.05),
}


def foes(pack: Pack) -> list[Foe]:
    """Return every creep that has a miniature, with its children counted in."""
    alone = cache(lambda key: _strength_and_threats(pack.creeps[key]))
    found = []
    for candidate in pack.wave_candidates():
        if candidate.models == 0:
            continue
        creep = pack.creeps[candidate.id]
        strength, threats = alone(candidate.id)
        descendants = pack.brought_by({candidate.id: 1})
        for key, copies in sorted(descendants.items()):
            if pack.creeps[key].models != 0:
                child_strength, child_threats = alone(key)
                strength += copies * child_strength
                threats = threats | child_threats | {"brood"}
        found.append(Foe(candidate, strength, creep.move, threats, frozenset(descendants)))
    return found


def _strength_and_threats(creep: CreepProfile) -> tuple[float, frozenset[Threat]]:
    """Return what a creep comes to without its children."""
    strength = creep.health * weight_of_speed(creep.move, MOVE)
    threats: set[Threat] = set()
    if creep.health >= _TOUGH:
        threats.add("tough")
    if creep.move > MOVE:
        threats.add("fast")
    for trait, (threat, factor) in _TRAITS.items():
        if creep.has(trait):
            strength *= factor
            threats.add(threat)
    return strength, frozenset(threats)
