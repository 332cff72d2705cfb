"""A backup's game counts as already here only while all of it can still be reached."""

from companion.games import GAMES
from companion.games.point_buy.rules import actions as do
from companion.session.data_folder import DataFolder
from companion.session.open_game import Undo
from companion.storage.records import MemoryRecords
from tests.support.point_buy import preset
from tests.support.saved_games import play, start


async def backed_up_after_a_purchase():
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    open_game = await start(data_folder, preset("greenskin-tide", "border-war", 1), "Friday")
    first, second = open_game.state.plan.towers[:2]
    await play(open_game, do.BuyTower(profile=first))
    return data_folder, open_game, await data_folder.backup(), first, second


async def towers_by_game(data_folder):
    found = {}
    for listing in data_folder.games():
        game = await data_folder.game(listing.id)
        found[listing.name] = [tower.profile for tower in game.state.towers.values()]
    return found


async def test_an_action_that_another_has_replaced_comes_back_in_a_copy_and_only_once():
    data_folder, open_game, backup, first, second = await backed_up_after_a_purchase()
    await play(open_game, Undo(), do.BuyTower(profile=second))
    for _ in range(2):
        await data_folder.restore_backup(backup)
    assert await towers_by_game(data_folder) == {"Friday": [second], "Friday (restored)": [first]}


async def test_an_action_that_redo_can_still_reach_is_already_here():
    data_folder, open_game, backup, _, _ = await backed_up_after_a_purchase()
    await play(open_game, Undo())
    await data_folder.restore_backup(backup)
    assert await towers_by_game(data_folder) == {"Friday": []}
