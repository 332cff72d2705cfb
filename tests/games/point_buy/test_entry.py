"""The house rule by which a wave enters in groups."""

import pytest

from companion.games.point_buy.rules import actions as do
from tests.support.point_buy import begin, creep


def arrivals_by_turn(at, turns):
    """Start the wave, kill nothing, and return how many creeps enter in each turn."""
    at.play(do.StartWave())
    on_table = [0]
    for _ in range(turns):
        on_table.append(len(at.table))
        at.play(do.EndEnemyTurn(), do.EndTurn())
    return [on_table[turn + 1] - on_table[turn] for turn in range(turns)]


def test_one_creep_a_turn_is_the_default():
    assert arrivals_by_turn(begin(waves=[["grunt"] * 7]), 4) == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("size", "groups"),
    [
        (1, [1, 0, 0]),
        (2, [2, 0, 0]),
        (3, [3, 0, 0]),
        (5, [3, 2, 0]),
        (7, [3, 2, 2]),
        (8, [3, 3, 2]),
        (9, [3] * 3),
    ],
)
def test_a_wave_enters_in_thirds_and_the_larger_groups_come_first(size, groups):
    at = begin(waves=[["grunt"] * size], rules={"entry": "groups"})
    assert arrivals_by_turn(at, 4) == [*groups, 0]


def test_a_group_keeps_the_waves_order_and_overtakes_creeps_with_no_free_miniature():
    creeps = {"orc": creep(models=1), "imp": creep()}
    wave = ["orc", "orc", "imp", "imp", "imp", "imp"]
    at = begin(creeps=creeps, waves=[wave], rules={"entry": "groups"})
    at.play(do.StartWave())
    assert at.table == {1: "orc", 2: "imp"}
    assert at.queue == ("orc", "imp", "imp", "imp")
