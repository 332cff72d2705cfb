"""Text sizes and units of distance, on real screens."""

import re

import flet as ft
import pytest

from companion.games import GAMES
from companion.games.four_phase.content.scenario import Pack
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from companion.ui import theme
from tests.support import four_phase
from tests.support.browser.drive import PHONE, TABLET
from tests.support.controls import controls
from tests.support.every_game import opening
from tests.support.headless import Headless, words
from tests.support.point_buy import tower
from tests.support.workshop import HIVE, opened


def sizes(node):
    """Return the size of every text under this control, leaving out icons."""
    return [t.size for t in controls(node, ft.Text) if t.value and t.font_family != theme.ART]


def screen_text(ui):
    """Return all that the screen shows, and all that a screen reader would say."""
    root = ui.page.controls[0]
    return "\n".join((*words(root), *words(root, spoken=True))).replace("\u00a0", " ")


async def test_the_text_size_applies_at_once_and_is_remembered():
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    ui = await Headless().open(data_folder, "/settings", TABLET)
    before = sizes(ui.page.controls[0])
    await ui.tap("Largest")
    assert sizes(ui.page.controls[0]) == pytest.approx([size * 1.3 for size in before])
    await ui.tap("Centimetres, small scale")
    again = (await DataFolder.open(GAMES, data_folder.records)).settings.preferences
    assert (again.text_scale, again.distances) == (1.3, "small-cm")


@pytest.mark.parametrize("game", ["point-buy", "four-phase", "township"])
@pytest.mark.parametrize("screen", ["game", "display"])
async def test_no_text_in_play_is_under_14_px(game, screen):
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    open_game = await data_folder.start(game, "A game", opening(game))
    ui = await Headless().open(data_folder, f"/{screen}/{open_game.id}", PHONE)
    assert min(sizes(ui.page.controls[0])) >= 14


async def test_a_screen_gives_centimetres_and_keeps_names_as_typed():
    pack = HIVE.replace(towers={**HIVE.towers, "mortar": tower("rifle", '3" Mortar')})
    data_folder, key, ui = await opened(pack, "/towers/mortar")
    assert '24", damage 1' in screen_text(ui)
    await data_folder.settings.change("distances", "cm")
    ui.device.refresh()
    await ui.tap("Titan")
    assert "120 cm" in screen_text(ui) and '3" Mortar' in screen_text(ui)
    assert not re.search(r'\d"(?! Mortar)', screen_text(ui))
    await ui.tap("Save tower")
    assert data_folder.library.packs[key].towers["mortar"].name == '3" Mortar'


@pytest.mark.parametrize("note", ['8" from the bridge', '8"'])
async def test_a_games_note_stays_as_it_was_written(note):
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    await data_folder.settings.change("distances", "cm")
    open_game = await data_folder.start("four-phase", "A game", opening("four-phase"))
    await open_game.write_note(note)
    ui = await Headless().open(data_folder, f"/game/{open_game.id}", TABLET)
    await ui.tap("Menu")
    await ui.tap("On the table")
    assert note in screen_text(ui)


async def test_an_order_that_is_already_given_follows_a_change_of_unit():
    at = four_phase.fight([four_phase.tower()], [four_phase.monster()]).mark("slow", 2)
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    open_game = await data_folder.start("four-phase", "A game", at.opening)
    ui = await Headless().open(data_folder, f"/game/{open_game.id}", TABLET)
    assert 'slowed by 2"' in screen_text(ui)
    await data_folder.settings.change("distances", "cm")
    ui.device.refresh()
    assert "slowed by 5 cm" in screen_text(ui) and not re.search(r'\d"', screen_text(ui))


@pytest.mark.parametrize(
    ("unit", "shown", "typed"),
    [("cm", "30 cm", "Set range, in inches"), ("small-cm", "12 cm", "Set range")],
)
async def test_a_stepper_speaks_centimetres_and_its_pad_says_what_to_type(unit, shown, typed):
    pack = Pack(name="Mine", towers={"one": {"name": "One", "range": 11}})
    data_folder, _, ui = await opened(pack, "/towers/one")
    await data_folder.settings.change("distances", unit)
    ui.device.refresh()
    await ui.tap("Raise range")
    assert f"Set range, now {shown}" in screen_text(ui)
    await ui.tap("Set range")
    assert ui.device.dialogs[-1].title == typed
