import asyncio
import json

import pytest
from tinydb import TinyDB

from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.point_buy.content.scenario import Pack
from companion.session.data_folder import DataFolder
from companion.storage.errors import NewerFormat, SaveFailed
from companion.storage.files import FileRecords
from tests.support.flaky_records import FlakyRecords

HIVE = presets(GAMES)["hive-breach"]


async def stocked():
    records = FlakyRecords()
    data_folder = await DataFolder.open(GAMES, records)
    return records, data_folder, await data_folder.library.save(HIVE)


async def test_packs_and_settings_come_back():
    records, data_folder, key = await stocked()
    await data_folder.library.delete(await data_folder.library.save(Pack(name="Brief")))
    await data_folder.settings.change("theme", "light")
    again = await DataFolder.open(GAMES, records)
    assert (again.library.packs, again.settings.preferences.theme) == ({key: HIVE}, "light")


async def test_the_file_is_plain_tinydb(tmp_path):
    await (await DataFolder.open(GAMES, FileRecords(tmp_path))).library.save(HIVE)
    with TinyDB(tmp_path / "library.json", access_mode="r") as database:
        assert database.tables() == {"meta", "packs", "miniatures"}


async def test_writes_at_the_same_moment_all_count():
    records = FlakyRecords()
    library = (await DataFolder.open(GAMES, records)).library
    await asyncio.gather(*(library.save(Pack(name=str(n))) for n in range(10)))
    assert len(library.packs) == len((await DataFolder.open(GAMES, records)).library.packs) == 10


async def test_a_failed_write_changes_nothing():
    records, data_folder, key = await stocked()
    records.failures = 1
    with pytest.raises(SaveFailed):
        await data_folder.library.delete(key)
    await data_folder.library.save(Pack(name="Next"))
    assert key in data_folder.library.packs
    assert key in (await DataFolder.open(GAMES, records)).library.packs


@pytest.mark.parametrize("damage", [b"", b"{}", b"[1]", b'{"meta": {"for', b"\xff\xfe\0"])
async def test_damage_falls_back_to_the_last_good_copy(damage):
    records, _, key = await stocked()
    records.contents["library.json"] = damage
    data_folder = await DataFolder.open(GAMES, records)
    assert data_folder.library.packs == {key: HIVE}
    assert "library.json was damaged" in data_folder.notices[0]
    assert records.contents["kept/library.json.1"] == damage


async def test_a_newer_library_is_refused_and_left_untouched():
    records, _, _ = await stocked()
    records.contents["library.json"] = records.contents["library.json"].replace(
        b'"version": 2', b'"version": 3'
    )
    before = dict(records.contents)
    with pytest.raises(NewerFormat):
        await DataFolder.open(GAMES, records)
    assert records.contents == before


async def test_a_pack_that_cannot_be_read_is_reported_and_kept():
    records, _, key = await stocked()
    for name in ("library.json", "library.json.spare"):
        records.contents[name] = records.contents[name].replace(b'"rifle"', b'"laser"')
    data_folder = await DataFolder.open(GAMES, records)
    await data_folder.library.save(Pack(name="Next"))
    assert len(data_folder.notices) == 1
    assert key in json.loads(records.contents["library.json"])["packs"]


@pytest.mark.parametrize("change", [(b'"packs"', b'"pecks"'), (b'"rifle"', b'"rigle"'), None])
async def test_a_file_that_has_lost_a_pack_gives_way_to_its_spare(change):
    records, _, key = await stocked()
    good = records.contents.pop("library.json")
    damaged = good.replace(*change) if change else None
    if damaged:
        records.contents["library.json"] = damaged
    data_folder = await DataFolder.open(GAMES, records)
    (notice,) = data_folder.notices
    assert "its last good copy is in use" in notice
    assert (data_folder.library.packs, records.contents["library.json"]) == ({key: HIVE}, good)
    assert records.contents.get("kept/library.json.1") == damaged


async def test_a_renamed_table_with_no_spare_is_reported():
    records, _, _ = await stocked()
    records.contents = {
        "library.json": records.contents["library.json"].replace(b'"packs"', b'"pecks"')
    }
    (notice,) = (await DataFolder.open(GAMES, records)).notices
    assert "pecks where packs should be" in notice


async def test_a_spare_that_is_a_change_behind_brings_nothing_back():
    records, data_folder, key = await stocked()
    spare = records.contents["library.json.spare"]
    await data_folder.library.delete(key)
    records.contents["library.json.spare"] = spare
    again = await DataFolder.open(GAMES, records)
    assert (again.library.packs, again.notices) == ({}, [])


async def test_damage_on_a_full_disk_is_kept_once_there_is_room():
    records, _, key = await stocked()
    records.contents["library.json"] = b"damage"
    records.failures = 9
    data_folder = await DataFolder.open(GAMES, records)
    assert (data_folder.library.packs, records.contents["library.json"]) == ({key: HIVE}, b"damage")
    records.failures = 0
    await data_folder.library.save(Pack(name="Next"))
    assert records.contents["kept/library.json.1"] == b"damage"
