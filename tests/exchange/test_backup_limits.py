"""Whatever can be stored fits a backup that can be read, and a full disk is left as it was."""

import errno
import shutil

import pytest

from companion.engine import limits
from companion.engine.errors import OverLimit
from companion.exchange import backups, formats, photos, sharing
from companion.exchange.rosters import UNSAID
from companion.games import GAMES
from companion.games.point_buy.content.scenario import Pack
from companion.session.data_folder import DataFolder
from companion.storage import lines
from companion.storage.errors import SaveFailed
from companion.storage.files import FileRecords
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import ROOT
from tests.support.photos import many

FIXTURES = ROOT / "tests/fixtures"
MB = 2**20


def showing(keys, name="Box"):
    """Return a pack with a creep for each of these photos."""
    creeps = {
        f"c{number}": {"name": f"Rat {number}", "photo": key} for number, key in enumerate(keys)
    }
    return Pack(name=name, creeps=creeps)


async def empty():
    return await DataFolder.open(GAMES, MemoryRecords())


def read(data):
    return backups.read(GAMES, "backup.zip", data)


class SmallDisk(MemoryRecords):
    def __init__(self, room):
        super().__init__()
        self.room = room

    async def replace(self, name, data):
        if sum(map(len, self.contents.values())) + len(data) > self.room:
            raise OSError(errno.ENOSPC, "No space left on device")
        await super().replace(name, data)


@pytest.mark.slow
async def test_the_most_photos_fit_one_backup_and_one_shared_file():
    jpegs = many(limits.PHOTOS, 55_000)
    old = await empty()
    await old.add_photos(jpegs)
    await old.library.save(showing(jpegs))
    (data,) = backups.write_files(await old.backup())
    new = await empty()
    await new.restore_backup(read(data))
    assert await new.photos.read(jpegs) == jpegs

    shared = formats.preview(GAMES, "a.companion", sharing.write(showing(jpegs), jpegs), UNSAID)
    assert shared.photos == jpegs


def test_the_largest_photos_leave_room_in_a_file_for_the_largest_pack():
    assert limits.PHOTOS * photos.STORED_BYTES + limits.FILE_BYTES + MB < limits.UPLOAD_BYTES


def journal_of(megabytes):
    return b"".join(lines.encode({"seq": seq, "label": "x" * MB}) for seq in range(megabytes))


@pytest.mark.slow
def test_a_very_long_game_fits():
    backup = backups.Backup({}, {"long": journal_of(70)}, [])
    (data,) = backups.write_files(backup)
    assert read(data).games == backup.games


@pytest.mark.slow
def test_more_games_than_a_file_can_hold_go_into_two():
    games = dict.fromkeys(map(str, range(limits.BACKUP_MEMBERS)), lines.encode({"seq": 0, "a": 1}))
    first, second = map(read, backups.write_files(backups.Backup({}, games, [])))
    assert first.games | second.games == games


@pytest.mark.parametrize(
    ("limit", "most"),
    [
        ("UPLOAD_BYTES", 28_000),
        ("BACKUP_UNPACKED_BYTES", 160_000),
        ("BACKUP_LIBRARY_BYTES", 9_000),
        ("BACKUP_MEMBERS", 5),
        ("BACKUP_COLLECTIONS", 2),
    ],
)
async def test_past_any_limit_a_backup_is_in_files_that_restore_in_any_order(
    limit, most, tmp_path, monkeypatch
):
    old = await DataFolder.open(
        GAMES, FileRecords(shutil.copytree(FIXTURES / "format-1", tmp_path / "data"))
    )
    await old.restore_backup(read((FIXTURES / "photos-1/backup.zip").read_bytes()))
    jpegs = many(3, 5_000)
    await old.add_photos(jpegs)
    for number, key in enumerate(jpegs):
        await old.library.save(showing([key] * 5, f"Box {number}"))
    whole = (await old.backup())._replace(damaged=[b"one", b"two"])

    monkeypatch.setattr(limits, limit, most)
    files = backups.write_files(whole)
    assert len(files) > 1
    new = await empty()
    for data in reversed(files):
        assert not (await new.restore_backup(read(data))).photos_lost
    assert await new.backup() == whole._replace(damaged=[])
    assert len(await new.records.sizes("kept")) == 2


def test_one_game_that_no_file_can_hold_is_refused_with_the_cause(monkeypatch):
    monkeypatch.setattr(limits, "BACKUP_UNPACKED_BYTES", MB)
    with pytest.raises(OverLimit, match=r"one game or collection is too large: .* at most 1 MB"):
        backups.write_files(backups.Backup({}, {"long": journal_of(2)}, []))


async def test_an_older_game_that_is_open_but_unplayed_goes_in_undamaged(tmp_path):
    folder = shutil.copytree(FIXTURES / "release-2/data", tmp_path / "data")
    data_folder = await DataFolder.open(GAMES, FileRecords(folder))
    for listing in data_folder.games():
        await data_folder.game(listing.id)
    backup = await data_folder.backup()
    assert (len(backup.games), backup.warnings) == (len(data_folder.games()), [])
    assert not (await data_folder.plan_restore(backup)).games


@pytest.mark.parametrize("room", [MB, 300 * 4_000 + 100], ids=["for some", "for only the photos"])
async def test_a_restore_that_fills_the_disk_leaves_no_photos(room):
    jpegs = many(301, 4_000)
    mine = dict([jpegs.popitem()])
    data_folder = await DataFolder.open(GAMES, SmallDisk(room + 4_000))
    await data_folder.add_photos(mine)
    before = dict(data_folder.records.contents)
    backup = backups.Backup({"box": showing(jpegs)}, {}, [], photos=jpegs | mine)
    with pytest.raises(SaveFailed, match="nothing changed"):
        await data_folder.restore_backup(backup)
    assert data_folder.records.contents == before
    assert [key for key in jpegs | mine if key in data_folder.photos] == list(mine)


async def test_a_restore_that_fills_the_disk_leaves_no_damaged_files():
    data_folder = await DataFolder.open(GAMES, SmallDisk(100))
    with pytest.raises(SaveFailed):
        await data_folder.restore_backup(backups.Backup({"box": showing([""])}, {}, [b"damaged"]))
    assert data_folder.records.contents == {}
