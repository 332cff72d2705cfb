"""A miniature is stored once, and what was stored with a copy in each collection opens whole."""

import errno
import json

import pytest

from companion.exchange import backups, formats, sharing
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.errors import SaveFailed
from tests.support.browser.drive import ROOT
from tests.support.flaky_records import FlakyRecords

# Never remake these fixtures.
DRIFTED = ROOT / "tests" / "fixtures" / "miniatures-drifted-1"
FORMAT_2 = ROOT / "tests" / "fixtures" / "miniatures-2"
OLD_LIBRARY = (DRIFTED / "data" / "library.json").read_bytes()
ORIGINAL = "kept/library.json.format-1.1"
POINT_BUY = "miniatures-point-buy"

# One miniature had become Troll in Point-Buy and stayed Ogre in Four-Phase. Wolf is refined.
MINIATURES = [
    ("Dwarf", 2, "gunner"),
    ("Ogre", 2, "brute"),
    ("Orc", 8, "grunt"),
    ("Troll", 9, "brute"),
    ("Wolf", 5, "runner"),
]


def holding(library=OLD_LIBRARY, spare=OLD_LIBRARY):
    records = FlakyRecords()
    records.contents = {"library.json": library, "library.json.spare": spare}
    return records


async def opened(records=None):
    return await DataFolder.open(GAMES, records or FlakyRecords())


def miniatures(data_folder):
    table = data_folder.library.contents.miniatures
    return sorted(
        (miniature.name, miniature.models, miniature.role) for miniature in table.values()
    )


def as_format_1(pack):
    fields = pack.model_dump(mode="json")
    for kind in pack.kinds:
        for profile in fields[kind].values():
            del profile["miniature"], profile["role"]
    if pack.game == "point-buy":
        for scenario in fields["scenarios"].values():
            assert scenario["rules"].pop("entry") == "single", "as it was before that house rule"
    return {"game": pack.game, "pack": fields}


def backup_at(path):
    return backups.read(GAMES, path.name, path.read_bytes())


async def test_drifted_copies_each_become_a_miniature_and_no_pack_changes():
    records = holding()
    data_folder = await opened(records)
    assert (miniatures(data_folder), data_folder.notices) == (MINIATURES, [])
    packs = {key: as_format_1(pack) for key, pack in data_folder.library.packs.items()}
    assert packs == json.loads(OLD_LIBRARY)["packs"]
    assert records.contents[ORIGINAL] == OLD_LIBRARY

    written = dict(records.contents)
    again = await opened(records)
    assert again.library.contents == data_folder.library.contents
    assert (records.contents, again.notices) == (written, [])


async def test_the_file_holds_each_miniature_once():
    records = holding()
    await opened(records)
    written = records.contents["library.json"]
    assert json.loads(written)["meta"]["format"]["version"] == 2
    assert [written.count(word) for word in (b'"Orc"', b'"photo"', b'"models"')] == [1, 1, 5]
    assert records.contents["library.json.spare"] == written


@pytest.mark.parametrize("room_for", [0, 1, 2])
async def test_on_a_full_disk_it_opens_and_is_migrated_by_the_next_change(room_for):
    class Filling(FlakyRecords):
        room = room_for

        async def replace(self, name, data):
            if self.room == 0:
                raise OSError(errno.ENOSPC, "No space left on device")
            self.room -= 1
            await super().replace(name, data)

    records = Filling()
    records.contents = holding().contents
    data_folder = await opened(records)
    await data_folder.check_files()
    assert (miniatures(data_folder), data_folder.notices) == (MINIATURES, [])
    assert miniatures(await opened(records)) == MINIATURES
    renamed = data_folder.library.packs[POINT_BUY].replace(name="Box")
    with pytest.raises(SaveFailed):
        await data_folder.library.save(renamed, POINT_BUY)

    records.room = 99
    await data_folder.library.save(renamed, POINT_BUY)
    again = await opened(records)
    assert (again.library.packs[POINT_BUY], again.notices) == (renamed, [])
    assert [name for name in records.contents if name.startswith("kept/")] == [ORIGINAL]
    assert records.contents[ORIGINAL] == OLD_LIBRARY


async def test_a_damaged_old_library_is_migrated_from_its_spare():
    records = holding(library=b"damage")
    data_folder = await opened(records)
    assert miniatures(data_folder) == MINIATURES
    assert (records.contents["kept/library.json.1"], records.contents[ORIGINAL]) == (
        b"damage",
        OLD_LIBRARY,
    )


async def test_an_original_that_is_put_back_is_not_overruled_by_a_newer_spare():
    records = holding()
    library = (await opened(records)).library
    await library.delete(POINT_BUY)
    records.contents["library.json"] = OLD_LIBRARY
    data_folder = await opened(records)
    assert (miniatures(data_folder), data_folder.notices) == (MINIATURES, [])


@pytest.mark.parametrize("damage", [(b'"miniatures"', b'"minuatures"'), (b'"grunt"', b'"grant"')])
async def test_a_file_that_has_lost_a_miniature_gives_way_to_its_spare(damage):
    records = holding()
    await opened(records)
    records.contents["library.json"] = records.contents["library.json"].replace(*damage)
    data_folder = await opened(records)
    assert miniatures(data_folder) == MINIATURES
    assert "its last good copy is in use" in data_folder.notices[0]


async def test_a_pack_that_cannot_be_read_keeps_its_miniatures():
    records = holding()
    await opened(records)
    damaged = records.contents["library.json"].replace(b'"armour"', b'"armoor"')
    records = holding(damaged, damaged)
    library = (await opened(records)).library
    await library.delete(*library.packs)
    mended = records.contents["library.json"].replace(b'"armoor"', b'"armour"')
    names = [name for name, _, _ in miniatures(await opened(holding(mended, mended)))]
    assert names == ["Dwarf", "Orc", "Troll", "Wolf"]


async def test_an_old_pack_that_cannot_be_read_comes_through_as_it_is():
    damaged = OLD_LIBRARY.replace(b'"armour"', b'"armoor"')
    records = holding(damaged, damaged)
    assert len((await opened(records)).notices) == 1
    before, after = (
        json.loads(data)["packs"] for data in (damaged, records.contents["library.json"])
    )
    assert after[POINT_BUY] == before[POINT_BUY]


async def test_an_old_backup_restores_as_its_library_migrates():
    migrated = await opened(holding())
    empty = await opened()
    await empty.restore_backup(backup_at(DRIFTED / "backup.zip"))
    assert empty.library.contents == migrated.library.contents
    assert not (await migrated.plan_restore(backup_at(DRIFTED / "backup.zip"))).packs


async def test_an_old_shared_file_finds_its_miniatures_in_the_migrated_library():
    data_folder = await opened(holding())
    await data_folder.library.save(formats.read_file(GAMES, DRIFTED / "Four-Phase.companion").pack)
    assert miniatures(data_folder) == MINIATURES


async def test_an_old_shared_file_brings_its_miniatures_and_their_roles():
    data_folder = await opened()
    await data_folder.library.save(formats.read_file(GAMES, DRIFTED / "Four-Phase.companion").pack)
    assert miniatures(data_folder) == [
        miniature for miniature in MINIATURES if miniature[0] != "Troll"
    ]


@pytest.mark.parametrize("extension", ["toml", "companion"])
async def test_exported_collections_come_back_as_the_same_miniatures(extension):
    old = await opened(holding())
    new = await opened()
    for key, pack in old.library.packs.items():
        data = (
            formats.write(GAMES, pack, "toml") if extension == "toml" else sharing.write(pack, {})
        )
        await new.library.save(formats.read(GAMES, f"box.{extension}", data).pack, key)
    assert new.library.contents == old.library.contents


async def test_an_earlier_export_keeps_its_own_count_and_changes_nothing_here():
    data_folder = await opened(holding())
    library = data_folder.library
    exported = library.packs[POINT_BUY]
    ((key, dwarf),) = exported.towers.items()
    await library.save(exported.replace(towers={key: dwarf.replace(models=6)}), POINT_BUY)
    await library.save(exported, "earlier")
    assert [pack.towers[key].models for pack in library.packs.values()] == [6, 6, 2]


async def test_a_library_a_backup_and_a_shared_file_of_format_2_open():
    stored = (FORMAT_2 / "library.json").read_bytes()
    records = holding(stored, stored)
    data_folder = await opened(records)
    assert (miniatures(data_folder), data_folder.notices) == (MINIATURES, [])
    assert records.contents["library.json"] == stored

    restored = await opened()
    await restored.restore_backup(backup_at(FORMAT_2 / "backup.zip"))
    assert restored.library.contents == data_folder.library.contents
    shared = formats.read_file(GAMES, FORMAT_2 / "Point-Buy.companion").pack
    assert shared == data_folder.library.packs[POINT_BUY]
