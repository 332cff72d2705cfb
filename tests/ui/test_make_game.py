"""Make me a game, and the minutes that a set-up shows, through real Flet sessions."""

import asyncio
import itertools
import time

import pytest

from companion.defence.maps.layouts import layout
from companion.defence.maps.shape import Shape
from companion.games import GAMES
from companion.games.point_buy.content.scenario import Pack
from companion.games.point_buy.rules.actions import EndEnemyTurn
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from companion.ui.setup import make_game
from tests.support.browser.drive import PHONE, TABLET
from tests.support.collections import collection
from tests.support.foresight import recorded
from tests.support.headless import Headless
from tests.support.point_buy import creep, tower
from tests.support.saved_games import play
from tests.support.tuning import quick_search  # noqa: F401
from tests.ui.test_foresight import Stalling, no_waits_and_no_errors, see, shown  # noqa: F401
from tests.ui.test_maps_at_set_up import five_in_eight, map_on_show

TWO_WAVES = ("Set waves", "2", "Set to 2")


@pytest.fixture(autouse=True)
def seeds_in_turn(monkeypatch):
    monkeypatch.setattr(make_game, "new_seed", itertools.count(1).__next__)


async def opened(pack, forecaster, size=TABLET):
    """Return a data folder that holds this pack, and a session at its set-up screen."""
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    route = f"/new/{pack.game}/{await data_folder.library.save(pack)}"
    return data_folder, await Headless().open(data_folder, route, size, forecaster=forecaster)


async def taps(ui, *names):
    for name in names:
        await ui.tap(name)


async def made(ui, button="Make it"):
    """Make a game, and return what the dialog shows of it."""
    await ui.tap(button)
    await see(ui, "fresh simulated games")
    return shown(ui).rpartition("Make me a game")[2]


async def only_game(data_folder):
    (listing,) = data_folder.games()
    return (await data_folder.game(listing.id)).state


@pytest.mark.parametrize("game", ["point-buy", "four-phase"])
@pytest.mark.parametrize("keep", [False, True])
async def test_the_game_that_is_offered_is_the_one_that_is_played(game, keep):
    pack = collection(game, "roles", 1)
    data_folder, ui = await opened(pack, five_in_eight)
    await taps(ui, "Raise lives", "Choose a map", "River Crossing", "Make me a game")
    await taps(ui, '36" × 24"', *TWO_WAVES, "Raise players")
    offered = await made(ui)
    assert "Normal: the automatic player wins about 6 games in 10." in offered
    assert "5 lives" in offered and map_on_show(ui).startswith('River Crossing: 36" × 24"')
    assert ("House rule" in offered) == (game == "point-buy")
    if keep:
        await taps(ui, "Keep it", "Save", "Start game")
    else:
        await ui.tap("Play it")
    state = await only_game(data_folder)
    lives = state.lives if game == "four-phase" else state.lanes["lane-1"].lives
    assert (lives, state.plan.last_wave, len(state.players)) == (5, 2, 2)
    assert state.map == layout((36, 24), Shape(), "River Crossing")
    assert [bool(name) and name in offered for name in state.plan.wave_names] == [True, True]
    (stored,) = data_folder.library.packs.values()
    assert stored.replace(scenarios={}) == pack
    difficulties = [scenario.difficulty for scenario in stored.scenarios.values()]
    assert difficulties == (["normal"] if keep else [])
    await ui.close()


async def test_a_surprise_is_seen_neither_when_it_is_made_nor_once_it_is_kept():
    data_folder, ui = await opened(collection("point-buy", "roles", 1), five_in_eight, PHONE)
    await taps(ui, "Make me a game", *TWO_WAVES, "Keep the waves a surprise")
    seen = await made(ui)
    await taps(ui, "Keep it", "Save")
    seen += shown(ui)
    await ui.tap("Start game")
    *_, last_name = (await only_game(data_folder)).plan.wave_names
    assert seen.count("The waves are a surprise.") == 2
    assert last_name not in seen + shown(ui)
    await ui.close()


async def test_no_two_searches_have_the_same_seed(monkeypatch):
    seeds = []

    class Noting(make_game.Tuner):
        async def run(self, runner):
            seeds.append(self.wish.seed)
            return await super().run(runner)

    monkeypatch.setattr(make_game, "Tuner", Noting)
    _, ui = await opened(collection("point-buy", "roles", 1), five_in_eight)
    one_wave = ("Set waves", "1", "Set to 1")
    await taps(ui, "Make me a game", *one_wave)
    await made(ui)
    await made(ui, "Another game")
    await taps(ui, "Close", "Make me a game", *one_wave)
    await made(ui)
    assert len(set(seeds)) == 3
    await ui.close()


@pytest.mark.parametrize("how", ["Cancel", "Close", "Hard", "Raise waves"])
async def test_a_search_stops_when_it_is_not_wanted(how):
    runner = Stalling()
    _, ui = await opened(collection("point-buy", "roles", 1), runner, PHONE)
    await taps(ui, "Make me a game", "Make it")
    await see(ui, "Choosing the number of lives")
    await ui.tap(how)
    await asyncio.sleep(0.02)
    assert runner.running == 0 and "Played" not in shown(ui)
    await ui.close()


async def test_a_hopeless_box_is_told_why_and_another_can_be_chosen():
    pack = Pack(name="Box", towers={"t": tower("rifle")}, creeps={"c": creep("armour", "Ogre")})
    _, ui = await opened(pack, five_in_eight)
    await ui.tap("Make me a game")
    await see(ui, "No tower can hurt the Ogre")
    await taps(ui, "Change the collection", "Hive Breach", *TWO_WAVES, "Make it")
    await see(ui, "about 6 games in 10")
    await ui.close()


async def test_minutes_follow_the_scenario_and_then_the_users_own_pace(monkeypatch):
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    ui = await Headless().open(data_folder, "/new/point-buy", TABLET)
    # Nineteen creeps enter one a turn, and the three waves last some seven turns more in all.
    await see(ui, "About 25 minutes: 26 turns at an assumed 60 seconds each.")
    await ui.close()

    game, opening, actions = recorded("first-watch")
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    for name, seconds_a_turn in (("Slow", 180), ("Only tapped through", 2)):
        open_game = await data_folder.start(game, name, opening)
        turns = 0
        for index, action in enumerate(actions):
            if index == 1:
                now += 7200  # a break for dinner
            if isinstance(action, EndEnemyTurn):
                now += seconds_a_turn
                turns += 1
            await play(open_game, action)
        assert open_game.state.result and turns > 3
        ui = await Headless().open(data_folder, "/new/point-buy", TABLET)
        await see(ui, "About 80 minutes: 26 turns at 3 minutes each, as in your last game.")
        await ui.close()
