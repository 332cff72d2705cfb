"""`companion serve`: one process that holds the data folder and serves the app."""

import asyncio
import gc
import itertools
import secrets
import socket
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from functools import partial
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
from companion.host.showing import show_in_browser, show_in_browser_and_wait
from companion.host.tablets import TabletAccess
from companion.host.web import web_app
from companion.session.data_folder import DataFolder
from companion.storage import folder as location
from companion.storage import lock
from companion.storage.database import Database
from companion.storage.errors import SaveFailed, Unreadable
from companion.storage.files import FileRecords
from companion.storage.log_file import logging_to
from companion.ui.device import Device
from companion.ui.services import Services

# A window has no transfers.js. It sends a picked file, of up to 50 MB, as one message, and
# uvicorn's own limit would drop its connection.
_LARGEST_MESSAGE_BYTES = 51 * 2**20
_SECONDS_FOR_ANOTHER_COPY = 20  # to finish starting or stopping
_TEND_SECONDS = 2
_TENDS_PER_FILE_CHECK = 30

Chore = Callable[[], Awaitable[None]]


def serve(
    *, port: int | None, host: str | None, lan: bool, open_browser: bool, folder: Path | None
) -> None:
    """Serve the app until Quit or Ctrl+C. With no `port`, it takes the one that it had last time.

    If it is already running on this folder, `open_browser` shows that one.
    """
    folder = location.find(folder)
    host = host or (address.EVERYWHERE if lan else None)
    patience = _SECONDS_FOR_ANOTHER_COPY if open_browser else 0
    try:
        with suppress(KeyboardInterrupt), _take_folder(folder, patience), logging_to(folder):
            asyncio.run(_run(folder, host, port, open_browser))
    except lock.FolderInUse as running:
        if not (open_browser and running.address):
            raise
        show_in_browser_and_wait(running.address)
        if host is not None or port is not None:
            raise  # the running one may not listen where this one was asked to
        print(running)


def _take_folder(folder: Path, patience: float) -> ExitStack:
    """Lock the data folder and return what unlocks it, or raise `FolderInUse`.

    A copy that holds the folder and gives no address may be starting or stopping. It gets
    `patience` seconds in which to give one or to let go.
    """
    deadline = time.monotonic() + patience
    unlock = ExitStack()
    while True:
        try:
            unlock.enter_context(lock.locked(folder))
            return unlock
        except lock.FolderInUse as running:
            if running.address or time.monotonic() >= deadline:
                raise
        time.sleep(0.1)


async def _run(folder: Path, chosen_host: str | None, port: int | None, open_browser: bool) -> None:
    host = chosen_host or "127.0.0.1"
    records = FileRecords(folder)
    data_folder = await DataFolder.open(GAMES, records)
    host_database = await Database.open(records, "host.json")
    last_run = host_database.documents("host").get("server", {})
    key = str(last_run.get("key") or secrets.token_urlsafe(16))
    if port is None:
        port = _remembered_port(last_run)

    with address.listen(host, port) as listener:
        port = int(listener.getsockname()[1])  # port 0 has become a real one
        this_run = {"key": key, "port": port}
        if this_run != last_run:
            await host_database.put("host", "server", this_run)
        own_link = address.link(address.from_here(host), port, key)
        lock.announce(folder, own_link)
        print(f"Companion is running at {own_link}")

        lan = LanListener(listener.getsockname()[0], port, fixed=chosen_host is not None)
        guest_list = GuestList(data_folder, host_database, lan)
        tablets = TabletAccess(key, host_database, lan, guest_list)
        host_names = [host]
        if not address.is_loopback(host):
            _print_network_links(host, port, tablets.printed_key)
            host_names += address.own_names()
        check_files = partial(_check_files, data_folder, host_database)
        has_quit = False

        def quit_app() -> None:
            nonlocal has_quit
            has_quit = True
            lock.announce(folder, "")  # so that a new start waits, and does not show this one
            server.should_exit = True

        async def after_shutdown() -> None:
            if has_quit:  # the evening is over, so the next start lets no other device in
                with suppress(SaveFailed):
                    await tablets.close()
                    await guest_list.close()
            await check_files()

        services = Services(data_folder, str(folder), forecaster=Processes(), quit=quit_app)
        devices: WeakSet[Device] = WeakSet()
        app = web_app(services, tablets, guest_list, host_names, devices.add)
        server = _make_server(app, lan, after_shutdown)

        if not address.is_loopback(host):
            await tablets.open_at_start(for_good=True)
        elif tablets.was_in_use:
            await tablets.open_at_start(for_good=False)
            print("Tablets can still come in. Close that under Use a tablet, on the home screen.")
        await guest_list.tend()
        if guest_list.is_open:
            print("Joining is still open. Close it under Invite a device, in the game's menu.")
        print(f"Games are saved in {folder}. Press Ctrl+C to stop.", flush=True)
        _warn([*data_folder.notices, host_database.notice])
        if open_browser:
            show_in_browser(own_link)
        chores = asyncio.gather(
            _tend(guest_list, tablets, check_files),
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


def _remembered_port(last_run: dict[str, Any]) -> int:
    if last_run.get("port") in range(1, 65536):
        return int(last_run["port"])
    return address.DEFAULT_PORT


def _warn(notices: list[str]) -> None:
    for notice in notices:
        if notice:
            print(f"Warning: {notice}", file=sys.stderr)


async def _check_files(data_folder: DataFolder, host_database: Database) -> None:
    """Write again whatever has been lost or damaged on the disk, and print the new notices."""
    already_printed = len(data_folder.notices)
    await data_folder.check_files()
    _warn(data_folder.notices[already_printed:])
    with suppress(OSError, Unreadable):
        await host_database.check()


class _Server(uvicorn.Server):
    """uvicorn's server, with one last chore to do once it has shut down."""

    after_shutdown: Chore

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # After this uvicorn raises the signal again, and that may end the process at once.
        await super().shutdown(sockets)
        await self.after_shutdown()


def _make_server(app: ASGIApp, lan: LanListener, after_shutdown: Chore) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        proxy_headers=False,
        http="h11",  # it stops reading a header at 64 kB, where httptools has no limit
        ws_max_size=_LARGEST_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # patches are tiny, and squeezing each one costs time
        timeout_graceful_shutdown=2,
    )
    config.load()
    server = _Server(config)
    server.after_shutdown = after_shutdown
    # uvicorn cannot add a socket while it runs, so the LAN listener's connections are handed to it.
    protocol: Any = config.http_protocol_class
    lan.answer = lambda: protocol(config=config, server_state=server.server_state, app_state={})
    return server


async def run_until_stopped(server: uvicorn.Server, listener: socket.socket) -> None:
    gc.freeze()  # or each full collection walks all of Flet, and stalls a tap for 50 ms
    await server.serve([listener])


async def _tend(guest_list: GuestList, tablets: TabletAccess, check_files: Chore) -> None:
    """Look after the guests and the tablets, and less often the files, until this is cancelled."""
    for turn in itertools.count(1):
        await asyncio.sleep(_TEND_SECONDS)
        if turn % _TENDS_PER_FILE_CHECK == 0:
            await asyncio.shield(check_files())
        with suppress(OSError):  # the system cannot list its networks just now
            await guest_list.tend()
        await tablets.tend()


def _print_network_links(host: str, port: int, key: str) -> None:
    """Print the links, and a QR code, by which a tablet comes in as the game master."""
    addresses = address.network_addresses() if address.is_everywhere(host) else [host]
    if not addresses:
        print("This computer is on no network, so no tablet can join yet.")
        return
    likeliest_link, *other_links = (address.link(ip, port, key) for ip in addresses)
    print(f"On a tablet on the same network, scan this or open {likeliest_link}")
    has_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make(likeliest_link, micro=False).terminal(compact=has_unicode, border=2)
    for other in other_links:
        print(f"If that does not load, try {other}")
    print("Anyone with this address can change your games, and plain http is not private.")
    print("For players' phones, use Invite a device in the game's menu instead.")
