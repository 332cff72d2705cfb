"""Writes as fast as it can, and prints each write that was acknowledged, until it is killed."""

import asyncio
import sys
from itertools import count
from pathlib import Path

from companion.games import GAMES
from companion.games.point_buy.content.scenario import Pack
from companion.games.point_buy.rules import actions as do
from companion.session.data_folder import DataFolder
from companion.session.open_game import GAME_MASTER
from companion.storage import journal
from companion.storage.files import FileRecords


async def main():
    journal.SNAPSHOT_EVERY = 7
    data_folder = await DataFolder.open(GAMES, FileRecords(Path(sys.argv[1])))
    open_game = await data_folder.game(data_folder.games()[0].id)
    for number in count(open_game.state.turn + 1):
        turn = do.CorrectCounter(counter="turn", value=number)
        await open_game.play(turn, actor=GAME_MASTER, action_id=str(number))
        await data_folder.library.save(Pack(name=str(number)), "only")
        print(number, flush=True)


if __name__ == "__main__":
    asyncio.run(main())
