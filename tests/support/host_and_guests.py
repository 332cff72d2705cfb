"""A host and its guests in one process, with no socket."""

import asyncio
from typing import NamedTuple

from companion.games import GAMES
from companion.host.guests import GuestList, guest_id
from companion.host.lan_listener import LanListener
from companion.session.data_folder import DataFolder
from companion.session.open_game import OpenGame
from companion.storage.database import Database
from tests.support.browser.drive import PHONE, TABLET
from tests.support.flaky_records import FlakyRecords
from tests.support.headless import Headless, words


async def party_of(data_folder):
    """Called again on the same shelf, it is the party after a restart."""
    memory = await Database.open(data_folder.records, "host.json")
    return GuestList(data_folder, memory, LanListener("127.0.0.1", 8602, fixed=True))


class Evening(NamedTuple):
    data_folder: DataFolder
    open_game: OpenGame
    guest_list: GuestList

    async def guest(self, seat=None):
        guest = guest_id(await self.guest_list.admit("Phone"))
        if seat:
            await self.guest_list.assign(guest, seat)
        return guest

    async def device(self, guest, route="/", size=PHONE):
        ui = await Headless().open(
            self.data_folder, route, size, hosting=self.guest_list, guest=guest
        )
        await ui.settle()
        return ui

    async def seated(self, seat, size=PHONE):
        return await self.device(await self.guest(seat), size=size)

    async def master(self, route=None):
        return await self.device(None, route or f"/game/{self.open_game.id}", TABLET)


async def evening(opening, game="point-buy"):
    """An open invitation to a game that begins with that `Outcome`."""
    data_folder = await DataFolder.open(GAMES, FlakyRecords())
    open_game = await data_folder.start(game, "Tuesday", opening)
    guest_list = await party_of(data_folder)
    await guest_list.open(open_game.id)
    return Evening(data_folder, open_game, guest_list)


def shown(ui):
    return " ".join(words(ui.page.controls[0], spoken=True))


async def settled(*devices):
    for _ in range(6):
        for ui in devices:
            await ui.settle()


async def together(*taps):
    """Each device sends its tap before any of them hears of another's."""
    await asyncio.gather(*(ui.session.dispatch_event(b._i, "click", None) for ui, b in taps))
    await settled(*(ui for ui, _ in taps))


def part(ui, identifier):
    return next(button for button in ui.buttons() if button.parent.identifier == identifier)
