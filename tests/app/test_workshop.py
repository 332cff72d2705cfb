"""The workshop through real Flet sessions."""

import logging
import random
from itertools import pairwise

import pytest

from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.point_buy.content.scenario import Pack
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import PHONE, TABLET
from tests.support.forms import shown
from tests.support.headless import Headless
from tests.support.point_buy import creep, tower
from tests.support.workshop import HIVE, opened


@pytest.mark.parametrize(
    "place",
    ["", "/trees", "/towers/gunner", "/creeps/queen", "/scenarios/night-shift", "/new/creeps"],
)
@pytest.mark.slow
async def test_random_taps_leave_a_library_that_opens(place, caplog):
    chance = random.Random(place)
    data_folder, key, ui = await opened(HIVE, place, chance.choice([PHONE, TABLET]))
    # These wait for a browser's file dialog.
    files = ("Import a file", "Export", "Print", "Back up", "Restore")
    for tap in range(160):
        if tap % 20 == 0 and key in data_folder.library.packs:
            await ui.device.go(f"/workshop/{key}{place}")
        allowed = [button for button in ui.buttons() if not ui.name(button).startswith(files)]
        await ui.click(chance.choice(allowed))
        assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
    again = await DataFolder.open(GAMES, data_folder.records)
    assert (again.library.packs, again.notices) == (data_folder.library.packs, [])


async def test_deleting_a_profile_names_its_users_and_can_be_undone():
    data_folder, key, ui = await opened(HIVE, "/creeps")
    await ui.tap("Copy or delete Larva")
    named = {"Egg Sac loses its child Larva.", "The scenario Night Shift loses Larva."}
    assert named <= set(shown(ui))
    await ui.tap("Delete")
    assert ui.device.message.text == "Deleted Larva. That also changed Egg Sac and Night Shift."
    assert data_folder.library.packs[key].creeps["egg-sac"].splitting is None
    await ui.tap("Undo delete")
    assert data_folder.library.packs[key] == HIVE


async def test_a_preset_is_never_changed_and_is_copied_in_one_tap():
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    ui = await Headless().open(data_folder, "/workshop/preset-hive-breach/creeps/egg-sac", TABLET)
    await ui.tap("Armour +1")
    await ui.tap("Save a copy")
    (mine,) = data_folder.library.packs.values()
    assert {c.name: c.value for c in mine.creeps.values()} == {"Larva": 1, "Egg Sac": 5}
    assert presets(GAMES)["hive-breach"].creeps["egg-sac"].value == 4
    await ui.device.go("/workshop")
    await ui.tap("Copy Hive Breach")
    assert HIVE in data_folder.library.packs.values()


async def test_a_builder_keeps_what_another_device_saved_meanwhile():
    data_folder, key, ui = await opened(HIVE, "/towers/trooper")
    await data_folder.library.save(HIVE.replace(creeps={**HIVE.creeps, "new": creep()}), key)
    await ui.tap("Poison +10")
    await ui.tap("Save tower")
    saved = data_folder.library.packs[key]
    assert "new" in saved.creeps
    assert saved.towers["trooper"].cost == 30


async def test_the_scenario_editor():
    data_folder, key, ui = await opened(HIVE, "/new/scenarios")
    taps = (
        "Lower lives|Once, after each wave|Choose towers|Pick none|Mortar|Done|Add a set wave|"
        "Lurker|Wave 1|Add to the wave|Drone|Send sooner: Drone|Close"
    )
    for name in taps.split("|"):
        await ui.tap(name)
    await ui.tap("Save scenario")
    saved = data_folder.library.packs[key].scenarios["new-scenario"]
    assert (saved.lives, saved.rules.income, saved.towers) == (9, "wave", ("mortar",))
    assert (saved.waves, saved.last_wave) == ((("drone", "lurker"),), 1)


@pytest.mark.parametrize("place", ["", "/creeps", "/trees", "/new/scenarios"])
async def test_a_screen_draws_only_a_page_of_2000_profiles(place):
    towers = {f"t{n}": tower("pistol", f"Tower {n}") for n in range(1000)}
    creeps = {f"c{n}": creep("", f"Creep {n}") for n in range(1000)}
    _, _, ui = await opened(Pack(name="Big", towers=towers, creeps=creeps), place)
    assert 10 < len(list(ui.buttons())) < 80


@pytest.mark.parametrize("shape", ["chain", "fan"])
async def test_a_family_of_500_towers_is_drawn_a_page_at_a_time(shape):
    towers = {f"t{n}": tower("pistol", f"Tower {n}") for n in range(500)}
    keys = tuple(towers)
    if shape == "fan":
        links = {"t0": keys[1:]}
    else:
        links = {parent: (child,) for parent, child in pairwise(keys)}
    for key, upgrades in links.items():
        towers[key] = towers[key].replace(upgrades=upgrades)
    _, _, ui = await opened(Pack(name="Big", towers=towers), "/trees")
    for first in (0, 12):
        shown = [name for name in map(ui.name, ui.buttons()) if "costs" in name]
        assert shown == [f"Tower {n} costs 15" for n in range(first, first + 12)]
        await ui.tap("Next upgrades of Tower 0")
