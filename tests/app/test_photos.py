"""Giving a profile a photo, and sharing it."""

import flet as ft
import pytest

from companion.exchange.presets import presets
from companion.games import GAMES
from companion.storage.photos import photo_name
from companion.ui.workshop import exporting
from companion.ui.workshop.files import TOO_LARGE
from tests.support.controls import controls, type_in
from tests.support.forms import at, restarted, shown, taps
from tests.support.photos import HEIC, sideways, stored
from tests.support.workshop import opened, pick_file


def photos_on(ui):
    return [picture.src for picture in controls(ui.page.controls[0], ft.Image)]


async def rat_with_a_photo():
    ui = await at("/miniatures")
    await taps(ui, "New archer|Add 2|New grunt")
    await type_in(ui, "Name", "Rat")
    await taps(ui, "Add 5|Picture of Rat")
    await pick_file(ui, "Choose a photo", "rat.jpg", sideways())
    return ui, (await stored(sideways()))[0]


def in_library(ui):
    return [pack.photos for pack in ui.device.data_folder.library.packs.values()]


async def test_a_photo_is_entered_once_and_stored_once_for_both_defences():
    ui, key = await rat_with_a_photo()
    assert in_library(ui) == [{key}, {key}]
    assert list(await ui.device.data_folder.records.sizes("photos")) == [photo_name(key)]
    await taps(ui, "Done|Rat")
    assert "chosen: Grunt" in shown(ui)  # a photo is no refinement
    await taps(ui, "Brute|Refine in Four-Phase|Photo, icon and colour")
    await taps(ui, "Remove the photo|Done|Save monster")
    assert in_library(ui) == [set(), set()]


async def test_removing_a_photo_can_be_undone():
    ui, key = await rat_with_a_photo()
    await ui.tap("Remove the photo")
    assert not photos_on(ui)
    await ui.tap("Undo")
    assert in_library(ui) == [{key}, {key}]


@pytest.mark.parametrize("game", ["Point-Buy", "Four-Phase"])
async def test_it_is_on_the_table_until_it_goes_missing(game):
    ui, key = await rat_with_a_photo()
    await taps(ui, "Done|Picture of Archer")
    await pick_file(ui, "Choose a photo", "the same.jpg", sideways())
    await taps(ui, f"Done|Play {game}|Start game")
    assert set(photos_on(ui)) == {photo_name(key)}
    await ui.device.data_folder.records.delete(photo_name(key))
    again = await restarted(ui)
    assert not photos_on(again)
    assert again.find("Buy Archer")


@pytest.mark.parametrize(
    ("data", "why"), [(HEIC, "HEIC"), (TOO_LARGE, "no photo over 100 MB"), (b"", "damaged")]
)
async def test_a_bad_file_leaves_the_photo_that_was_there(data, why):
    ui, key = await rat_with_a_photo()
    await pick_file(ui, "Choose a photo", "new.jpg", data)
    assert why in " ".join(map(str, shown(ui)))
    assert in_library(ui) == [{key}, {key}]


async def test_a_township_units_photo_is_kept_in_a_draft_and_saved():
    pack = presets(GAMES)["township"]
    faction = next(iter(pack.factions))
    _, key, ui = await opened(pack, f"/factions/{faction}")
    await ui.tap("Icon of spellcaster")
    await pick_file(ui, "Choose a photo", "witch.jpg", sideways())
    ui = await restarted(ui)
    await ui.tap("Save faction")
    photo, _ = await stored(sideways())
    saved = ui.device.data_folder.library.packs[key]
    assert (saved.factions[faction].spellcaster.photo, saved.photos) == (photo, {photo})


async def test_a_friend_imports_a_shared_collection_with_its_photos(monkeypatch):
    files = []

    async def download(title, extension, data):
        files.append((f"{title}.{extension}", data))

    monkeypatch.setattr(exporting, "download", download)
    ui, key = await rat_with_a_photo()
    await ui.tap("Done")
    await ui.browse_to("/workshop/miniatures-point-buy")
    await taps(ui, "Import, export and more|Share")
    friend = await at("/workshop")
    await pick_file(friend, "Import a file", *files[0])
    contents = "1 tower, 2 upgrades and 1 creep, with 1 photo"
    assert f"{contents}, for a new collection, My miniatures." in shown(friend)
    assert key not in friend.device.data_folder.photos
    await taps(friend, "Import|Creeps")
    assert photos_on(friend) == [photo_name(key)]
