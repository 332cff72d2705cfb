"""Which terms explain a monster or a building."""

from companion.engine.reference import Term
from . import terms
from .profiles import Arms, GateProfile, MonsterProfile, Profile, TowerProfile


def terms_of(profile: Profile) -> tuple[Term, ...]:
    """Return a term for each keyword on a profile's card, and for what it is set against."""
    if isinstance(profile, MonsterProfile):
        return _monster_terms(profile)
    if isinstance(profile, GateProfile):
        return terms.GATE, terms.TOUGHNESS, terms.WOUNDS, terms.GOLD
    if isinstance(profile, TowerProfile):
        return *_tower_terms(profile), terms.GOLD
    return terms.TRAP, *_blow_terms(profile), terms.GOLD


def _monster_terms(monster: MonsterProfile) -> tuple[Term, ...]:
    found = [
        terms.MOVE,
        terms.DEFENCE,
        terms.TOUGHNESS,
        terms.WOUNDS,
        terms.STRENGTH,
        terms.RESISTANCE,
        terms.GOLD,
        terms.POWER,
    ]
    if monster.elements:
        found.append(terms.ELEMENT)
    return tuple(found)


def _tower_terms(tower: TowerProfile) -> tuple[Term, ...]:
    found = [terms.AREA if tower.area else terms.ATTACKS, terms.RANGE, terms.ATTACK, terms.DEFENCE]
    found += _blow_terms(tower)
    if tower.splash:
        found.append(terms.SPLASH)
    if tower.levels:
        found.append(terms.LEVEL)
    return tuple(found)


def _blow_terms(arms: Arms) -> list[Term]:
    """Return the terms for what a tower's or a trap's hit does."""
    found = [terms.STRENGTH, terms.TOUGHNESS]
    if arms.element:
        found.append(terms.ELEMENT)
    if arms.effect:
        found += [terms.EFFECTS[arms.effect.kind], terms.EFFECT]
    return found
