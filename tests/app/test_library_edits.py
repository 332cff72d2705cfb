"""An edit names what it reaches first, and its undo restores it all."""

import pytest

from companion.engine.library.history import MOST_UNDOABLE
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.point_buy.content.needs import needs
from tests.support.controls import type_in
from tests.support.forms import fields, restarted, shown, taps
from tests.support.shoebox import (
    FOUR_PHASE,
    POINT_BUY,
    add,
    called,
    delete_collection,
    ids,
    import_into,
    packs,
    stocked,
    waves,
)
from tests.support.workshop import opened

PHOTO = "0123456789abcdef0123456789abcdef"


def in_both(ui, name):
    return [called(packs(ui)[key], name) for key in (POINT_BUY, FOUR_PHASE)]


async def undo(ui, label):
    """Undo an edit from the list of recent changes."""
    await ui.browse_to("/workshop")
    await taps(ui, f"Recent changes|Undo: {label}")


async def save_raid(ui, *names):
    pack = packs(ui)[POINT_BUY]
    keys = tuple(tuple(ids(pack)[name] for name in wave.split()) for wave in names)
    scenarios = {"raid": pack.scenarios["raid"].replace(waves=keys)}
    await ui.device.data_folder.library.save(pack.replace(scenarios=scenarios), POINT_BUY)


async def test_deleting_a_miniature_in_use_names_its_users_first():
    ui = await stocked()
    before = packs(ui)
    await taps(ui, "Orc|Delete")
    assert packs(ui) == before
    said = shown(ui)
    assert {"In My miniatures", "In My miniatures (Four-Phase)"} <= set(said)
    assert "Ogre loses its child Orc." in said
    assert said.count("The scenario Raid loses Orc.") == 2
    await ui.tap("Cancel")
    assert packs(ui) == before

    await taps(ui, "Delete|Delete anyway")
    assert ui.device.message.text == "Deleted Orc. That also changed Ogre and Raid."
    assert [waves(pack) for pack in packs(ui).values()] == [[["Wolf", "Wolf"], ["Ogre"]]] * 2
    await taps(ui, "Dwarf|Delete")
    assert "Elf loses its upgrade Dwarf." in shown(ui)
    assert ui.device.message is None  # on a phone, the earlier Undo would cover that sentence


async def test_an_edit_that_reaches_nothing_else_asks_nothing():
    ui = await stocked()
    await taps(ui, "Wolf|Boss|Close|Elf|Delete")
    assert not ui.device.dialogs
    assert ui.device.message.text == "Deleted Elf."
    assert [wolf.role for wolf in in_both(ui, "Wolf")] == ["boss", "boss"]


async def test_undo_restores_waves_and_links_after_a_count_has_changed():
    ui = await stocked()
    before = packs(ui)
    await taps(ui, "Orc|Delete|Delete anyway|Raise Elf owned|Undo")
    assert [elf.models for elf in in_both(ui, "Elf")] == [4, 4]
    await ui.tap("Lower Elf owned")
    assert packs(await restarted(ui)) == before


@pytest.mark.parametrize(
    ("first", "second", "between"),
    [
        ("Orc", "Wolf", [["Orc", "Orc"], ["Orc"], ["Ogre"]]),
        ("Wolf", "Orc", [["Wolf", "Wolf"], ["Ogre"]]),
    ],
)
async def test_two_deletions_are_undone_in_either_order(first, second, between):
    ui = await stocked()
    before = packs(ui)
    await taps(ui, "Orc|Delete|Delete anyway|Wolf|Delete|Delete anyway")
    await taps(ui, f"Recent changes|Undo: Deleted {first}")
    assert [waves(pack) for pack in packs(ui).values()] == [between] * 2
    await ui.tap(f"Undo: Deleted {second}")
    assert packs(ui) == before
    assert not ui.device.dialogs
    assert "Recent changes" not in map(ui.name, ui.buttons())


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        (["Wolf Wolf", "Ogre", "Ogre Wolf"], ["Orc Orc", "Wolf Orc Wolf", "Ogre", "Ogre Wolf"]),
        (["Wolf Wolf Ogre", "Ogre"], ["Orc Orc", "Wolf Orc Wolf Ogre", "Ogre"]),
        (["Wolf Wolf"], ["Orc Orc", "Wolf Orc Wolf"]),
    ],
)
async def test_a_miniature_returns_to_waves_that_were_edited_meanwhile(edited, expected):
    ui = await stocked()
    await taps(ui, "Orc|Delete|Delete anyway")
    await save_raid(ui, *edited)
    await ui.tap("Undo")
    assert waves(packs(ui)[POINT_BUY]) == [wave.split() for wave in expected]


async def test_another_role_and_back_keeps_upgrades_and_children():
    ui = await stocked()
    before = packs(ui)
    await taps(ui, "Elf|Mage")
    elf = called(packs(ui)[POINT_BUY], "Elf")
    upgrades = [packs(ui)[POINT_BUY].towers[key].name for key in elf.upgrades]
    assert (elf.weapons, upgrades) == (("flamer",), ["Veteran Elf", "Dwarf"])
    await taps(ui, "Archer|Close|Ogre|Boss|Brute")
    assert packs(ui) == before


async def test_a_role_is_stored_and_names_the_refinements_that_it_would_replace():
    ui = await stocked()
    await taps(ui, "Wolf|Refine in Four-Phase|Raise wounds|Save monster")
    await ui.browse_to("/miniatures")
    await taps(ui, "Wolf|Refine in Point-Buy|Armour +1|Save creep")
    await ui.browse_to("/miniatures")
    ui = await restarted(ui)
    refined = packs(ui)
    assert "Runner, refined" in shown(ui)
    await taps(ui, "Wolf|Boss")
    assert shown(ui).count("Wolf loses the stats that you refined.") == 2
    assert packs(ui) == refined
    await ui.tap("Change anyway")
    assert in_both(ui, "Wolf")[1].wounds == 6
    await ui.tap("Undo")
    assert packs(ui) == refined


async def test_a_deleted_collection_returns_with_its_miniatures_as_they_are_by_then():
    ui = await stocked()
    await ui.browse_to(f"/workshop/{FOUR_PHASE}")
    await taps(ui, "Import, export and more|Delete this collection")
    assert "Four-Phase loses Orc, Wolf, Ogre, Elf and Dwarf." in shown(ui)
    await ui.tap("Delete anyway")
    await ui.browse_to("/miniatures")
    await taps(ui, "Ogre|Rename")
    await type_in(ui, "Name", "Troll")
    await taps(ui, "Save|Set miniatures owned|9|Set to 9|Close")
    await add(ui, "sneak", "Rat", 4)
    await taps(ui, "Recent changes|Undo: Deleted")
    assert list(packs(ui)) == [POINT_BUY, FOUR_PHASE]
    assert [troll.models for troll in in_both(ui, "Troll")] == [9, 9]
    assert [rat.models for rat in in_both(ui, "Rat")] == [4, 4]
    assert waves(packs(ui)[FOUR_PHASE])[2] == ["Troll"]


async def test_a_miniature_is_put_back_in_a_game_without_touching_the_other():
    ui = await stocked()
    await taps(ui, "Wolf|Refine in Point-Buy|Armour +1|Save creep")
    refined = packs(ui)[POINT_BUY]
    await delete_collection(ui, FOUR_PHASE)
    await ui.browse_to("/miniatures")
    assert "Runner, refined, not in Four-Phase" in shown(ui)
    await taps(ui, "Wolf|Put back in Four-Phase")
    assert packs(ui)[POINT_BUY] == refined
    (wolf,) = packs(ui)[FOUR_PHASE].monsters.values()
    assert (wolf.name, wolf.models, wolf.move) == ("Wolf", 5, 14)


async def test_refining_cannot_give_a_miniature_the_name_of_another():
    ui = await stocked()
    before = packs(ui)
    await taps(ui, "Wolf|Refine in Point-Buy")
    shared = "A new name, count or portrait shows in My miniatures and My miniatures (Four-Phase)."
    assert shared in shown(ui)
    await type_in(ui, "Name", "ogre")
    await ui.tap("Save creep")
    assert ui.device.message.text == "You already have a miniature called ogre."
    assert packs(ui) == before
    await type_in(ui, "Name", "Dragon")
    await ui.tap("Save creep")
    assert [dragon.models for dragon in in_both(ui, "Dragon")] == [5, 5]


@pytest.mark.parametrize("how", ["upgrade", "copy", "titan"])
async def test_a_tower_built_from_another_does_not_double_its_miniatures(how):
    ui = await stocked()
    four_phase = packs(ui)[FOUR_PHASE]
    await ui.browse_to(f"/workshop/{POINT_BUY}/towers/{ids(four_phase)['Dwarf']}/{how}")
    await ui.tap("Save tower")
    pack = packs(ui)[POINT_BUY]
    _, towers = needs(pack, pack.scenarios["raid"]).groups
    assert [tower.many for tower in towers.miniatures] == [3, 2, None]
    assert packs(ui)[FOUR_PHASE] == four_phase


async def test_replace_mine_keeps_a_count_and_a_photo_that_the_file_does_not_give():
    ui = await stocked()
    pack = packs(ui)[POINT_BUY]
    creeps = {**pack.creeps, ids(pack)["Orc"]: called(pack, "Orc").replace(photo=PHOTO)}
    await ui.device.data_folder.library.save(pack.replace(creeps=creeps), POINT_BUY)
    orc, _ = in_both(ui, "Orc")
    four_phase = packs(ui)[FOUR_PHASE]
    await import_into(
        ui, POINT_BUY, '[creeps.x]\nname = "Orc"\ntraits = ["armour"]', "Replace mine"
    )
    assert "This also changes:" not in shown(ui)
    await ui.tap("Import")
    assert called(packs(ui)[POINT_BUY], "Orc") == orc.replace(traits=("armour",))
    assert packs(ui)[FOUR_PHASE] == four_phase


async def test_replace_mine_names_a_count_that_reaches_the_other_defence():
    ui = await stocked()
    before = packs(ui)
    await import_into(ui, POINT_BUY, '[creeps.x]\nname = "Orc"\nmodels = 20')
    named = {"In My miniatures (Four-Phase)", "Orc gets a count of 20 in place of 8."}
    assert not named & set(shown(ui))
    await ui.tap("Replace mine")
    assert named <= set(shown(ui))
    await ui.tap("Import")
    assert [orc.models for orc in in_both(ui, "Orc")] == [20, 20]
    await ui.tap("Undo import")
    assert packs(ui) == before


async def test_a_profile_returns_beside_a_new_one_that_took_its_name_and_id():
    hive = presets(GAMES)["hive-breach"]
    _, key, ui = await opened(hive, "/creeps")
    await taps(ui, "Copy or delete Larva|Delete|Build a creep")
    await type_in(ui, "Name", "Larva")
    await taps(ui, "Armour +1|Save creep")
    await undo(ui, "Deleted Larva")
    pack = packs(ui)[key]
    assert called(pack, "Larva").traits == ("armour",)
    assert called(pack, "Larva 2") == hive.creeps["larva"].replace(name="Larva 2")
    assert set(pack.creeps["egg-sac"].children) == {ids(pack)["Larva 2"]}


async def test_an_undo_names_the_later_edits_that_go_with_it():
    ui = await stocked()
    before = packs(ui)
    await import_into(ui, POINT_BUY, '[creeps.bat]\nname = "Bat"')
    await ui.tap("Import")
    await ui.browse_to(f"/workshop/{POINT_BUY}/creeps/bat")
    await taps(ui, "Armour +1|Save creep")
    await undo(ui, "Imported")
    assert "Saved Bat." in shown(ui)
    assert "Bat" in ids(packs(ui)[POINT_BUY])
    await ui.tap("Undo them all")
    assert packs(ui) == before


async def test_deleting_a_faction_names_its_scenarios_and_is_undone_after_a_new_name():
    township = presets(GAMES)["township"]
    _, key, ui = await opened(township)
    await ui.tap("Copy or delete Light")
    assert {f"{s.name} is deleted." for s in township.scenarios.values()} <= set(shown(ui))
    await taps(ui, "Delete|Import, export and more|Rename")
    await type_in(ui, "Name", "Ours")
    await taps(ui, "Save|Undo delete")
    assert packs(ui) == {key: township.replace(name="Ours")}
    assert list(packs(ui)[key].factions) == list(township.factions)


async def test_the_photos_of_a_deleted_collection_are_needed_while_it_can_return():
    hive = presets(GAMES)["hive-breach"]
    creeps = {**hive.creeps, "larva": hive.creeps["larva"].replace(photo=PHOTO)}
    data_folder, _, ui = await opened(hive.replace(creeps=creeps))
    await taps(ui, "Import, export and more|Delete this collection")
    assert data_folder.library.photos_needed == {PHOTO}
    offer = ui.device.message.tap
    await taps(ui, "Recent changes|Clear this list")
    assert data_folder.library.photos_needed == set()
    await ui.device.run(offer)  # as on a second device, which still shows it
    assert ui.device.message.text == "That change can no longer be undone."


async def test_only_the_latest_edits_are_remembered():
    ui = await stocked()
    await ui.tap("Wolf")
    for _ in range(MOST_UNDOABLE // 2 + 1):
        await taps(ui, "Boss|Runner")
    assert len(ui.device.data_folder.library.history.steps) == MOST_UNDOABLE


async def test_the_free_table_offers_a_miniature_once_whatever_its_collections_are_called():
    ui = await stocked()
    for key, name in ((POINT_BUY, "Dungeon"), (FOUR_PHASE, "Valley")):
        await ui.device.data_folder.library.save(packs(ui)[key].replace(name=name), key)
    await taps(ui, "Back|Play Free table|Start game|Add units")
    offers = [ui.name(button) for button in ui.buttons()]
    assert len([offer for offer in offers if "Dungeon" in offer]) == 5
    assert not [offer for offer in offers if offer.endswith("· Valley")]


async def test_what_you_need_says_when_a_wave_has_more_than_are_owned():
    ui = await stocked()
    await save_raid(ui, "Ogre Ogre Ogre")
    pack = packs(ui)[POINT_BUY]
    creeps, _ = needs(pack, pack.scenarios["raid"]).groups
    assert creeps.remark.startswith("A wave has more of Ogre than you own")


async def test_a_typed_name_or_a_pasted_list_outlasts_its_dialog_until_it_is_used():
    ui = await stocked()
    await ui.tap("New boss")
    await type_in(ui, "Name", "Dragon")
    await taps(ui, "Close|New boss|Add 1|New boss")
    assert "Dragon" in ids(packs(ui)[POINT_BUY])
    assert fields(ui)["Name"].value == ""

    await ui.tap("Close")
    await ui.browse_to("/workshop")
    await ui.tap("Paste a list")
    await type_in(ui, "One miniature a line", "12x Goblin")
    await taps(ui, "Close|Paste a list|Preview|Import")
    assert any("Goblin" in ids(pack) for pack in packs(ui).values())
    await ui.browse_to("/workshop")
    await ui.tap("Paste a list")
    assert fields(ui)["One miniature a line"].value == ""


async def test_a_backup_brings_a_deleted_collection_back_to_the_same_miniatures():
    ui = await stocked()
    data_folder = ui.device.data_folder
    backup = await data_folder.backup()
    await delete_collection(ui, FOUR_PHASE)
    await ui.browse_to("/miniatures")
    await ui.tap("Raise Orc owned")
    await data_folder.restore_backup(backup)
    assert not (await data_folder.plan_restore(backup)).packs
    await ui.tap("Raise Orc owned")
    assert {pack.name: called(pack, "Orc").models for pack in packs(ui).values()} == {
        "My miniatures": 10,
        "My miniatures (Four-Phase)": 10,
        "My miniatures (restored)": 8,
        "My miniatures (Four-Phase) (restored)": 8,
    }
