"""The address that files travel by, and who may use it."""

import asyncio

import pytest

from companion.engine import limits
from companion.host.admission import Gate
from companion.host.transfers import with_transfers
from companion.session.open_game import DISPLAY, GAME_MASTER
from companion.ui.transfers import Transfers
from tests.support.host_and_guests import evening, tablets_of
from tests.support.point_buy import begin

KEY = "the-key"
HOST = "127.0.0.1:8602"
TICKET = "0123456789abcdef" * 2


async def until_disconnected(scope, receive, send):
    await send({"type": "websocket.accept"})
    while (await receive())["type"] != "websocket.disconnect":
        pass


class Host:
    def __init__(self, guest_list):
        self.guest_list = guest_list
        self.transfers = Transfers()
        app = with_transfers(until_disconnected, self.transfers)
        self.gate = Gate(app, tablets_of(guest_list, KEY), guest_list)

    def scope(self, kind, path, key, query=""):
        cookie = f"{self.gate._cookie}={key}"
        headers = {"host": HOST, "origin": f"http://{HOST}", "cookie": cookie}
        encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
        scope = {"type": kind, "path": path, "query_string": query.encode(), "headers": encoded}
        return scope | {"server": ("127.0.0.1", 8602)}

    async def ask(self, method, *pieces, key=KEY):
        """Return the status and the body of the answer to a request about the ticket."""
        arriving = asyncio.Queue()
        sent = asyncio.Queue()
        for piece in (*pieces, b""):
            arriving.put_nowait({"type": "http.request", "body": piece, "more_body": bool(piece)})
        scope = self.scope("http", f"/transfers/{TICKET}", key) | {"method": method}
        await self.gate(scope, arriving.get, sent.put)
        return sent.get_nowait()["status"], sent.get_nowait()["body"]


async def hosting():
    return Host((await evening(begin().opening)).guest_list)


async def test_a_file_is_collected_once_however_often_it_is_sent():
    host = await hosting()
    assert await host.ask("HEAD") == (404, b"")
    assert await host.ask("PUT", b"a ", b"photo") == (201, b"")
    assert await host.ask("HEAD") == (200, b"")
    assert host.transfers.collect(TICKET) == b"a photo"
    await host.ask("PUT", b"a photo")
    assert host.transfers.collect(TICKET) is None
    assert await host.ask("HEAD") == (204, b"")


async def test_a_download_can_be_fetched_again_until_the_page_has_it():
    host = await hosting()
    host.transfers.keep(TICKET, b"a backup")
    assert (await host.ask("GET", key="a stranger"))[0] == 403
    assert await host.ask("GET") == await host.ask("GET") == (200, b"a backup")
    await host.ask("DELETE")
    assert await host.ask("GET") == (204, b"")


async def test_a_file_over_the_limit_is_not_kept(monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 5)
    host = await hosting()
    assert (await host.ask("PUT", b"123", b"456"))[0] == 413
    assert not host.transfers.files


@pytest.mark.parametrize(
    ("seat", "status"), [(GAME_MASTER, 201), (DISPLAY, 403), ("player-1", 403)]
)
async def test_only_a_game_master_sends_files(seat, status):
    host = await hosting()
    key = await host.guest_list.admit("Phone")
    await host.guest_list.assign(host.guest_list.guests()[0].id, seat)
    assert (await host.ask("PUT", b"a file", key=key))[0] == status
    assert bool(host.transfers.files) == (status == 201)


async def test_a_pages_new_socket_ends_its_old_one_first():
    host = await hosting()

    async def connect(query):
        sent = asyncio.Queue()
        scope = host.scope("websocket", "/ws", KEY, query)
        serving = asyncio.create_task(host.gate(scope, asyncio.Queue().get, sent.put))
        await sent.get()
        return serving

    old = await connect("socket=old")
    another = await connect("socket=another&replaces=")
    new = await connect("socket=new&replaces=old")
    assert (old.done(), another.done(), new.done()) == (True, False, False)
    another.cancel()
    new.cancel()
