"""A rating holds for a scenario as it was rated, wherever it goes, and for no other."""

import json
import shutil
from pathlib import Path

import pytest

from companion.defence.ratings import basis, rated, rating_line
from companion.defence.scenario import scenario_map
from companion.engine.content.editing import delete
from companion.engine.content.merging import Merger
from companion.exchange.packs import parse_pack, write_pack
from companion.games import GAMES
from companion.games.point_buy.content.scenario import Pack, Scenario
from companion.storage.files import FileRecords
from companion.storage.library import from_stored, to_stored
from tests.support.collections import collection
from tests.support.forms import at, taps
from tests.support.host_and_guests import shown
from tests.support.point_buy import creep, tower
from tests.support.tuning import quick_search  # noqa: F401
from tests.ui.test_foresight import see
from tests.ui.test_make_game import opened
from tests.ui.test_maps_at_set_up import five_in_eight

FIXTURES = Path(__file__).parent.parent / "fixtures"
RATED = "Normal. The automatic player won 63% of 200 simulated games."
VOID = "Unrated. It has changed since the automatic player tried it."


@pytest.fixture(params=["point-buy", "four-phase"])
def made(request):
    """A collection that holds a rated scenario."""
    pack = collection(request.param, "roles", 1)
    scenario = GAMES[pack.game].scenario_type(
        name="Made", difficulty="normal", wave_limit=6, rules={"miniatures": "fit"}
    )
    on_its_map = scenario.replace(map=scenario_map(scenario))
    return pack.replace(scenarios={"made": rated(pack, on_its_map, 5 / 8, 200)})


def line(pack):
    """Return the rating line of the pack's only scenario."""
    (scenario,) = pack.scenarios.values()
    return rating_line(pack, scenario)


def with_profile(pack, kind, key, **changes):
    profiles = pack.of(kind)
    return pack.replace(**{kind: {**profiles, key: profiles[key].replace(**changes)}})


def with_settings(pack, **changes):
    return pack.replace(scenarios={"made": pack.scenarios["made"].replace(**changes)})


def with_players(pack, *names):
    if pack.game == "four-phase":
        return with_settings(pack, players=names)
    return with_settings(pack, variant=pack.scenarios["made"].variant.replace(players=names))


def test_a_rating_goes_when_anything_that_it_rests_on_changes(made):
    scenario = made.scenarios["made"]
    kind = scenario.wave_kind
    monsters = made.of(kind)
    stronger = {"wounds": 99} if made.game == "four-phase" else {"traits": ("extra-health=9",)}
    dearer = {"price": 999} if made.game == "four-phase" else {"stated_cost": 999}
    assert line(made) == RATED
    for changed in (
        with_profile(made, kind, "monster-1", **stronger),
        with_profile(made, kind, "monster-1", models=99),
        with_profile(made, "towers", "defender-1", **dearer),
        delete(made, kind, "monster-1"),
        made.replace(**{kind: {**monsters, "twin": monsters["monster-1"]}}),
        with_settings(made, lives=scenario.lives + 1),
        with_settings(made, scale=scenario.scale + 1),
        with_settings(made, waves=(("monster-1",),)),
        with_settings(made, rules=scenario.rules.replace(miniatures="wait")),
        with_players(made, "Ada", "Bo"),
    ):
        assert line(changed) == VOID


def test_names_and_portraits_do_not_void_a_rating(made):
    looks = {"name": "Fang", "icon": "wolf-head", "colour": "pink", "photo": "a" * 32, "note": "Hi"}
    for changed in (
        with_profile(made, made.scenarios["made"].wave_kind, "monster-1", **looks),
        with_profile(made, "towers", "defender-1", miniature="bow", role="archer"),
        with_settings(made, name="Friday", description="For Bo.", app_dice=True),
        with_players(made, "Ada"),
    ):
        assert line(changed) == RATED


def test_a_rating_outlasts_storing_export_and_import_among_other_profiles(made):
    assert line(from_stored(GAMES, json.loads(json.dumps(to_stored(made))))) == RATED
    exported = parse_pack(GAMES, write_pack(made), "Box")
    assert line(exported) == RATED
    # The other collection has the same ids, so the imported profiles get new ones.
    other = collection(made.game, "small", 2)
    assert line(other.merged(exported, Merger("keep-both"))) == RATED


def test_an_import_that_keeps_other_profiles_of_the_same_name_voids_it(made):
    kind = made.scenarios["made"].wave_kind
    mine = with_profile(made, kind, "monster-1", models=99).replace(scenarios={})
    assert line(mine.merged(made, Merger("skip"))) == VOID


def test_upgrades_and_children_count_but_profiles_out_of_play_do_not():
    pack = Pack(
        name="Box",
        towers={"bow": tower("rifle", upgrades=["gun"]), "gun": tower("rifle poison")},
        creeps={"cart": creep(transport={"units": ["rat"]}), "rat": creep(), "bat": creep()},
    )
    scenario = Scenario(name="Raid", towers=["bow"], creeps=["cart"])
    before = basis(pack, scenario)
    assert basis(with_profile(pack, "towers", "gun", stated_cost=1), scenario) != before
    assert basis(with_profile(pack, "creeps", "rat", traits=("fast",)), scenario) != before
    assert basis(with_profile(pack, "creeps", "bat", traits=("fast",)), scenario) == before


@pytest.mark.parametrize("game", ["point-buy", "four-phase"])
async def test_a_kept_game_shows_its_rating_only_while_it_is_as_it_was_rated(game):
    data_folder, ui = await opened(collection(game, "roles", 1), five_in_eight)
    await taps(ui, "Make me a game|Make it")
    await see(ui, "about 6 games in 10")
    await taps(ui, "Keep it|Save")
    assert "won 63% of 200" in shown(ui)
    await ui.tap("Raise lives")
    assert "won 63% of 200" not in shown(ui)
    await ui.tap("Lower lives")
    assert "won 63% of 200" in shown(ui)

    ((key, kept),) = data_folder.library.packs.items()
    kind = GAMES[game].scenario_type.wave_kind
    editor = f"/workshop/{key}/scenarios/{next(iter(kept.scenarios))}"
    for pack, holds in ((delete(kept, kind, "monster-1"), False), (kept, True)):
        await data_folder.library.save(pack, key)
        for route in (editor, f"/new/{game}/{key}"):
            await ui.browse_to(route)
            assert ("won 63% of 200" in shown(ui)) == holds
            assert (VOID in shown(ui)) != holds
    await ui.close()


async def test_a_presets_difficulty_goes_while_set_up_has_changed_it():
    ui = await at("/new/four-phase/preset-valley-road/mill-lane")
    assert "Mill Lane Easy" in shown(ui)
    await ui.tap("Lower lives")
    assert "Mill Lane Easy" not in shown(ui)
    await ui.tap("Raise lives")
    assert "Mill Lane Easy" in shown(ui)


async def test_a_rating_in_an_older_description_is_kept_but_not_vouched_for(tmp_path):
    records = FileRecords(shutil.copytree(FIXTURES / "made-1", tmp_path / "data"))
    ui = await at("/new/point-buy", records=records)
    screen = shown(ui)
    assert "6 rolled waves for 1 player." in screen
    assert "Unrated. It may have changed since it was measured at 63%." in screen
    assert "won 63% of 200" not in screen
