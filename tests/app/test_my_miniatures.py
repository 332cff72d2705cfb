"""My miniatures: entered once, for both defences."""

import shutil

import pytest

from companion.defence.definition import defences
from companion.engine.content.icons import glyph
from companion.engine.content.roles import ROLES
from companion.exchange import backups
from companion.games import GAMES
from companion.storage.files import FileRecords
from tests.support.browser.drive import ROOT
from tests.support.controls import type_in
from tests.support.forms import at, restarted, shown, started, taps
from tests.support.workshop import HIVE

KEYS = ("miniatures-point-buy", "miniatures-four-phase")


async def add(ui, role, name, many):
    await ui.tap(f"New {role}")
    await type_in(ui, "Name", name)
    await ui.tap(f"Add {many}")


async def filled():
    ui = await at("/miniatures")
    await add(ui, "archer", "Elf", 2)
    await add(ui, "runner", "Giant Rats", 5)
    return ui


def library(ui):
    return ui.device.data_folder.library


def rats(ui, keys=KEYS):
    """Return the creeps and the monsters of these collections, which begin with Giant Rats."""
    profiles = []
    for key in keys:
        pack = library(ui).packs[key]
        kind = GAMES[pack.game].scenario_type.wave_kind
        profiles.extend(pack.of(kind).values())
    return profiles


def towers_in_both(ui):
    """Return the miniatures' own towers, without their upgrades."""
    towers = [tower for key in KEYS for tower in library(ui).packs[key].towers.values()]
    return [tower for tower in towers if tower.miniature]


def test_every_role_has_an_icon_and_a_profile_of_its_own_in_each_defence():
    assert all(glyph(role.icon) for role in ROLES.values())
    for game in defences(GAMES):
        assert game.roles.keys() == ROLES.keys()
        assert len({repr(p.replace(name="")) for p in game.roles.values()}) == len(ROLES)


async def test_a_row_is_a_profile_in_both_defences_with_the_icon_of_its_name():
    ui = await restarted(await filled())
    creep, monster = rats(ui)
    assert {(p.name, p.models, p.icon) for p in (creep, monster)} == {("Giant Rats", 5, "rat")}
    assert (creep.move, creep.value, monster.move) == (12, 2, 14)
    names = [pack.name for pack in library(ui).packs.values()]
    assert names == ["My miniatures", "My miniatures (Four-Phase)"]


@pytest.mark.parametrize("game", ["Point-Buy", "Four-Phase"])
async def test_a_box_of_every_role_starts_a_game(game):
    ui = await at("/miniatures")
    await ui.tap(f"Play {game}")
    assert "needs a defender and a monster" in ui.device.message.text
    for role in ROLES:
        await taps(ui, f"New {role}|Add 3")
    await ui.tap(f"Play {game}")
    towers = (await started(ui)).roster.towers.values()
    assert {(t.name, t.models) for t in towers if t.miniature} == {
        (name, 3) for name in ("Archer", "Gunner", "Mage", "Fighter", "Cannon")
    }


async def test_a_count_holds_everywhere_and_a_refinement_only_in_its_game():
    ui = await filled()
    copy = await library(ui).save(library(ui).packs[KEYS[0]].replace(name="Copy"))
    await taps(ui, "Raise Giant Rats owned|Giant Rats|Refine in Four-Phase")
    await taps(ui, "Raise miniatures owned|Raise wounds|Save monster")
    await ui.browse_to("/miniatures")
    ui = await restarted(ui)
    creep, monster, copied = rats(ui, (*KEYS, copy))
    assert (creep.models, monster.models, copied.models) == (7, 7, 7)
    assert (creep.health, monster.wounds) == (1, 2)
    assert "Runner, refined" in shown(ui)


async def test_an_old_copy_changes_nothing_and_other_profiles_are_left_alone():
    ui = await at("/miniatures")
    key = await library(ui).save(HIVE.replace(name="My miniatures"))
    await add(ui, "grunt", "Imp", 4)
    old = library(ui).packs[key]
    await ui.tap("Lower Imp owned")
    await library(ui).save(old.replace(name="Old"))
    *others, imp = library(ui).packs[key].creeps.values()
    assert (others, imp.models) == (list(HIVE.creeps.values()), 3)


@pytest.mark.parametrize("change", ["Boss", "Delete"])
async def test_a_new_role_or_a_deletion_can_be_undone_after_other_changes(change):
    ui = await filled()
    before = rats(ui)
    await taps(ui, f"Giant Rats|{change}")
    expected = [("Giant Rats", 5), ("Giant Rats", 5)] if change == "Boss" else []
    assert [(p.name, p.models) for p in rats(ui)] == expected
    assert not any(p in before for p in rats(ui))
    if change == "Boss":
        await ui.tap("Close")
    await taps(ui, "Raise Elf owned|Undo")
    assert rats(ui) == before
    assert [tower.models for tower in towers_in_both(ui)] == [3, 3]


async def test_a_name_in_use_is_refused_and_any_number_can_be_given():
    ui = await filled()
    await add(ui, "grunt", "giant rats", 1)
    assert ui.device.message.text == "You already have a miniature called giant rats."
    await type_in(ui, "Name", "Bats")
    await taps(ui, "Another number|3|7|Set to 37")
    assert not ui.device.dialogs
    await taps(ui, "Bats|Rename")
    await type_in(ui, "Name", "Moths")
    await ui.tap("Save")
    assert [(p.name, p.models) for p in rats(ui)] == [("Giant Rats", 5), ("Moths", 37)] * 2


async def test_the_rows_come_through_a_backup_and_a_new_name_for_their_collection():
    ui = await filled()
    other = await at("/miniatures")
    await library(ui).save(library(ui).packs[KEYS[0]].replace(name="Dungeon"), KEYS[0])
    data = backups.write(await ui.device.data_folder.backup())
    await other.device.data_folder.restore_backup(backups.read(GAMES, "backup.zip", data))
    assert shown(await restarted(other)) == shown(ui)


async def test_a_backup_of_another_box_joins_this_one_once_and_can_be_undone():
    other = await filled()
    backup = await other.device.data_folder.backup()
    ui = await at("/miniatures")
    await add(ui, "boss", "Giant Rats", 1)
    data_folder = ui.device.data_folder
    before = library(ui).packs
    done = await data_folder.restore_backup(backup)
    assert done.adds == "0 games, 0 collections and 2 miniatures"
    assert not (await data_folder.restore_backup(backup)).packs
    assert tuple(library(ui).packs) == KEYS
    assert [(p.name, p.models) for p in rats(ui)] == [("Giant Rats", 1), ("Giant Rats (2)", 5)] * 2
    assert {"Elf", "Giant Rats (2)", "Runner"} <= {*shown(await restarted(ui))}
    assert await data_folder.undo_restore(done) == 0
    assert library(ui).packs == before


async def test_an_old_backup_brings_a_deleted_miniature_back_and_replaces_none():
    ui = await filled()
    backup = await ui.device.data_folder.backup()
    await taps(ui, "Raise Giant Rats owned|Elf|Delete")
    for _ in range(2):
        await ui.device.data_folder.restore_backup(backup)
        assert [tower.name for tower in towers_in_both(ui)] == ["Elf", "Elf"]
        assert [p.models for p in rats(ui, library(ui).packs)] == [6, 6, 5, 5]


async def test_a_stored_box_opens_and_stays_in_step(tmp_path):
    """Never remake this fixture."""
    folder = shutil.copytree(ROOT / "tests" / "fixtures" / "miniatures-1", tmp_path / "data")
    ui = await at("/miniatures", records=FileRecords(folder))
    assert {"Elf", "Giant Rats"} <= {*shown(ui)}
    await ui.tap("Raise Giant Rats owned")
    assert [p.models for p in rats(ui)] == [6, 6]


async def test_an_archer_carries_a_bow_and_keeps_its_role_under_another_weapon_name():
    ui = await filled()
    pack = library(ui).packs[KEYS[0]]
    ((key, elf),) = [(key, tower) for key, tower in pack.towers.items() if tower.miniature]
    assert (elf.weapon("rifle").name, elf.cost) == ("Bow", 20)
    unnamed = pack.replace(towers={key: elf.replace(weapon_names={})})
    await library(ui).save(unnamed, KEYS[0])
    said = shown(await restarted(ui))
    assert "Archer" in said and "refined" not in said
