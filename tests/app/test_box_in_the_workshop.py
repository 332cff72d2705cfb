"""My miniatures, when its collections are changed or listed in the workshop."""

import pytest

from companion.engine.library.reach import Subject
from companion.exchange import formats
from companion.games.point_buy.content.profiles import Brood
from companion.ui.workshop.collections import deletion, saving
from tests.support.casting import stock
from tests.support.forms import at, taps
from tests.support.shoebox import FOUR_PHASE, POINT_BUY, packs
from tests.ui.test_foresight import shown

BOX = (("Elf", "archer", 2), ("Necromancer", "boss", 1))
BOX += (("Skeleton", "grunt", 6), ("Goblin", "grunt", 8))


async def opened():
    ui = await at("/")
    await stock(ui.device.data_folder, *BOX)
    return ui


def summoned(ui):
    return packs(ui)[POINT_BUY].creeps["necromancer"].children


async def save_profile(ui, collection, kind, key, **changes):
    """Save a changed profile, as its builder does."""
    pack = packs(ui)[collection]
    changed = pack.with_profiles(kind, {key: pack.of(kind)[key].replace(**changes)})
    edit = saving(ui.device, changed, key, Subject(collection, (kind, key)), overruled=False)
    await ui.device.data_folder.library.apply(edit)


@pytest.mark.parametrize(("collection", "kind"), [(POINT_BUY, "creeps"), (FOUR_PHASE, "monsters")])
async def test_a_summoner_follows_a_count_from_either_builder(collection, kind):
    ui = await opened()
    await save_profile(ui, collection, kind, "skeleton", models=1)
    assert summoned(ui) == ["skeleton"]


async def test_a_summoner_turns_to_another_when_its_child_is_deleted_until_that_is_undone():
    ui = await opened()
    library = ui.device.data_folder.library
    edit = deletion(ui.device, POINT_BUY, "creeps", "skeleton")
    (reached,) = edit.reach(library.contents)
    assert reached.sentence == "Necromancer loses its child Skeleton, and gets Goblin instead."
    await library.apply(edit)
    assert summoned(ui) == ["goblin"] * 3
    await library.undo(edit)
    assert summoned(ui) == ["skeleton"] * 3


@pytest.mark.parametrize("units", [("goblin",), ("skeleton",), ()])
async def test_children_that_are_picked_in_the_builder_stay(units):
    ui = await opened()
    brood = Brood(units=units) if units else None
    await save_profile(ui, POINT_BUY, "creeps", "necromancer", summoning=brood)
    await save_profile(ui, POINT_BUY, "creeps", "skeleton", models=9)
    assert summoned(ui) == list(units)


async def test_a_bow_is_no_house_rule_but_a_spreadsheet_loses_its_name():
    pack = packs(await opened())[POINT_BUY]
    assert pack.item("towers", pack.towers["elf"]).remarks == ["2 models"]
    assert "the names of weapons" in formats.left_out_of_a_roster(pack)


async def test_an_upgrade_that_outlives_its_miniature_is_named_first():
    ui = await opened()
    own = {"name": "Hawkeye", "weapons": ("sniper",)}
    await save_profile(ui, POINT_BUY, "towers", "elite-elf", **own)
    await ui.browse_to("/miniatures")
    await taps(ui, "Elf|Delete")
    assert "Hawkeye stays, but cannot be bought until a tower upgrades to it." in shown(ui)
