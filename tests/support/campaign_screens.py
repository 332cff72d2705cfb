"""Going through a campaign's screens on a headless device, with composing that plays few games."""

import asyncio
from itertools import count

import pytest

from companion.games.point_buy.rules import actions as do
from companion.ui.foresight import progress
from tests.support.browser.drive import PATIENCE, PHONE
from tests.support.forms import fields
from tests.support.headless import Headless
from tests.support.host_and_guests import shown
from tests.support.saved_games import play
from tests.support.stored_campaigns import BOX, add_campaign, opened, play_evening
from tests.support.tuning import Pretending

MARCH = "/campaigns/march"


@pytest.fixture(autouse=True)
def seeded_and_at_once(monkeypatch):
    """Seed every new campaign and game, and compose with no pause. Import it to have it."""
    seeds = count()
    monkeypatch.setattr("secrets.randbits", lambda _: next(seeds))
    monkeypatch.setattr(progress, "PROGRESS_SECONDS", 0)


def pretending():
    """Return a forecaster whose games lose from 0 to 7 lives."""
    return Pretending(lambda _, luck: 8 * luck)


class HeldBack(Pretending):
    """A forecaster that reports nothing until it is let go."""

    def __init__(self):
        super().__init__(pretending().lost)
        self.go = asyncio.Event()
        self.waiting = 0

    async def __call__(self, job, report):
        self.waiting += 1
        try:
            await self.go.wait()
        finally:
            self.waiting -= 1
        await super().__call__(job, report)


async def until(is_so):
    """Let the app run until something is so. The limit only ends a test that has failed."""
    async with asyncio.timeout(PATIENCE):
        while not is_so():
            await asyncio.sleep(0.002)


async def see(ui, words):
    await until(lambda: words in shown(ui))
    await ui.settle()


async def device(data_folder, route=MARCH, size=PHONE, **services):
    services.setdefault("forecaster", pretending())
    return await Headless().open(data_folder, route, size, **services)


async def the_march(records=None):
    """Return a data folder with The March and its collection."""
    data_folder = await opened(records)
    await add_campaign(data_folder, collection=await data_folder.library.save(BOX))
    return data_folder


async def after_one_evening(records=None):
    """Return The March's data folder and first game, which Ann lost with 2 kills and kept Rex."""
    data_folder = await the_march(records)
    return data_folder, await play_evening(data_folder, kills=2)


async def type_name(ui, name):
    """Type into the field called Name."""
    field = fields(ui)["Name"]
    field.value = name
    await ui.session.dispatch_event(field._i, "change", name)
    await ui.settle()


async def add_player(ui, name):
    await ui.tap("Add a player")
    await type_name(ui, name)
    await ui.tap("Save")


async def compose(ui):
    await ui.tap("Compose the evening")
    await see(ui, "Start game")


async def start(ui):
    """Start the evening that has been composed, and return its open game."""
    await ui.tap("Start game")
    await until(lambda: ui.device.in_play)
    await ui.settle()
    return await ui.device.data_folder.game(ui.page.route.removeprefix("/game/"))


async def lose(open_game):
    await play(open_game, do.CorrectCounter(counter="lives", value=0))
