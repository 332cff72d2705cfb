"""The map at set-up and in the scenario editor, and the size of the user's table."""

import asyncio

import pytest
from flet import canvas

from companion.defence.forecasting import Trial
from companion.defence.maps.layouts import layout, layouts
from companion.defence.maps.model import Map
from companion.defence.maps.shape import Shape
from companion.defence.ratings import basis, rated, rating_holds
from companion.defence.scenario import Rating
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from tests.support import forms
from tests.support.browser.drive import PHONE
from tests.support.collections import collection
from tests.support.controls import controls
from tests.support.forms import at, restarted, started, taps
from tests.support.headless import Headless
from tests.ui.test_foresight import Stalling, no_waits_and_no_errors, see, shown  # noqa: F401

DEFENCES = ["point-buy", "four-phase"]
SMALL = '36" × 24"'
# 20" across, 12" down and 22" across again.
HOME_MADE = Map(
    name="The Pass",
    table=(48, 36),
    routes=[{"points": [(0, 9), (20, 9), (20, 21), (42, 21)]}],
    terrain=[{"kind": "woods", "at": (30, 3), "size": (12, 10)}],
)


def box(game, **fields):
    """Return a collection with one scenario of two short waves, whose id is "own"."""
    pack = collection(game, "roles", 1)
    scenario = GAMES[game].scenario_type(name="Own", wave_limit=2, **fields)
    return pack.replace(scenarios={"own": scenario})


def rated_box(game):
    pack = box(game, map=HOME_MADE, difficulty="normal", lives=5)
    return pack.replace(scenarios={"own": rated(pack, pack.scenarios["own"], 0.6, 200)})


async def opened(pack, screen="set-up", table=None, **services):
    """Return a phone that shows the scenario "own" of this collection."""
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    await data_folder.library.save(pack, "box")
    if table:
        await data_folder.settings.change("table", table)
    route = f"/new/{pack.game}/box/own" if screen == "set-up" else "/workshop/box/scenarios/own"
    return await Headless().open(data_folder, route, PHONE, **services)


def stored(ui, key="own"):
    return ui.device.data_folder.library.packs["box"].scenarios[key]


def map_on_show(ui):
    return ui.name(ui.find("Map of")).removeprefix("Map of ").removesuffix(". Enlarge")


def painted(ui):
    """Return the shapes of the last picture on the screen."""
    *_, picture = controls(ui.page.controls[0], canvas.Canvas)
    return picture.shapes


def written(ui):
    return [shape.value for shape in painted(ui) if isinstance(shape, canvas.Text)]


async def five_in_eight(job, report):
    """Its games lose from 0 to 7 lives in turn, so 5 lives win five in eight."""
    lives = job.scenario.lives
    for game in range(job.games):
        left = max(0, lives - game % 8)
        report(Trial(won=left > 0, lives=(lives, lives, left), turns=9))


@pytest.mark.parametrize("game", DEFENCES)
async def test_a_map_is_drawn_to_scale_with_its_measurements(game):
    ui = await opened(box(game, map=HOME_MADE))
    assert map_on_show(ui) == 'The Pass: 48" × 36" table, 54" route'
    assert {'20"', '12"', '22"', '9"', '21"', '48"', '36"', '12" × 10"'} <= set(written(ui))
    table, woods = [shape for shape in painted(ui) if isinstance(shape, canvas.Rect)][:2]
    inch = table.width / 48
    measured = (table.height, woods.x - table.x, woods.y - table.y, woods.width, woods.height)
    assert [pixels / inch for pixels in measured] == pytest.approx([36, 30, 3, 12, 10], abs=0.05)
    await ui.tap("Map of")
    assert 'with its top left corner at (30", 3")' in shown(ui)


async def test_a_map_is_measured_in_the_chosen_unit():
    ui = await opened(box("point-buy", map=HOME_MADE))
    await ui.device.run(lambda: ui.device.data_folder.settings.change("distances", "cm"))
    await ui.tap("Map of")
    assert {"50\u00a0cm", "55\u00a0cm", "120\u00a0cm"} <= set(written(ui))
    assert not any('"' in words for words in [*written(ui), shown(ui)])


@pytest.mark.parametrize("game", DEFENCES)
async def test_the_table_is_asked_for_once_and_never_holds_up_the_start(game):
    ui = await opened(box(game))
    assert "How big is your table?" in shown(ui)
    assert (await started(ui)).map.table == (48, 36)
    await ui.browse_to(f"/new/{game}/box/own")
    await ui.tap(SMALL)
    ui = await restarted(ui)
    assert "How big is your table?" not in shown(ui)
    name, _, _ = map_on_show(ui).partition(":")
    state = await started(ui)
    assert (state.map.name, state.map.table) == (name, (36, 24))
    await taps(ui, "Menu|Map")
    assert f"{SMALL} table" in shown(ui)


async def test_any_size_can_be_set_in_the_settings():
    ui = await at("/settings")
    await taps(ui, 'Change the size of your table|72" × 48"|Lower table depth')
    await taps(ui, "Set table width|6|1|Set to 61|Done")
    assert 'Your table: 61" × 47"' in forms.shown(await restarted(ui))


@pytest.mark.parametrize("game", DEFENCES)
@pytest.mark.parametrize("choice", ["The Serpent", "Random terrain"])
async def test_the_map_that_is_picked_is_forecast_kept_and_played(game, choice):
    runner = Stalling()
    ui = await opened(box(game), table=(36, 24), forecaster=runner)
    await ui.tap("Choose a map")
    assert len(list(controls(ui.page.controls[0], canvas.Canvas))) >= 1 + 3
    await taps(ui, f"{choice}|Forecast")
    await see(ui, "Played 1 of")
    picked = runner.jobs[0].course.map
    assert (picked.name, picked.table) == (choice, (36, 24))
    await ui.tap("Close")
    ui = await restarted(ui)
    await taps(ui, "Keep this set-up|Save")
    assert stored(ui, "my-own").map == picked
    assert (await started(ui)).map == picked


async def test_keeping_a_set_up_keeps_a_map_that_nobody_picked():
    ui = await opened(box("point-buy"), table=(36, 24))
    await taps(ui, "Keep this set-up|Save")
    assert stored(ui, "my-own").map == layouts((36, 24), Shape())[0]


async def test_random_terrain_can_be_rolled_again():
    ui = await opened(box("four-phase"))
    await taps(ui, "Choose a map|Random terrain|Roll the terrain again|Keep this set-up|Save")
    first = stored(ui, "my-own").map
    await ui.tap("Roll the terrain again")
    assert (await started(ui)).map != first


async def test_a_picked_map_follows_the_table():
    ui = await opened(box("point-buy"))
    await taps(ui, f"Choose a map|The Serpent|{SMALL}")
    assert (await started(ui)).map == layout((36, 24), Shape(), "The Serpent")


async def test_a_picked_map_gives_way_to_a_scenarios_own_if_only_that_suits_it():
    own = layout((48, 36), Shape(paths=2), "Old Town")
    forked = box("point-buy", map=own, variant={"paths": [{"name": "High"}, {"name": "Low"}]})
    pack = box("point-buy")
    forked = forked.scenarios["own"].replace(name="Forked")
    ui = await opened(pack.replace(scenarios={**pack.scenarios, "forked": forked}))
    await taps(ui, "Choose a map|The Serpent|Change the scenario|Forked")
    assert "stands in" not in shown(ui)
    assert (await started(ui)).map == own


VARIANTS = {
    "Add alternate paths|Add a path": Shape(paths=3),
    "Your flags|By an escape route": Shape(escape=True),
    "Add a player|Compete for score|Twin maps": Shape(lanes=2, twins=True),
    "Add a player|Compete for score|Opposite ends": Shape(lanes=2),
}


@pytest.mark.parametrize("changes", VARIANTS)
async def test_a_changed_variant_gets_a_map_that_suits_it_and_says_so(changes):
    ui = await opened(box("point-buy", map=HOME_MADE))
    await taps(ui, changes)
    assert "This map stands in for The Pass, which has one route." in shown(ui)
    assert (await started(await restarted(ui))).map.shape == VARIANTS[changes]

    ui = await opened(box("point-buy", map=HOME_MADE), "editor")
    await taps(ui, f"{changes}|Save scenario")
    assert stored(ui).map.shape == VARIANTS[changes]


@pytest.mark.parametrize("screen", ["set-up", "editor"])
async def test_putting_the_variant_back_brings_back_the_map_and_its_rating(screen):
    ui = await opened(rated_box("point-buy"), screen)
    await ui.tap("Add alternate paths")
    assert {"Left", "Right"} <= set(written(ui))
    ui = await restarted(ui)
    await ui.tap("Remove Left")
    assert map_on_show(ui).startswith("The Pass")
    assert "The automatic player won 60%" in shown(ui)


@pytest.mark.parametrize(
    ("screen", "finish"), [("set-up", "Start game"), ("editor", "Save scenario")]
)
async def test_a_table_that_is_too_small_says_so_and_loses_nothing(screen, finish):
    ui = await opened(box("point-buy", map=HOME_MADE), screen, table=(24, 24))
    await taps(ui, "Add a player|" * 4 + "Compete for score|Twin maps")
    too_small = 'A 24" × 24" table is too small for 5 twin maps.'
    assert too_small in shown(ui)
    await ui.tap(finish)
    assert ui.device.message.text.startswith(too_small)
    assert (ui.device.data_folder.games(), stored(ui).map) == ([], HOME_MADE)
    await taps(ui, 'Change the size of your table|72" × 48"|Done')
    assert '72" × 48" table' in map_on_show(ui)


async def test_a_table_that_is_turned_round_is_the_same_table():
    ui = await opened(rated_box("point-buy"), table=(36, 48))
    assert "Fit it to my table" not in shown(ui)


async def test_an_unrated_map_is_fitted_at_once_and_can_be_had_back():
    ui = await opened(box("four-phase", map=HOME_MADE), table=(36, 24))
    assert f'This map is for a 48" × 36" table, but yours is {SMALL}.' in shown(ui)
    await ui.tap("Fit it to my table")
    assert f"{SMALL} table" in map_on_show(ui) and not ui.device.dialogs
    await taps(ui, "Choose a map|The Pass")
    assert (await started(ui)).map == HOME_MADE


@pytest.mark.parametrize("game", DEFENCES)
@pytest.mark.parametrize("screen", ["set-up", "editor"])
async def test_one_tap_fits_a_rated_scenario_to_the_users_table(game, screen):
    pack = rated_box(game)
    ui = await opened(pack, screen, table=(36, 24), forecaster=five_in_eight)
    assert f'This was rated on a 48" × 36" table, but yours is {SMALL}.' in shown(ui)
    await ui.tap("Fit it to my table")
    await see(ui, "Done")
    assert stored(ui) == pack.scenarios["own"]
    ui = await restarted(ui)
    assert "but yours is" not in shown(ui)
    await taps(ui, "Keep this set-up|Save" if screen == "set-up" else "Save scenario")
    fitted = stored(ui, "my-own" if screen == "set-up" else "own")
    assert fitted.map.table == (36, 24) and rating_holds(pack, fitted)


@pytest.mark.parametrize("how", ["Cancel", "Close"])
async def test_a_fitting_that_is_cancelled_changes_nothing(how):
    runner = Stalling()
    ui = await opened(rated_box("point-buy"), table=(36, 24), forecaster=runner)
    await ui.tap("Fit it to my table")
    await see(ui, "Played")
    await ui.tap(how)
    await asyncio.sleep(0.05)
    assert runner.running == 0
    assert (await started(ui)).map == HOME_MADE


def rated_on_a_lane(game):
    pack = box(game, difficulty="hard", lives=5)
    scenario = pack.scenarios["own"]
    rating = Rating(win_rate=0.3, games=200, basis=basis(pack, scenario))
    return pack.replace(scenarios={"own": scenario.replace(rating=rating)})


@pytest.mark.parametrize("game", DEFENCES)
@pytest.mark.parametrize("screen", ["set-up", "editor"])
async def test_a_rating_from_a_straight_lane_says_so_until_it_is_measured_again(game, screen):
    pack = rated_on_a_lane(game)
    ui = await opened(pack, screen, table=(36, 24), forecaster=five_in_eight)
    assert "straight lane" in shown(ui)
    await ui.tap("Measure it on this map")
    await see(ui, "Done")
    await ui.tap("Done")
    assert "straight lane" not in shown(ui) and "Measure it" not in shown(ui)
    if screen == "editor":
        await ui.tap("Save scenario")
    measured = stored(ui)
    assert (measured.rating.win_rate, measured.difficulty) == (5 / 8, "normal")
    assert measured.rating.on_map and rating_holds(pack, measured)
    assert measured.map.table == (36, 24)


@pytest.mark.parametrize("change", ["Raise lives", "Choose a map|The Serpent"])
async def test_measuring_a_changed_set_up_leaves_the_saved_scenario_alone(change):
    pack = rated_on_a_lane("point-buy")
    ui = await opened(pack, forecaster=five_in_eight)
    await taps(ui, f"{change}|Measure it on this map")
    await see(ui, "Nothing is saved until")
    assert stored(ui) == pack.scenarios["own"]
    await taps(ui, "Done|Keep this set-up|Save")
    assert rating_holds(pack, stored(ui, "my-own"))


@pytest.mark.parametrize("screen", ["set-up", "editor"])
async def test_a_draft_whose_map_is_written_as_terrain_opens_whole(screen):
    terrain = {"name": "Squares", "rows": ["S...", ".T..", "....", "...E"]}
    drafts = {
        "set-up": {"choices.scenario": {"terrain": terrain, "lives": 9}},
        "editor": {"scenario.terrain": terrain, "scenario.lives": 9},
    }
    ui = await opened(box("four-phase"), screen)
    ui.device.data_folder.drafts.put(ui.page.route, drafts[screen])
    await ui.device.data_folder.drafts.write()
    ui = await restarted(ui)
    assert map_on_show(ui) == 'Squares: 24" × 24" table, 36" route'
    assert ui.find("Set lives, now 9")


@pytest.mark.parametrize("game", DEFENCES)
async def test_fitting_one_scenarios_map_leaves_the_next_scenario_its_own(game):
    pack = rated_box(game)
    unrated = pack.scenarios["own"].replace(rating=None, difficulty=None)
    scenarios = {"own": unrated, "rated": pack.scenarios["own"].replace(name="Well tried")}
    ui = await opened(pack.replace(scenarios=scenarios), table=(36, 24))
    await ui.tap("Fit it to my table")
    ui = await restarted(ui)
    assert f"{SMALL} table" in map_on_show(ui)
    await ui.tap("Well tried")
    assert f'This was rated on a 48" × 36" table, but yours is {SMALL}.' in shown(ui)
    assert "Unrated" not in shown(ui)


async def test_a_set_up_with_other_miniatures_counts_as_measured_once_it_is():
    pack = rated_on_a_lane("point-buy")
    creep = next(iter(pack.creeps.values()))
    ui = await opened(pack, forecaster=five_in_eight)
    await taps(ui, f"Miniatures you own|Raise miniatures of {creep.name}|Close")
    await ui.tap("Measure it on this map")
    await see(ui, "Nothing is saved until")
    await ui.tap("Done")
    assert "has not been measured" not in shown(ui)


async def save_elsewhere(ui, pack, **changes):
    changed = pack.scenarios["own"].replace(**changes)
    await ui.device.data_folder.library.save(pack.replace(scenarios={"own": changed}), "box")


@pytest.mark.parametrize("their_table", [(72, 48), (24, 24)])
async def test_two_devices_maps_are_never_mixed(their_table):
    pack = box("four-phase", map=HOME_MADE)
    ui = await opened(pack, "editor")
    await taps(ui, "Choose a map|The Serpent")
    await save_elsewhere(ui, pack, map=layout(their_table, Shape()), lives=3)
    await ui.tap("Save scenario")
    assert (stored(ui).map, stored(ui).lives) == (layout((48, 36), Shape(), "The Serpent"), 3)


async def test_a_difficulty_stays_with_the_rating_that_earned_it():
    pack = rated_box("four-phase")
    ui = await opened(pack, "editor", forecaster=five_in_eight)
    await taps(ui, "Choose a map|The Serpent|Measure it on this map")
    await see(ui, "Done")
    their_rating = Rating(win_rate=0.3, games=400, basis="other", on_map=True)
    await save_elsewhere(ui, pack, difficulty="hard", rating=their_rating)
    await taps(ui, "Done|Save scenario")
    saved = stored(ui)
    assert (saved.difficulty, saved.rating.win_rate, saved.rating.games) == ("normal", 5 / 8, 200)
