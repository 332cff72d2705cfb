"""Drafts of one wave, from its weakest to its strongest.

A *ladder* is a list of *rungs*. Each rung is the one before with one creep added, or exchanged for
a stronger one. So the waves on a ladder are of one character, and a search has only to pick a rung.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from companion.defence.tuning import Foe
from companion.engine import limits

Rung = tuple[Foe, ...]

# A *handy* wave keeps within these. A ladder goes past them only when it cannot rise otherwise.
HANDY_SIZE = 20
HANDY_OF_A_KIND = 8
_MOST_BOSSES = 2


class Recipe(NamedTuple):
    """What the rungs of a ladder are made from."""

    core: Rung  # on every rung
    shares: Mapping[Foe, float]  # the creeps that are added, and each one's part of the strength
    reserves: Sequence[Foe]  # those that are added, in this order, when the others run out
    last_resort: Sequence[Foe]  # those that are added only when nothing else can be
    free: Mapping[str, int]  # the miniatures that may be used, by the id of each counted profile
    usual_size: int  # past this many creeps, weak ones are exchanged before any more are added
    largest_size: int
    most_of_a_kind: int = limits.CREEPS_ON_TABLE  # of a creep whose miniatures are not counted


def strength(creeps: Iterable[Foe]) -> float:
    return sum(foe.strength for foe in creeps)


def miniatures_for(creeps: Iterable[Foe]) -> Counter[str]:
    """Return the miniatures that these creeps and their children take, of the counted profiles."""
    taken: Counter[str] = Counter()
    for foe in creeps:
        for need in foe.creep.needs:
            taken[need.id] += need.needed
    return taken


def fits(creeps: Rung, free: Mapping[str, int]) -> bool:
    """Return whether these creeps have miniatures, and make no more than a wave may be worth."""
    if sum(foe.creep.value for foe in creeps) > limits.WAVE_POWER:
        return False
    return all(number <= free.get(key, 0) for key, number in miniatures_for(creeps).items())


def marching_order(creeps: Iterable[Foe]) -> tuple[str, ...]:
    """Return the creeps' ids, with the slow and the strong first, so that the wave bunches up."""
    ordered = sorted(creeps, key=lambda foe: (foe.move, -foe.strength, foe.id))
    return tuple(foe.id for foe in ordered)


def ladder(recipe: Recipe) -> list[Rung]:
    """Return every rung, from the core alone to the strongest wave that the recipe allows."""
    rungs = [recipe.core]
    while stronger := _next_rung(recipe, rungs[-1]):
        rungs.append(stronger)
    return rungs


def _next_rung(recipe: Recipe, rung: Rung) -> Rung | None:
    wanted = _most_wanted(recipe, rung)
    handy = [foe for foe in wanted if rung.count(foe) < HANDY_OF_A_KIND]
    handy_reserves = [foe for foe in recipe.reserves if rung.count(foe) < HANDY_OF_A_KIND]
    handy_recipe = recipe._replace(
        reserves=handy_reserves, largest_size=min(recipe.largest_size, HANDY_SIZE)
    )
    if stronger := _stronger(handy_recipe, rung, handy):
        return stronger
    reserves = _not_too_many(recipe, rung, recipe.reserves)
    allowed = _not_too_many(recipe, rung, wanted)
    if stronger := _stronger(recipe._replace(reserves=reserves), rung, allowed):
        return stronger
    # Where miniatures are counted, the box may have nothing else to give.
    bosses = [
        foe for foe in recipe.last_resort if foe.creep.models or rung.count(foe) < _MOST_BOSSES
    ]
    return _stronger(recipe._replace(reserves=()), rung, bosses)


def _not_too_many(recipe: Recipe, rung: Rung, foes: Iterable[Foe]) -> list[Foe]:
    """Return those of these creeps that are counted, or of which the rung may have another."""
    return [foe for foe in foes if foe.creep.models or rung.count(foe) < recipe.most_of_a_kind]


def _stronger(recipe: Recipe, rung: Rung, wanted: Sequence[Foe]) -> Rung | None:
    """Return the rung with the first of these creeps that fits, or else with a reserve."""
    if len(rung) >= recipe.usual_size and (exchanged := _exchanged(recipe, rung, wanted)):
        return exchanged
    if len(rung) >= recipe.largest_size:
        return None
    grown = ((*rung, foe) for foe in (*wanted, *recipe.reserves))
    return next((creeps for creeps in grown if fits(creeps, recipe.free)), None)


def _most_wanted(recipe: Recipe, rung: Rung) -> list[Foe]:
    """Return the creeps that have a share, first the one that would be furthest short of it."""
    numbers = Counter(foe.id for foe in rung)

    def filled(foe: Foe) -> float:
        return (numbers[foe.id] + 1) * foe.strength / recipe.shares[foe]

    return sorted(recipe.shares, key=filled)


def _exchanged(recipe: Recipe, rung: Rung, wanted: Sequence[Foe]) -> Rung | None:
    """Return the rung with a weak creep exchanged for a stronger one, or None if none can be.

    The last two of a kind stay, so that the wave keeps its mix.
    """
    added = list(rung[len(recipe.core) :])
    spare = [foe for foe, number in Counter(added).items() if number > 2]
    if not spare:
        return None
    weakest = min(spare, key=lambda foe: foe.strength)
    added.remove(weakest)
    for foe in wanted:
        exchanged = (*recipe.core, *added, foe)
        if foe.strength > weakest.strength and fits(exchanged, recipe.free):
            return exchanged
    return None
