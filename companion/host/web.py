"""The web application: Flet, compressed, cached, and kept from calling out."""

import mimetypes
from collections.abc import Callable, Iterable
from pathlib import Path

import flet as ft
import flet_web.fastapi
from starlette.datastructures import MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

import companion
from companion.app.shell import open_device
from companion.exchange import system_fonts
from companion.host import fonts
from companion.host.admission import Gate, caller, on_this_computer
from companion.host.guests import GuestList
from companion.host.pages import client, edition_of, load_again, with_clients
from companion.host.tablets import TabletAccess
from companion.host.transfers import with_transfers
from companion.storage.photos import PHOTO_NAME, Photos
from companion.ui.device import Device
from companion.ui.reactive.batch import ignore_late_answers
from companion.ui.services import Services
from companion.ui.transfers import Transfers

_ASSETS = Path(companion.__file__).parent / "app" / "assets"
_HEADERS = {
    # Whatever Flet may try, the page loads nothing from elsewhere.
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' blob: data:;"
    " frame-ancestors 'none'",
    # Cached, but checked on each load, so that an update never mixes old and new files.
    "Cache-Control": "no-cache",
    "Referrer-Policy": "same-origin",
}
# Python takes these from Windows's registry, where any program may have changed them.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".wasm": "application/wasm",
}
_PHOTO_HEADERS = {
    "Content-Type": "image/jpeg",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, max-age=31536000, immutable",  # its name is its hash
}


def _with_headers(app: ASGIApp) -> ASGIApp:
    """Wrap an app so that every reply has our headers, and no other site may read it."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def add_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                del headers["Access-Control-Allow-Origin"]
            await send(message)

        await app(scope, receive, add_headers)

    return wrapped


def _with_photos(app: ASGIApp, photos: Photos) -> ASGIApp:
    """Wrap an app so that it serves the stored photos."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        reply = app
        path = scope["path"] if scope["type"] == "http" else ""
        if match := PHOTO_NAME.fullmatch(path.removeprefix("/")):
            photo_id = match[1]
            jpegs = await photos.read([photo_id])
            jpeg = jpegs.get(photo_id)
            reply = Response(jpeg, 200, _PHOTO_HEADERS) if jpeg else Response(status_code=404)
        await reply(scope, receive, send)

    return wrapped


def web_app(
    services: Services,
    tablets: TabletAccess,
    guest_list: GuestList,
    names: Iterable[str],
    on_device_opened: Callable[[Device], None],
) -> ASGIApp:
    """Return the whole web app, behind a gate that answers to these host `names`."""
    fallback_fonts = system_fonts.find()
    services = services._replace(hosting=guest_list, fonts=fallback_fonts.keys())
    transfers = Transfers()

    async def main(page: ft.Page) -> None:
        own_client = client.get()
        if own_client.is_out_of_date:
            await load_again(page)
            return
        if own_client.takes_tickets:
            transfers.use_for(page)
        own_services = services._replace(
            guest=caller.get(),
            tablets=tablets if on_this_computer.get() else None,
            is_handheld=own_client.is_handheld,
            zone=own_client.zone,
        )
        device = await open_device(page, own_services)
        on_device_opened(device)

    for extension, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, extension)
    app: ASGIApp = flet_web.fastapi.app(
        main,
        before_main=ignore_late_answers,
        no_cdn=True,
        assets_dir=str(_ASSETS),
        app_name="Companion",
        app_short_name="Companion",
        app_description="The game master's notepad for miniatures games",
        # A new session returns to its game, so an old one need not hold memory for long.
        session_timeout_seconds=600,
    )
    # Each layer wraps the one before, so a request meets them from the last to the first.
    app = GZipMiddleware(app, compresslevel=5)
    app = with_clients(app, edition_of(_ASSETS))
    app = _with_headers(app)
    app = fonts.with_fonts(app, fallback_fonts)
    app = _with_photos(app, services.data_folder.photos)
    app = with_transfers(app, transfers)
    return Gate(app, tablets, guest_list, names)
