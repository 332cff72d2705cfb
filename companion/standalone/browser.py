"""The entry point inside a browser. web/python.js calls it."""

import asyncio
import gc
import logging
import random
import time
import warnings
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import flet as ft
from pyodide.ffi import create_proxy, to_js

from companion.app.shell import open_device
from companion.app.web_app import note_if_empty
from companion.exchange import photos, pictures
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.indexed import IndexedRecords
from companion.storage.log_file import LINE
from companion.ui.services import Services
from companion.ui.transfers import Transfers

T = TypeVar("T")


class _WebApp(logging.Handler):
    """The screens' view of web/page.js. It is also a log handler, and keeps the latest lines."""

    def __init__(self, page: Any) -> None:
        super().__init__(logging.WARNING)
        self._page = page
        self._lines: deque[str] = deque(maxlen=200)

    @property
    def has_update(self) -> bool:
        return bool(self._page.status.update)

    @property
    def can_install(self) -> bool:
        return bool(self._page.status.installable)

    @property
    def safari_tab(self) -> str:
        return str(self._page.status.safariTab)

    @property
    def keeps_data(self) -> bool:
        return bool(self._page.status.kept)

    @property
    def log(self) -> str:
        return "\n".join(self._lines)

    def update(self) -> None:
        self._page.command("update")

    def install(self) -> None:
        self._page.command("install")

    def emit(self, record: logging.LogRecord) -> None:
        self._lines.append(self.format(record))


async def _after_drawing(work: Callable[[], T], /) -> T:
    """Run slow work once the screen's latest changes have been sent.

    Python has no threads here. Flutter draws on another, so it has only to be told first.
    """
    await asyncio.sleep(0)
    return work()


async def _shrink(web_page: Any, data: bytes) -> bytes:
    """Return a picture as a small JPEG made by the browser, or b"" if it cannot read it."""
    reduced_size = to_js(pictures.reduced_size(data))
    shrunk = await web_page.shrink(to_js(data), photos.SIDE, photos.QUALITY, reduced_size)
    if not shrunk:
        return b""
    width, height, jpeg = shrunk
    pictures.check_size(data, width, height)
    return bytes(jpeg.to_bytes())


async def start(store: Any, web_page: Any) -> None:
    """Start the app. `store` comes from web/records.js, and `web_page` from web/page.js."""
    random.seed()  # every start resumes from the same memory
    web_app = _WebApp(web_page)
    handlers = [web_app, logging.StreamHandler()]
    logging.basicConfig(handlers=handlers, format=LINE)
    warnings.filterwarnings("ignore", "Pillow could not be imported")  # here, sheets have icons
    data_folder = await DataFolder.open(GAMES, IndexedRecords(store, to_js))
    await note_if_empty(data_folder, time.time())
    services = Services(
        data_folder,
        "this browser, on this device only.",
        background=_after_drawing,
        shrink=partial(_shrink, web_page),
        web_app=web_app,
    )
    # The page hands over a picked file, and fetches one to save, under a ticket that names it.
    transfers = Transfers()
    web_page.keep = create_proxy(lambda ticket, picked: transfers.keep(ticket, picked.to_bytes()))
    web_page.collect = create_proxy(lambda ticket: to_js(transfers.collect(ticket)))

    async def main(page: ft.Page) -> None:
        transfers.use_for(page)
        try:
            is_handheld = bool(web_page.status.handheld)
            device = await open_device(page, services._replace(is_handheld=is_handheld))
            web_page.changed = create_proxy(device.refresh)
        finally:
            # The collector is off during the start. What was loaded need never be walked.
            gc.freeze()
            gc.enable()
            web_page.command("shown")

    ft.run(main)
