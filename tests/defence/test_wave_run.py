from collections import Counter
from functools import partial

import pytest

from companion.defence.roller.dice_table import dice_table
from companion.defence.roller.wave_run import Entrant, Pool, RolledWave, WaveRun
from companion.defence.waves import Candidate
from companion.engine.errors import OverLimit
from companion.engine.rules.dice import Roller

ONE = Candidate("one", "One", 1, None)
TWO = Candidate("two", "Two", 2, None)
FOUR = Candidate("four", "Four", 4, None)
FIVE = Candidate("five", "Five", 5, None)
SIXTEEN = Candidate("sixteen", "Sixteen", 16, 1)


def dice(seed=1):
    return partial(Roller(seed).roll, "waves")


def pool(*creeps, fit=False):
    return Pool(creeps={creep.id: creep for creep in creeps}, fit=fit)


def wave_of(power, *creeps):
    return RolledWave(power=power, entrants=[Entrant(profile=creep.id) for creep in creeps])


@pytest.mark.parametrize("seed", range(20))
def test_a_kept_creep_holds_its_place_and_the_rest_is_rolled(seed):
    creeps = pool(TWO, FIVE)
    rolled = wave_of(10, TWO, FIVE, ONE).with_kept_flipped(1).rolled(creeps, 10, dice(seed))
    assert rolled.entrants == (Entrant(profile="five"), Entrant(profile="five", kept=True))
    assert rolled.why_power_is_missed(creeps) == ""


def test_a_creep_that_is_let_go_is_rolled_away():
    let_go = wave_of(4, FOUR).with_kept_flipped(0).with_kept_flipped(0)
    assert let_go.rolled(pool(TWO), 4, dice()).profiles == ("two", "two")


def test_a_power_that_cannot_be_met_is_reported():
    creeps = pool(FOUR, SIXTEEN)
    rolled = wave_of(10).rolled(creeps, 10, dice())
    assert rolled.profiles == ("four", "four")
    assert "8 of 10" in rolled.why_power_is_missed(creeps)


@pytest.mark.parametrize(("power", "words"), [(10, "6 over"), (18, "2 short"), (16, "")])
def test_nothing_is_added_to_kept_creeps_unless_it_fits(power, words):
    creeps = pool(FOUR, SIXTEEN)
    rolled = wave_of(16, SIXTEEN).with_kept_flipped(0).rolled(creeps, power, dice())
    assert rolled.profiles == ("sixteen",)
    reason = rolled.why_power_is_missed(creeps)
    assert words in reason and bool(words) == bool(reason)


def test_kept_creeps_use_up_miniatures_and_respect_the_power_limit():
    three = ONE._replace(models=3)
    kept = wave_of(1, three).with_kept_flipped(0)
    assert kept.rolled(pool(three, fit=True), 9, dice()).profiles == ("one",) * 3
    assert kept.rolled(pool(three), 9, dice()).profiles == ("one",) * 9
    with pytest.raises(OverLimit):
        kept.rolled(pool(three), 10_001, dice())


def test_swaps_offer_the_nearest_value_first_and_only_what_is_owned():
    wave = wave_of(20, FOUR, SIXTEEN)
    creeps = [ONE, TWO, FOUR, FIVE, SIXTEEN, Candidate("none", "None", 4, 0)]
    assert wave.swaps(0, pool(*creeps)) == [FIVE, TWO, ONE, SIXTEEN]
    assert wave.swaps(0, pool(*creeps, fit=True)) == [FIVE, TWO, ONE]
    swapped = wave.swapped(0, "five")
    assert swapped.profiles == ("five", "sixteen")
    assert "1 over power 20" in swapped.why_power_is_missed(pool(*creeps))


def test_a_moved_creep_stays_kept():
    moved = wave_of(7, ONE, TWO, FOUR).with_kept_flipped(2).moved(2, 1)
    assert moved.profiles == ("one", "four", "two")
    assert [entrant.kept for entrant in moved.entrants] == [False, True, False]
    assert moved.moved(0, -1) == moved == moved.moved(2, 3)


def test_a_run_can_skip_to_a_wave_and_come_back():
    creeps = pool(ONE)
    first = WaveRun(scale=3).started_again(creeps, dice())
    twelfth = first.at_number(12, creeps, dice())
    assert [(wave.number, wave.power) for wave in twelfth.waves] == [(1, 3), (12, 36)]
    assert twelfth.at_number(1, creeps, dice()) == twelfth.replace(at=0)


@pytest.mark.parametrize(
    ("count", "sides"),
    [(1, 6), (3, 6), (4, 4), (5, 10), (7, 8), (11, 12), (15, 20), (21, 100), (2000, 10_000)],
)
def test_the_dice_table_covers_each_face_once_with_equal_chances(count, sides):
    creeps = [Candidate(str(n), f"Creep {n}", 1 + n % 7, None) for n in range(count)]
    table = dice_table([*creeps, Candidate("none", "Not owned", 1, 0)])
    faces = [(face, row.creep) for row in table.rows for face in range(row.first, row.last + 1)]
    assert table.sides == sides and [face for face, _ in faces] == list(range(1, sides + 1))
    assert Counter(creep for _, creep in faces if creep) == dict.fromkeys(creeps, sides // count)
