"""The open game and the shelf of games."""

import asyncio

import pytest

from companion.engine.errors import Refused, WrongPhase
from companion.games import GAMES
from companion.games.point_buy.rules import actions as do
from companion.session.data_folder import DataFolder
from companion.session.open_game import GAME_MASTER, Redo, Undo
from companion.storage.errors import SaveFailed, Unreadable
from tests.support.flaky_records import FlakyRecords
from tests.support.point_buy import begin, fight
from tests.support.saved_games import play, redo_label, start, undo_label


async def opened(position):
    data_folder = await DataFolder.open(GAMES, FlakyRecords())
    return data_folder, await start(data_folder, position)


async def after_a_restart(data_folder, open_game):
    restarted = await DataFolder.open(GAMES, data_folder.records)
    return await restarted.game(open_game.id)


def shot(at, action=do.ReportHit, tower=1):
    return action(tower=at.tower(tower).id, weapon="pistol", target=at.creep().id)


async def test_two_taps_on_end_turn_end_one_turn():
    _, open_game = await opened(fight([], [""]))
    taps = [open_game.play(do.EndTurn(), actor=GAME_MASTER, action_id=who) for who in "ab"]
    first, second = await asyncio.gather(*taps, return_exceptions=True)
    assert (first, type(second), open_game.state.turn) == (None, WrongPhase, 2)


async def test_a_repeated_action_does_nothing_even_after_a_restart():
    data_folder, open_game = await opened(begin())
    for _ in range(2):
        await open_game.play(do.BuyTower(profile="pistol"), actor=GAME_MASTER, action_id="1")
        open_game = await after_a_restart(data_folder, open_game)
    assert len(open_game.state.towers) == 1


async def test_a_question_survives_a_restart_and_one_undo_takes_back_the_whole_chain():
    at = fight(["pistol"], ["explode", "explode", ""])
    data_folder, open_game = await opened(at)
    await play(open_game, shot(at))
    asked = open_game.moment
    await play(open_game, do.ReportExplosion(caught=at.ids(2)))
    open_game = await after_a_restart(data_folder, open_game)
    assert open_game.state.question.creep == "Creep #2"
    assert open_game.moment != asked
    await play(open_game, do.ReportExplosion(caught=at.ids(3)))
    assert undo_label(open_game) == "Tower 1 hit #1"
    await play(open_game, Undo())
    assert open_game.state == at.game
    assert undo_label(open_game) is None
    assert redo_label(open_game) == "Tower 1 hit #1"
    await play(open_game, Redo())
    assert open_game.state.creeps == {}


async def test_undo_and_repeat_gives_the_same_dice_and_a_new_action_ends_redo():
    at = fight(["pistol"], ["extra-health=9"])
    _, open_game = await opened(at)
    rolls = set()
    for _ in range(5):
        await play(open_game, shot(at, do.RollAttack))
        rolls.add(next(open_game.history()).events[0])
        with pytest.raises(Refused, match="nothing to redo"):
            await play(open_game, Redo())
        await play(open_game, Undo())
    assert len(rolls) == 1


async def test_one_broken_device_does_not_stop_the_others():
    _, open_game = await opened(begin())
    told = []
    open_game.listeners |= {lambda: 1 / 0, lambda: told.append(True)}
    await play(open_game, do.StartWave())
    assert told == [True]


@pytest.mark.parametrize("index", [None, b"", b"garbage"])
async def test_the_index_is_rebuilt_from_the_journals(index):
    data_folder, open_game = await opened(begin(wave_limit=4))
    await open_game.rename("Tuesday")
    await play(open_game, do.CorrectCounter(counter="lives", value=1))
    del data_folder.records.contents["index.json.spare"], data_folder.records.contents["index.json"]
    if index is not None:
        data_folder.records.contents["index.json"] = index
    (game,) = (await DataFolder.open(GAMES, data_folder.records)).games()
    assert (game.name, game.progress) == ("Tuesday", "Wave 1 of 4, 1 life")


async def test_the_latest_game_is_the_one_last_played():
    data_folder, first = await opened(begin())
    await asyncio.sleep(0.02)
    second = await start(data_folder, begin())
    assert [game.id for game in data_folder.games()] == [second.id, first.id]
    await asyncio.sleep(0.02)
    await play(first, do.BuyTower(profile="pistol"))
    assert (await DataFolder.open(GAMES, data_folder.records)).games()[0].id == first.id


async def test_deleting_can_be_undone():
    data_folder, open_game = await opened(begin())
    await play(open_game, do.StartWave())
    await data_folder.delete(open_game.id)
    assert data_folder.games() == []
    with pytest.raises(Refused, match="deleted"):
        await play(open_game, do.EndEnemyTurn())
    with pytest.raises(Unreadable, match="no such game"):
        await data_folder.game(open_game.id)
    await data_folder.restore(open_game.id)
    data_folder.records.failures = 1
    with pytest.raises(SaveFailed):
        await data_folder.delete(open_game.id)
    await play(open_game, do.EndEnemyTurn())
    again = await after_a_restart(data_folder, open_game)
    assert [step.label for step in again.history()][:2] == ["End enemy turn", "Start wave 1"]


async def test_undoing_an_old_deletion_never_replaces_the_game_with_an_older_copy():
    """A deletion that fails halfway leaves a copy in the bin, and play goes on."""
    data_folder, open_game = await opened(begin())
    held = data_folder.records.contents
    held[f"bin/{open_game.id}.journal"] = held[f"games/{open_game.id}.journal"]
    await play(open_game, do.StartWave())
    await data_folder.restore(open_game.id)
    again = await after_a_restart(data_folder, open_game)
    assert again.state == open_game.state


async def test_a_game_has_one_open_copy_on_a_disk_that_ignores_case():
    data_folder, open_game = await opened(begin())
    read = data_folder.records.read
    data_folder.records.read = lambda name: read(name.lower())
    with pytest.raises(Unreadable, match="no such game"):
        await data_folder.game(open_game.id.upper())


async def test_a_device_that_goes_away_while_renaming_leaves_the_game_in_step_with_its_file():
    data_folder, open_game = await opened(begin())
    append = data_folder.records.append
    written = asyncio.Event()

    async def slow_to_return(*args):
        await append(*args)
        written.set()
        await asyncio.sleep(0)

    data_folder.records.append = slow_to_return
    renaming = asyncio.create_task(open_game.rename("Tuesday"))
    await written.wait()
    renaming.cancel()
    await open_game.close()
    again = await after_a_restart(data_folder, open_game)
    assert again.name == open_game.name
