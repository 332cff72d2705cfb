"""A dialog that asks for a line of text keeps it until it is saved or discarded."""

import pytest

from tests.support.controls import type_in
from tests.support.forms import at, fields, restarted, taps

ASKING = [
    ("/new/free-table", "Add a phase"),
    ("/new/free-table", "Keep as a template"),
    ("/new/point-buy", "Keep this set-up"),
    ("/new/four-phase", "Keep this set-up"),
]


@pytest.mark.parametrize(("route", "opener"), ASKING)
async def test_a_half_typed_name_outlasts_its_dialog_and_a_restart(route, opener):
    ui = await at(route)
    await ui.tap(opener)
    usual = fields(ui)["Name"].value
    await type_in(ui, "Name", "Upk")
    await ui.tap("Close")
    ui = await restarted(ui)
    await ui.tap(opener)
    assert fields(ui)["Name"].value == "Upk"
    await taps(ui, f"Discard this draft|{opener}")
    assert fields(ui)["Name"].value == usual


async def test_a_saved_name_is_not_offered_again():
    ui = await at("/new/free-table")
    await ui.tap("Add a phase")
    await type_in(ui, "Name", "Upkeep")
    await taps(ui, "Save|Add a phase")
    assert fields(ui)["Name"].value == ""


async def test_one_players_half_typed_name_is_not_offered_for_another():
    ui = await at("/new/free-table/preset-free-table/skirmish")
    await ui.tap("Rename Red")
    await type_in(ui, "Name", "Ad")
    await taps(ui, "Close|Rename Blue")
    assert fields(ui)["Name"].value == "Blue"
