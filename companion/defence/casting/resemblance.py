"""How much a miniature is like a part, by name, icon, role and gear.

The weights are in the same points as those in `choosing`. They only rank one choice against
another: the same name outweighs the same role, and that outweighs any one piece of gear.
"""

from functools import lru_cache
from typing import NamedTuple

from companion.defence.casting.parts import Boxed, CastingRules, Part
from companion.engine.content.gear import fitted
from companion.engine.content.icon_search import singulars, words_of
from companion.engine.content.likeness import are_kin, gear_for, likeness
from companion.engine.content.roles import ROLES

_WHOLE_NAME = 10  # a name that is partly the same gets its share of this
_NAMESAKE = 8  # on top of that, since a player expects a Ballista to play the Ballista
_KIN = 3  # as a zombie is to a skeleton
_ICON = 2
_ROLE = 4
_ROLE_BY_NAME = 2  # for the role that a part's name suggests, where its stats suggest another
_PIECE_OF_GEAR = 2
_STEP_IN_SIZE = 2.5  # taken off

_JOINING_WORDS = frozenset({"the", "of", "and", "with", "on", "in"})

Word = frozenset[str]  # a word, and each of which it might be the plural


class Look(NamedTuple):
    """What a part or a miniature is compared by."""

    name: str
    icon: str
    role: str | None
    gear: frozenset[str]
    role_by_name: str | None = None


@lru_cache(maxsize=4096)
def telling_words(text: str) -> tuple[Word, ...]:
    """Return the words of a text that could name a thing."""
    words = (word for word in words_of(text) if word not in _JOINING_WORDS)
    return tuple(frozenset(singulars(word)) for word in words)


def has_word(text: str, word: Word) -> bool:
    """Return whether a text has a word, in the singular or the plural.

    >>> has_word("Wolves Run Fast", telling_words("Wolf")[0])
    True
    """
    return any(not word.isdisjoint(other) for other in telling_words(text))


def share_of_name(name: str, other: str) -> float:
    """Return how much two names have in common, from 0 to 1.

    >>> share_of_name("Goblin", "Goblins"), share_of_name("Wolf Rider", "Wolves")
    (1.0, 0.5)
    """
    words = telling_words(name)
    in_both = len([word for word in words if has_word(other, word)])
    return in_both / max(1, len(words), len(telling_words(other)))


def look_of_part(part: Part) -> Look:
    name = part.profile.name
    role = part.conduct.role
    gear = part.conduct.gear
    # A tower's name would only repeat its weapon, or contradict it.
    if role and part.side == "monster":
        gear = gear.union(gear_for(name, role))
    return Look(name, part.profile.icon, role, gear, likeness(name).role)


def look_of_miniature(rules: CastingRules, boxed: Boxed) -> Look:
    """Return a miniature's look. Its profile counts too, since the player may have refined it."""
    miniature = boxed.miniature
    role = miniature.role
    gear = frozenset(fitted(role, miniature.gear) if role else miniature.gear)
    if boxed.profile:
        conduct = rules.conduct(boxed.profile)
        role = role or conduct.role
        gear |= conduct.gear
    return Look(miniature.name, miniature.icon, role, gear)


def resemblance(part: Look, miniature: Look) -> float:
    """Return how much a miniature is like a part. With nothing in common, that is 0 or less."""
    in_common = share_of_name(part.name, miniature.name)
    points = _WHOLE_NAME * in_common
    if in_common == 1:
        points += _NAMESAKE
    if are_kin(part.name, miniature.name):
        points += _KIN
    if part.icon == miniature.icon:
        points += _ICON
    points += _PIECE_OF_GEAR * len(part.gear & miniature.gear)
    if not part.role or not miniature.role:
        return points
    if miniature.role == part.role:
        return points + _ROLE
    if miniature.role == part.role_by_name:
        return points + _ROLE_BY_NAME
    if ROLES[part.role].side != ROLES[miniature.role].side:
        return points - _WHOLE_NAME
    steps = abs(ROLES[part.role].size - ROLES[miniature.role].size)
    return points - _STEP_IN_SIZE * steps
