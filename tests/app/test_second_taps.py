"""A second tap never reaches what was behind the first."""

import asyncio
from unittest.mock import patch

import pytest

from companion.ui.reactive import guard
from tests.support import four_phase, free_table
from tests.support.browser.drive import PHONE, TABLET
from tests.support.headless import Headless
from tests.support.hurried import Table, double_tap, in_one_instant
from tests.support.marks import poisoned_and_slowed
from tests.support.point_buy import fight
from tests.support.saved_games import start


@pytest.mark.parametrize("size", [PHONE, TABLET])
async def test_a_double_tap_on_an_effect_that_ends_does_not_reach_the_monster(size):
    table = await Table.of(poisoned_and_slowed().opening)
    ui = await table.device(size=size)
    await double_tap(ui, "at #1: 1–3 poison ends", "Monster #1")
    assert list(table.game.units_in_order()[0].markers) == ["slow"]
    assert not ui.device.dialogs


async def test_a_double_tap_on_a_button_that_goes_does_not_reach_a_neighbour_that_spreads():
    position = free_table.begin()
    position.game = position.game.replace(queue=(free_table.OGRE,))
    table = await Table.of(position.opening)
    ui = await table.device(size=PHONE)
    await double_tap(ui, "Place Ogre", "Roll a wave")
    assert len(table.game.units) == 1 and not ui.device.dialogs


@pytest.mark.parametrize("size", [PHONE, TABLET])
async def test_a_quick_tap_on_another_creep_counts_after_a_kill(size):
    table = await Table.of(fight(["pistol=3"], ["", "", ""]).opening)
    ui = await table.device(size=size)
    async with in_one_instant(ui):
        for name in ("A at #1", "A at #2"):
            await ui.tap(name)
    assert [creep.number for creep in table.game.units_in_order()] == [3]


async def test_quick_taps_on_the_buttons_of_two_cards_both_count():
    table = await Table.of(fight([], ["", ""], phase="enemy").opening)
    ui = await table.device()
    async with in_one_instant(ui):
        await ui.tap("Got through, #1")
        await ui.tap("Got through, #2")
    assert ui.find("End wave 1, lose 2 lives")


async def test_a_row_that_has_closed_up_rests_for_longer_than_a_double_tap(monkeypatch):
    position = fight([], [""])
    folder = (await Table.of(position.opening)).data_folder
    await start(folder, position, "Wednesday")
    await folder.delete(*(game.id for game in folder.games()))
    ui = await Headless().open(folder, "/bin", PHONE)
    upper, lower = [game.name for game in folder.binned()]  # their times may be equal
    monkeypatch.setattr(guard, "REST_SECONDS", 3600)
    with patch.object(guard, "rest", lambda: asyncio.sleep(0)):  # the usual rest passes at once
        await ui.tap(f"Restore {upper}")
        await ui.tap(f"Restore {lower}")
    assert [game.name for game in folder.games()] == [upper]


@pytest.mark.parametrize("size", [PHONE, TABLET])
async def test_a_double_tap_on_a_blasts_cell_leaves_it_marked(size):
    table = await Table.of(fight(["aoe"], ["", "", ""], phase="enemy").opening)
    ui = await table.device(size=size)
    await double_tap(ui, "A at #1")
    await double_tap(ui, "A at #2")
    assert ui.find("End turn, blasting 2 creeps")


@pytest.mark.parametrize("size", [PHONE, TABLET])
async def test_a_double_tap_on_an_areas_cell_leaves_it_marked(size):
    area = four_phase.tower(area=True)
    at = four_phase.fight([area], [four_phase.monster()] * 2, app_dice=True)
    ui = await (await Table.of(at.opening)).device(size=size)
    await double_tap(ui, "A at #1")
    assert ui.find("Roll at 1 monster")
