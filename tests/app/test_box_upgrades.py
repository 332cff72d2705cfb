"""The upgrades of the defenders in My miniatures, and the offer of an answer to a threat."""

import shutil

from companion.exchange import backups
from companion.games import GAMES
from companion.storage.files import FileRecords
from tests.support.browser.drive import ROOT
from tests.support.controls import type_in
from tests.support.forms import at, restarted, shown, taps
from tests.support.shoebox import POINT_BUY, add, called, ids, packs

THREAT = "Nothing of yours gets through the Shield Crab's armour."
OFFER = "Give Elf an armour-piercing upgrade"


def towers(ui):
    return {tower.name: tower for tower in packs(ui)[POINT_BUY].towers.values()}


async def with_an_elf():
    ui = await at("/miniatures")
    await add(ui, "archer", "Elf", 2)
    await add(ui, "grunt", "Rat", 8)
    return ui


async def test_a_defender_comes_with_two_that_clutter_no_list():
    ui = await with_an_elf()
    assert list(towers(ui)) == ["Elf", "Veteran Elf", "Elite Elf"]
    for route in ("/miniatures", f"/workshop/{POINT_BUY}/towers", "/workshop"):
        await ui.browse_to(route)
        assert "Veteran" not in str(shown(ui)) and "from the workshop" not in str(shown(ui))
    await ui.browse_to(f"/workshop/{POINT_BUY}/trees")
    assert {"Veteran Elf", "Elite Elf"} <= {*shown(ui)}


async def test_they_follow_a_role_and_a_deletion_with_no_question_and_come_back():
    ui = await with_an_elf()
    before = packs(ui)
    await taps(ui, "Elf|Cannon")
    assert towers(ui)["Elite Elf"].weapons == ("explosive=2",)
    await ui.tap("Delete")
    assert not towers(ui)
    library = ui.device.data_folder.library
    for edit in library.history.undoable:
        await library.undo(edit)
    assert packs(ui) == before


async def test_they_follow_a_name_from_the_other_defence_and_come_through_a_backup():
    ui = await with_an_elf()
    elf = ids(packs(ui)["miniatures-four-phase"])["Elf"]
    await ui.browse_to(f"/workshop/miniatures-four-phase/towers/{elf}")
    await type_in(ui, "Name", "Scout")
    await ui.tap("Save tower")
    assert list(towers(await restarted(ui))) == ["Scout", "Veteran Scout", "Elite Scout"]
    other = await at("/miniatures")
    data = backups.write(await ui.device.data_folder.backup())
    await other.device.data_folder.restore_backup(backups.read(GAMES, "backup.zip", data))
    assert packs(other) == packs(ui)


async def test_a_miniature_stored_without_them_gets_them_when_its_role_is_picked(tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "fixtures" / "miniatures-1", tmp_path / "data")
    ui = await at("/miniatures", records=FileRecords(folder))
    await ui.tap("Raise Elf owned")
    assert list(towers(ui)) == ["Elf"]
    await taps(ui, "Elf|Archer")
    assert list(towers(ui)) == ["Elf", "Veteran Elf", "Elite Elf"]


async def test_the_builder_makes_an_upgrade_on_the_same_miniature():
    ui = await with_an_elf()
    elf = ids(packs(ui)[POINT_BUY])["Elf"]
    await ui.browse_to(f"/workshop/{POINT_BUY}/towers/{elf}/upgrade")
    await taps(ui, "Same miniature|Poison")
    assert "Miniatures owned" not in shown(ui)
    await ui.tap("Save tower")
    pack = packs(ui)[POINT_BUY]
    assert pack.miniature_of(ids(pack)["Elf II"]) == elf
    assert called(pack, "Elf II").abilities == ("poison",)


async def test_a_copy_of_a_defender_leaves_its_upgrades_to_it():
    ui = await with_an_elf()
    elf = ids(packs(ui)[POINT_BUY])["Elf"]
    await ui.browse_to(f"/workshop/{POINT_BUY}/towers/{elf}/copy")
    await ui.tap("Save tower")
    assert list(towers(ui)) == ["Elf", "Veteran Elf", "Elite Elf", "Elf 2"]


async def test_one_tap_answers_a_threat_and_can_be_undone():
    ui = await with_an_elf()
    assert not any("Nothing of yours" in str(words) for words in shown(ui))
    await add(ui, "grunt", "Shield Crab", 3)
    before = packs(ui)
    assert THREAT in shown(ui)
    await ui.tap(OFFER)
    assert THREAT not in shown(ui)
    assert towers(ui)["Veteran Elf"].abilities == ("ranged-training", "armour-piercing")
    await ui.tap("Undo")
    assert packs(ui) == before and THREAT in shown(ui)
    await taps(ui, f"{OFFER}|Elf|Gunner")
    assert THREAT not in shown(ui)
    assert towers(ui)["Veteran Elf"].weapons == ("machine-rifle",)


async def test_make_me_a_game_leads_to_the_same_offer():
    ui = await with_an_elf()
    await add(ui, "grunt", "Shield Crab", 3)
    await taps(ui, "Play Point-Buy|Make me a game")
    assert "leave out Shield Crab" in str(shown(ui))
    await taps(ui, f"Find an answer|{OFFER}|Play Point-Buy|Make me a game")
    assert "leave out" not in str(shown(ui)) and "Find an answer" not in str(shown(ui))
