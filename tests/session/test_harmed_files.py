"""Files that go, or go wrong, behind the app's back."""

import json
import shutil

import pytest

from companion.exchange import backups
from companion.games import GAMES
from companion.games.point_buy.rules import actions as do
from companion.session.data_folder import DataFolder
from companion.storage import lines
from companion.storage.errors import Unreadable
from companion.storage.files import FileRecords
from companion.storage.journal import record_name
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import ROOT, TABLET
from tests.support.headless import Headless
from tests.support.point_buy import begin
from tests.support.saved_games import play, start
from tests.support.workshop import HIVE


def points(*values):
    return [do.CorrectCounter(counter="points", value=value) for value in values]


async def playing(records=None):
    data_folder = await DataFolder.open(GAMES, records or MemoryRecords())
    open_game = await start(data_folder, begin(), "Friday")
    await play(open_game, *points(1, 2, 3, 4, 5, 6))
    return data_folder, open_game


def zipped(backup):
    return backups.read(GAMES, "backup.zip", backups.write(backup))


async def restored(backup):
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    await data_folder.restore_backup(zipped(backup))
    return data_folder


async def test_a_backup_holds_an_open_game_whose_folder_has_gone_and_names_the_rest(tmp_path):
    records = FileRecords(tmp_path / "data")
    await start(await DataFolder.open(GAMES, records), begin(), "Monday")
    data_folder, open_game = await playing(records)
    shutil.rmtree(tmp_path / "data")
    backup = await data_folder.backup()
    assert (await (await restored(backup)).game(open_game.id)).state == open_game.state
    assert backup.lacks == ["Monday"] and "lacks Monday" in backup.warnings[0]
    assert "lacks Monday" in (await data_folder.plan_restore(zipped(backup))).remarks[-1]

    ui = await Headless().open(data_folder, "/settings", TABLET)
    await ui.tap("Save a backup")
    assert [dialog.title for dialog in ui.device.dialogs] == ["About this backup"]


async def test_a_stored_backup_says_what_it_lacks():
    data = (ROOT / "tests/fixtures/exchange-1/lacking.zip").read_bytes()
    assert backups.read(GAMES, "lacking.zip", data).lacks == ["Monday"]


@pytest.mark.parametrize("change", [{"id": "another"}, {"time": 1e300}, {"name": 7}])
async def test_a_wrong_entry_in_the_index_is_made_again(change):
    data_folder, open_game = await playing()
    held = (await DataFolder.open(GAMES, data_folder.records)).records.contents
    index = json.loads(held["index.json"])
    index["games"][open_game.id] |= change
    held["index.json"] = json.dumps(index).encode()
    again = await DataFolder.open(GAMES, data_folder.records)
    assert again.games() == data_folder.games()
    assert list((await again.backup()).games) == [open_game.id]


async def test_the_journal_wins_over_an_old_index():
    data_folder, open_game = await playing()
    old = data_folder.records.contents["index.json"]
    await open_game.rename("Saturday")
    await play(open_game, do.CorrectCounter(counter="lives", value=1))
    data_folder.records.contents["index.json"] = old
    (game,) = (await DataFolder.open(GAMES, data_folder.records)).games()
    assert game.name == "Saturday" and game.progress.endswith("1 life")


async def test_a_tap_after_the_folder_has_gone_saves_the_library_too(tmp_path):
    data_folder, open_game = await playing(FileRecords(tmp_path / "data"))
    key = await data_folder.library.save(HIVE)
    await data_folder.settings.change("theme", "light")
    shutil.rmtree(tmp_path / "data")
    await play(open_game, *points(7))
    assert [notice.split()[0] for notice in data_folder.notices] == [
        "The",
        "library.json",
        "settings.json",
    ]
    again = await DataFolder.open(GAMES, data_folder.records)
    assert (again.library.packs, again.settings.preferences.theme) == ({key: HIVE}, "light")
    assert again.games() == data_folder.games()


@pytest.mark.parametrize("then", ["backup", "closing", "bin"])
async def test_a_bit_flipped_under_an_open_game_costs_no_action(then):
    data_folder, open_game = await playing()
    held = data_folder.records.contents
    name = record_name(open_game.id)
    damaged = bytearray(held[name])
    damaged[-30] ^= 1
    held[name] = bytes(damaged)
    await play(open_game, *points(*range(7, 57)))
    flipped = held[name]
    copies = []
    if then == "backup":
        copies.append(await restored(await data_folder.backup()))
    elif then == "closing":
        await data_folder.check_files()
    else:
        await data_folder.delete(open_game.id)
        await data_folder.restore(open_game.id)
    for copy in (*copies, await DataFolder.open(GAMES, data_folder.records)):
        assert len((await copy.game(open_game.id)).journal.timeline.done) == 56
    assert flipped in held.values()


async def test_checking_sound_files_writes_and_says_nothing():
    data_folder, _ = await playing()
    await data_folder.library.save(HIVE)
    before = dict(data_folder.records.contents)
    await data_folder.check_files()
    assert (data_folder.records.contents, data_folder.notices) == (before, [])


def changed(journal, seq, change):
    entries = [lines.decode(line) for line in lines.sound(journal)]
    entries[seq] |= change
    return b"".join(map(lines.encode, entries))


@pytest.mark.parametrize("seq", [0, -1])
@pytest.mark.parametrize(
    "change",
    [
        *({"time": time} for time in (1e300, -1e18, float("nan"), 10**400, "noon", None)),
        *({"name": name} for name in (7, "x" * 81, "\ud800")),
        {"label": ["a"]},
        {"label": "\ud800"},
        {"events": [1]},
    ],
    ids=lambda change: ascii(change)[:20],
)
async def test_a_value_that_cannot_be_shown_is_refused_or_costs_only_its_game(seq, change, caplog):
    data_folder, open_game = await playing()
    bad = changed(open_game.journal.contents, seq, change)
    with pytest.raises(Unreadable, match="cannot be restored"):
        await restored(backups.Backup({}, {"bad": bad}, []))
    data_folder.records.contents[record_name("bad")] = bad
    ui = await Headless().open(await DataFolder.open(GAMES, data_folder.records), "/", TABLET)
    assert ui.find("Continue") and (ui.device.message, caplog.records) == (None, [])


async def test_keys_that_this_version_does_not_know_are_let_through():
    _, open_game = await playing()
    later = changed(open_game.journal.contents, -1, {"mood": [{"text": "Place #1"}]})
    later += lines.encode({"seq": 7, "type": "name", "time": 1, "name": "Friday", "mood": [1]})
    again = await (await restored(backups.Backup({}, {"later": later}, []))).game("later")
    assert again.journal.contents == later
