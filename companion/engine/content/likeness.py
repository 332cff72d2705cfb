"""What a miniature's name suggests: its side, its role and its gear.

A name is read as *terms*: the words and pairs of words that `likeness_words` knows, in the
singular. Only whole words count, and compounds of known parts, so an elbow is no bow.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.engine.content import likeness_words as known
from companion.engine.content.gear import GEAR, fitted, in_slot
from companion.engine.content.icon_search import singulars, words_of
from companion.engine.content.roles import ROLES, Side


class Likeness(NamedTuple):
    """What a name suggests. The side and the role are None where it says nothing of them."""

    side: Side | None
    role: str | None
    gear: tuple[str, ...]


class _Weapon(NamedTuple):
    gear: str
    name: str  # on its card, or "" for the usual one


def _by_term(table: Mapping[str, str]) -> dict[str, str]:
    return {term: key for key, terms in table.items() for term in terms.split()}


_MONSTER_ROLES = _by_term(known.MONSTERS)
_DEFENDER_ROLES = _by_term(known.DEFENDERS)
_WEAPONS = {
    term: _Weapon(gear, name)
    for gear, table in known.WEAPONS.items()
    for term, name in _by_term(table).items()
}
_OTHER_GEAR = {gear: frozenset(terms.split()) for gear, terms in known.OTHER_GEAR.items()}
_FAMILIES = {family: frozenset(terms.split()) for family, terms in known.FAMILIES.items()}
_RULERS = frozenset(known.RULERS.split())
_SMALL = frozenset(known.SMALL.split())
_HUNTERS = frozenset(known.HUNTERS.split())
_EMBLEMS = frozenset(known.EMBLEMS.split())
_TERMS = frozenset().union(
    _MONSTER_ROLES,
    _DEFENDER_ROLES,
    _WEAPONS,
    _RULERS,
    _SMALL,
    _HUNTERS,
    known.READ_AS,
    *_OTHER_GEAR.values(),
)
_PARTS = _TERMS.union(known.JOINING.split())
_LONGEST_TERM = 3  # words
_PERSON_ENDINGS = ("swoman", "woman", "sman", "man")  # as in "swordsman"
_SHORTEST_PART = 3  # letters

_ROLE_WITH = {
    "blade": "fighter",
    "great-weapon": "fighter",
    "bow": "archer",
    "staff": "mage",
    "launcher": "cannon",
    "pistol": "gunner",
    "rifle": "gunner",
    "machine-gun": "gunner",
    "sniper": "archer",
    "flamer": "gunner",
}
_MELEE = ("blade", "great-weapon")
_SIDEARMS = (*_MELEE, "pistol")
_BRINGING = ("summons", "splits", "carries")

# Every name that `weapon_name` may give.
WEAPON_NAMES = frozenset(weapon.name for weapon in _WEAPONS.values() if weapon.name)


def _forms(word: str) -> list[str]:
    """Return a word, its possible singulars, and those without an ending such as "-man"."""
    forms = singulars(word)
    for form in list(forms):
        forms += [form.removesuffix(end) for end in _PERSON_ENDINGS if form.endswith(end)]
    return forms


def _term_of(words: Sequence[str]) -> str | None:
    """Return the one term that these words make together, if they make one."""
    *leading, last = words
    candidates = ("-".join([*leading, form]) for form in _forms(last))
    return next((term for term in candidates if term in _TERMS), None)


def _compound(word: str) -> list[str]:
    """Return the terms in a word that is made of two, such as "frostblade"."""
    forms = _forms(word)
    for form in forms:
        for cut in range(_SHORTEST_PART, len(form) - _SHORTEST_PART + 1):
            parts = form[:cut], form[cut:]
            if _PARTS.issuperset(parts):
                return [part for part in parts if part in _TERMS]
    terms = [start for start in known.BEGINNINGS.split() if word.startswith(start)]
    for ending in known.ENDINGS.split():
        if any(form.endswith(ending) for form in forms):
            terms.append(ending)
    return terms


@lru_cache(maxsize=4096)
def _terms(name: str) -> tuple[str, ...]:
    """Return the terms in a name, in order. The longest that fits at each word is taken."""
    words = words_of(name)
    terms: list[str] = []
    while words:
        for length in range(min(_LONGEST_TERM, len(words)), 0, -1):
            if term := _term_of(words[:length]):
                terms += known.READ_AS.get(term, term).split()
                break
        else:
            terms += _compound(words[0])
        words = words[length:]
    followers = [*terms[1:], ""]
    return tuple(
        term
        for term, follower in zip(terms, followers, strict=False)
        if not _is_another_creature(term, follower)
    )


def _is_another_creature(term: str, follower: str) -> bool:
    """Say whether the next term shows that a creature is only the miniature's prey or badge."""
    if follower in _HUNTERS:
        return term in _MONSTER_ROLES
    return term in _EMBLEMS and (follower in _DEFENDER_ROLES or follower in _WEAPONS)


def _weapon_in(terms: Sequence[str]) -> _Weapon | None:
    """Return the last weapon that terms name, but a sidearm only if they name nothing else."""
    weapons = [_WEAPONS[term] for term in reversed(terms) if term in _WEAPONS]
    return min(weapons, key=lambda weapon: weapon.gear in _SIDEARMS, default=None)


def _other_gear(terms: Iterable[str], side: Side) -> list[str]:
    """Return the gear of one side, weapons apart, that these terms suggest."""
    return [
        gear
        for term in terms
        for gear, suggesting in _OTHER_GEAR.items()
        if term in suggesting and GEAR[gear].side == side
    ]


def _main_weapon(weapons: Iterable[str], fights_up_close: bool) -> tuple[str, ...]:
    """Return the terms of the weapon that a unit in an army list is known by, or none.

    Nearly every unit lists a sidearm, so anything else comes first, unless the unit is a fighter.
    Then the kind that is listed most often wins, and then the first.
    """
    armed = [
        (terms, weapon.gear) for terms in map(_terms, weapons) if (weapon := _weapon_in(terms))
    ]
    times_listed = Counter(gear for _, gear in armed)

    def preference(gear: str) -> tuple[bool, bool, int]:
        suits = gear in _MELEE if fights_up_close else gear not in _SIDEARMS
        return suits, gear != "pistol", times_listed[gear]

    if not armed:
        return ()
    terms, _ = max(armed, key=lambda listed: preference(listed[1]))
    return terms


def _defender_role(terms: Sequence[str]) -> str | None:
    return next((_DEFENDER_ROLES[t] for t in reversed(terms) if t in _DEFENDER_ROLES), None)


def _defender_gear(name: str, weapons: Sequence[str]) -> list[str]:
    terms = _terms(name)
    if not _weapon_in(terms):
        terms += _main_weapon(weapons, _defender_role(terms) == "fighter")
    gear = _other_gear(terms, "defender")
    if any("banner" in _other_gear(_terms(listed), "defender") for listed in weapons):
        gear.append("banner")
    if weapon := _weapon_in(terms):
        gear.append(weapon.gear)
        if weapon.gear == "flamer":
            gear.append("fire")  # last, so that an element in the name comes before it
    return gear


def _creature_role(terms: Sequence[str]) -> str | None:
    """Return the role of the last creature named, since a giant rat is a rat."""
    return next((_MONSTER_ROLES[t] for t in reversed(terms) if t in _MONSTER_ROLES), None)


def _monster_gear(name: str, weapons: Sequence[str]) -> list[str]:
    terms = _terms(name)
    gear = _other_gear(terms, "monster")
    if any("shield" in _terms(listed) for listed in weapons):
        gear.append("armour")
    weapon = _weapon_in(terms) or _weapon_in(_main_weapon(weapons, fights_up_close=False))
    has_range = weapon is not None and weapon.gear not in _SIDEARMS
    if has_range and not {"summons", "explodes"}.intersection(gear):
        gear.append("shoots")
    if _SMALL.intersection(terms):
        return [key for key in gear if key not in _BRINGING]
    return gear


def likeness(name: str, weapons: Sequence[str] = ()) -> Likeness:
    """Return what a name suggests, with any names of its weapons from an army list.

    >>> likeness("Ice Wizard")
    Likeness(side='defender', role='mage', gear=('staff', 'ice'))
    >>> likeness("Xyzzy")
    Likeness(side=None, role=None, gear=())
    """
    side: Side = "monster" if _creature_role(_terms(name)) else "defender"
    role = role_for(name, side, weapons)
    if role is None:
        return Likeness(None, None, ())
    return Likeness(side, role, gear_for(name, role, weapons))


def role_for(name: str, side: Side, weapons: Sequence[str] = ()) -> str | None:
    """Return the role that a name suggests on a side that is settled, if it suggests one.

    >>> role_for("Skeleton Archer", "monster"), role_for("Skeleton Archer", "defender")
    ('grunt', 'archer')
    """
    terms = _terms(name)
    if side == "monster":
        if _RULERS.intersection(terms):
            return "boss"
        return _creature_role(terms)
    weapon = in_slot("weapon", _defender_gear(name, weapons))
    return _ROLE_WITH[weapon] if weapon else _defender_role(terms)


def gear_for(name: str, role: str, weapons: Sequence[str] = ()) -> tuple[str, ...]:
    """Return the gear to offer for a miniature whose role is settled.

    >>> gear_for("Flamer Marine", "gunner"), gear_for("Shield Crab", "brute")
    (('flamer', 'fire'), ('armour',))
    """
    if ROLES[role].side == "monster":
        return fitted(role, _monster_gear(name, weapons))
    gear = _defender_gear(name, weapons)
    usual = fitted(role)
    if in_slot("weapon", gear) in (None, *usual):
        gear += usual  # so a wizard of no stated element has the mage's fire
    return fitted(role, gear)


def weapon_name(name: str, weapon: str) -> str:
    """Return what a miniature's name calls this weapon, or "" if it does not say.

    >>> weapon_name("Genoese Crossbowmen", "bow"), weapon_name("Genoese Crossbowmen", "blade")
    ('Crossbow', '')
    """
    named = (_WEAPONS[term] for term in reversed(_terms(name)) if term in _WEAPONS)
    return next((found.name for found in named if found.gear == weapon and found.name), "")


def are_kin(parent: str, child: str) -> bool:
    """Say whether two monsters' names go together, so that one might bring the other.

    >>> are_kin("Slime", "Slimelings"), are_kin("Necromancer", "Zombies"), are_kin("Slime", "Orc")
    (True, True, False)
    """
    return not _families(parent).isdisjoint(_families(child))


@lru_cache(maxsize=4096)
def _families(name: str) -> frozenset[str]:
    """Return the creatures in a name, and the families that they belong to."""
    terms = _terms(name)
    families = {family for family, members in _FAMILIES.items() if members.intersection(terms)}
    return frozenset(families.union(term for term in terms if term in _MONSTER_ROLES))
