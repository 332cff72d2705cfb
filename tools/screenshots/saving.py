"""Saves a staged game as it would be if people had been playing it."""

from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.session.open_game import GAME_MASTER
from companion.storage.files import FileRecords
from tests.support.saved_games import in_thread, play, start


def save_with_table_set(folder, position, *actions, name):
    """Put a game in a data folder, and return its route.

    The orders that set the position up are ticked, so that only those of the actions are to do.
    """

    async def write():
        data_folder = await DataFolder.open(GAMES, FileRecords(folder))
        open_game = await start(data_folder, position, name)
        await open_game.tick(open_game.checklist.to_do, done=True, actor=GAME_MASTER)
        await play(open_game, *actions)
        return f"/game/{open_game.id}"

    return in_thread(write())
