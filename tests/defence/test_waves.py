"""The generator's exact distribution, against one worked out by brute force."""

import random
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import product

import pytest

from companion.defence.waves import Candidate, roll_wave, shortfall
from companion.engine.errors import BadInput, OverLimit
from companion.engine.rules.dice import Roller
from companion.games.point_buy.content.roster import Roster
from tests.support.point_buy import creep


def roster(values, models=None):
    """Return a candidate for each value. `models` lists how many of each are owned."""
    owned = models or [None] * len(values)
    return [
        Candidate(f"c{number}", f"c{number}", value, count)
        for number, (value, count) in enumerate(zip(values, owned, strict=True))
    ]


class NeedsRoll(Exception):
    """The generator has used up its scripted faces, and asks for a die with these sides."""


def generated(candidates, power, fit=False):
    """Return each wave's chance, by running the generator on every sequence of faces."""
    odds = Counter()
    scripts = [((), Fraction(1))]
    while scripts:
        script, chance = scripts.pop()
        faces = list(script)

        def roll(sides, faces=faces):
            if not faces:
                raise NeedsRoll(sides)
            return faces.pop(0)

        try:
            odds[roll_wave(candidates, power, roll, fit=fit).creeps] += chance
        except NeedsRoll as asked:
            (sides,) = asked.args
            scripts += [((*script, face), chance / sides) for face in range(1, sides + 1)]
    return odds


def lacking(wave):
    """Return whether the wave, with its children, needs more of some miniature than is owned."""
    needed = Counter(candidate.id for candidate in wave)
    owned = {candidate.id: candidate.models for candidate in wave}
    for candidate in wave:
        for child, count, models in candidate.brings:
            needed[child] += count
            owned[child] = models
    return any(models is not None and needed[key] > models for key, models in owned.items())


def possible_waves(candidates, drawn, power_left, fit):
    """Yield `drawn`, and every wave that goes on from it within the power that is left."""
    yield drawn
    for candidate in candidates:
        if candidate.value > power_left or candidate.models == 0:
            continue
        longer = (*drawn, candidate)
        if fit and lacking(longer):
            continue
        yield from possible_waves(candidates, longer, power_left - candidate.value, fit)


def power_of(wave):
    return sum(candidate.value for candidate in wave)


def by_the_rule(candidates, power, fit):
    """Return each wave's chance, if each draw is even among those that lead to a fullest wave."""
    waves = list(possible_waves(candidates, (), power, fit))
    best = max(map(power_of, waves))
    fullest = [wave for wave in waves if power_of(wave) == best]
    odds = Counter()
    for wave in fullest:
        odds[wave] = Fraction(1)
        for place in range(len(wave)):
            choices = {other[place] for other in fullest if other[:place] == wave[:place]}
            odds[wave] /= len(choices)
    return odds


ROSTERS = [
    ([1, 4, 4, 16], None),
    ([2, 5], None),
    ([3, 3, 5, 7], [1, 2, 1, None]),
    ([1, 2, 4], [2, 0, 3]),
    ([2, 3, 4], [3, 1, 1]),
]


@pytest.mark.parametrize(
    ("creeps", "power", "fit"), list(product(ROSTERS, [5, 7, 9, 11], [False, True]))
)
def test_the_whole_distribution(creeps, power, fit):
    assert generated(roster(*creeps), power, fit) == by_the_rule(roster(*creeps), power, fit)


def family(seed):
    """Return four of five random creeps, of which the later ones may bring the earlier."""
    chance = random.Random(seed)
    creeps = {"c0": creep(stated_value=2, models=3, splitting=None)}
    for number in range(1, 5):
        units = chance.choices(list(creeps), k=chance.randint(0, 2)) if number > 1 else ()
        creeps[f"c{number}"] = creep(
            stated_value=chance.randint(2, 4),
            models=chance.choice([None, 0, 1, 2, 3, 4]),
            splitting={"units": units} if units else None,
        )
    others = chance.sample(["c1", "c2", "c3", "c4"], 3)
    return Roster(creeps=creeps).candidates(["c0", *others])


@pytest.mark.parametrize("seed", range(40))
def test_the_whole_distribution_where_children_need_miniatures_too(seed):
    assert generated(family(seed), 9, fit=True) == by_the_rule(family(seed), 9, fit=True)


def fitted_wave(candidates, seed):
    """Return the ids in a seeded wave of power 9 that fits the miniatures."""
    wave = roll_wave(candidates, 9, partial(Roller(seed).roll, "w"), fit=True)
    return [candidate.id for candidate in wave.creeps]


def test_a_seeded_wave_that_fits_is_the_same_whether_or_not_children_are_counted():
    fitted = 0
    for seed in range(200):
        creeps = {c.id: c for c in family(seed)}
        careless = fitted_wave([c._replace(brings=()) for c in creeps.values()], seed)
        careful = fitted_wave(list(creeps.values()), seed)
        fits = not lacking([creeps[key] for key in careless])
        assert (careless == careful) == fits
        if fits:
            fitted += 1
    assert 40 < fitted < 190


def test_a_creep_whose_children_never_fit_is_rolled_only_if_there_is_no_other():
    pack = Roster(creeps={"rat": creep(models=1), "sac": creep(splitting={"units": ["rat"] * 2})})
    for among, wave in ((["rat", "sac"], ["rat"]), (["sac"], ["sac", "sac"])):
        (only_wave,) = generated(pack.candidates(among), 6, fit=True)
        assert [candidate.id for candidate in only_wave] == wave


@pytest.mark.slow
def test_the_example_in_the_rules():
    example = roster([1, 4, 4, 16])
    assert generated(example, 5)[(example[0],) * 5] == Fraction(1, 9)
    with_16 = sum(p for wave, p in generated(example, 20).items() if example[3] in wave)
    assert with_16 == Fraction(469, 1024)


@pytest.mark.parametrize(
    ("values", "power", "waves", "says"),
    [
        ([2, 5], 10, {(2,) * 5, (5, 5)}, ""),
        ([4, 16], 10, {(4, 4)}, "8 of 10"),
        ([4, 16], 3, {(4,)}, "one of the cheapest"),
    ],
)
def test_awkward_powers(values, power, waves, says):
    assert {tuple(c.value for c in wave) for wave in generated(roster(values), power)} == waves
    why = shortfall(power, sum(min(waves)))
    assert says in why and bool(says) == bool(why)


@pytest.mark.parametrize(
    ("creeps", "power", "error", "cause"),
    [
        (roster([1]), 0, BadInput, "at least 1"),
        (roster([1]), 10_001, OverLimit, "at most 10,000"),
        (roster([1], [0]), 5, BadInput, "no creep with a miniature"),
    ],
)
def test_refusals(creeps, power, error, cause):
    with pytest.raises(error, match=cause):
        roll_wave(creeps, power, partial(Roller(1).roll, "waves"))
