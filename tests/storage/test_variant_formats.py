"""Stored games of Point-Buy's variants must open for ever. Never remake these fixtures."""

import shutil
from fractions import Fraction

import pytest

from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.session.open_game import Redo, Undo
from companion.storage.files import FileRecords
from tests.support.browser.drive import ROOT
from tests.support.saved_games import play


@pytest.fixture
def records(tmp_path):
    fixture = ROOT / "tests" / "fixtures" / "variants-1"
    return FileRecords(shutil.copytree(fixture, tmp_path / "data"))


async def whole_log(open_game):
    end = open_game.state
    steps = list(open_game.history())
    await play(open_game, *[Undo()] * (len(steps) - 1), *[Redo()] * (len(steps) - 1))
    assert open_game.state == end
    return {event.line() for step in steps for event in step.events}


async def test_flags_paths_a_commander_and_a_shared_bounty(records):
    """Of 30 points each, Red spent 25 on a tower that killed a carrier worth 1."""
    open_game = await (await DataFolder.open(GAMES, records)).game("flags")
    assert open_game.state.purses == {"purse-1": 5 + Fraction(2, 3), "purse-2": 30 + Fraction(1, 3)}
    assert list(open_game.players.values()) == ["Red", "Blue", "Black"] and open_game.state.picking
    assert await whole_log(open_game) >= {
        "Creep #1 takes a path: Quay",
        "Creep #1 took a flag from home",
        "Creep #2 left with no flag",
        "Creep #1 dropped its flag",
        "1 dropped flag went home",
    }


async def test_rivals_on_twin_maps(records):
    open_game = await (await DataFolder.open(GAMES, records)).game("rivals")
    assert open_game.state.purses == {"purse-1": 59, "purse-2": 60}
    assert await whole_log(open_game) >= {"Red sent Creep to Blue", "Blue is out", "Red wins"}
