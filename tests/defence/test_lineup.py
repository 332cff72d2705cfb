from collections import Counter
from functools import partial

import pytest

from companion.defence.dice_table import dice_table
from companion.defence.lineup import Lineup, Place
from companion.defence.waves import Candidate
from companion.engine.errors import OverLimit
from companion.engine.rules.dice import Roller

ONE, TWO = Candidate("one", "One", 1, None), Candidate("two", "Two", 2, None)
FOUR, FIVE = Candidate("four", "Four", 4, None), Candidate("five", "Five", 5, None)
SIXTEEN = Candidate("sixteen", "Sixteen", 16, 1)


def dice(seed=1):
    return partial(Roller(seed).roll, "waves")


def lineup(power, *creeps):
    return Lineup(power, tuple(map(Place, creeps)))


@pytest.mark.parametrize("seed", range(20))
def test_a_kept_creep_holds_its_place_and_the_rest_is_rolled(seed):
    rolled = lineup(10, TWO, FIVE, ONE).keeping(1).rolled([TWO, FIVE], 10, dice(seed))
    assert rolled.places == (Place(FIVE), Place(FIVE, kept=True))
    assert rolled.warning([TWO, FIVE]) == ""


def test_a_creep_that_is_let_go_is_rolled_away():
    rolled = lineup(4, FOUR).keeping(0).keeping(0, False).rolled([TWO], 4, dice())
    assert rolled.wave.creeps == (TWO, TWO)


def test_a_power_that_cannot_be_met_is_reported():
    rolled = Lineup().rolled([FOUR, SIXTEEN], 10, dice())
    assert rolled.wave.creeps == (FOUR, FOUR) and "8 of 10" in rolled.warning([FOUR, SIXTEEN])


@pytest.mark.parametrize(("power", "words"), [(10, "6 over"), (18, "2 short"), (16, "")])
def test_nothing_is_added_to_kept_creeps_unless_it_fits(power, words):
    rolled = lineup(16, SIXTEEN).keeping(0).rolled([FOUR, SIXTEEN], power, dice())
    assert rolled.wave.creeps == (SIXTEEN,)
    warning = rolled.warning([FOUR, SIXTEEN])
    assert words in warning and bool(words) == bool(warning)


def test_kept_creeps_use_up_miniatures_and_respect_the_power_limit():
    three = ONE._replace(models=3)
    kept = lineup(1, three).keeping(0)
    assert kept.rolled([three], 9, dice(), fit=True).wave.creeps == (three,) * 3
    assert kept.rolled([three], 9, dice()).wave.creeps == (three,) * 9
    with pytest.raises(OverLimit):
        kept.rolled([three], 10_001, dice())


def test_swaps_offer_the_nearest_value_first_and_only_what_is_owned():
    wave, unowned = lineup(20, FOUR, SIXTEEN), Candidate("none", "None", 4, 0)
    creeps = [ONE, TWO, FOUR, FIVE, SIXTEEN, unowned]
    assert wave.swaps(0, creeps) == [FIVE, TWO, ONE, SIXTEEN]
    assert wave.swaps(0, creeps, fit=True) == [FIVE, TWO, ONE]
    swapped = wave.swapped(0, FIVE)
    assert swapped.wave.creeps == (FIVE, SIXTEEN) and "1 over power 20" in swapped.warning(creeps)


def test_a_moved_creep_stays_kept():
    moved = lineup(7, ONE, TWO, FOUR).keeping(2).moved(2, 1)
    assert moved.places == (Place(ONE), Place(FOUR, kept=True), Place(TWO))
    assert moved.moved(0, -1) == moved == moved.moved(2, 3)


@pytest.mark.parametrize(
    ("many", "sides"),
    [(1, 6), (3, 6), (4, 4), (5, 10), (7, 8), (11, 12), (15, 20), (21, 100), (2000, 10_000)],
)
def test_the_dice_table_covers_each_face_once_with_equal_chances(many, sides):
    creeps = [Candidate(str(n), f"Creep {n}", 1 + n % 7, None) for n in range(many)]
    table = dice_table([*creeps, Candidate("none", "Not owned", 1, 0)])
    faces = [(face, row.creep) for row in table.rows for face in range(row.first, row.last + 1)]
    assert table.sides == sides and [face for face, _ in faces] == list(range(1, sides + 1))
    assert Counter(creep for _, creep in faces if creep) == dict.fromkeys(creeps, sides // many)
