"""Roll a wave, from the home screen."""

import pytest

from companion.engine.content import editing
from companion.games.point_buy.content.scenario import Pack
from tests.support.forms import at, restarted, shown, started, taps
from tests.support.point_buy import creep, tower

BOX = Pack(
    name="Box",
    towers={"gun": tower("pistol", "Gun")},
    creeps={"rat": creep("", "Rat").replace(models=5)},
)


def cards(ui):
    return [name for name in (ui.name(b).strip() for b in ui.buttons()) if ", number " in name]


async def with_the_box():
    ui = await at("/")
    key = await ui.device.data_folder.library.save(BOX)
    await ui.tap("Roll a wave")
    return ui, key


@pytest.mark.parametrize(("names", "power"), [("Roll a wave", 3), ("Roll a wave|Four-Phase", 4)])
async def test_two_taps_give_a_wave_for_either_defence(names, power):
    await taps(ui := await at("/"), names)
    assert cards(ui)
    assert any(words.startswith(f"Power {power} · 0 of {len(cards(ui))} ") for words in shown(ui))


async def test_an_own_collection_comes_first_and_its_waves_fit_it():
    ui, key = await with_the_box()
    assert cards(ui) == ["Rat, number 1", "Rat, number 2", "Rat, number 3"]
    await ui.tap("Next wave")
    assert len(cards(ui)) == 5
    assert "These creeps cannot make power 6, so the wave is 5 of 6." in shown(ui)
    await ui.browse_to(f"/new/point-buy/{key}")
    assert (await started(ui)).rules.miniatures == "fit"


async def test_ticks_and_earlier_waves_outlast_a_restart_and_the_other_defence():
    ui, _ = await with_the_box()
    await taps(ui, "Rat, number 2|Next wave|Rat, number 5|Four-Phase|Next wave")
    other = shown(ui)
    ui = await restarted(ui)
    assert shown(ui) == other
    await ui.tap("Point-Buy")
    assert cards(ui)[3:] == ["Rat, number 4", "Rat, number 5, placed"]
    await ui.tap("Wave 1")
    assert cards(ui) == ["Rat, number 1", "Rat, number 2, placed", "Rat, number 3"]
    await ui.tap("Next wave")
    assert cards(ui)[4] == "Rat, number 5, placed"


async def test_the_chosen_collection_and_scale_are_remembered():
    ui, _ = await with_the_box()
    await taps(ui, "Change the collection|Hive Breach|Raise scale")
    assert {"Hive Breach", "Wave 2 will have power 8"} <= {*shown(await restarted(ui))}


@pytest.mark.parametrize("name", ["Start again", "Roll again"])
async def test_what_loses_ticks_can_be_undone(name):
    ui, _ = await with_the_box()
    await taps(ui, "Next wave|Rat, number 1")
    before = shown(ui)
    await ui.tap(name)
    assert cards(ui)[0] == "Rat, number 1"
    await ui.tap("Undo")
    assert shown(ui) == before


async def test_a_deleted_profile_leaves_its_waves_and_a_deleted_collection_gives_way():
    ui, key = await with_the_box()
    library = ui.device.data_folder.library
    await library.save(
        editing.put(editing.delete(BOX, "creeps", "rat"), "creeps", "bat", creep("", "Bat")), key
    )
    ui = await restarted(ui)
    assert not cards(ui)
    await ui.tap("Roll again")
    assert cards(ui)[0] == "Bat, number 1"
    await ui.device.data_folder.library.delete(key)
    assert cards(await restarted(ui))
