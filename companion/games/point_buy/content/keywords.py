"""Which terms explain a creep or a tower."""

from companion.engine.reference import Term
from companion.engine.rules.statuses import Status
from . import catalogue, terms
from .house import HouseStatus
from .options import counted
from .profiles import CreepProfile, Profile, TowerProfile
from .statuses import BROUGHT_BY, STATUSES

# The ability that explains each published status, and the one that each immunity is to.
_ABILITY_OF_STATUS = {STATUSES[key].key: ability for key, ability in BROUGHT_BY.items()}
_ABILITY_OF_IMMUNITY = {STATUSES[key].immunity: ability for key, ability in BROUGHT_BY.items()}


def terms_of(profile: Profile) -> tuple[Term, ...]:
    """Return a term for each keyword on a profile's card: its own first, and then its stats."""
    if isinstance(profile, CreepProfile):
        return _creep_terms(profile)
    return _tower_terms(profile)


def status_terms(status: Status) -> list[Term]:
    """Return the terms that explain a status on a creep."""
    if isinstance(status, HouseStatus):
        return [_house_term(status)]
    brought_by = terms.PRICED[_ABILITY_OF_STATUS[status.key]]
    return [brought_by, terms.TICK] if status.counts_ticks else [brought_by]


def _house_term(status: HouseStatus) -> Term:
    return Term(status.key, status.name, status.effect)


def _creep_terms(creep: CreepProfile) -> tuple[Term, ...]:
    keys = []
    for trait in counted(creep.traits):
        keys.append(trait)
        if trait in _ABILITY_OF_IMMUNITY:
            keys.append(_ABILITY_OF_IMMUNITY[trait])
    keys += creep.broods
    return (*(terms.PRICED[key] for key in keys), terms.HEALTH, terms.MOVE, terms.BOUNTY)


def _weapon_term(tower: TowerProfile, key: str) -> Term:
    """Return a weapon's term, under a name that leads from this tower's card to the rules."""
    if key in catalogue.WEAPONS:
        term = terms.PRICED[key]
    else:
        house = next(weapon for weapon in tower.house_weapons if weapon.key == key)
        term = Term(key, house.name, terms.weapon_meaning(house.stats))
    name = term.name
    if key in tower.weapon_names:
        name = f"{tower.weapon_names[key]} (counts as {term.name})"
    if tower.has("titan"):
        name = f"{name}, before Titan doubles it"
    return term._replace(name=name)


def _tower_terms(tower: TowerProfile) -> tuple[Term, ...]:
    found = [_weapon_term(tower, key) for key in tower.carried]
    found += [terms.PRICED[key] for key in counted(tower.abilities)]
    found += map(_house_term, tower.statuses)
    weapons = tower.arms.values()
    if weapons:
        found += [terms.RANGE, terms.DAMAGE, terms.ROLL]
    if any(weapon.shots > 1 for weapon in weapons):
        found.append(terms.SHOTS)
    if any(weapon.blast for weapon in weapons):
        found.append(terms.BLAST)
    if any(weapon.melee for weapon in weapons):
        found.append(terms.MELEE)
    return tuple(found)
