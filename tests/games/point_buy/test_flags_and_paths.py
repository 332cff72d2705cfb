"""Capture the flag, and alternate paths."""

from collections import Counter

import pytest

from companion.engine.errors import Refused
from companion.engine.rules.events import Rolled
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules import events
from companion.games.point_buy.rules.state import LANE
from companion.games.point_buy.rules.variants import flags, paths
from tests.support.point_buy import RULES, creep
from tests.support.point_buy_variants import FLAGS, arrive, duel

FORK = {"paths": [{"name": "Bridge"}, {"name": "Ford", "creeps": ["eel"]}]}
EEL = {"eel": creep(name="Eel")}


def raid(lives=2, variant=FLAGS, **more):
    """Return an enemy turn with three creeps, and a flag for each life."""
    at = duel(variant, phase="enemy", lives=lives, **more)
    return at.play(*[do.AddCreep(profile="c1")] * 2)


def where(at):
    """Return how many flags are at home, carried, dropped and stolen."""
    return tuple(flags.whereabouts(at.game, LANE))


def test_a_flag_is_lost_only_when_its_carrier_leaves():
    at = arrive(raid(), 1)
    assert (where(at), at.creep(1).flag, at.label) == ((1, 1, 0, 0), True, "#1 took a flag")
    assert (where(arrive(at, 1)), at.creep(1), at.game.result) == ((1, 0, 0, 1), None, None)
    assert RULES.summary(at.game).progress == "Wave 1, 1 flag"
    assert (where(arrive(arrive(at, 2), 2)), at.game.result) == ((0, 0, 0, 2), "defeat")


@pytest.mark.parametrize(
    ("escape", "way"), [("back", "the way it came"), ("route", "escape route")]
)
def test_a_carrier_is_told_its_way_out(escape, way):
    at = arrive(raid(variant={**FLAGS, "escape": escape}), 1)
    assert at.instructions[0].detail.endswith(way)


def test_a_dead_carrier_drops_its_flag_and_another_may_choose_either():
    at = arrive(raid(), 1).play(do.EndEnemyTurn()).hit(1, 1)
    assert where(at) == (1, 0, 1, 0) and at.happened(events.Killed)[0].leaves_mark
    fallen = at.play(do.EndTurn()).game
    assert where(arrive(at, 2)) == (0, 1, 1, 0)
    assert where(arrive(at, 3)) == (0, 2, 0, 0)
    at.game = fallen
    with pytest.raises(Refused, match="no dropped flag left for Creep #3"):
        arrive(at, 2, 3, dropped=(2, 3))
    assert where(arrive(at, 2, dropped=(2,))) == (1, 1, 0, 0)


def test_with_no_loose_flag_a_creep_leaves_and_costs_nothing():
    at = raid(lives=1)
    with pytest.raises(Refused, match="2 creeps for 1 loose flag"):
        arrive(at, 1, 2)
    arrive(arrive(at, 1), 2)
    assert (where(at), list(at.table), at.points) == ((0, 1, 0, 0), [1, 3], 0)


def test_dropped_flags_go_home_between_waves():
    at = arrive(raid(), 1, 2).play(do.EndEnemyTurn()).hit(1, 1).hit(1, 2).hit(1, 3)
    assert where(at) == (0, 0, 2, 0)
    assert where(at.play(do.EndTurn())) == (2, 0, 0, 0)


def test_children_do_not_inherit_a_flag():
    parent = {"c1": creep(splitting={"units": ["eel"]}), **EEL}
    at = arrive(raid(creeps=parent), 1).play(do.EndEnemyTurn()).hit(1, 1)
    assert where(at) == (1, 0, 1, 0) and "eel" in at.table.values()


def test_flags_can_be_corrected_but_never_made_or_lost_on_the_way():
    at = raid(lives=3)
    at.play(do.CorrectFlag(creep=at.creep(1).id, carrying=True))
    assert where(at.play(do.CorrectCounter(counter="dropped", value=2))) == (0, 1, 2, 0)
    for counter, value in (("dropped", 3), ("lives", 0)):
        with pytest.raises(Refused, match="must be from"):
            at.play(do.CorrectCounter(counter=counter, value=value))
    assert where(at.play(do.CorrectCounter(counter="lives", value=2))) == (0, 1, 1, 1)
    assert where(at.play(do.RemoveCreep(creep=at.creep(1).id))) == (0, 0, 2, 1)


def test_a_creep_takes_one_path_and_a_fixed_one_needs_no_roll():
    at = duel(FORK, phase="enemy", creeps=EEL).play(do.AddCreep(profile="eel"))
    order = at.instructions[0]
    assert (order.text, order.detail) == (
        "Place Eel #2, on path Ford",
        "Starts at the spawn point",
    )
    with pytest.raises(Refused, match="no such path"):
        at.play(do.TakePath(creep=at.creep(1).id, path="Tunnel"))
    at.play(do.TakePath(creep=at.creep(1).id, path="Bridge"))
    for number, path in ((1, "Bridge"), (2, "Ford")):
        with pytest.raises(Refused, match=f"has its path: {path}"):
            at.play(do.TakePath(creep=at.creep(number).id))


def test_children_carry_on_down_their_parents_path():
    at = duel(FORK, phase="enemy", creeps={"c1": creep(splitting={"units": ["eel"]}), **EEL})
    at.play(do.TakePath(creep=at.creep(1).id, path="Bridge"), do.EndEnemyTurn()).hit(1, 1)
    assert at.creep(2).path == "Bridge"


@pytest.mark.parametrize("ways", range(2, 7))
def test_each_path_is_as_likely_as_the_next(ways):
    sides, table = paths.die_table(ways)
    faces = [face for span in table for face in span]
    assert len({len(span) for span in table}) == 1 and faces == list(range(1, len(faces) + 1))
    assert len(faces) == (5 if ways == 5 else sides)
    start = duel({"paths": [{"name": str(n)} for n in range(ways)]}, phase="enemy").game
    taken = Counter()
    for seed in range(40 * ways):
        game = start.replace(dice=start.dice.replace(seed=seed))
        _, (rolled, took), _ = RULES.apply(game, do.TakePath(creep=next(iter(game.creeps))))
        assert isinstance(rolled, Rolled) and rolled.faces[0] in table[int(took.path)]
        taken[took.path] += 1
    assert len(taken) == ways and all(20 < times < 60 for times in taken.values())
