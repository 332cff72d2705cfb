"""What was stored in format 1 must open, whole, for ever. Never remake these fixtures."""

import shutil

import pytest

from companion.exchange.formats import read_file
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.session.open_game import Redo, Undo
from companion.storage.files import FileRecords
from tests.support.browser.drive import ROOT
from tests.support.legal import legal_actions
from tests.support.saved_games import play

STORED = ROOT / "tests" / "fixtures" / "four-phase-1"


@pytest.fixture
def records(tmp_path):
    return FileRecords(shutil.copytree(STORED, tmp_path / "data"))


async def test_a_known_game_and_the_library(records):
    """The second player paid 20 for a Bow, which killed a Rat worth 2."""
    data_folder = await DataFolder.open(GAMES, records)
    game = (await data_folder.game("known")).state
    assert [player.gold for _, player in sorted(game.players.items())] == [50, 32]
    assert [(tower.name, tower.xp) for tower in game.buildings.values()] == [("Bow", 1)]
    assert ([game.called(m) for m in game.monsters.values()], game.step) == (["Orc #1"], "combat")
    (pack,) = data_folder.library.packs.values()
    assert pack == read_file(GAMES, STORED / "pack.toml").pack.replace(name="My valley")
    assert (len(pack.towers), len(pack.monsters), len(pack.scenarios)) == (6, 12, 4)


async def test_a_long_game_shows_its_log_undoes_to_its_start_and_plays_on(records):
    data_folder = await DataFolder.open(GAMES, records)
    open_game = await data_folder.game("random")
    end = open_game.state
    steps = list(open_game.history())
    happened = [event for step in steps for event in step.events]
    assert len({type(event) for event in happened}) == 18
    assert not any("cannot show" in event.line() for event in happened)
    await play(open_game, *[Undo()] * (len(steps) - 1))
    assert open_game.state == type(end).model_validate(open_game.journal.header["state"])
    await play(open_game, *[Redo()] * (len(steps) - 1))
    assert open_game.state == end
    await play(open_game, legal_actions(end)[1])
    assert open_game.state != end
