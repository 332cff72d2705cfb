"""A backup brings everything back, replaces nothing, and writes nothing if it is bad."""

import errno
import shutil

import pytest

from companion.engine.errors import BadInput
from companion.exchange import backups
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.session.open_game import Redo, Undo
from companion.storage.errors import NewerFormat, SaveFailed, Unreadable
from companion.storage.files import FileRecords
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import ROOT
from tests.support.saved_games import play, redo_label, undo_label

FIXTURES = ROOT / "tests" / "fixtures"
SAVED = (FIXTURES / "exchange-1" / "backup.zip").read_bytes()  # of format-1


async def folder_with_games(tmp_path):
    """Return a data folder that holds what `SAVED` is a backup of."""
    folder = shutil.copytree(FIXTURES / "format-1", tmp_path / "data")
    return await DataFolder.open(GAMES, FileRecords(folder))


def saved():
    return backups.read(GAMES, "backup.zip", SAVED)


async def test_everything_comes_back_with_its_undo_history(tmp_path):
    old = await folder_with_games(tmp_path)
    for data in (SAVED, backups.write(await old.backup())):
        new = await DataFolder.open(GAMES, MemoryRecords())
        await new.restore_backup(backups.read(GAMES, "backup.zip", data))
        new = await DataFolder.open(GAMES, new.records)
        assert (new.games(), new.library.packs) == (old.games(), old.library.packs)
        open_game = await new.game("commissar")
        assert undo_label(open_game) == "#2 got through"
        assert redo_label(open_game) == "End enemy turn"
        await play(open_game, Undo())
        assert open_game.state.lanes["lane-1"].lives == 10


async def test_what_differs_is_kept_twice_and_only_once(tmp_path):
    data_folder = await folder_with_games(tmp_path)
    open_game = await data_folder.game("commissar")
    await play(open_game, Redo())
    later = await data_folder.backup()
    assert not (await data_folder.restore_backup(saved())).games  # play has only gone on since

    other = await folder_with_games(tmp_path / "other")
    await play(await other.game("commissar"), Undo())
    ((key, pack),) = other.library.packs.items()
    edited = pack.replace(description="Edited")
    await other.library.save(edited, key)
    before = await other.records.read("games/commissar.journal")
    for _ in range(2):
        await other.restore_backup(later)
        assert len(other.games()) == 3
        assert {"Zoë's Friday", "Zoë's Friday (restored)"} < {g.name for g in other.games()}
        assert list(other.library.packs.values()) == [
            edited,
            pack.replace(name=f"{pack.name} (restored)"),
        ]
    assert await other.records.read("games/commissar.journal") == before


async def test_a_restored_collection_never_takes_a_name_that_is_in_use():
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    (pack,) = saved().packs.values()
    names = [pack.name.upper(), f"{pack.name} (restored)"]
    for name in names:
        await data_folder.library.save(pack.replace(name=name, description="Another"))
    for _ in range(2):
        await data_folder.restore_backup(saved())
        stored = [collection.name for collection in data_folder.library.packs.values()]
        assert stored == [*names, f"{pack.name} (restored) (2)"]


async def test_a_deleted_game_comes_back(tmp_path):
    data_folder = await folder_with_games(tmp_path)
    await data_folder.game("commissar")
    await data_folder.delete("commissar")
    (game_id,) = (await data_folder.restore_backup(saved())).games
    assert (await data_folder.game(game_id)).name == "Zoë's Friday"


async def test_a_damaged_game_does_not_spoil_a_backup(tmp_path):
    data_folder = await folder_with_games(tmp_path)
    await data_folder.records.replace("games/broken.journal", b"not a journal\n")
    data = backups.write(await (await DataFolder.open(GAMES, data_folder.records)).backup())
    new = await DataFolder.open(GAMES, MemoryRecords())
    await new.restore_backup(backups.read(GAMES, "backup.zip", data))
    assert len(new.games()) == 2
    assert new.records.contents["kept/from-backup.1"] == b"not a journal\n"


@pytest.mark.parametrize("harm", ["a changed line", "no header", "a path"])
async def test_a_bad_backup_writes_nothing(harm):
    backup = saved()
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    good = backup.games["commissar"]
    game_id, journal = {
        "a changed line": ("z", good[:-20] + b"!" + good[-19:]),
        "no header": ("z", b""),
        "a path": ("../out", good),
    }[harm]
    backup.games[game_id] = journal
    with pytest.raises(Unreadable):
        await data_folder.restore_backup(backups.read(GAMES, "backup.zip", backups.write(backup)))
    assert data_folder.records.contents == {}


def test_cut_short_or_newer(monkeypatch):
    for length in range(0, len(SAVED), 997):
        with pytest.raises(BadInput, match="damaged"):
            backups.read(GAMES, "backup.zip", SAVED[:length])
    with monkeypatch.context() as patch:
        patch.setattr(backups, "FORMAT_WITHOUT_CAMPAIGNS", backups.FORMAT + 1)
        newer = backups.write(saved())
    with pytest.raises(NewerFormat):
        backups.read(GAMES, "backup.zip", newer)


@pytest.mark.parametrize("failing", ["games/random-1.journal", "library.json"])
async def test_a_full_disk_leaves_nothing_behind(failing):
    class Full(MemoryRecords):
        async def replace(self, name, data):
            if name == failing:
                raise OSError(errno.ENOSPC, "No space left on device")
            await super().replace(name, data)

    data_folder = await DataFolder.open(GAMES, Full())
    with pytest.raises(SaveFailed):
        await data_folder.restore_backup(saved())
    assert data_folder.records.contents == {}
    assert data_folder.library.packs == {}
    assert data_folder.games() == []
