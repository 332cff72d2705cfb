"""`companion serve`: one process that holds the data folder and serves the app."""

import asyncio
import gc
import itertools
import os
import secrets
import socket
import sys
import threading
import webbrowser
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

import segno
import uvicorn
from starlette.types import ASGIApp

from companion.analysis.processes import Processes
from companion.games import GAMES
from companion.host import address
from companion.host.awake import stay_awake
from companion.host.guests import GuestList
from companion.host.lan_listener import LanListener
from companion.host.web import web_app
from companion.session.data_folder import DataFolder
from companion.storage import folder as location
from companion.storage.database import Database
from companion.storage.errors import Unreadable
from companion.storage.files import FileRecords
from companion.storage.log_file import logging_to
from companion.ui.device import Device
from companion.ui.services import Services

DEFAULT_PORT = 8602
_TEND_SECONDS, _CHECK_EVERY = 2, 30

Chore = Callable[[], Awaitable[None]]


def serve(
    *, port: int | None, host: str | None, lan: bool, open_browser: bool, folder: Path | None
) -> None:
    folder = location.find(folder)
    host = host or (address.EVERYWHERE if lan else None)
    with location.locked(folder), logging_to(folder), suppress(KeyboardInterrupt):
        asyncio.run(_run(folder, host, port, open_browser))


async def _run(folder: Path, chosen: str | None, port: int | None, open_browser: bool) -> None:
    records, host = FileRecords(folder), chosen or "127.0.0.1"
    data_folder, memory = (
        await DataFolder.open(GAMES, records),
        await Database.open(records, "host.json"),
    )
    last = memory.documents("host").get("server", {})
    key = str(last.get("key") or secrets.token_urlsafe(16))
    if port is None:
        port = last["port"] if last.get("port") in range(1, 65536) else DEFAULT_PORT
    with address.listen(host, port) as listener:
        port = int(listener.getsockname()[1])
        if last != {"key": key, "port": port}:
            await memory.put("host", "server", {"key": key, "port": port})
        here = address.link(address.from_here(host), port, key)
        location.announce(folder, here)
        print(f"Companion is running at {here}")
        if not address.is_loopback(host):
            _invite(
                address.network_addresses() if address.is_everywhere(host) else [host], port, key
            )

        async def check_files() -> None:
            known = len(data_folder.notices)
            await data_folder.check_files()
            for notice in data_folder.notices[known:]:
                print(f"Warning: {notice}", file=sys.stderr)
            with suppress(OSError, Unreadable):
                await memory.check()

        lan = LanListener(host, port, fixed=chosen is not None)
        guest_list = GuestList(data_folder, memory, lan)
        names = [host] if address.is_loopback(host) else [host, *address.own_names()]
        services = Services(data_folder, str(folder), forecaster=Processes())
        devices: WeakSet[Device] = WeakSet()
        server = _server(web_app(services, key, guest_list, names, devices.add), lan, check_files)
        await guest_list.tend()
        if guest_list.is_open:
            print("Joining is still open. Close it under Invite a device, in the game's menu.")
        print(f"Games are saved in {folder}. Press Ctrl+C to stop.", flush=True)
        for notice in filter(None, (*data_folder.notices, memory.notice)):
            print(f"Warning: {notice}", file=sys.stderr)
        if open_browser:
            show_in_browser(here)
        chores = asyncio.gather(
            _tend(guest_list, check_files),
            lan.keep_up(listener),
            stay_awake(lambda: any(device.in_play for device in devices)),
        )
        try:
            await run_until_stopped(server, listener)
        finally:
            lan.close()
            chores.cancel()
            with suppress(asyncio.CancelledError):
                await chores


class _Server(uvicorn.Server):
    last_of_all: Chore

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # After this uvicorn raises the signal again, and that may end the process at once.
        await super().shutdown(sockets)
        await self.last_of_all()


def _server(app: ASGIApp, lan: LanListener, last_of_all: Chore) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        proxy_headers=False,
        http="h11",  # it stops reading a header at 64 kB, where httptools has no limit
        ws_per_message_deflate=False,  # patches are tiny, and squeezing each one costs time
        timeout_graceful_shutdown=2,
    )
    config.load()
    server = _Server(config)
    server.last_of_all = last_of_all
    # uvicorn cannot add a socket while it runs, so the LAN listener's connections are handed to it.
    protocol: Any = config.http_protocol_class
    lan.answer = lambda: protocol(config=config, server_state=server.server_state, app_state={})
    return server


async def run_until_stopped(server: uvicorn.Server, listener: socket.socket) -> None:
    gc.freeze()  # or each full collection walks all of Flet, and stalls a tap for 50 ms
    await server.serve([listener])


async def _tend(guest_list: GuestList, check_files: Chore) -> None:
    for turn in itertools.count(1):
        await asyncio.sleep(_TEND_SECONDS)
        if turn % _CHECK_EVERY == 0:
            await asyncio.shield(check_files())
        with suppress(OSError):  # the system cannot list its networks just now
            await guest_list.tend()


def show_in_browser(link: str) -> None:
    # With no screen, Python would start a text browser in the terminal.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()


def _invite(addresses: list[str], port: int, key: str) -> None:
    if not addresses:
        print("This computer is on no network, so no tablet can join yet.")
        return
    first, *others = (address.link(ip, port, key) for ip in addresses)
    print(f"On a tablet on the same network, scan this or open {first}")
    code = segno.make(first, micro=False)
    code.terminal(compact=(sys.stdout.encoding or "").lower().startswith("utf"), border=2)
    for other in others:
        print(f"If that does not load, try {other}")
    print("Anyone with this address can change your games, and plain http is not private.")
    print("For players' phones, use Invite a device in the game's menu instead.")
