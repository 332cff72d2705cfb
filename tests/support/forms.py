"""Filling in the screens outside play, with no browser."""

import flet as ft

from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import TABLET
from tests.support.controls import controls
from tests.support.headless import Headless, words


async def at(route, size=TABLET, records=None):
    data_folder = await DataFolder.open(GAMES, records or MemoryRecords())
    return await Headless().open(data_folder, route, size)


async def restarted(ui):
    """The same address, with nothing but what was written."""
    await ui.settle()
    return await at(ui.page.route, records=ui.device.data_folder.records)


async def taps(ui, names):
    for name in names.split("|"):
        await ui.tap(name)


def fields(ui):
    return {c.label: c for c in controls(ui.page.controls[0], ft.TextField)}


def shown(ui):
    """Every word, what each field holds, and what is chosen."""
    root = ui.page.controls[0]
    chosen = [f"chosen: {ui.name(b)}" for b in ui.buttons() if b.parent.selected]
    return [*words(root), *(field.value for field in fields(ui).values()), *chosen]


async def started(ui):
    await ui.tap("Start game")
    data_folder = ui.device.data_folder
    return (await data_folder.game(ui.page.route.removeprefix("/game/"))).state
