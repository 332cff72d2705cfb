import random
import subprocess
import sys
import time

import pytest

from companion.session.data_folder import Shelf
from companion.session.open_game import Undo
from companion.storage.files import FileRecords
from tests.support.browser.drive import ROOT
from tests.support.point_buy import begin, play, start


@pytest.mark.slow
async def test_no_acknowledged_write_is_lost(tmp_path):
    chance, opening = random.Random(1), begin()
    game_id = (await start(await Shelf.open(FileRecords(tmp_path)), opening)).id
    for _ in range(25):
        command = [sys.executable, "-m", "tests.support.journal_writer", str(tmp_path)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as writer:
            first = writer.stdout.readline()
            time.sleep(chance.uniform(0, 0.08))
            writer.kill()
            acknowledged = int((first + writer.stdout.read()).rpartition(b"\n")[0].split()[-1])
        shelf = await Shelf.open(FileRecords(tmp_path))
        table = await shelf.table(game_id)
        assert table.state.turn - acknowledged in (0, 1)
        assert int(shelf.library.packs["only"].name) - acknowledged in (0, 1)
        assert (shelf.notices, table.journal.notice) == ([], "")
    await play(table, *[Undo()] * table.state.turn)
    assert table.state == opening.game
