"""Gear on the My miniatures screen, and in all that is stored or shared."""

import shutil

import pytest

from companion.exchange import backups, formats, sharing
from companion.games import GAMES
from companion.storage.files import FileRecords
from companion.ui.workshop.collections import shoebox
from tests.support.browser.drive import PHONE, ROOT
from tests.support.controls import type_in
from tests.support.forms import at, restarted, shown, taps
from tests.support.shoebox import FOUR_PHASE, POINT_BUY, add, called, packs


def tower(ui, name):
    return called(packs(ui)[POINT_BUY], name)


async def with_ice_wizard():
    ui = await at("/miniatures")
    await add(ui, "mage", "Ice Wizard", 1)
    return ui


@pytest.mark.parametrize("size", [PHONE, (320, 568)])
async def test_the_pictures_follow_the_name_until_one_is_tapped(size):
    ui = await at("/miniatures", size)
    await ui.tap("New mage")
    await type_in(ui, "Name", "Fire Wizard")
    await type_in(ui, "Name", "Ice Wizard")
    await ui.tap("Add 1")
    assert tower(ui, "Ice Wizard").abilities == ("freeze",)
    assert called(packs(ui)[FOUR_PHASE], "Ice Wizard").element == "ice"
    assert {"Mage", "Magic, Ice"} <= {*shown(ui)}

    await taps(ui, "New mage|Lightning")
    await type_in(ui, "Name", "Frost Witch")
    await ui.tap("Add 1")
    assert tower(ui, "Frost Witch").abilities == ("stuns",)


async def test_a_half_filled_dialog_keeps_its_gear():
    ui = await at("/miniatures")
    await ui.tap("New grunt")
    await type_in(ui, "Name", "Shield Crab")
    await taps(ui, "Armour|Speed|Close")
    ui = await restarted(ui)
    await taps(ui, "New grunt|Add 2")
    assert called(packs(ui)[POINT_BUY], "Shield Crab").traits == ("fast",)


async def test_each_tap_in_the_details_can_be_undone_alone():
    ui = await with_ice_wizard()
    await taps(ui, "Ice Wizard|Bow|Banner|Close|Recent changes|Undo: Gave Bow to Ice Wizard.")
    wizard = tower(ui, "Ice Wizard")
    assert (wizard.gear, wizard.weapon("rifle").name) == (("staff", "ice", "banner"), "Ice bolt")
    assert not any("refined" in words for words in shown(ui))


async def test_a_defender_cannot_put_down_its_only_weapon():
    ui = await with_ice_wizard()
    await taps(ui, "Ice Wizard|Magic")
    assert ui.device.message.text == "Ice Wizard needs a weapon. Tap another to swap it."


async def test_refined_stats_are_named_before_gear_replaces_them():
    ui = await at("/miniatures")
    await add(ui, "grunt", "Shield Crab", 3)
    await taps(ui, "Shield Crab|Refine in Four-Phase|Raise wounds|Save monster")
    await ui.browse_to("/miniatures")
    assert "Grunt, refined" in shown(ui)
    before = packs(ui)
    await taps(ui, "Shield Crab|Speed")
    assert "Shield Crab loses the stats that you refined." in shown(ui)
    assert packs(ui) == before
    await ui.tap("Change anyway")
    assert called(packs(ui)[FOUR_PHASE], "Shield Crab").wounds == 1
    await ui.tap("Undo")
    assert packs(ui) == before


async def test_a_child_that_is_added_later_is_announced_and_named_in_the_details():
    ui = await at("/miniatures")
    await add(ui, "boss", "Necromancer", 1)
    await add(ui, "grunt", "Skeleton", 10)
    assert ui.device.message.text == "Added Skeleton, for Necromancer to bring into play."
    await ui.tap("Necromancer")
    assert "It summons Skeleton ×3." in shown(ui)


async def test_gear_comes_through_a_restart_and_a_backup():
    ui = await with_ice_wizard()
    await add(ui, "grunt", "Slime", 2)
    await add(ui, "grunt", "Slimeling", 6)
    assert packs(await restarted(ui)) == packs(ui)
    other = await at("/miniatures")
    data = backups.write(await ui.device.data_folder.backup())
    await other.device.data_folder.restore_backup(backups.read(GAMES, "backup.zip", data))
    assert packs(await restarted(other)) == packs(ui)


async def test_gear_comes_through_an_exported_or_shared_collection():
    pack = packs(await with_ice_wizard())[POINT_BUY]
    files = {"box.toml": formats.write(GAMES, pack, "toml"), "box.zip": sharing.write(pack, {})}
    for name, data in files.items():
        other = await at("/miniatures")
        await other.device.data_folder.library.save(formats.read(GAMES, name, data).pack)
        ((key, wizard),) = shoebox(other.device).contents.miniatures.items()
        assert wizard.gear == ("staff", "ice")
        assert not shoebox(other.device).refined_in(key)


async def test_miniatures_stored_without_gear_keep_their_profiles(tmp_path):
    stored = ROOT / "tests" / "fixtures" / "miniatures-drifted-1" / "data"
    ui = await at("/miniatures", records=FileRecords(shutil.copytree(stored, tmp_path / "data")))
    before = shoebox(ui.device)
    await add(ui, "grunt", "Skeleton", 10)
    after = shoebox(ui.device)
    for key in (*before.ids("defender"), *before.ids("monster")):
        assert after.references(key) == before.references(key)
        assert not after.miniature(key).gear
    troll = called(after.packs["point-buy"], "Troll")
    assert troll.health == 4  # its name alone gives it no healing
