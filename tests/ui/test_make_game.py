"""Make me a game, and the minutes that a set-up shows, through real Flet sessions."""

import asyncio
import time

import pytest

from companion.defence.forecasting import Trial
from companion.games import GAMES
from companion.games.point_buy.content.scenario import Pack
from companion.games.point_buy.rules.actions import EndEnemyTurn
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import PHONE, TABLET
from tests.support.collections import collection
from tests.support.foresight import recorded
from tests.support.headless import Headless
from tests.support.point_buy import creep, tower
from tests.support.saved_games import play
from tests.ui.test_foresight import Stalling, no_waits_and_no_errors, see, shown  # noqa: F401


async def evenly(job, report):
    """Its games lose from 0 to 7 lives in turn, so 5 lives win five in eight."""
    lives = job.scenario.lives
    for game in range(job.games):
        left = max(0, lives - game % 8)
        report(Trial(won=left > 0, lives=(lives, left), turns=9))


async def opened(pack, forecaster, size=TABLET):
    """Return a data folder that holds this pack, and a session at its set-up screen."""
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    route = f"/new/{pack.game}/{await data_folder.library.save(pack)}"
    return data_folder, await Headless().open(data_folder, route, size, forecaster=forecaster)


async def taps(ui, *names):
    for name in names:
        await ui.tap(name)


@pytest.mark.parametrize("game", ["point-buy", "four-phase"])
@pytest.mark.parametrize("keep", [False, True])
async def test_the_game_that_is_offered_is_the_one_that_is_played(game, keep):
    pack = collection(game, "roles", 1)
    data_folder, ui = await opened(pack, evenly)
    await taps(ui, "Raise lives", "Make me a game", "Lower waves", "Raise players", "Make it")
    await see(ui, "Normal: the automatic player wins about 6 games in 10.")
    assert "5 lives" in shown(ui)
    if keep:
        await taps(ui, "Keep it", "Save", "Start game")
    else:
        await ui.tap("Play it")
    state = (await data_folder.game(data_folder.games()[0].id)).state
    lives = state.lives if game == "four-phase" else state.lanes["lane-1"].lives
    assert (lives, state.plan.last_wave, len(state.players)) == (5, 5, 2)
    (stored,) = data_folder.library.packs.values()
    assert stored.replace(scenarios={}) == pack
    difficulties = [scenario.difficulty for scenario in stored.scenarios.values()]
    assert difficulties == (["normal"] if keep else [])
    await ui.close()


@pytest.mark.parametrize("how", ["Cancel", "Close", "Hard", "Raise waves"])
async def test_a_search_stops_when_it_is_not_wanted(how):
    runner = Stalling()
    _, ui = await opened(collection("point-buy", "roles", 1), runner, PHONE)
    await taps(ui, "Make me a game", "Make it")
    await see(ui, "Played 1 game")
    await ui.tap(how)
    await asyncio.sleep(0.02)
    assert runner.running == 0 and "Played" not in shown(ui)
    await ui.close()


async def test_a_hopeless_box_is_told_why_and_another_can_be_chosen():
    pack = Pack(name="Box", towers={"t": tower("rifle")}, creeps={"c": creep("armour", "Ogre")})
    _, ui = await opened(pack, evenly)
    await ui.tap("Make me a game")
    await see(ui, "No tower can hurt the Ogre")
    await taps(ui, "Change the collection", "Hive Breach", "Make it")
    await see(ui, "about 6 games in 10")
    await ui.close()


async def test_minutes_follow_the_scenario_and_then_the_users_own_pace(monkeypatch):
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    ui = await Headless().open(data_folder, "/new/point-buy", TABLET)
    # Eleven creeps enter one a turn, and each of three waves lasts three turns more.
    await see(ui, "About 20 minutes: 20 turns at an assumed 60 seconds each.")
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
        await see(ui, "About 60 minutes: 20 turns at 3 minutes each, as in your last game.")
        await ui.close()
