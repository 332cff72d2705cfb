"""Use a tablet: who is the game master, at which of the server's addresses, and when."""

import asyncio
import socket
import time

import pytest

from companion.games import GAMES
from companion.host import address
from companion.host.admission import Gate, on_this_computer
from companion.host.guests import GuestList, guest_id
from companion.host.lan_listener import LanListener
from companion.host.tablets import TabletAccess
from companion.session.data_folder import DataFolder
from companion.session.open_game import DISPLAY, GAME_MASTER
from companion.storage.database import Database
from companion.storage.errors import SaveFailed
from companion.ui.hosting import NO_SEAT
from tests.support.browser.drive import TABLET
from tests.support.flaky_records import FlakyRecords
from tests.support.headless import Headless
from tests.support.host_and_guests import shown
from tests.support.server_on_loopback import NETWORK

KEY = "the-key-of-the-owner"
HERE = "127.0.0.1"
LAN = "192.168.1.2"


async def stays_connected(scope, receive, send):
    await send({"type": "websocket.accept", "here": on_this_computer.get()})
    while (await receive())["type"] != "websocket.disconnect":
        pass


class Host:
    """A gate with its tablets and guests. Starting it again is a restart."""

    def __init__(self, host=HERE, port=8602, fixed=True):
        self.records = FlakyRecords()
        self.listening = host, port, fixed

    async def start(self):
        self.data_folder = await DataFolder.open(GAMES, self.records)
        database = await Database.open(self.records, "host.json")
        lan = LanListener(*self.listening)
        self.guests = GuestList(self.data_folder, database, lan)
        self.tablets = TabletAccess(KEY, database, lan, self.guests)
        self.gate = Gate(stays_connected, self.tablets, self.guests)
        return self

    @property
    def key(self):
        return self.tablets.invitations()[0].link.partition("?join=")[2]

    def scope(self, kind, path, key, at, sender):
        headers = {"host": at, "origin": f"http://{at}", "cookie": f"{self.gate._cookie}={key}"}
        return {
            "type": kind,
            "path": path,
            "query_string": b"",
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
            "server": (at, 8602),
            "client": (sender, 1),
        }

    async def connect(self, key, at=LAN, sender="192.168.1.9"):
        """Return what a websocket is taken for, and the task that ends when it is cut off."""
        sent = asyncio.Queue()
        scope = self.scope("websocket", "/ws", key, at, sender)
        task = asyncio.create_task(self.gate(scope, asyncio.Queue().get, sent.put))
        reply = await sent.get()
        return {None: "refused", True: "owner", False: "tablet"}[reply.get("here")], task

    async def takes(self, *arguments):
        taken_for, task = await self.connect(*arguments)
        task.cancel()
        await asyncio.wait([task])
        return taken_for

    async def status(self, key):
        sent = asyncio.Queue()
        await self.gate(self.scope("http", "/connection", key, LAN, LAN), None, sent.put)
        sent.get_nowait()
        return sent.get_nowait()["body"].decode()


async def test_another_device_gets_in_only_while_the_way_is_open():
    host = await Host().start()
    assert await host.takes(KEY) == "refused"
    await host.tablets.open()
    key = host.key
    assert key != KEY
    assert [await host.takes(key), await host.takes("another key")] == ["tablet", "refused"]
    _, connection = await host.connect(key)
    assert host.tablets.connected == 1

    await host.tablets.close()
    await connection
    assert [await host.takes(key), await host.status(key)] == ["refused", "barred"]
    assert await host.takes(KEY, HERE, HERE) == "owner"
    await host.tablets.open()
    assert await host.takes(key) == "tablet"


async def test_a_new_key_shuts_out_every_earlier_one_but_not_the_computer():
    host = await Host().start()
    await host.tablets.open()
    old_key = host.key
    assert await host.takes(KEY) == "tablet"  # a bookmark of what --lan prints
    _, tablet = await host.connect(old_key)
    _, computer = await host.connect(KEY, HERE, HERE)

    await host.tablets.change_key()
    await tablet
    assert not computer.done()
    computer.cancel()
    new_key = host.key
    await host.start()
    await host.tablets.open()
    taken_for = [await host.takes(key) for key in (old_key, KEY, new_key)]
    assert taken_for == ["refused", "refused", "tablet"]
    assert await host.takes(old_key, HERE, HERE) == "refused"
    assert await host.takes(KEY, HERE, HERE) == "owner"
    assert await host.status(old_key) == "removed"


async def test_a_new_key_unseats_a_guest_that_a_tablet_may_have_made_game_master():
    host = await Host().start()
    await host.guests.open("a game")
    for seat in (GAME_MASTER, DISPLAY):
        await host.guests.assign(guest_id(await host.guests.admit("Phone")), seat)
    await host.tablets.change_key()
    await host.start()
    assert [guest.seat for guest in host.guests.guests()] == [NO_SEAT, DISPLAY]


async def test_on_one_network_address_the_computer_is_known_by_sending_from_it():
    host = await Host(LAN).start()
    assert [await host.takes(KEY, LAN, LAN), await host.takes(KEY)] == ["owner", "refused"]


async def test_a_restart_lets_tablets_back_in_only_if_one_was_in_use_and_not_shut_out():
    host = await Host().start()
    await host.tablets.open()
    await host.tablets.tend()
    assert not (await host.start()).tablets.was_in_use

    await host.tablets.open()
    _, connection = await host.connect(host.key)
    await host.tablets.tend()
    connection.cancel()
    assert (await host.start()).tablets.was_in_use
    await host.tablets.close()
    assert not (await host.start()).tablets.was_in_use


@pytest.mark.parametrize("by_a_flag", [False, True])
async def test_a_day_with_no_tablet_closes_the_way_unless_a_flag_opened_it(monkeypatch, by_a_flag):
    host = await Host().start()
    await host.tablets.open_at_start(for_good=by_a_flag)
    _, connection = await host.connect(KEY)
    for is_connected in (True, False):
        tomorrow = time.time() + 86_400
        monkeypatch.setattr(time, "time", lambda tomorrow=tomorrow: tomorrow)
        await host.tablets.tend()
        assert host.tablets.is_open == (is_connected or by_a_flag)
        connection.cancel()
        await asyncio.wait([connection])


async def test_a_key_that_cannot_be_saved_is_not_shown(monkeypatch):
    host = await Host().start()

    async def fail(*_):
        raise SaveFailed(OSError("the disk is full"))

    monkeypatch.setattr(Database, "put", fail)
    with pytest.raises(SaveFailed):
        await host.tablets.open()
    assert host.tablets.invitations() == []


@pytest.mark.skipif(NETWORK is None, reason="this computer has no second loopback address")
async def test_the_network_is_listened_on_for_as_long_as_guests_or_tablets_need_it(monkeypatch):
    monkeypatch.setattr(address, "network_addresses", lambda: [NETWORK])
    with socket.create_server((HERE, 0)) as own:
        port = own.getsockname()[1]

        def is_listening():
            with socket.socket() as probe:
                return probe.connect_ex((NETWORK, port)) == 0

        host = await Host(HERE, port, fixed=False).start()
        await host.tablets.tend()
        assert not is_listening()
        await asyncio.gather(host.tablets.open(), host.guests.open("a game"))
        await host.guests.close()
        assert is_listening()
        await host.guests.open("a game")
        await host.tablets.close()
        assert is_listening()
        await host.guests.close()
        assert not is_listening()


async def test_the_button_is_only_on_the_computer_and_says_who_can_get_in():
    host = await Host().start()
    elsewhere = await Headless().open(host.data_folder, "/", TABLET, hosting=host.guests)
    assert "Use a tablet" not in shown(elsewhere)

    ui = await Headless().open(
        host.data_folder, "/", TABLET, hosting=host.guests, tablets=host.tablets
    )
    assert not host.tablets.is_open
    await ui.tap("Use a tablet")
    first_key = host.key
    assert "Anyone on this network who has it is a game master" in shown(ui)
    assert first_key in shown(ui)
    await ui.tap("Change the key")
    assert host.key != first_key and host.key in shown(ui)
    await ui.tap("Close to tablets")
    assert not host.tablets.is_open and "?join=" not in shown(ui)
