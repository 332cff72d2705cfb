"""Photos at their limit and on a full disk, through the workshop."""

import errno

import pytest

from companion.engine import limits
from companion.engine.errors import OverLimit
from companion.games import GAMES
from companion.games.point_buy.content.scenario import Pack
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import ROOT
from tests.support.forms import at, taps
from tests.support.photos import many
from tests.support.workshop import pick_file


def showing(keys, name):
    creeps = {f"c{n}": {"name": f"{name} {n}", "photo": key} for n, key in enumerate(keys)}
    return Pack(name=name, creeps=creeps)


async def at_the_limit():
    """Return the page of a collection with 3 of the 1,000 photos, those 3, and one photo more."""
    photos = many(limits.PHOTOS + 1, 1_000)
    one_more = dict([photos.popitem()])
    keys = list(photos)
    before = await DataFolder.open(GAMES, MemoryRecords())
    await before.add_photos(photos)
    await before.library.save_all(
        {"few": showing(keys[:3], "Rat"), "rest": showing(keys[3:], "Orc")}
    )
    return await at("/workshop/few", records=before.records), set(keys[:3]), one_more


async def test_a_deleted_collections_photos_are_kept_for_its_undo():
    ui, its_photos, one_more = await at_the_limit()
    data_folder = ui.device.data_folder
    await taps(ui, "Import, export and more|Delete this collection")
    with pytest.raises(OverLimit, match="until you clear Recent changes"):
        await data_folder.add_photos(one_more)
    await ui.tap("Undo delete")
    assert data_folder.library.packs["few"].photos == its_photos
    assert (await data_folder.photos.read(its_photos)).keys() == its_photos


async def test_clearing_recent_changes_makes_room():
    ui, its_photos, one_more = await at_the_limit()
    data_folder = ui.device.data_folder
    await taps(ui, "Import, export and more|Delete this collection|Recent changes|Clear this list")
    await data_folder.add_photos(one_more)
    assert await data_folder.photos.read(its_photos | one_more.keys()) == one_more


async def test_a_failed_import_leaves_no_photo():
    class FullAfterThePhotos(MemoryRecords):
        async def replace(self, name, data):
            if name == "library.json":
                raise OSError(errno.ENOSPC, "No space left on device")
            await super().replace(name, data)

    ui = await at("/workshop", records=FullAfterThePhotos())
    shared = (ROOT / "tests/fixtures/photos-1/Box.companion").read_bytes()
    await pick_file(ui, "Import a file", "Box.companion", shared)
    await ui.tap("Import")
    assert "nothing changed" in ui.device.message.text
    assert not await ui.device.data_folder.records.sizes("photos")
