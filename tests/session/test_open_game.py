"""The open game and the shelf of games."""

import asyncio

import pytest

from companion.engine.errors import Refused, WrongPhase
from companion.games.point_buy.rules import actions as do
from companion.session.data_folder import Shelf
from companion.session.open_game import GAME_MASTER, Redo, Undo
from companion.storage.errors import SaveFailed, Unreadable
from tests.support.flaky_records import FlakyRecords
from tests.support.point_buy import begin, fight, play, start


async def opened(position):
    shelf = await Shelf.open(FlakyRecords())
    return shelf, await start(shelf, position)


def shot(at, action=do.ReportHit, tower=1):
    return action(tower=at.tower(tower).id, weapon="pistol", target=at.creep().id)


async def test_two_taps_on_end_turn_end_one_turn():
    _, table = await opened(fight([], [""]))
    taps = [
        table.play(do.EndTurn(), actor=GAME_MASTER, action_id=who, seen=table.moment)
        for who in "ab"
    ]
    first, second = await asyncio.gather(*taps, return_exceptions=True)
    assert (first, type(second), table.state.turn) == (None, WrongPhase, 2)


async def test_a_repeated_action_does_nothing_even_after_a_restart():
    shelf, table = await opened(begin())
    for _ in range(2):
        await table.play(
            do.BuyTower(profile="pistol"), actor=GAME_MASTER, action_id="1", seen=table.moment
        )
        table = await (await Shelf.open(shelf.records)).table(table.id)
    assert len(table.state.towers) == 1


async def test_a_question_survives_a_restart_and_one_undo_takes_back_the_whole_chain():
    at = fight(["pistol"], ["explode", "explode", ""])
    shelf, table = await opened(at)
    await play(table, shot(at))
    asked = table.moment
    await play(table, do.ReportExplosion(caught=at.ids(2)))
    table = await (await Shelf.open(shelf.records)).table(table.id)
    assert table.state.question.creep == "Creep #2"
    assert table.moment != asked
    await play(table, do.ReportExplosion(caught=at.ids(3)))
    assert table.undo_label == "Tower 1 hit #1"
    await play(table, Undo())
    assert (table.state, table.undo_label, table.redo_label) == (at.game, None, "Tower 1 hit #1")
    await play(table, Redo())
    assert table.state.creeps == {}


async def test_undo_and_repeat_gives_the_same_dice_and_a_new_action_ends_redo():
    at = fight(["pistol"], ["extra-health=9"])
    _, table = await opened(at)
    rolls = set()
    for _ in range(5):
        await play(table, shot(at, do.RollAttack))
        rolls.add(next(table.history()).events[0])
        with pytest.raises(Refused, match="nothing to redo"):
            await play(table, Redo())
        await play(table, Undo())
    assert len(rolls) == 1


async def test_one_broken_device_does_not_stop_the_others():
    _, table = await opened(begin())
    told = []
    table.listeners |= {lambda: 1 / 0, lambda: told.append(True)}
    await play(table, do.StartWave())
    assert told == [True]


@pytest.mark.parametrize("index", [None, b"", b"garbage"])
async def test_the_index_is_rebuilt_from_the_journals(index):
    shelf, table = await opened(begin(wave_limit=4))
    await table.rename("Tuesday")
    await play(table, do.CorrectCounter(counter="lives", value=1))
    del shelf.records.held["index.json.spare"], shelf.records.held["index.json"]
    if index is not None:
        shelf.records.held["index.json"] = index
    (game,) = (await Shelf.open(shelf.records)).games()
    assert (game.name, game.progress) == ("Tuesday", "Wave 1 of 4, 1 life")


async def test_the_latest_game_is_the_one_last_played():
    shelf, first = await opened(begin())
    await asyncio.sleep(0.02)
    second = await start(shelf, begin())
    assert [game.id for game in shelf.games()] == [second.id, first.id]
    await asyncio.sleep(0.02)
    await play(first, do.BuyTower(profile="pistol"))
    assert (await Shelf.open(shelf.records)).games()[0].id == first.id


async def test_deleting_can_be_undone():
    shelf, table = await opened(begin())
    await play(table, do.StartWave())
    await shelf.delete(table.id)
    assert shelf.games() == []
    with pytest.raises(Refused, match="deleted"):
        await play(table, do.EndEnemyTurn())
    with pytest.raises(Unreadable, match="no such game"):
        await shelf.table(table.id)
    await shelf.restore(table.id)
    shelf.records.failures = 1
    with pytest.raises(SaveFailed):
        await shelf.delete(table.id)
    await play(table, do.EndEnemyTurn())
    again = await (await Shelf.open(shelf.records)).table(table.id)
    assert [step.label for step in again.history()][:2] == ["End enemy turn", "Start wave 1"]


async def test_undoing_an_old_deletion_never_replaces_the_game_with_an_older_copy():
    """A deletion that fails halfway leaves a copy in the bin, and play goes on."""
    shelf, table = await opened(begin())
    held = shelf.records.held
    held[f"bin/{table.id}.journal"] = held[f"games/{table.id}.journal"]
    await play(table, do.StartWave())
    await shelf.restore(table.id)
    assert (await (await Shelf.open(shelf.records)).table(table.id)).state == table.state


async def test_a_game_has_one_open_copy_on_a_disk_that_ignores_case():
    shelf, table = await opened(begin())
    read = shelf.records.read
    shelf.records.read = lambda name: read(name.lower())
    with pytest.raises(Unreadable, match="no such game"):
        await shelf.table(table.id.upper())


async def test_a_device_that_goes_away_while_renaming_leaves_the_game_in_step_with_its_file():
    shelf, table = await opened(begin())
    append, written = shelf.records.append, asyncio.Event()

    async def slow_to_return(*args):
        await append(*args)
        written.set()
        await asyncio.sleep(0)

    shelf.records.append = slow_to_return
    renaming = asyncio.create_task(table.rename("Tuesday"))
    await written.wait()
    renaming.cancel()
    await table.close()
    assert (await (await Shelf.open(shelf.records)).table(table.id)).name == table.name
