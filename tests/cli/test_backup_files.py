"""Backups and shared files on the command line: renamed, in several files, and on a full disk."""

import asyncio
import errno
import json
import shutil

import pytest

from companion.engine import limits
from companion.games import GAMES
from companion.games.point_buy.content.scenario import Pack
from companion.session.data_folder import DataFolder
from companion.storage.files import FileRecords
from tests.support.browser.drive import ROOT

FIXTURES = ROOT / "tests/fixtures"


@pytest.mark.parametrize("name", ["all.zip.txt", "all", "all.companion"])
def test_a_renamed_backup_is_restored(run, tmp_path, name):
    file = shutil.copy(FIXTURES / "photos-1/backup.zip", tmp_path / name)
    expected = "Restored 1 game, 1 collection and 1 photo.\n"
    assert run("import", file, "--data", tmp_path / "data") == (0, expected, "")


def test_a_renamed_shared_file_brings_its_photo(run, tmp_path):
    file = shutil.copy(FIXTURES / "photos-1/Box.companion", tmp_path / "Box.companion.txt")
    assert run("import", file, "--data", tmp_path / "data")[0] == 0
    assert len(list((tmp_path / "data/photos").iterdir())) == 1


def test_a_failed_import_leaves_no_photo(run, tmp_path, monkeypatch):
    replace = FileRecords.replace

    async def full_after_the_photos(records, name, data):
        if name == "library.json":
            raise OSError(errno.ENOSPC, "No space left on device")
        await replace(records, name, data)

    monkeypatch.setattr(FileRecords, "replace", full_after_the_photos)
    _, _, error = run("import", FIXTURES / "photos-1/Box.companion", "--data", tmp_path)
    assert "nothing changed: No space left" in error
    assert not list(tmp_path.glob("photos/*"))


def test_a_backup_in_several_files_names_them(run, tmp_path, monkeypatch):
    old = shutil.copytree(FIXTURES / "format-1", tmp_path / "old")
    monkeypatch.setattr(limits, "BACKUP_MEMBERS", 2)  # the library, and one game
    status, out, warned = run("export --json", tmp_path / "all.zip", "--data", old)
    assert status == 0
    assert "Restore each of them" in warned
    files = [json.loads(out)["file"], *json.loads(out)["more_files"]]
    assert files[:2] == [str(tmp_path / "all.zip"), str(tmp_path / "all.part2.zip")]
    for file in files:
        assert run("import", file, "--data", tmp_path / "new")[0] == 0
    assert len(list((tmp_path / "new/games").iterdir())) == 2


def test_an_import_names_what_it_changes_in_other_collections(run, tmp_path):
    data = tmp_path / "data"
    data.mkdir()
    asyncio.run(two_collections_with_one_orc(data))
    (tmp_path / "more.csv").write_text("Name,Kind,Models\nOrc,creep,9\n")
    words = "import --into Mine --on-clash replace"
    status, _, warned = run(words, tmp_path / "more.csv", "--data", data)
    assert status == 0
    assert "In Other: Orc gets a count of 9 in place of 2." in warned


async def two_collections_with_one_orc(folder):
    library = (await DataFolder.open(GAMES, FileRecords(folder))).library
    orc = {"name": "Orc", "models": 2, "miniature": "miniature-0000000000ff"}
    key = await library.save(Pack(name="Mine", creeps={"orc": orc}))
    await library.save(library.packs[key].replace(name="Other"))
