"""A host and its guests in one process, with no socket."""

import asyncio
from typing import NamedTuple

from companion.games import GAMES
from companion.host.guests import GuestList, guest_id
from companion.host.lan_listener import LanListener
from companion.host.tablets import TabletAccess
from companion.session.data_folder import DataFolder
from companion.session.open_game import OpenGame
from companion.storage.database import Database
from tests.support.browser.drive import PHONE, TABLET
from tests.support.flaky_records import FlakyRecords
from tests.support.headless import Headless, words


async def party_of(data_folder):
    """Return a folder's guest list. A second call gives the list as after a restart."""
    memory = await Database.open(data_folder.records, "host.json")
    return GuestList(data_folder, memory, LanListener("127.0.0.1", 8602, fixed=True))


def tablets_of(guest_list, owner_key):
    """Return the access for tablets that shares a guest list's database and listener."""
    return TabletAccess(owner_key, guest_list._database, guest_list._lan, guest_list)


class Evening(NamedTuple):
    """A hosted game, to which a test adds devices."""

    data_folder: DataFolder
    open_game: OpenGame
    guest_list: GuestList

    async def guest(self, seat=None):
        """Admit a new guest, give it the seat if there is one, and return its id."""
        guest = guest_id(await self.guest_list.admit("Phone"))
        if seat:
            await self.guest_list.assign(guest, seat)
        return guest

    async def device(self, guest, route="/", size=PHONE):
        """Open a device for the guest with that id, or for the host if it is None."""
        ui = await Headless().open(
            self.data_folder, route, size, hosting=self.guest_list, guest=guest
        )
        await ui.settle()
        return ui

    async def seated(self, seat, size=PHONE):
        """Return the device of a new guest in that seat."""
        return await self.device(await self.guest(seat), size=size)

    async def master(self, route=None):
        """Return the host's own tablet, which shows the game unless a route is given."""
        return await self.device(None, route or f"/game/{self.open_game.id}", TABLET)


async def evening(opening, game="point-buy"):
    """Return an `Evening` with an open invitation to a game that begins with that `Outcome`."""
    data_folder = await DataFolder.open(GAMES, FlakyRecords())
    open_game = await data_folder.start(game, "Tuesday", opening)
    guest_list = await party_of(data_folder)
    await guest_list.open(open_game.id)
    return Evening(data_folder, open_game, guest_list)


def shown(ui):
    """Return all that a screen reader would say of the screen, as one string."""
    return " ".join(words(ui.page.controls[0], spoken=True))


async def settled(*devices):
    """Wait until the devices have finished answering each other."""
    for _ in range(6):
        for ui in devices:
            await ui.settle()


async def together(*taps):
    """Send each (device, button) tap before any device hears of another's."""
    clicks = [ui.session.dispatch_event(button._i, "click", None) for ui, button in taps]
    await asyncio.gather(*clicks)
    await settled(*(ui for ui, _ in taps))


def part(ui, identifier):
    """Return the button with that identifier."""
    return next(button for button in ui.buttons() if button.parent.identifier == identifier)
