"""Writes as fast as it can, and prints each write that was acknowledged, until it is killed."""

import asyncio
import sys
from itertools import count
from pathlib import Path

from companion.games.point_buy.content.scenario import Pack
from companion.games.point_buy.rules import actions as do
from companion.session.data_folder import Shelf
from companion.session.open_game import GAME_MASTER
from companion.storage import journal
from companion.storage.files import FileRecords


async def main():
    journal.SNAPSHOT_EVERY = 7
    shelf = await Shelf.open(FileRecords(Path(sys.argv[1])))
    table = await shelf.table(shelf.games()[0].id)
    for n in count(table.state.turn + 1):
        turn = do.CorrectCounter(counter="turn", value=n)
        await table.play(turn, actor=GAME_MASTER, action_id=str(n), seen=table.moment)
        await shelf.library.save(Pack(name=str(n)), "only")
        print(n, flush=True)


if __name__ == "__main__":
    asyncio.run(main())
