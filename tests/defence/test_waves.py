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
from companion.games.point_buy.content.profiles import Roster
from tests.support.point_buy import creep


def roster(values, models=None):
    owned = models or [None] * len(values)
    return [
        Candidate(f"c{n}", f"c{n}", v, m)
        for n, (v, m) in enumerate(zip(values, owned, strict=True))
    ]


class NeedsRoll(Exception):
    pass


def generated(candidates, power, fit=False):
    """Runs the generator on every sequence of faces that it can ask for."""
    odds, scripts = Counter(), [((), Fraction(1))]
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
    """Whether the wave, with its children, needs more of some miniature than is owned."""
    needed, owned = Counter(c.id for c in wave), {c.id: c.models for c in wave}
    for key, many, held in (child for c in wave for child in c.brings):
        needed[key] += many
        owned[key] = held
    return any(held is not None and needed[key] > held for key, held in owned.items())


def by_the_rule(candidates, power, fit):
    """List every possible wave; each draw is then even among those that continue one."""

    def waves(drawn, rest):
        yield drawn
        for c in candidates:
            if c.value <= rest and c.models != 0 and not (fit and lacking((*drawn, c))):
                yield from waves((*drawn, c), rest - c.value)

    every = list(waves((), power))
    best = max(sum(c.value for c in wave) for wave in every)
    whole = [wave for wave in every if sum(c.value for c in wave) == best]
    odds = Counter()
    for wave in whole:
        odds[wave] = Fraction(1)
        for n in range(len(wave)):
            odds[wave] /= len({other[n] for other in whole if other[:n] == wave[:n]})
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
    """Five creeps, of which the later ones may bring the earlier. Some are not rolled for."""
    chance, creeps = random.Random(seed), {}
    for n in range(5):
        units = chance.choices(list(creeps), k=chance.randint(0, 2)) if n > 1 else ()
        creeps[f"c{n}"] = creep(
            stated_value=chance.randint(2, 4) if n else 2,
            models=chance.choice([None, 0, 1, 2, 3, 4]) if n else 3,
            splitting={"units": units} if units else None,
        )
    return Roster(creeps=creeps).candidates(["c0", *chance.sample(list(creeps)[1:], 3)])


@pytest.mark.parametrize("seed", range(40))
def test_the_whole_distribution_where_children_need_miniatures_too(seed):
    assert generated(family(seed), 9, True) == by_the_rule(family(seed), 9, True)


def test_a_seeded_wave_that_fits_is_the_same_whether_or_not_children_are_counted():
    fitted = 0
    for seed in range(200):
        creeps = {c.id: c for c in family(seed)}
        careless, careful = (
            [c.id for c in roll_wave(pool, 9, partial(Roller(seed).roll, "w"), fit=True).creeps]
            for pool in ([c._replace(brings=()) for c in creeps.values()], list(creeps.values()))
        )
        fits = not lacking([creeps[key] for key in careless])
        assert (careless == careful) == fits
        fitted += fits
    assert 40 < fitted < 190


def test_a_creep_whose_children_never_fit_is_rolled_only_if_there_is_no_other():
    pack = Roster(creeps={"rat": creep(models=1), "sac": creep(splitting={"units": ["rat"] * 2})})
    for among, wave in ((["rat", "sac"], ["rat"]), (["sac"], ["sac", "sac"])):
        assert [[c.id for c in w] for w in generated(pack.candidates(among), 6, True)] == [wave]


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
