"""Filling in the screens outside play, with no browser."""

import flet as ft

from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import TABLET
from tests.support.controls import controls
from tests.support.headless import Headless, words


async def at(route, size=TABLET, records=None):
    """Return a device that shows this route, on a new data folder unless `records` holds one."""
    data_folder = await DataFolder.open(GAMES, records or MemoryRecords())
    return await Headless().open(data_folder, route, size)


async def restarted(ui):
    """Return a new device at the same address, with nothing but what was saved."""
    await ui.settle()
    return await at(ui.page.route, records=ui.device.data_folder.records)


async def taps(ui, names):
    """Tap buttons in turn. `names` holds how their names begin, with "|" between them."""
    for name in names.split("|"):
        await ui.tap(name)


def fields(ui):
    """Return the text fields on the screen, by label."""
    return {c.label: c for c in controls(ui.page.controls[0], ft.TextField)}


def shown(ui):
    """Return a list of every text on the screen, what each field holds, and what is chosen."""
    typed = [field.value for field in fields(ui).values()]
    chosen = [f"chosen: {ui.name(button)}" for button in ui.buttons() if button.parent.selected]
    return words(ui.page.controls[0]) + typed + chosen


async def started(ui):
    """Tap Start game, and return the state of the game that opens."""
    await ui.tap("Start game")
    open_game = await ui.device.data_folder.game(ui.page.route.removeprefix("/game/"))
    return open_game.state
