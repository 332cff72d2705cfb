"""Exact chances, as fractions, and the shapes in which every game reports them."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil, comb
from typing import NamedTuple

from companion.engine.content.appearance import Appearance
from companion.engine.words import count

MOST_ATTACKS = 1_000


def chance(need: int) -> Fraction:
    """Return the chance of rolling at least this on a d6."""
    return Fraction(min(6, max(0, 7 - need)), 6)


def at_least(successes_needed: int, tries: int, chance_of_one: Fraction) -> Fraction:
    """Return the chance of at least so many successes, given the chance that one try succeeds.

    >>> at_least(1, 2, Fraction(1, 2))
    Fraction(3, 4)
    """
    # Whole numbers, since a sum of fractions is slow for hundreds of tries.
    ways_to_succeed = chance_of_one.numerator
    ways_to_fail = chance_of_one.denominator - chance_of_one.numerator
    ways = sum(
        comb(tries, successes) * ways_to_succeed**successes * ways_to_fail ** (tries - successes)
        for successes in range(successes_needed, tries + 1)
    )
    return Fraction(ways, chance_of_one.denominator**tries)


def percent(share: Fraction | float) -> str:
    """Return a share as a whole percentage. Only what is certain reads 0% or 100%.

    >>> [percent(p) for p in (0, 0.001, 2 / 3, 0.999, 1)]
    ['0%', '<1%', '67%', '>99%', '100%']
    """
    whole = int(share * 100 + Fraction(1, 2))
    if whole == 0 and share > 0:
        return "<1%"
    if whole == 100 and share < 1:
        return ">99%"
    return f"{whole}%"


def exactly(share: Fraction) -> str:
    """Return a share as a percentage, and as a fraction too if that is short enough to read.

    >>> exactly(Fraction(3, 4)), exactly(Fraction(1))
    ('75% (3 in 4)', '100%')
    """
    if 1 < share.denominator < 100_000:
        return f"{percent(share)} ({share.numerator:,} in {share.denominator:,})"
    return percent(share)


class Odds(NamedTuple):
    """The chance that an attack kills, the damage that it does, and the sentences that show why."""

    kill: Fraction
    damage: Fraction  # health lost, on average
    working: tuple[str, ...]


def plain_odds(attacks: int, hit: int, wound: int | None, damage: int, health: int) -> Odds:
    """Return the odds of several like attacks, each with a roll to hit and perhaps one to wound.

    `hit` and `wound` are the least d6 rolls that succeed. `wound` is None if there is no such roll.
    """
    if wound:
        success = chance(hit) * chance(wound)
        working = f"Each attack hits on {hit}+ and wounds on {wound}+: {exactly(success)}."
    else:
        success = chance(hit)
        working = f"Each attack hits on {hit}+: {exactly(success)}."
    if not damage:
        return Odds(Fraction(0), Fraction(0), (working, "It does no damage."))
    average_loss = Fraction(0)
    for hits in range(attacks + 1):
        likelihood = comb(attacks, hits) * success**hits * (1 - success) ** (attacks - hits)
        average_loss += min(health, hits * damage) * likelihood
    needed = ceil(Fraction(health, damage))
    enough = f"At {damage} damage, {health} health takes {needed} of {count(attacks, 'attack')}."
    return Odds(at_least(needed, attacks, success), average_loss, (working, enough))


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
    odds: Callable[[str, str], Odds]  # takes a tower's id and a creep's id
    unhurt: Sequence[str]  # the names of the creeps that nothing can hurt
    creep_word: str  # "creep" or "monster"
    money: str  # the unit of its prices, in the form that follows "100", such as "points"
    method: str  # says how the odds are worked out

    def for_the_price(self, tower: GridEntry, odds: Odds) -> Fraction:
        """Return the damage that a tower does for each 100 of its price."""
        return odds.damage * 100 / max(1, tower.price)
