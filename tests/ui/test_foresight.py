"""The odds, forecast and debrief dialogs, through real Flet sessions."""

import asyncio
import logging
import time

import pytest

from companion.games import GAMES
from companion.games.point_buy.rules import actions as do
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from companion.ui.foresight import progress
from tests.support import every_game, four_phase
from tests.support.browser.drive import PATIENCE, PHONE, TABLET
from tests.support.foresight import trials
from tests.support.headless import Headless, words
from tests.support.point_buy import fight
from tests.support.saved_games import play, start
from tests.support.sheet import open_details
from tests.support.township import in_battle


@pytest.fixture(autouse=True)
def no_waits_and_no_errors(monkeypatch, caplog):
    monkeypatch.setattr(progress, "PROGRESS_SECONDS", 0)
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors


def shown(ui):
    return " ".join(words(ui.page.controls[0]))


async def see(ui, sentence):
    """Wait until this sentence is on the screen."""
    deadline = time.monotonic() + PATIENCE
    while sentence not in shown(ui):
        assert time.monotonic() < deadline, f"{sentence!r} is not in {shown(ui)!r}"
        await asyncio.sleep(0.005)


class Stalling:
    """A forecaster that plays one game, and then waits until it is let go."""

    def __init__(self):
        self.jobs = []
        self.running = 0
        self.go = asyncio.Event()

    async def __call__(self, job, report):
        self.jobs.append(job)
        self.running += 1
        try:
            report(*trials(job._replace(games=1)))
            await self.go.wait()
        finally:
            self.running -= 1


@pytest.mark.parametrize("how", ["Cancel", "Close"])
async def test_a_forecast_stops_when_it_is_not_wanted(how):
    runner = Stalling()
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    ui = await Headless().open(data_folder, "/new/point-buy", PHONE, forecaster=runner)
    await ui.tap("Forecast")
    await see(ui, "Played 1 of 200 games")
    await see(ui, 'a 24" × 24" table')
    await ui.tap("How sure is it?")
    await ui.tap("Play again with other dice")
    await see(ui, "Played 1 of 200 games")
    assert ([job.seed for job in runner.jobs], runner.running) == ([1, 2], 1)
    await ui.tap(how)
    await asyncio.sleep(0.02)
    assert runner.running == 0
    await ui.close()


async def test_a_forecast_is_of_the_set_up_as_it_stands():
    runner = Stalling()
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    runner.go.set()
    ui = await Headless().open(data_folder, "/new/four-phase", TABLET, forecaster=runner)
    for name in ("Raise players", "Raise lives", "Forecast"):
        await ui.tap(name)
    await see(ui, "to hold all 3 waves with 2 players")
    (job,) = runner.jobs
    assert (job.scenario.lives, job.course.map) == (6, job.scenario.map)
    await ui.close()


@pytest.mark.parametrize(
    ("pack", "square", "working"),
    [
        (
            "commissar",
            "Commissar against Piscean Warrior",
            "4+ (normally 4, training −1, stealthy +1)",
        ),
        ("valley-road", "Ice Tower against Goblin", "4+: strength 1 against toughness 3, ice −1"),
    ],
)
async def test_a_square_of_the_grid_explains_itself(pack, square, working):
    ui = await Headless().open(
        await DataFolder.open(GAMES, MemoryRecords()), f"/workshop/preset-{pack}", PHONE
    )
    await ui.tap("Odds")
    await ui.tap(square)
    await see(ui, working)
    await ui.close()


async def at_table(game, opening):
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    open_game = await data_folder.start(game, "Test", opening)
    return open_game, await Headless().open(data_folder, f"/game/{open_game.id}", TABLET)


async def test_odds_on_the_sheet_wait_for_the_switch():
    position = four_phase.fight([four_phase.tower()], [four_phase.monster()])
    _, ui = await at_table("four-phase", position.opening)
    await ui.settle()
    assert "44% to kill" not in shown(ui)
    await ui.tap("Menu")
    await ui.tap("Show odds")
    await see(ui, "44% to kill")
    await open_details(ui, 1)
    await see(ui, "44% (4 in 9)")
    await ui.close()


async def test_odds_in_a_battle_wait_for_the_switch():
    _, ui = await at_table("township", in_battle({(1, 1): 3}).opening)
    await ui.settle()
    await ui.click(next(b for b in ui.buttons() if b.parent.identifier == "attacker-attacker_1"))
    assert "Ghostblade 10%" not in shown(ui)
    await ui.tap("Menu")
    await ui.tap("Show odds")
    await see(ui, "Ghostblade 10%")
    await ui.tap("Explain the odds")
    await see(ui, "finds L1 in 1 of 10 rows")
    await ui.close()


@pytest.mark.parametrize("game", GAMES.ids)
async def test_a_game_that_has_just_begun_has_a_debrief(game):
    _, ui = await at_table(game, every_game.opening(game))
    await ui.tap("Menu")
    await ui.tap("Debrief")
    await see(ui, "Summary as CSV")
    await ui.close()


async def test_an_open_debrief_offers_to_catch_up():
    at = fight(["pistol"], ["", ""])
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    open_game = await start(data_folder, at)
    ui = await Headless().open(data_folder, f"/game/{open_game.id}", TABLET)
    await ui.tap("Menu")
    await ui.tap("Debrief")
    await see(ui, "0 Creeps killed")
    await play(open_game, do.ReportHit(tower=at.tower().id, weapon="pistol", target=at.creep().id))
    await ui.tap("The game has changed")
    await see(ui, "1 Creeps killed")
    await ui.close()
