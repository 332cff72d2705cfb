"""A table on one or more devices, and the mistakes of a hurried finger."""

import asyncio
import contextlib
from unittest.mock import patch

from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.session.open_game import GAME_MASTER
from companion.storage.records import MemoryRecords
from companion.storage.timeline import PLAYED
from companion.ui.reactive import guard
from tests.support.browser.drive import TABLET
from tests.support.headless import Headless


class Table:
    """A saved game, which a test can open on several devices and restart."""

    @classmethod
    async def of(cls, opening, records=None):
        """Return a table whose game begins with that `Outcome`."""
        table = cls()
        game = next(g.id for g in GAMES if g.rules.state_type is type(opening.state))
        table.data_folder = await DataFolder.open(GAMES, records or MemoryRecords())
        table.open_game = await table.data_folder.start(game, "Tuesday", opening)
        return table

    async def device(self, actor=GAME_MASTER, size=TABLET, screen="game"):
        """Open the game on one more device, which acts for `actor`."""
        route = f"/{screen}/{self.open_game.id}"
        return await Headless().open(self.data_folder, route, size, actor=actor)

    async def restart(self):
        """Load the game again, so that only what was saved is left."""
        self.data_folder = await DataFolder.open(GAMES, self.data_folder.records)
        self.open_game = await self.data_folder.game(self.open_game.id)

    @property
    def game(self):
        return self.open_game.state

    @property
    def actions(self):
        """The journal's record of each action played, and the type of each undo and redo."""
        journal = self.open_game.journal
        lines = map(journal.entry, range(1, journal.next_seq))
        return [line.get("action", line["type"]) for line in lines if line["type"] in PLAYED]

    @property
    def to_do(self):
        """The texts of the orders that are not yet ticked off."""
        return [item.order.text for item in self.open_game.checklist.to_do]


@contextlib.asynccontextmanager
async def in_one_instant(*devices):
    """Hold time still: the screen is drawn at once, but the tap guard's rest never ends."""
    over = asyncio.Event()
    with patch.object(guard, "rest", over.wait):
        yield
    over.set()
    for ui in devices:
        await ui.settle()


async def send_click(ui, button):
    """Send a click as a browser does, even for a control that the app has since removed."""
    ui.clicking = asyncio.create_task(ui.session.dispatch_event(button._i, "click", None))
    await ui.settle()  # not the task, which may be waiting for a browser that is behind


async def double_tap(ui, first, second=None):
    """Tap the button `first` twice in one instant.

    `second` is what lies under the finger by the second tap, if that is something else.
    """
    async with in_one_instant(ui):
        button = ui.find(first)
        await ui.click(button)
        await send_click(ui, ui.find(second) if second else button)


def said(ui):
    """Return the message that the device shows, or "" if there is none."""
    return ui.device.message.text if ui.device.message else ""
