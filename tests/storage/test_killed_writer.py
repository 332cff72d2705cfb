import random
import subprocess
import sys
import time

import pytest

from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.session.open_game import Undo
from companion.storage.files import FileRecords
from tests.support.browser.drive import ROOT
from tests.support.point_buy import begin
from tests.support.saved_games import play, start


@pytest.mark.slow
async def test_no_acknowledged_write_is_lost(tmp_path):
    chance = random.Random(1)
    opening = begin()
    game_id = (await start(await DataFolder.open(GAMES, FileRecords(tmp_path)), opening)).id
    for _ in range(25):
        command = [sys.executable, "-m", "tests.support.journal_writer", str(tmp_path)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as writer:
            first = writer.stdout.readline()
            time.sleep(chance.uniform(0, 0.08))
            writer.kill()
            printed = first + writer.stdout.read()
        whole_lines, _, _ = printed.rpartition(b"\n")
        acknowledged = int(whole_lines.split()[-1])
        data_folder = await DataFolder.open(GAMES, FileRecords(tmp_path))
        open_game = await data_folder.game(game_id)
        assert open_game.state.turn - acknowledged in (0, 1)
        assert int(data_folder.library.packs["only"].name) - acknowledged in (0, 1)
        assert (data_folder.notices, open_game.journal.notice) == ([], "")
    await play(open_game, *[Undo()] * open_game.state.turn)
    assert open_game.state == opening.game
