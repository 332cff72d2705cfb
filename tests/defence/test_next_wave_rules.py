"""The action that puts a gentler or a fiercer wave in the next one's place."""

import pytest

from companion.engine import limits
from companion.engine.errors import Refused
from companion.games.four_phase.rules import actions as four_phase_do
from companion.games.point_buy.rules import actions as point_buy_do
from companion.session.open_game import DISPLAY, Forbidden, Redo, Undo
from tests.support import four_phase, point_buy
from tests.support.hurried import Table
from tests.support.next_wave import (
    BOTH,
    BRUTE,
    DRAGON,
    GRUNT,
    before_wave_two,
    change_to,
    coming,
    definition_of,
    one_more_tower,
)
from tests.support.point_buy_variants import BLUE, COMMAND, RED, TWIN, game_of
from tests.support.saved_games import play, undo_label


def refusal(state, action):
    with pytest.raises(Refused) as refused:
        definition_of(state).rules.apply(state, action)
    return str(refused.value)


@BOTH
async def test_a_change_is_one_step_that_is_logged_saved_undone_and_redone(game):
    table = await Table.of(before_wave_two(game, [GRUNT, GRUNT, BRUTE], name="Brute Raid").opening)
    before = table.game
    await play(table.open_game, change_to(before, [GRUNT, GRUNT], "gentler", "Grunt Raid"))
    after = table.game
    await table.restart()
    assert table.game == after and coming(after) == [GRUNT, GRUNT]
    assert after.plan.waves == ((GRUNT,), (GRUNT, GRUNT), (DRAGON,))
    assert after.plan.wave_names == ("Scouts", "Grunt Raid")
    assert after.dice == before.dice
    assert undo_label(table.open_game) == "Make wave 2 gentler"
    assert [event.line() for event in table.open_game.to_undo.events] == [
        "Wave 2 was made gentler: 2 × Grunt, in place of 2 × Grunt, Brute"
    ]
    await play(table.open_game, Undo())
    assert table.game == before
    await play(table.open_game, Redo())
    assert table.game == after


@BOTH
@pytest.mark.parametrize("actor", [RED, BLUE, DISPLAY])
async def test_only_the_game_master_may_change_a_wave(game, actor):
    table = await Table.of(before_wave_two(game, [GRUNT], players=2).opening)
    with pytest.raises(Forbidden):
        await table.open_game.play(change_to(table.game, [BRUTE]), actor=actor, action_id="a")


@BOTH
def test_a_change_is_refused_once_a_tower_has_come_or_gone(game):
    at = before_wave_two(game, [GRUNT])
    with_one = at.game
    with_two = at.play(one_more_tower(game)).game
    assert "Ask again" in refusal(with_two, change_to(with_one, [BRUTE]))
    assert "Ask again" in refusal(with_one, change_to(with_two, [BRUTE]))


@BOTH
def test_a_change_is_refused_once_the_wave_has_been_changed(game):
    at = before_wave_two(game, [GRUNT])
    action = change_to(at.game, [GRUNT, GRUNT])
    assert "Ask again" in refusal(at.play(action).game, action)


def test_a_change_never_falls_on_a_later_wave_of_the_same_monsters():
    at = before_wave_two("four-phase", [GRUNT], later=[[GRUNT], [DRAGON]])
    action = change_to(at.game, [BRUTE])
    while at.game.wave == 1:
        at.play(four_phase_do.MoveOn())
    assert coming(at.game) == [GRUNT] and "Ask again" in refusal(at.game, action)


def test_a_tower_that_gains_a_level_is_another_defence():
    at = four_phase.fight([four_phase.tower(levels=[{"xp": 3}])], [four_phase.monster()])
    action = change_to(at.game, ["m1", "m1"])
    at.play(four_phase_do.CorrectBuilding(building=at.building().id, stat="level", value=2))
    assert "Ask again" in refusal(at.game, action)


@BOTH
@pytest.mark.parametrize(
    ("creeps", "reason"),
    [
        ([], "cannot be empty"),
        (["nobody"], "no such creep"),
        ([GRUNT, DRAGON], "No change"),
        ([GRUNT, BRUTE], "keeps its boss, Dragon"),
        ([DRAGON] * limits.WAVE_POWER, "at most"),
    ],
)
def test_waves_that_cannot_be(game, creeps, reason):
    state = before_wave_two(game, [GRUNT, DRAGON], later=[]).game
    assert reason in refusal(state, change_to(state, creeps))


@BOTH
def test_a_wave_takes_no_more_miniatures_than_are_free(game):
    at = before_wave_two(game, [GRUNT], models=3)
    assert "Too few miniatures" in refusal(at.game, change_to(at.game, [GRUNT] * 4))
    assert coming(at.play(change_to(at.game, [GRUNT] * 3)).game) == [GRUNT] * 3


@BOTH
def test_a_wave_that_is_short_of_miniatures_already_can_be_made_gentler(game):
    at = before_wave_two(game, [GRUNT] * 6, models=3)
    assert coming(at.play(change_to(at.game, [GRUNT] * 5, "gentler")).game) == [GRUNT] * 5


def test_monsters_that_are_held_over_stay_in_front_and_keep_their_miniatures():
    monsters = [four_phase.monster(models=3), four_phase.monster("Other")]
    at = four_phase.begin(monsters=monsters, waves=[["m1"] * 4, ["m2"], ["m2"]])
    at.play(*(four_phase_do.RemoveMonster(monster=key) for key in at.ids(1, 2)))
    # Of three miniatures, one is on the table and one is for the monster that was held over.
    assert "Too few" in refusal(at.game, change_to(at.game, ["m2", "m1", "m1"]))
    at.play(change_to(at.game, ["m2", "m1"]))
    assert (coming(at.game), at.game.held_over) == (["m1", "m2", "m1"], 1)


def test_a_creeps_children_need_miniatures_too():
    carrier = point_buy.creep(name="Carrier", splitting={"units": ["grub", "grub"]})
    creeps = {"carrier": carrier, "grub": point_buy.creep(name="Grub", models=3)}
    state = point_buy.begin(creeps=creeps, waves=[["carrier"], ["grub"]]).game
    assert "free for Grub" in refusal(state, change_to(state, ["carrier"] * 2))


def test_twin_maps_get_the_same_wave_and_share_the_miniatures():
    at = game_of(TWIN, creeps={"c1": point_buy.creep(models=5)}, waves=[["c1"], ["c1"]])
    assert "Too few" in refusal(at.game, change_to(at.game, ["c1"] * 3))
    at.play(change_to(at.game, ["c1"] * 2))
    assert [lane.queue for lane in at.game.lanes.values()] == [("c1", "c1")] * 2


def test_a_rolled_wave_is_changed_without_becoming_a_set_one():
    at = point_buy.begin()
    at.play(change_to(at.game, ["grunt"] * 9))
    assert (at.queue, at.game.plan.waves) == (("grunt",) * 9, ())
    assert at.game.power == 9  # a plain creep is worth 1


@BOTH
def test_a_wave_that_is_rolled_again_loses_its_name(game):
    actions = point_buy_do if game == "point-buy" else four_phase_do
    at = before_wave_two(game, [BRUTE], name="Brute Raid").play(actions.RollWaveAgain())
    assert at.game.plan.wave_names == ("Scouts", "")


def test_waves_that_are_not_the_game_masters_to_change():
    unknown = point_buy.begin(rules={"first_wave": "after-building"})
    begun = point_buy.begin().play(point_buy_do.StartWave())
    last_placed = four_phase.begin(waves=[["m1"]])
    action = change_to(point_buy.begin().game, ["grunt"])
    assert "Black picks the waves" in refusal(game_of(COMMAND).game, action)
    assert "Finish building first" in refusal(unknown.game, action)
    assert "only before it starts" in refusal(begun.game, action)
    assert "last wave has been placed" in refusal(last_placed.game, action)
