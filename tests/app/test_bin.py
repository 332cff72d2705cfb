"""Deleted games."""

import errno
import os
import shutil

import pytest

from companion.games import GAMES
from companion.games.point_buy.rules import actions as do
from companion.session.data_folder import DataFolder
from companion.storage.errors import Unreadable
from companion.storage.files import FileRecords
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import PHONE, ROOT
from tests.support.flaky_records import FullRecords
from tests.support.forms import at, taps
from tests.support.headless import Headless, words
from tests.support.photos import sideways
from tests.support.point_buy import begin
from tests.support.saved_games import play, start
from tests.support.workshop import pick_file


def names(listings):
    return sorted(listing.name for listing in listings)


@pytest.mark.parametrize("full", [False, True])
async def test_the_bin_restores_deletes_and_empties_after_a_restart(full):
    records = FullRecords()
    data_folder = await DataFolder.open(GAMES, records)
    games = [
        await start(data_folder, begin(), name) for name in ("Ash", "Birch", "Cedar", "Damson")
    ]
    await play(games[0], do.StartWave())
    records.is_full = full
    await data_folder.delete(*(game.id for game in games))
    data_folder = await DataFolder.open(GAMES, records)
    ui = await Headless().open(data_folder, "/bin", PHONE)
    await ui.tap("Restore Ash")
    assert (await data_folder.game(games[0].id)).state == games[0].state
    for tap in ("Delete Cedar for good", "Keep", "Delete Birch for good", "Delete for good"):
        await ui.tap(tap)
    assert names(data_folder.binned()) == ["Cedar", "Damson"]
    await ui.tap("Empty the bin")
    await ui.tap("Delete for good")
    assert any("The bin is empty" in line for line in words(ui.page.controls[0]))
    assert [name for name in records.contents if ".journal" in name] == [
        f"games/{games[0].id}.journal"
    ]
    assert names(data_folder.games()) == ["Ash"]


async def test_a_game_that_has_gone_for_good_does_not_come_back_from_memory():
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    open_game = await start(data_folder, begin())
    await data_folder.delete(open_game.id)
    await data_folder.delete_for_good(open_game.id)
    with pytest.raises(Unreadable, match="no longer in the bin"):
        await data_folder.restore(open_game.id)
    await data_folder.check_files()
    assert (data_folder.games(), await data_folder.records.sizes("games")) == ([], {})


async def test_the_first_releases_bin_works_when_no_byte_can_be_written(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    folder = shutil.copytree(ROOT / "tests/fixtures/release-1/data", tmp_path / "data")
    (folder / "bin/broken.journal").write_bytes(b"broken")
    monkeypatch.setattr(os, "write", full)
    data_folder = await DataFolder.open(GAMES, FileRecords(folder))
    await data_folder.read_bin()
    old, broken = data_folder.binned()
    assert (old.problem, broken.name) == ("", "Unreadable game")
    await data_folder.delete(*(game.id for game in data_folder.games()))
    await data_folder.restore(old.id)
    await data_folder.read_bin()
    assert (data_folder.games(), len(data_folder.binned())) == ([old], 6)
    await data_folder.delete_for_good(*(game.id for game in data_folder.binned()))
    assert list((folder / "bin").iterdir()) == []


async def test_a_photo_that_finds_no_room_is_not_blamed_for_it():
    records = FullRecords()
    ui = await at("/miniatures", records=records)
    await taps(ui, "New grunt|Add 2|Picture of Grunt")
    records.is_full = True
    await pick_file(ui, "Choose a photo", "rat.jpg", sideways())
    assert ui.device.message.text == "Could not save, so nothing changed: No space left on device."
    assert len(ui.device.dialogs) == 1
