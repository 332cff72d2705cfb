"""Exact chances, as fractions, and the shapes in which every game reports them."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

from companion.engine.content.appearance import Appearance
from companion.engine.words import count

MOST_ATTACKS = 1_000


def chance(need: int) -> Fraction:
    """Of rolling at least this on a d6."""
    return Fraction(min(6, max(0, 7 - need)), 6)


def at_least(wanted: int, tries: int, each: Fraction) -> Fraction:
    """
    >>> at_least(1, 2, Fraction(1, 2))
    Fraction(3, 4)
    """
    good, bad = each.numerator, each.denominator - each.numerator
    ways = sum(comb(tries, n) * good**n * bad ** (tries - n) for n in range(wanted, tries + 1))
    return Fraction(ways, each.denominator**tries)


def percent(share: Fraction | float) -> str:
    """Only what is certain reads 0% or 100%.

    >>> [percent(p) for p in (0, 0.001, 2 / 3, 0.999, 1)]
    ['0%', '<1%', '67%', '>99%', '100%']
    """
    whole = int(share * 100 + Fraction(1, 2))
    if whole == 0 and share > 0:
        return "<1%"
    return ">99%" if whole == 100 and share < 1 else f"{whole}%"


def exactly(share: Fraction) -> str:
    """
    >>> exactly(Fraction(3, 4)), exactly(Fraction(1))
    ('75% (3 in 4)', '100%')
    """
    if 1 < share.denominator < 100_000:
        return f"{percent(share)} ({share.numerator:,} in {share.denominator:,})"
    return percent(share)


class Odds(NamedTuple):
    kill: Fraction
    damage: Fraction  # health lost, on average
    working: tuple[str, ...]


def plain_odds(attacks: int, hit: int, wound: int | None, damage: int, health: int) -> Odds:
    """Like attacks, each with a roll to hit and perhaps one to wound."""
    each = chance(hit) * chance(wound or 1)
    rolls = f"hits on {hit}+" + (f" and wounds on {wound}+" if wound else "")
    working = f"Each attack {rolls}: {exactly(each)}."
    if not damage:
        return Odds(Fraction(0), Fraction(0), (working, "It does no damage."))
    wanted = -(-health // damage)
    lost = sum(
        min(health, n * damage) * comb(attacks, n) * each**n * (1 - each) ** (attacks - n)
        for n in range(attacks + 1)
    )
    enough = f"At {damage} damage, {health} health takes {wanted} of {count(attacks, 'attack')}."
    return Odds(at_least(wanted, attacks, each), Fraction(lost), (working, enough))


class GridEntry(NamedTuple):
    """A tower or a creep at the edge of a grid."""

    id: str
    name: str
    price: int
    appearance: Appearance


class Grid(NamedTuple):
    """Every tower against every creep. A cell is worked out only when it is asked for."""

    towers: Sequence[GridEntry]
    creeps: Sequence[GridEntry]
    odds: Callable[[str, str], Odds]
    unhurt: Sequence[str]  # the names of the creeps that nothing can hurt
    creep_word: str
    money: str  # follows "100"
    method: str

    def for_the_price(self, tower: GridEntry, odds: Odds) -> Fraction:
        return odds.damage * 100 / max(1, tower.price)
