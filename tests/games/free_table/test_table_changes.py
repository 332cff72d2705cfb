"""What a change of the table in mid-game keeps, and what it says that it alters."""

import pytest

from companion.analysis.debrief import debrief
from companion.engine.errors import Refused
from companion.engine.rules import player_changes
from companion.engine.rules.statuses import Status
from companion.games.free_table.content.table import Counter
from companion.games.free_table.rules import actions as do
from tests.support.free_table import (
    EVERYTHING,
    GOBLIN,
    HEX,
    OGRE,
    POISON,
    TOWER,
    begin,
    change,
    change_counter,
    lines,
    values,
)
from tests.support.hurried import Table
from tests.support.saved_games import play


def step(key, by):
    return do.StepCounter(key=key, by=by)


def give(status, *units, typed=False):
    return do.SetStatus(units=units, status=status, typed=typed)


def with_62_gold():
    return begin("tower-defence", players=("Red", "Blue")).play(step("gold", 12))


def test_a_player_who_leaves_and_returns_has_their_counts_and_beads():
    at = begin(EVERYTHING).play(step("gold.p2", 4), do.Slide(player="p2", row=1, category=1, by=3))
    at.play(player_changes.SitOut(player="p2"))
    assert values(at.game) == {"lives": 10, "Red's gold": 5}
    change_counter(at, "Gold", name="Loot")
    at.play(player_changes.ReturnToGame(player="p2"))
    assert values(at.game) == {"lives": 10, "Red's loot": 5, "Blue's loot": 9}
    assert at.game.abacus("p2").total() == 3


def test_for_each_player_gives_each_the_tables_count():
    at = change_counter(with_62_gold(), "Gold", each=True)
    assert values(at.game) == {"lives": 10, "Red's gold": 62, "Blue's gold": 62}


def test_for_each_player_turned_on_and_straight_off_changes_nothing():
    at = change_counter(with_62_gold(), "Gold", each=True)
    assert values(change_counter(at, "Gold", each=False).game)["gold"] == 62


def test_for_each_player_turned_off_pools_the_counts_and_on_again_gives_them_back():
    at = begin("skirmish").play(step("score.p1", 3), step("score.p2", 4))
    assert values(change_counter(at, "Score", each=False).game) == {"score": 7}
    change_counter(at, "Score", each=True)
    assert values(at.game) == {"Red's score": 3, "Blue's score": 4}
    at.play(step("score.p1", 4), step("score.p2", 3))
    assert values(change_counter(at, "Score", each=False).game) == {"score": 14}


def test_a_pool_that_has_been_spent_from_is_not_replaced_by_older_counts():
    at = begin("skirmish").play(step("score.p1", 3), step("score.p2", 4))
    change_counter(at, "Score", each=False).play(step("score", -5))
    change_counter(at, "Score", each=True)
    assert values(at.game) == {"Red's score": 2, "Blue's score": 2}


def test_a_new_start_is_only_for_a_new_player():
    at = begin(EVERYTHING).play(step("gold.p1", 3))
    change_counter(at, "Gold", start=20)
    at.play(player_changes.JoinGame(name="Green"))
    assert values(at.game) == {"lives": 10, "Red's gold": 8, "Blue's gold": 5, "Green's gold": 20}


def test_a_count_that_a_new_limit_moves_is_logged():
    at = change_counter(with_62_gold(), "Gold", most=55)
    assert values(at.game)["gold"] == 55
    assert "Gold goes from 62 to 55, which is its limit" in lines(at)


def test_a_deleted_counter_is_logged_and_leaves_nothing_to_a_new_one_of_its_name():
    at = begin("skirmish").play(step("score.p1", 3), step("score.p2", 4))
    at.play(player_changes.SitOut(player="p2"))
    assert "Red's score is deleted, at 3" in lines(change(at, counters=()))
    change(at, counters=[Counter(name="Score", each=True)])
    at.play(player_changes.ReturnToGame(player="p2"))
    assert values(at.game) == {"Red's score": 0, "Blue's score": 0}


def test_long_names_that_begin_alike_keep_their_own_counts():
    first = Counter(name="x" * 60 + "a")
    second = Counter(name="x" * 60 + "b")
    at = begin("blank", counters=(first, second))
    one, other = at.game.counts
    at.play(step(one.key, 1), step(other.key, 2))
    change(at, counters=[other.counter])
    assert list(values(at.game).values()) == [2]


@pytest.mark.parametrize(
    ("phases", "place", "changed", "expected"),
    [
        ("Move Shoot Fight", 1, "Shoot Fight", 0),
        ("Move Shoot Fight", 1, "Move Shoot", 1),
        ("Move Shoot Fight", 2, "Move Shoot Fight Rally", 2),
        ("Move Shoot Fight", 1, "Fight Move Shoot", 2),
        ("Move Shoot Fight", 1, "Move Fire Fight", 1),
        ("Move Shoot Move Fight", 2, "Shoot Move Fight", 1),
        ("Move Shoot Move Fight", 2, "Move Move Fight", 1),
        # The present phase itself is deleted.
        ("Move Shoot Fight", 1, "Move Fight", 1),
        ("Move Shoot Fight", 2, "Move Shoot", 1),
        ("Move Shoot Move Fight", 0, "Shoot Move Fight", 0),
    ],
)
def test_the_phase_is_kept(phases, place, changed, expected):
    at = begin("blank", phases=tuple(phases.split())).play(*[do.NextPhase()] * place)
    change(at, phases=changed.split())
    assert (at.game.turn, at.game.phase) == (1, expected)


def poisoned_for_a_turn():
    """Return an Ogre that has 4 health, and 2 of Poison's 3 turns left."""
    at = begin("tower-defence", OGRE, statuses=(POISON, HEX))
    return at.play(give(POISON, "u1"), do.NextPhase())


def test_a_unit_takes_the_damage_of_an_edited_status():
    at = change(poisoned_for_a_turn(), statuses=(POISON.replace(damage=3), HEX))
    ogre = at.play(do.NextPhase()).game.unit("u1")
    assert (ogre.health, ogre.statuses[0].turns) == (1, 1)


@pytest.mark.parametrize(("turns", "left"), [(5, 4), (2, 1), (1, 1), (0, 0)])
def test_the_turns_that_an_edited_status_has_had_stay_spent(turns, left):
    at = change(poisoned_for_a_turn(), statuses=(POISON.replace(turns=turns), HEX))
    assert at.game.unit("u1").statuses == (POISON.replace(turns=left),)


def test_a_renamed_status_stays_on_its_units():
    venom = POISON.replace(name="Venom", icon="hearts")
    at = change(poisoned_for_a_turn(), statuses=(venom, HEX))
    assert at.game.unit("u1").statuses == (venom.replace(turns=2),)


def test_a_deleted_status_comes_off_its_units():
    at = change(poisoned_for_a_turn().play(give(HEX, "u1")), statuses=(HEX,))
    assert at.game.unit("u1").statuses == (HEX,)
    assert "Poison comes off Ogre #1" in lines(at)


def test_a_status_is_not_renamed_over_another_that_a_unit_has():
    at = poisoned_for_a_turn().play(give(Status(name="Stun", turns=1), "u1"))
    with pytest.raises(Refused, match="Ogre #1 has both Poison and Stun"):
        change(at, statuses=(POISON.replace(name="Stun"), HEX))


def test_a_typed_status_does_not_replace_one_of_the_tables():
    with pytest.raises(Refused, match="has a status called poison already"):
        poisoned_for_a_turn().play(give(Status(name="poison"), "u1", typed=True))


def test_a_typed_status_takes_over_from_another_games_of_its_name():
    at = begin("tower-defence", OGRE, OGRE).play(give(POISON, "u1"), do.NextPhase())
    at.play(give(POISON.replace(damage=2), "u2", typed=True), do.NextPhase())
    assert [unit.health for unit in at.game.units_in_order()] == [2, 3]


def test_an_edited_typed_unit_changes_those_placed_and_queued_and_keeps_their_wounds():
    at = begin("tower-defence", OGRE, OGRE, GOBLIN, roster=(OGRE,))
    chief = OGRE.replace(name="Chief")
    at.play(
        do.StepUnits(units=("u1",), stat="health", by=-2),
        do.ChangeUnit(unit="u2", to=chief),
        do.AddUnits(units=(OGRE, GOBLIN), queue=True),
    )
    troll = OGRE.replace(name="Troll", health=8)
    change(at, roster=(troll,))
    placed = [(unit.kind, unit.health) for unit in at.game.units_in_order()]
    assert placed == [(troll, 6), (chief, 5), (GOBLIN, 1)]
    assert at.game.queue == (troll, GOBLIN)
    assert change(at, roster=()).game.unit("u1").kind == troll


def test_a_change_of_a_unit_logs_the_health_and_level_that_it_moves():
    at = begin("tower-defence", TOWER.replace(health=5))
    at.play(
        do.StepUnits(units=("u1",), stat="health", by=-4),
        do.StepUnits(units=("u1",), stat="xp", by=4),
        do.ChangeUnit(unit="u1", to=TOWER.replace(health=3, levels=(6,))),
    )
    assert lines(at)[1:] == [
        "Archer #1 goes from 1 to 0 health",
        "Archer #1 goes from level 2 to 1",
    ]


async def test_the_debrief_follows_a_counter_and_a_player_through_a_change_of_name():
    at = begin("abacus-duel")
    table = await Table.of(at.opening)
    change_counter(at, "Kills", name="Heads")
    await play(
        table.open_game,
        step("kills.p2", 2),
        do.Slide(player="p2", row=1, category=1, by=3),
        do.NextPhase(),
        do.ChangeTable(table=at.game.table),
        player_changes.RenamePlayer(player="p2", name="Ben"),
        step("kills.p2", 1),
    )
    story = await debrief(table.open_game.definition, table.open_game.journal)
    assert story.charts == {
        "Heads": {"Red": [0, 0, 0], "Ben": [0, 2, 3]},
        "Beads held": {"Red": [0, 0, 0], "Ben": [0, 3, 3]},
    }
