"""Opening to the network and closing again. 127.0.0.2 stands in for the network."""

import asyncio
import socket

import pytest

from companion.engine.errors import Refused
from companion.host import address, lan_listener
from companion.host.lan_listener import LanListener
from tests.support import server_on_loopback as on_loopback
from tests.support.server_on_loopback import NETWORK

pytestmark = pytest.mark.skipif(not NETWORK, reason="this system has one loopback address")


@pytest.fixture
def networks(monkeypatch):
    addresses = [NETWORK]
    monkeypatch.setattr(address, "network_addresses", lambda: list(addresses))
    monkeypatch.setattr(address, "listen", on_loopback.listen)
    return addresses


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as own:
        yield own.getsockname()[1]


async def answers(port):
    try:
        _, writer = await asyncio.open_connection(NETWORK, port)
    except ConnectionError:
        return False
    writer.close()
    return True


async def test_it_listens_only_while_open(networks, port):
    lan = LanListener("127.0.0.1", port, fixed=False)
    for _ in range(2):
        assert not await answers(port)
        await lan.open()
        assert await answers(port) and lan.hosts() == [NETWORK]
        lan.close()


async def test_it_follows_a_network_that_goes_and_comes(networks, port):
    lan = LanListener("127.0.0.1", port, fixed=False)
    await lan.open()
    networks.clear()
    await lan.open()
    assert not await answers(port) and lan.is_local(*lan.hosts())
    networks.append(NETWORK)
    await lan.open()
    assert await answers(port) and not lan.is_local(*lan.hosts())
    lan.close()


async def test_a_public_address_is_left_shut(networks, port, monkeypatch):
    assert not address.is_public("192.168.1.5")
    assert not address.is_public("10.0.0.5")
    assert address.is_public("1.2.3.4")
    monkeypatch.setattr(address, "is_public", lambda host: host == NETWORK)
    await LanListener("127.0.0.1", port, fixed=False).open()
    assert not await answers(port)


async def test_an_address_that_was_chosen_is_the_only_one(networks, port):
    await LanListener("127.0.0.1", port, fixed=True).open()
    assert not await answers(port)


async def test_a_busy_port_is_named(networks, port):
    with socket.create_server((NETWORK, port)), pytest.raises(Refused, match=f"Port {port} is in"):
        await LanListener("127.0.0.1", port, fixed=False).open()


def abort_accepting(listener):
    """What asyncio does on Windows when a device goes away during an accept."""
    asyncio.get_running_loop()._stop_serving(listener)


async def test_a_listener_that_died_is_replaced_or_no_longer_offered(networks, port, monkeypatch):
    listeners = []

    def listen(host, port):
        listeners.append(on_loopback.listen(host, port))
        return listeners[-1]

    monkeypatch.setattr(address, "listen", listen)
    lan = LanListener("127.0.0.1", port, fixed=False)
    await lan.open()
    abort_accepting(listeners[-1])
    assert not await answers(port)
    await lan.open()
    assert await answers(port) and lan.hosts() == [NETWORK]
    abort_accepting(listeners[-1])
    with socket.create_server((NETWORK, port)), pytest.raises(Refused):
        await lan.open()
    assert lan.hosts() == ["127.0.0.1"]


async def test_the_servers_own_listener_is_replaced_when_it_dies(networks, port, monkeypatch):
    monkeypatch.setattr(lan_listener, "_LOOK_SECONDS", 0.01)
    own = address.listen(NETWORK, port)
    keeping = asyncio.create_task(LanListener(NETWORK, port, fixed=True).keep_up(own))
    own.close()
    async with asyncio.timeout(20):
        while not await answers(port):
            await asyncio.sleep(0.01)
    keeping.cancel()
    await asyncio.wait([keeping])
    assert not await answers(port)
