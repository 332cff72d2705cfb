"""Marks at the open game: those that were stored without a meaning, and those that race a tap."""

import asyncio
import shutil
from pathlib import Path

import pytest

from companion.engine.errors import WrongPhase
from companion.games import GAMES
from companion.games.four_phase.rules.actions import MoveOn
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules.marks import Arrival, Marks
from companion.games.point_buy.rules.state import LANE
from companion.games.point_buy.rules.variants import flags
from companion.session.data_folder import DataFolder
from companion.session.open_game import DISPLAY, GAME_MASTER, Forbidden
from companion.storage.errors import SaveFailed
from companion.storage.files import FileRecords
from tests.support.flaky_records import FlakyRecords
from tests.support.point_buy_variants import BLUE, CO_OP, FLAGS, duel
from tests.support.saved_games import play, start

FIXTURES = Path(__file__).parents[1] / "fixtures"


async def stored_game(tmp_path, name):
    """A game whose marks, in format 1, name the units but not what a mark on them meant."""
    shutil.copytree(FIXTURES / "marks-1", tmp_path / "data")
    return await (await DataFolder.open(GAMES, FileRecords(tmp_path / "data"))).game(name)


@pytest.mark.parametrize("name", ["flag-away", "flag-returned"])
async def test_a_stored_mark_on_a_flag_does_not_steal_it(tmp_path, name):
    """Blue marked a flag for #1 and #2 and left, and then Red reported that #1 took one."""
    open_game = await stored_game(tmp_path, name)
    assert "no longer holds" in open_game.marks.news_for(BLUE).sentences[0]
    await play(open_game, do.EndEnemyTurn())
    assert flags.whereabouts(open_game.state, LANE) == (1, 2, 0, 0)


async def test_a_stored_blast_keeps_its_target_and_element_through_a_correction(tmp_path):
    """Freeze was chosen, #3 and then #1 were marked, and the points were raised."""
    open_game = await stored_game(tmp_path, "blast")
    first, _, third = open_game.state.units_in_order()
    shot = open_game.marks.of(GAME_MASTER).report(open_game.state)
    assert (shot.target, shot.caught, shot.element) == (third.id, (first.id,), "freeze")


async def test_stored_marks_for_a_trap_and_the_exit_both_count(tmp_path):
    open_game = await stored_game(tmp_path, "trap")
    await play(open_game, MoveOn())
    labels = [step.label for step in open_game.history()]
    assert labels[:3] == ["End movement", "#2 got through", "Trap attacks #1"]


async def test_stored_dice_outlast_a_correction_that_was_made_while_nobody_looked(tmp_path):
    open_game = await stored_game(tmp_path, "income")
    assert open_game.marks.of(GAME_MASTER).faces == ((6, 2), (10, 4))


async def test_a_free_tables_stored_marks_open(tmp_path):
    open_game = await stored_game(tmp_path, "units")
    assert open_game.marks.of(GAME_MASTER).units == (open_game.state.units_in_order()[1].id,)


async def at_the_flags():
    """A game in the enemy turn, and a mark that says that #1 takes a flag."""
    folder = await DataFolder.open(GAMES, FlakyRecords())
    open_game = await start(folder, duel({**CO_OP, **FLAGS}, phase="enemy", lives=3))
    arrival = Arrival.of(open_game.state, open_game.state.units_in_order()[0].id)
    return folder, open_game, Marks(arrivals=(arrival,))


async def test_a_mark_that_waits_behind_the_same_report_is_refused():
    _, open_game, marks = await at_the_flags()
    _, refusal = await asyncio.gather(
        play(open_game, marks.leaks()),
        open_game.mark(lambda _: marks, actor=BLUE, action_id="b"),
        return_exceptions=True,
    )
    assert isinstance(refusal, WrongPhase) and open_game.marks.of(BLUE) == Marks()


async def test_marks_that_count_before_a_failed_write_are_not_counted_again():
    folder, open_game, marks = await at_the_flags()
    await open_game.mark(lambda _: marks, actor=BLUE, action_id="b")

    def fail_the_next_writes():
        folder.records.failures = 99

    open_game.listeners.add(fail_the_next_writes)
    with pytest.raises(SaveFailed):
        await play(open_game, do.EndEnemyTurn())
    folder.records.failures = 0
    open_game = await (await DataFolder.open(GAMES, folder.records)).game(open_game.id)
    assert open_game.state.phase == "enemy"
    await play(open_game, do.EndEnemyTurn())
    assert flags.whereabouts(open_game.state, LANE) == (2, 1, 0, 0)


async def test_no_marks_count_before_an_action_that_is_refused():
    _, open_game, marks = await at_the_flags()
    await open_game.mark(lambda _: marks, actor=BLUE, action_id="b")
    with pytest.raises(WrongPhase):
        await play(open_game, do.EndTurn())
    assert open_game.marks.of(BLUE) == marks


async def test_a_display_cannot_mark():
    _, open_game, marks = await at_the_flags()
    with pytest.raises(Forbidden):
        await open_game.mark(lambda _: marks, actor=DISPLAY, action_id="d")


@pytest.mark.parametrize("stored", [7, {"held": {"arrivals": [{"creep": 1}]}}, {"news": 3}])
async def test_marks_that_cannot_be_read_lapse_and_the_game_goes_on(stored):
    _, open_game, _ = await at_the_flags()
    await open_game.journal.write({"type": "marks", "actor": BLUE, "marks": stored, "time": 1})
    await play(open_game, do.EndEnemyTurn())
    assert open_game.state.phase == "defender"
    assert "no longer holds" in open_game.marks.news_for(BLUE).sentences[0]
