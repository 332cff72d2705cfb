"""Which creeps a composed game has, and in what order the players meet them.

The *opener* makes the first wave. Each *lead* is brought in by a later wave, and the *boss* by the
last. *Extras* fill a wave for which the others have too few miniatures, and may escort the boss.
"""

from collections.abc import Iterable, Sequence
from math import ceil
from random import Random
from typing import NamedTuple

from companion.defence.tuning import Foe, Threat
from .wish import Star

_MOST_LEADS = 10
_MOST_EXTRAS = 24
_ENOUGH_FOR_A_WAVE = 3  # miniatures
_PLENTY = 12  # miniatures of one creep; with so many, no extra is needed
_NEARLY = 0.7  # as a share of another creep's strength
_CHOICE = 3  # how many of the creeps that suit a part best are drawn from


class Cast(NamedTuple):
    """The creeps of one game, by the parts that they play."""

    opener: Foe
    leads: tuple[Foe, ...]  # in the order in which they should come
    boss: Foe
    extras: tuple[Foe, ...]
    star: Star | None = None  # the boss's part in the story, if this is a campaign's evening

    @property
    def foes(self) -> list[Foe]:
        """Everyone in it, each once."""
        everyone = (self.opener, *self.leads, self.boss, *self.extras)
        return list(dict.fromkeys(everyone))


def threats_of(foes: Iterable[Foe]) -> frozenset[Threat]:
    """Return every threat that any of these creeps poses."""
    return frozenset(threat for foe in foes for threat in foe.threats)


def next_lead(waiting: Sequence[Foe], met: Iterable[Foe]) -> Foe:
    """Return the first waiting creep that has at most one new threat, or else the fewest."""
    known = threats_of(met)
    return min(waiting, key=lambda foe: max(1, len(foe.threats - known)))


def cast_of(foes: Sequence[Foe], waves: int, chance: Random) -> Cast:
    """Choose the creeps for a game of this many waves."""
    weakest_first = _weakest_first(foes)
    boss = max(weakest_first, key=lambda foe: (foe.creep.value, foe.strength))
    others = _others(weakest_first, boss)
    if not others:
        return Cast(boss, (), boss, ())
    opener = _opener(others, chance)
    others.remove(opener)
    leads = _leads(opener, others, min(_MOST_LEADS, waves - 2), chance)
    return _with_extras(opener, leads, boss, others)


def cast_around(star: Star, foes: Sequence[Foe], waves: int, chance: Random) -> Cast:
    """Choose the creeps for a campaign's evening.

    Its leads are among its strongest creeps, which the story has lately brought in.
    """
    boss = next(foe for foe in foes if foe.id == star.id)
    others = _others(_weakest_first(foes), boss)
    if not others:
        return Cast(boss, (), boss, (), star)
    places = max(0, min(_MOST_LEADS, waves - 2, len(others) - 1))
    opener = _opener(others, chance)
    others.remove(opener)
    strongest = others[-(places + _CHOICE) :]
    leads = _leads(opener, strongest, places, chance)
    return _with_extras(opener, leads, boss, others)._replace(star=star)


def _weakest_first(foes: Iterable[Foe]) -> list[Foe]:
    return sorted(foes, key=lambda foe: (foe.strength, foe.id))


def _others(foes: Iterable[Foe], boss: Foe) -> list[Foe]:
    """Return all but the boss, and any creep that carries it and would bring it on too soon."""
    return [foe for foe in foes if foe != boss and boss.id not in foe.descendants]


def _with_extras(opener: Foe, leads: tuple[Foe, ...], boss: Foe, others: Sequence[Foe]) -> Cast:
    """Return the whole cast. `others` are all but the opener and the boss, the weakest first."""
    if _miniatures([opener]) >= _PLENTY:
        # A game too short for leads still needs strong creeps to escort its boss.
        return Cast(opener, leads, boss, () if leads else tuple(others[-_MOST_EXTRAS:]))
    extras = [foe for foe in others if foe not in leads][:_MOST_EXTRAS]
    if _miniatures([opener, *others]) < _ENOUGH_FOR_A_WAVE <= _miniatures([boss]):
        # The dearest creep is most of this box, so the earlier waves cannot do without it.
        leads = (*leads, boss)
    return Cast(opener, leads, boss, tuple(extras))


def _miniatures(foes: Iterable[Foe]) -> int:
    return sum(foe.creep.models or _PLENTY for foe in foes)


def _opener(weakest_first: Sequence[Foe], chance: Random) -> Foe:
    """Draw one of the plainest and weakest creeps, if possible one that can fill a wave."""

    def unsuitability(foe: Foe) -> tuple[bool, bool, int]:
        is_strong = foe.strength > 2 * weakest_first[0].strength
        is_scarce = _miniatures([foe]) < _ENOUGH_FOR_A_WAVE
        return is_strong, is_scarce, len(foe.threats)

    best = min(map(unsuitability, weakest_first))
    suitable = [foe for foe in weakest_first if unsuitability(foe) == best]
    return chance.choice(suitable[:_CHOICE])


def _leads(opener: Foe, weakest_first: Sequence[Foe], most: int, chance: Random) -> tuple[Foe, ...]:
    """Draw creeps from the weakest to the strongest, each with one new threat where it can be."""
    met = [opener]
    left = list(weakest_first)
    places = min(most, len(left))
    for place in range(1, places + 1):
        known = threats_of(met)
        fewest = max(1, min(len(foe.threats - known) for foe in left))
        suitable = [foe for foe in left if len(foe.threats - known) <= fewest]
        # Each place has its own part of the range of strengths.
        end = ceil(len(suitable) * place / places)
        choices = suitable[:end][-_CHOICE:]
        if place == places:  # the last wave needs a strong creep beside the boss
            choices = [foe for foe in choices if foe.strength >= _NEARLY * choices[-1].strength]
        lead = chance.choice([foe for foe in choices if foe.threats - known] or choices)
        met.append(lead)
        left.remove(lead)
    return tuple(met[1:])
