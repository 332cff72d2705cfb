"""Backups, shared files and packs are read after a person or a phone has handled them."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from companion.engine.errors import BadInput
from companion.exchange import backups, formats
from companion.exchange.presets import presets
from companion.exchange.rosters import UNSAID
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import ROOT

BACKUP = (ROOT / "tests/fixtures/photos-1/backup.zip").read_bytes()
SHARED = (ROOT / "tests/fixtures/photos-1/Box.companion").read_bytes()


def members(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zip_of(files):
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def in_a_folder(files):
    folders = {"Zoë's copy/": b"", "Zoë's copy/photos/": b"", "Zoë's copy/damaged/": b""}
    return folders | {f"Zoë's copy/{name}": data for name, data in files.items()}


def with_a_macs_files(files):
    added = {"damaged/.DS_Store": b"Bud1"}
    for name in files:
        folder, slash, file = name.rpartition("/")
        added[f"__MACOSX/{folder}{slash}._{file}"] = b"\0\5\26\7"
    return added | files


def with_backslashes(files):
    return {name.replace("/", "\\"): data for name, data in files.items()}


ZIPPERS = {
    "a top folder": in_a_folder,
    "two top folders": lambda files: in_a_folder(in_a_folder(files)),
    "a Mac, from inside": with_a_macs_files,
    "a Mac": lambda files: with_a_macs_files(in_a_folder(files)),
    "backslashes": with_backslashes,
    "backslashes and a top folder": lambda files: with_backslashes(in_a_folder(files)),
}


@pytest.mark.parametrize("zipper", ZIPPERS)
def test_a_backup_and_a_shared_file_are_the_same_when_zipped_again(zipper):
    files = members(BACKUP) | {"damaged/1": b"as it was"}
    backup = backups.read(GAMES, "a.zip", zip_of(ZIPPERS[zipper](files)))
    assert backup == backups.read(GAMES, "a.zip", BACKUP)._replace(damaged=[b"as it was"])
    assert (len(backup.games), len(backup.packs), len(backup.photos)) == (1, 1, 1)

    shared = formats.preview(GAMES, "Box.zip", zip_of(ZIPPERS[zipper](members(SHARED))), UNSAID)
    assert shared == formats.preview(GAMES, "Box.companion", SHARED, UNSAID)
    assert len(shared.photos) == 1


def test_two_backups_in_one_zip_are_not_taken_for_one():
    files = {f"{top}/{name}": data for top in "ab" for name, data in members(BACKUP).items()}
    with pytest.raises(BadInput, match="not a Companion backup"):
        backups.read(GAMES, "both.zip", zip_of(files))


@pytest.mark.parametrize("name", ["Mine.companion.txt", "Mine.txt", "Mine.xlsx", "Mine.bin"])
def test_a_shared_file_is_known_by_its_contents(name, tmp_path):
    (tmp_path / name).write_bytes(SHARED)
    assert formats.read_file(GAMES, tmp_path / name) == formats.read(GAMES, "a.companion", SHARED)
    assert len(formats.photos_in(GAMES, tmp_path / name)) == 1


@pytest.mark.parametrize("name", ["Mine.toml.txt", "Mine.TOML (1).TXT", "Mine.txt"])
def test_an_exported_pack_is_read_as_a_txt(name):
    pack = presets(GAMES)["hive-breach"]
    assert formats.read(GAMES, name, formats.write(GAMES, pack, "toml")) == (pack, [])


@pytest.mark.parametrize(
    ("name", "data"),
    [("Mine.toml.txt", b'[creeps.rat]\nname = "Rat"'), ("Mine.csv.txt", b"Name,Value\nRat,1")],
)
def test_an_added_txt_is_no_part_of_a_name(name, data):
    pack = formats.read(GAMES, name, data).pack
    assert (pack.name, pack.creeps["rat"].name) == ("Mine", "Rat")


def test_a_renamed_backup_is_not_taken_for_a_workbook():
    with pytest.raises(BadInput, match="a backup is restored whole"):
        formats.read(GAMES, "backup.txt", BACKUP)


@pytest.mark.parametrize("shown_by", ["a collection", "a game"])
async def test_a_backup_that_lacks_a_photo_says_so_unless_it_is_here(shown_by):
    whole = backups.read(GAMES, "a.zip", BACKUP)
    part = whole._replace(games={}) if shown_by == "a collection" else whole._replace(packs={})
    files = members(backups.write(part))
    data = zip_of({name: files[name] for name in files if not name.startswith("photos/")})
    warnings = ["Icons stand in for 1 photo, missing or damaged."]

    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    await data_folder.add_photos(whole.photos)
    assert (await data_folder.plan_restore(backups.read(GAMES, "a.zip", data))).remarks == []

    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    assert (
        await data_folder.restore_backup(backups.read(GAMES, "a.zip", data))
    ).remarks == warnings
    assert (await data_folder.backup()).warnings == warnings
