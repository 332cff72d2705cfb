"""Use my miniatures, in the set-up of both defences."""

import pytest

from companion.defence.ratings import rated, rating_holds
from companion.engine import limits
from companion.engine.errors import OverLimit
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from companion.ui.workshop.collections import shoebox
from tests.support.browser.drive import PHONE
from tests.support.casting import USUAL_BOX, preset_scenarios, stock
from tests.support.forms import at, restarted, started, taps
from tests.support.headless import Headless
from tests.support.host_and_guests import Evening, party_of
from tests.support.photos import plain
from tests.support.tuning import quick_search  # noqa: F401
from tests.ui.test_foresight import no_waits_and_no_errors, see, shown  # noqa: F401
from tests.ui.test_maps_at_set_up import five_in_eight

WAR = "/new/point-buy/preset-greenskin-tide/border-war"
ROAD = "/new/four-phase/preset-valley-road/the-long-road"
PLENTY = (("Rat", "grunt", None), ("Elf", "archer", 500))
CAST = "Use my miniatures|Done"
BALANCE = "Balance it for my miniatures"
RATED = "The automatic player won"


async def opened(route, box=USUAL_BOX, photo=""):
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    await stock(data_folder, *box, photo=photo)
    return await Headless().open(data_folder, route, PHONE, forecaster=five_in_eight)


def creeps(state):
    roster = state.roster
    return roster.of("creeps" if "creeps" in roster.kinds else "monsters")


async def test_it_is_offered_only_with_miniatures_and_not_for_the_box_itself():
    assert "Use my miniatures" not in shown(await at(WAR))
    assert "Use my miniatures" in shown(await opened(WAR))
    own = await opened("/new/point-buy/miniatures-point-buy")
    assert "Use my miniatures" not in shown(own)


@pytest.mark.parametrize(("route", "boss"), [(WAR, "warboss"), (ROAD, "dragon")])
async def test_one_tap_casts_it_and_the_game_has_the_players_own(route, boss):
    ui = await opened(route)
    await ui.tap("Use my miniatures")
    assert ui.name(ui.find("Red Dragon")).endswith("Needs 1. You own 1")
    await ui.tap("Done")
    assert "You have too few models for some waves" in shown(ui)
    state = await started(ui)
    assert (creeps(state)[boss].name, creeps(state)[boss].models) == ("Red Dragon", 1)
    assert "Warboss" not in state.model_dump_json()


async def test_a_part_is_changed_or_left_and_that_outlasts_a_restart():
    ui = await opened(WAR)
    await taps(ui, "Use my miniatures|Red Dragon|Troll|Giant Spider|Leave it as written|Done")
    await ui.tap("Raise lives")
    state = await started(await restarted(ui))
    assert creeps(state)["warboss"].name.startswith("Troll")
    assert creeps(state)["wolf-rider"].name == "Wolf Rider"


async def test_the_last_pick_of_a_single_model_wins():
    ui = await opened(WAR)
    await taps(ui, "Use my miniatures|Red Dragon|Red Dragon|Giant Spider|Red Dragon|Done")
    state = await started(ui)
    assert creeps(state)["wolf-rider"].name == "Red Dragon"
    assert "Dragon" not in creeps(state)["warboss"].name


@pytest.mark.parametrize("route", [WAR, ROAD])
async def test_the_way_back_gives_the_preset_with_the_players_other_choices(route):
    ui = await opened(route)
    await ui.tap("Raise lives")
    as_written = shown(ui)
    await taps(ui, f"Lower lives|{CAST}|Raise lives|My miniatures|Don't use mine")
    assert shown(ui) == as_written


async def test_a_draft_survives_the_deletion_of_a_miniature_or_of_all():
    ui = await opened(WAR)
    await taps(ui, "Use my miniatures|Red Dragon|Troll|Done")
    await taps(ui, "Raise lives")
    await ui.browse_to("/miniatures")
    library = ui.device.data_folder.library

    async def delete(key):
        contents = shoebox(ui.device).without(key)
        await library.save_all(contents.packs)

    await delete("troll")
    await ui.browse_to(WAR)
    assert "Red Dragon Unleashed" in shown(ui) and "Troll" not in shown(ui)
    await ui.browse_to("/miniatures")
    for key in list(library.contents.miniatures):
        await delete(key)
    await ui.browse_to(WAR)
    assert creeps(await started(ui))["warboss"].name == "Warboss"


@pytest.mark.parametrize("route", [WAR, ROAD])
async def test_the_rating_stays_with_plenty_and_is_kept_with_the_set_up(route):
    ui = await opened(route, PLENTY)
    await taps(ui, CAST)
    assert RATED in shown(ui)
    await taps(ui, "Keep this set-up|Save")
    (kept,) = (pack for pack in ui.device.data_folder.library.packs.values() if pack.scenarios)
    (scenario,) = kept.scenarios.values()
    assert rating_holds(kept, scenario)
    assert creeps(await started(await restarted(ui))) == kept.of(scenario.wave_kind)
    assert all(creep.name.startswith("Rat") for creep in kept.of(scenario.wave_kind).values())


async def test_keeping_leaves_the_box_and_the_users_own_collection_alone():
    ui = await opened(WAR)
    library = ui.device.data_folder.library
    await taps(ui, "Keep this set-up|Save")
    before = library.contents
    await taps(ui, f"{CAST}|Keep this set-up|Save")
    assert library.contents.miniatures == before.miniatures
    assert {key: library.packs[key] for key in before.packs} == before.packs
    assert creeps(await started(ui))["warboss"].miniature == "red-dragon"


@pytest.mark.parametrize("route", [WAR, ROAD])
async def test_a_rating_that_the_counts_void_can_be_measured_again(route):
    ui = await opened(route)
    await taps(ui, CAST)
    assert RATED not in shown(ui) and "Normal as written. Your numbers" in shown(ui)
    assert "Unrated" not in shown(ui)
    await ui.tap("Measure it on this map")
    await see(ui, "Done")
    ui = await restarted(ui)
    await ui.tap("My miniatures")
    await ui.tap("Done")
    assert "Unrated" not in shown(ui) and "Measure it" not in shown(ui)
    await taps(ui, "My miniatures|Don't use mine")
    assert "Unrated" in shown(ui) and "Red Dragon" not in shown(ui)


async def test_a_cast_game_is_fitted_to_the_table():
    pack, scenario = preset_scenarios()["first-watch"]
    short = scenario.replace(waves=(("slime",),), wave_names=("Slimes Split",))
    pack = pack.replace(scenarios={"short": rated(pack, short, win_rate=5 / 8, games=200)})
    ui = await opened("/", PLENTY)
    await ui.browse_to(f"/new/point-buy/{await ui.device.data_folder.library.save(pack)}")
    await taps(ui, f'{CAST}|36" × 24"|Fit it to my table')
    await see(ui, "Done")
    await ui.tap("Done")
    assert RATED in shown(ui) and "Slime" not in shown(ui)
    await taps(ui, "My miniatures|Don't use mine")
    assert RATED in shown(ui) and "Slimes Split" in shown(ui)
    await taps(ui, CAST)
    state = await started(await restarted(ui))
    assert state.map.table == (36, 24) and creeps(state)["slime"].name.startswith("Rat")


@pytest.mark.parametrize("route", [WAR, ROAD])
async def test_a_game_is_made_from_the_cast_and_played_with_it(route):
    ui = await opened(route)
    await taps(ui, CAST)
    await taps(ui, "Make me a game|Set waves|2|Set to 2|Make it")
    await see(ui, "fresh simulated games")
    offered = shown(ui).rpartition("Make me a game")[2]
    await ui.tap("Play it")
    state = (await ui.device.data_folder.game(ui.page.route.removeprefix("/game/"))).state
    assert all(name in offered for name in state.plan.wave_names)
    assert all(creeps(state)[key].name in offered for wave in state.plan.waves for key in wave)
    assert all(creep.models for creep in creeps(state).values())


async def test_photos_stay_with_the_game_once_the_miniatures_are_gone(monkeypatch):
    photo, jpeg = await plain(3)
    ui = await opened(WAR, photo=photo)
    data_folder = ui.device.data_folder
    await data_folder.add_photos({photo: jpeg})
    await taps(ui, CAST)
    state = await started(ui)
    assert {tower.photo for tower in state.roster.towers.values()} == {photo}
    for key in list(data_folder.library.packs):
        await data_folder.library.delete(key)
    reopened = await DataFolder.open(GAMES, data_folder.records)
    assert (await reopened.backup()).photos == {photo: jpeg}
    monkeypatch.setattr(limits, "PHOTOS", 1)
    with pytest.raises(OverLimit, match="this would make 2"):  # it is not cleared to make room
        await reopened.add_photos(dict([await plain(4)]))


async def test_play_again_has_the_same_cast():
    ui = await opened(WAR)
    await taps(ui, CAST)
    first = await started(ui)
    route = ui.page.route
    await taps(ui, "Lives|0|Set to 0|Play again")
    again = await ui.device.data_folder.game(ui.page.route.removeprefix("/game/"))
    assert ui.page.route != route
    assert (again.state.roster, again.state.plan) == (first.roster, first.plan)


async def test_the_next_scenario_has_the_same_cast_until_one_is_played_without():
    ui = await opened(WAR)
    await taps(ui, "Use my miniatures|Red Dragon|Troll|Done")
    await started(ui)
    await taps(ui, "Lives|0|Set to 0|Next")
    ui = await restarted(ui)
    assert "as you left it" not in shown(ui)
    assert creeps(await started(ui))["warboss"].name.startswith("Troll")
    await ui.browse_to(ROAD)
    assert "Use my miniatures" in shown(ui)
    await ui.browse_to(WAR)
    await taps(ui, "My miniatures: who|Don't use mine")
    await started(ui)
    await ui.browse_to(WAR)
    assert creeps(await started(ui))["warboss"].name == "Warboss"


async def test_balancing_is_not_offered_while_the_rating_holds():
    ui = await opened(WAR, PLENTY)
    assert BALANCE not in shown(ui)
    await taps(ui, CAST)
    assert BALANCE not in shown(ui)


async def test_a_cast_game_is_balanced_to_the_difficulty_that_it_came_with():
    pack, scenario = preset_scenarios()["first-watch"]
    short = scenario.replace(waves=(("goblin",),), wave_names=(), lives=5, difficulty="easy")
    pack = pack.replace(scenarios={"short": rated(pack, short, win_rate=0.9, games=200)})
    ui = await opened("/")
    await ui.browse_to(f"/new/point-buy/{await ui.device.data_folder.library.save(pack)}")
    await taps(ui, f"{CAST}|Measure it on this map")
    await see(ui, "Done")
    await ui.tap("Done")
    assert f"Normal. {RATED}" in shown(ui)  # 5 lives win five games in eight
    await ui.tap(BALANCE)
    await see(ui, "Done")
    await ui.tap("Done")
    assert f"Easy. {RATED}" in shown(ui) and BALANCE not in shown(ui)
    state = await started(await restarted(ui))
    assert state.map == scenario.map and creeps(state)["goblin"].name == "Goblins"


async def test_a_joined_phone_buys_the_players_own_miniatures():
    ui = await opened("/new/point-buy/preset-river-forts/two-banks")
    await taps(ui, CAST)
    await started(ui)
    data_folder = ui.device.data_folder
    open_game = await data_folder.game(ui.page.route.removeprefix("/game/"))
    guest_list = await party_of(data_folder)
    await guest_list.open(open_game.id)
    phone = await Evening(data_folder, open_game, guest_list).seated("player-2")
    await phone.tap("Buy Elf Archer")
    (tower,) = open_game.state.towers.values()
    assert (tower.name, tower.owner) == ("Elf Archer", "player-2")
    assert "Lookout" not in shown(phone)
