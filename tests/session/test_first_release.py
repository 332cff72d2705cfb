"""A data folder and a backup made by the first release, with what that release showed of them."""

import json
import shutil
from pathlib import Path

import pytest

from companion.exchange import backups
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.session.open_game import Undo
from companion.storage.files import FileRecords
from tests.support.legal import legal_actions
from tests.support.saved_games import play, redo_label, undo_label

FIXTURES = Path(__file__).parents[1] / "fixtures" / "release-1"
EXPECTED = json.loads((FIXTURES / "expected.json").read_text(encoding="utf-8"))


async def from_its_folder(tmp_path):
    copy = shutil.copytree(FIXTURES / "data", tmp_path / "data")
    return await DataFolder.open(GAMES, FileRecords(copy))


async def from_its_backup(tmp_path):
    data_folder = await DataFolder.open(GAMES, FileRecords(tmp_path))
    backup = backups.read(GAMES, "backup.zip", (FIXTURES / "backup.zip").read_bytes())
    await data_folder.restore_backup(backup)
    return data_folder


@pytest.mark.parametrize("opened", [from_its_folder, from_its_backup])
async def test_every_game_opens_whole_and_goes_back_to_its_first_action(opened, tmp_path):
    data_folder = await opened(tmp_path)
    assert not data_folder.notices
    assert sorted(pack.game for pack in data_folder.library.packs.values()) == [
        "four-phase",
        "point-buy",
        "township",
    ]
    assert {listing.name for listing in data_folder.games()} == EXPECTED.keys()
    for listing in data_folder.games():
        game, shown = await data_folder.game(listing.id), EXPECTED[listing.name]
        assert (undo_label(game), redo_label(game)) == (shown["undo"], shown["redo"])
        assert game.ruleset.summary(game.state).progress == shown["progress"]
        lines = [event.line() for step in game.history() for event in step.events]
        assert not [line for line in lines if "cannot show" in line]
        await play(game, *[Undo()] * shown["steps"])
        assert undo_label(game) is None
        await play(game, legal_actions(game.state)[0])
