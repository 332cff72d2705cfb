"""People's names are remembered, and picked with a tap."""

import pytest

from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from companion.storage.settings import MOST_NAMES
from tests.support.controls import type_in
from tests.support.forms import at, restarted, started, taps


async def knowing(route, *names):
    """Return a device at this route, which remembers these names in this order."""
    records = MemoryRecords()
    settings = (await DataFolder.open(GAMES, records)).settings
    for name in reversed(names):
        await settings.remember_name(name)
    return await at(route, records=records)


def remembered(ui):
    return ui.device.preferences.names


async def test_the_list_is_bounded_latest_first_and_has_no_placeholders_or_twins():
    settings = (await DataFolder.open(GAMES, MemoryRecords())).settings
    for name in (*(f"Guest {number}" for number in range(40)), "Ada", "Bo", "player 2", "ADA"):
        await settings.remember_name(name)
    names = settings.preferences.names
    assert (len(names), names[:3]) == (MOST_NAMES, ("ADA", "Bo", "Guest 39"))


@pytest.mark.parametrize("game", ["point-buy", "four-phase", "free-table"])
async def test_a_tap_names_each_player_and_a_start_brings_them_forward(game):
    ui = await knowing(f"/new/{game}", "Di", "Ada", "Bo", "Cy")
    await taps(ui, "Pick Ada|Pick Bo|Pick Cy")
    state = await started(ui)
    assert list(GAMES[game].rules.players(state).values()) == ["Ada", "Bo", "Cy"]
    assert remembered(ui) == ("Ada", "Bo", "Cy", "Di")


async def test_colours_give_way_to_people_and_are_not_remembered():
    ui = await knowing("/new/point-buy", "Ada")
    await taps(ui, "Add a player|Pick Ada")
    assert (await started(ui)).variant.players == ("Ada", "Blue")
    assert remembered(ui) == ("Ada",)


async def test_a_typed_name_outlasts_a_restart_and_can_be_forgotten():
    ui = await knowing("/new/four-phase", "Bo")
    await ui.tap("Rename Player 1")
    await type_in(ui, "Name", " Zoë <b> ")
    await ui.tap("Save")
    ui = await restarted(ui)
    assert remembered(ui) == ("Zoë <b>", "Bo")
    await taps(ui, "Rename Zoë|Forget a name|Forget Bo")
    assert remembered(await restarted(ui)) == ("Zoë <b>",)


async def test_a_name_that_is_refused_is_not_remembered():
    ui = await knowing("/new/point-buy")
    await taps(ui, "Add a player|Rename Red")
    await type_in(ui, "Name", "blue")
    await ui.tap("Save")
    assert remembered(ui) == ()


@pytest.mark.parametrize("game", ["point-buy", "four-phase"])
async def test_make_me_a_game_offers_the_names(game):
    ui = await knowing(f"/new/{game}", "Ada", "Bo")
    await taps(ui, "Make me a game|Pick Ada|Pick Bo")
    assert {"Rename Ada", "Rename Bo"} <= {ui.name(button) for button in ui.buttons()}
