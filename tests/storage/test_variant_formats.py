"""Stored games of Point-Buy's variants must open for ever. Never remake these fixtures."""

import shutil
from fractions import Fraction

import pytest

from companion.session.data_folder import Shelf
from companion.session.open_game import Redo, Undo
from companion.storage.files import FileRecords
from tests.support.browser.drive import ROOT
from tests.support.point_buy import play


@pytest.fixture
def records(tmp_path):
    fixture = ROOT / "tests" / "fixtures" / "variants-1"
    return FileRecords(shutil.copytree(fixture, tmp_path / "data"))


async def whole_log(table):
    end, steps = table.state, list(table.history())
    await play(table, *[Undo()] * (len(steps) - 1), *[Redo()] * (len(steps) - 1))
    assert table.state == end
    return {event.line() for step in steps for event in step.events}


async def test_flags_paths_a_commander_and_a_shared_bounty(records):
    """Of 30 points each, Red spent 25 on a tower that killed a carrier worth 1."""
    table = await (await Shelf.open(records)).table("flags")
    assert table.state.purses == {"purse-1": 5 + Fraction(2, 3), "purse-2": 30 + Fraction(1, 3)}
    assert list(table.players.values()) == ["Red", "Blue", "Black"] and table.state.picking
    assert await whole_log(table) >= {
        *("Creep #1 takes a path: Quay", "Creep #1 took a flag from home"),
        *("Creep #2 left with no flag", "Creep #1 dropped its flag", "1 dropped flag went home"),
    }


async def test_rivals_on_twin_maps(records):
    table = await (await Shelf.open(records)).table("rivals")
    assert table.state.purses == {"purse-1": 59, "purse-2": 60}
    assert await whole_log(table) >= {"Red sent Creep to Blue", "Blue is out", "Red wins"}
