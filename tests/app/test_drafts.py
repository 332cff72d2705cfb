"""Nothing that is entered outside play is dropped: set-up choices, drafts and rolled waves."""

import json
from pathlib import Path

import pytest

from companion.exchange.presets import presets
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.drafts import MOST
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import TABLET
from tests.support.controls import type_in
from tests.support.flaky_records import FlakyRecords
from tests.support.forms import at, fields, restarted, shown, started, taps
from tests.support.headless import Headless
from tests.support.workshop import HIVE, opened

VALLEY, TOWNSHIP = presets(GAMES)["valley-road"], presets(GAMES)["township"]


@pytest.mark.parametrize("scenario", ["First Watch", "Border War"])
async def test_point_buy_choices_survive_a_tap_on_a_scenario(scenario):
    ui = await at("/new/point-buy")
    await taps(ui, "Lower lives|House rules|Once, after each wave|Add a player|The app rolls")
    await taps(ui, "Miniatures you own|Set miniatures of Goblin,|3|Set to 3|Close")
    await taps(ui, f"Night Shift|{scenario}")
    game = await started(ui)
    assert (game.lanes["lane-1"].lives, game.rules.income, game.app_dice) == (9, "wave", True)
    assert (game.variant.players, game.roster.creeps["goblin"].models) == (("Red", "Blue"), 3)
    # What was left alone is the scenario's own.
    own = {"First Watch": "before-building", "Border War": "after-building"}
    assert game.rules.first_wave == own[scenario]


@pytest.mark.parametrize(
    ("scenario", "terrain"), [("First Raid", "The Ford"), ("The Horde", "Lakeside")]
)
async def test_four_phase_choices_survive_a_tap_on_a_scenario(scenario, terrain):
    ui = await at("/new/four-phase")
    await taps(ui, f"Raise lives|Raise players|House rules|Yes, for half|{scenario}")
    game = await started(ui)
    assert (game.lives, len(game.players), game.rules.selling) == (6, 2, "half")
    assert game.map.name == terrain


@pytest.mark.parametrize("scenario", ["Light and Fiends", "Running Start"])
async def test_township_choices_survive_a_tap_on_a_scenario(scenario):
    ui = await at("/new/township")
    first = next(iter(TOWNSHIP.factions.values())).name
    await taps(ui, f"5 kills|House rules|Down|Edit {first}")
    await type_in(ui, "Faction", "Dawn")
    await taps(ui, f"Close|Edit {first}|Use in this game|{scenario}")
    game = await started(ui)
    assert (game.kills_to_win, game.rules.halves) == (5, "down")
    assert "Dawn" in [side.faction.name for side in game.sides.values()]


async def test_a_choice_that_is_put_back_follows_the_scenario_again():
    ui = await at("/new/point-buy")
    await taps(ui, "Lower lives|Raise lives|Harvest Raid")
    assert (await started(ui)).lanes["lane-1"].lives == 4


async def test_a_chosen_last_wave_never_cuts_set_waves_short():
    ui = await at("/new/point-buy")
    await taps(ui, "Harvest Raid|Set last wave|1|Set to 1|First Watch")
    set_waves = presets(GAMES)["greenskin-tide"].scenarios["first-watch"].waves
    assert (await started(ui)).plan.waves == set_waves


@pytest.mark.parametrize(
    ("steps", "players", "lanes"),
    [
        ("Co-operative|Add a player|Prize Money", ("Red", "Blue", "Green"), "shared"),
        ("Co-operative|Add a player|Solo", ("Red",), "shared"),
        (
            "Co-operative|Add a player|Solo|Co-operative|Two Banks",
            ("Red", "Blue", "Green"),
            "shared",
        ),
        ("Co-operative|Add a player|Competitive|Twin Forts", ("Red", "Blue", "Green"), "twin"),
        ("Competitive|Shooting Match|Add a player|Upstream", ("Red", "Blue"), "ends"),
    ],
)
async def test_the_players_stay_as_far_as_the_mode_and_the_map_allow(steps, players, lanes):
    ui = await at("/new/point-buy")
    await taps(ui, steps)
    variant = (await started(ui)).variant
    assert (variant.players, variant.lanes) == (players, lanes)


FORMS = [
    (HIVE, "/new/towers", "Pistol|Poison +10", "Name"),
    (HIVE, "/creeps/queen", "Raise health", "Name"),
    (HIVE, "/towers/trooper/upgrade", "Poison +10", "Note"),
    (HIVE, "/new/scenarios", "Lower lives|Add a set wave|Lurker", "Name"),
    (VALLEY, "/towers/cannon", "No splash|Raise range", "Name"),
    (VALLEY, "/scenarios/mill-lane", "Raise gold|Choose a map|Random", "Description"),
    (TOWNSHIP, "/new/factions", "Teal colour", "Attack ×"),
    (TOWNSHIP, "/new/scenarios", "5 kills", "Name"),
    ("point-buy", "", "Co-operative|Add a player|Lower lives|The app rolls", None),
    ("four-phase", "", "Mill Lane|Raise players|Choose a map|Random", None),
    ("township", "", "Running Start|5 kills", None),
]


@pytest.mark.parametrize(("where", "place", "steps", "field"), FORMS)
async def test_a_draft_outlasts_leaving_and_a_restart_until_discarded(where, place, steps, field):
    ui = await at(f"/new/{where}") if isinstance(where, str) else (await opened(where, place))[2]
    route, fresh = ui.page.route, shown(ui)
    await taps(ui, steps)
    if field:
        await type_in(ui, field, "half a wo")
    await taps(ui, "Discard|Undo discard")
    entered = shown(ui)
    assert entered != fresh
    await ui.tap("Back")
    await ui.device.go(route)
    await ui.settle()
    assert [line for line in shown(ui) if "as you left it" not in line] == entered
    ui = await restarted(ui)
    assert sum("as you left it" in line for line in shown(ui)) == 1
    assert [line for line in shown(ui) if "as you left it" not in line] == entered
    await ui.tap("Discard")
    assert [line for line in shown(ui) if line != "Undo"] == fresh
    assert shown(await restarted(ui)) == fresh


@pytest.mark.parametrize(
    ("pack", "place", "steps"),
    [
        (HIVE, "/new/towers", "Pistol|Save tower"),
        (HIVE, "/new/scenarios", "Lower lives|Save scenario"),
        (TOWNSHIP, "/new/factions", "Teal colour|Save faction"),
    ],
)
async def test_what_is_saved_is_a_draft_no_longer(pack, place, steps):
    data_folder, key, ui = await opened(pack, place)
    await taps(ui, steps)
    assert data_folder.library.packs[key] != pack
    assert (await restarted(ui)).device.data_folder.drafts.get(f"/workshop/{key}{place}") == {}


async def test_a_set_up_that_was_played_is_a_draft_no_longer():
    ui = await at("/new/township")
    await ui.tap("5 kills")
    await started(ui)
    await ui.device.go("/new/township")
    assert (await started(ui)).kills_to_win == 4


async def test_a_draft_follows_the_library_in_what_it_left_alone():
    data_folder, key, ui = await opened(HIVE, "/towers/trooper")
    await taps(ui, "Poison +10|Back")
    towers = {**HIVE.towers, "trooper": HIVE.towers["trooper"].replace(models=17)}
    await data_folder.library.save(HIVE.replace(towers=towers), key)
    await ui.device.go(f"/workshop/{key}/towers/trooper")
    await ui.tap("Save tower")
    saved = data_folder.library.packs[key].towers["trooper"]
    assert (saved.models, saved.has("poison")) == (17, 1)


async def test_drafts_outlast_the_deletion_of_a_creep_that_they_name():
    data_folder, key, ui = await opened(HIVE, "/new/creeps")
    await taps(ui, "Add a splitting unit|Lurker")
    await ui.device.go(f"/workshop/{key}/new/scenarios")
    await taps(ui, "Add a set wave|Lurker|Add a set wave|Drone")
    await ui.device.go(f"/workshop/{key}/creeps")
    await taps(ui, "Copy or delete Lurker|Delete")
    await ui.device.go(f"/workshop/{key}/new/scenarios")
    await ui.tap("Save scenario")
    await ui.device.go(f"/workshop/{key}/new/creeps")
    await ui.tap("Save creep")
    pack = data_folder.library.packs[key]
    assert pack.scenarios["new-scenario"].waves == (("drone",),)
    assert [pack.creeps[child].name for child in pack.creeps["new-creep"].children] == ["Lurker"]


async def test_an_emptied_name_does_not_cost_the_draft():
    _, _, ui = await opened(HIVE, "/new/scenarios")
    await ui.tap("Lower lives")
    await type_in(ui, "Name", "")
    ui = await restarted(ui)
    assert (fields(ui)["Name"].value, bool(ui.find("Set lives, now 9"))) == ("", True)


@pytest.mark.parametrize("stored", [{"choices.scenario": {"lives": "many"}}, {"put_by": 3}])
async def test_a_draft_that_makes_no_sense_is_passed_over_with_a_word(stored):
    ui = await at("/")
    ui.device.data_folder.drafts.put("/new/point-buy", stored)
    await ui.device.go("/new/point-buy")
    await ui.settle()
    assert "starts afresh" in ui.device.message.text
    assert (await started(ui)).lanes["lane-1"].lives == 10


async def test_on_a_full_disk_a_draft_is_held_and_the_player_is_told():
    data_folder = await DataFolder.open(GAMES, FlakyRecords())
    ui = await Headless().open(data_folder, "/new/point-buy", TABLET)
    data_folder.records.failures = 99
    await ui.tap("Lower lives")
    await ui.settle()
    assert "cannot be written" in ui.device.message.text
    await taps(ui, "Back|Play Point-Buy")
    assert ui.find("Set lives, now 9")


async def test_the_draft_left_longest_makes_room():
    drafts = (await DataFolder.open(GAMES, MemoryRecords())).drafts
    for number in (*range(MOST), 0, MOST):
        drafts.put(f"/{number}", {"name": "kept"})
    assert [bool(drafts.get(f"/{n}")) for n in (0, 1, 2, MOST)] == [True, False, True, True]


async def test_the_first_stored_drafts_still_open():
    records = MemoryRecords()
    stored = (Path(__file__).parents[1] / "fixtures/drafts-1/drafts.json").read_bytes()
    await records.replace("drafts.json", stored)
    data_folder = await DataFolder.open(GAMES, records)
    for route in json.loads(stored)["drafts"]:
        ui = await Headless().open(data_folder, route, TABLET)
        if route.endswith("/roll"):  # the roller always keeps its place, so it has no notice
            assert ui.find("Lurker, number 1")
            assert "Power 3 · 0 of 1 creep placed" in shown(ui)
        else:
            assert any("as you left it" in line for line in shown(ui)), route


@pytest.mark.parametrize(
    ("away", "back"),
    [("Area", "Single target"), ("No splash", "A hit splashes"), ("Knock-down", "Poison")],
)
@pytest.mark.parametrize("restart", [False, True])
async def test_a_tower_loses_nothing_to_a_switch_that_is_put_back(away, back, restart):
    gains = {"attacks": 1, "splash_range": 2, "effect_amount": 1, "effect_difficulty": 1}
    tower = VALLEY.towers["cannon"].model_validate(
        {
            "name": "All",
            "attacks": 3,
            "splash": {"range": 5},
            "effect": {"kind": "poison", "amount": 7, "difficulty": 2},
            "levels": [{"xp": 3, "range": 1}, {"xp": 9, **gains}],
        }
    )
    _, key, ui = await opened(VALLEY.replace(towers={**VALLEY.towers, "all": tower}), "/towers/all")
    await taps(ui, f"{away}|Delete level 2")
    ui = await restarted(ui) if restart else ui
    # An element may have the same name as an effect, and comes first.
    for name in (back, "None", "Poison"):
        await ui.click([button for button in ui.buttons() if ui.name(button) == name][-1])
    await ui.tap("Save tower")
    saved = ui.device.data_folder.library.packs[key].towers["all"]
    assert saved == tower.replace(levels=tower.levels[1:])


@pytest.mark.parametrize(("pack", "unit"), [(HIVE, "Lurker"), (VALLEY, "Goblin")])
@pytest.mark.parametrize(("limit", "last"), [("", 6), ("Set last wave|0|Set to 0|", None)])
async def test_a_set_wave_added_and_deleted_leaves_the_last_wave(pack, unit, limit, last):
    _, key, ui = await opened(pack, "/new/scenarios")
    await taps(ui, f"{limit}Add a set wave|{unit}")
    ui = await restarted(ui)
    await taps(ui, "Delete wave 1|Save scenario")
    saved = ui.device.data_folder.library.packs[key].scenarios["new-scenario"]
    assert (saved.waves, saved.last_wave) == ((), last)


@pytest.mark.parametrize(
    ("pack", "steps", "kept"),
    [
        (HIVE, "Rolled|Raise dice|A set number|Rolled", "Set dice, now 7"),
        (TOWNSHIP, "Raise beads|Unlimited|Rows fill up", "Set beads in a row, now 11"),
    ],
)
async def test_a_number_that_is_switched_off_and_on_is_as_it_was(pack, steps, kept):
    _, _, ui = await opened(pack, "/new/scenarios")
    await taps(ui, steps)
    assert kept in map(ui.name, ui.buttons())


async def test_a_name_that_was_being_typed_is_shown_again_after_a_reconnection():
    ui = await at("/workshop")
    await ui.tap("New collection")
    await type_in(ui, "Name", "Orcs")
    await ui.session.disconnect(600)
    await ui.reconnect()
    assert fields(ui)["Name"].value == "Orcs"
    await ui.tap("Save")
    assert [pack.name for pack in ui.device.data_folder.library.packs.values()] == ["Orcs"]
