"""Files that are picked in the app, and taking back an import or a restore."""

import flet as ft
import pytest

from companion.engine import limits
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.session.open_game import Undo
from companion.storage.records import MemoryRecords
from companion.ui.workshop.files import TOO_LARGE
from tests.support.browser.drive import ROOT, TABLET
from tests.support.headless import Headless, words
from tests.support.saved_games import play
from tests.support.workshop import HIVE, opened, pick_file

SHEET = b"Name,Kind,Models\nTrooper,tower,77\n"


async def empty(route):
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    return data_folder, await Headless().open(data_folder, route, TABLET)


@pytest.mark.parametrize("edited_since", [False, True])
async def test_replacing_from_a_sheet_changes_its_columns_and_can_be_undone(edited_since):
    data_folder, key, ui = await opened(HIVE)
    await ui.tap("Import, export and more")
    await pick_file(ui, "Import a file", "owned.csv", SHEET)
    await ui.tap("Replace mine")
    await ui.tap("Import")
    towers = {**HIVE.towers, "trooper": HIVE.towers["trooper"].replace(models=77)}
    assert data_folder.library.packs == {key: HIVE.replace(towers=towers)}
    if edited_since:
        await data_folder.library.save(HIVE.replace(towers=towers, name="Mine"), key)
    await ui.tap("Undo import")
    assert data_folder.library.packs == {key: HIVE.replace(name="Mine") if edited_since else HIVE}


async def test_undoing_an_import_takes_its_new_collection_away(caplog):
    data_folder, ui = await empty("/workshop")
    await pick_file(ui, "Import a file", "owned.csv", SHEET)
    await ui.tap("Import")
    assert len(data_folder.library.packs) == 1
    await ui.tap("Undo import")
    assert (data_folder.library.packs, ui.page.route) == ({}, "/workshop")
    assert (ui.device.message, caplog.records) == (None, [])


async def test_undoing_a_restore_leaves_a_game_that_has_been_played_since():
    data_folder, ui = await empty("/settings")
    backup = (ROOT / "tests/fixtures/exchange-1/backup.zip").read_bytes()
    await pick_file(ui, "Restore a backup", "backup.zip", backup)
    await ui.tap("Restore")
    await play(await data_folder.game("commissar"), Undo())
    await ui.tap("Undo restore")
    await data_folder.read_bin()
    assert [game.id for game in data_folder.games()] == ["commissar"]
    assert [game.id for game in data_folder.binned()] == ["random-1"]
    assert data_folder.library.packs == {} and "left here: 1" in ui.device.message.text


async def test_a_file_that_the_page_holds_back_is_refused_by_name():
    page = (ROOT / "companion/app/assets/index.html").read_text(encoding="utf-8")
    assert f"file.size > {limits.UPLOAD_BYTES // 2**20} * 2 ** 20" in page
    _, ui = await empty("/workshop")
    await pick_file(ui, "Import a file", "film.mp4", TOO_LARGE)
    assert ui.device.message.text == "film.mp4 is too large: Companion reads no file over 250 MB."


def shown(ui):
    return " ".join(words(ui.page.controls[0]))


async def paste(ui, typed):
    await ui.tap("Paste a list")
    (field,) = (c for c in ui.session.index.values() if getattr(c, "multiline", False))
    field.value = typed
    await ui.session.dispatch_event(field._i, "change", typed)
    await ui.tap("Preview")


async def test_a_pasted_count_goes_to_the_tower_of_that_name():
    data_folder, key, ui = await opened(HIVE)
    await ui.tap("Import, export and more")
    await paste(ui, "77x Trooper")
    assert "Tower · 77 models · row 1" in shown(ui)
    await ui.tap("Replace mine")
    await ui.tap("Import")
    towers = {**HIVE.towers, "trooper": HIVE.towers["trooper"].replace(models=77)}
    assert data_folder.library.packs == {key: HIVE.replace(towers=towers)}


async def test_the_user_explains_the_columns_of_a_refused_sheet():
    data_folder, ui = await empty("/workshop")
    await pick_file(ui, "Import a file", "kiste.csv", b"Figur;Anzahl;Leben\nYeti;3;4")
    assert "there is no header" in shown(ui) and "Import" not in map(ui.name, ui.buttons())
    for heading, meaning in (("Figur", "Name"), ("Anzahl", "Models"), ("Leben", "Health")):
        await ui.tap(f"Column {heading}")
        await ui.tap(meaning)
    assert "Health 4" in shown(ui)
    await ui.tap("Import")
    (pack,) = data_folder.library.packs.values()
    assert (pack.creeps["yeti"].value, pack.creeps["yeti"].models) == (4, 3)


async def test_a_list_can_be_read_for_the_other_defence():
    data_folder, ui = await empty("/workshop")
    await paste(ui, "3x Yeti")
    await ui.tap("Four-Phase")
    await ui.tap("Import")
    (pack,) = data_folder.library.packs.values()
    assert {key: monster.models for key, monster in pack.monsters.items()} == {"yeti": 3}


async def test_a_collection_of_only_monsters_opens_on_them():
    _, ui = await empty("/workshop")
    await pick_file(ui, "Import a file", "box.txt", b"Goblin : 1\n")
    await ui.tap("Import")
    assert ui.find("Creeps").parent.selected


@pytest.mark.parametrize(
    ("title", "name"),
    [("सेना", "सेना"), ("Zoe\u0308's: a/b", "Zoe\u0308s ab"), ("../?", "companion")],
)
async def test_a_downloads_name_keeps_its_letters_and_their_marks(monkeypatch, title, name):
    names = []

    async def save_file(_, file_name, src_bytes):
        names.append(file_name)

    monkeypatch.setattr(ft.FilePicker, "save_file", save_file)
    *_, ui = await opened(HIVE.replace(name=title))
    for button in ("Import, export and more", "Export", "Export as TOML"):
        await ui.tap(button)
    assert names == [f"{name}.toml"]
