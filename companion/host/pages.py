"""What a served page says of itself, in its websocket's address. connection.js writes that.

A tab can stay open while the server is updated, and its old scripts would then misread the new
app. So a page is given an edition, which is a hash of the scripts that it loads, and states it
whenever it connects. One that states another edition is loaded again.
"""

from contextvars import ContextVar
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import flet as ft
from starlette.datastructures import MutableHeaders, QueryParams
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send


class Client(NamedTuple):
    """What is known of the other end of a websocket. A window runs no scripts, and says nothing."""

    takes_tickets: bool  # whether its files go by transfers.js
    is_handheld: bool  # whether it is a phone or a tablet, and so has a camera
    zone: ZoneInfo | None  # its time zone, or None if this computer does not know it
    is_out_of_date: bool  # whether it runs other scripts than this server's


client: ContextVar[Client] = ContextVar("client")  # on this websocket


def edition_of(assets: Path) -> str:
    """Return a hash of the page and the scripts in this folder, and of Flet's version."""
    digest = sha256(ft.__version__.encode())
    for file in [assets / "index.html", *sorted(assets.glob("*.js"))]:
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def with_clients(app: ASGIApp, edition: str) -> ASGIApp:
    """Wrap an app so that it gives each page this edition, and sets `client` for a websocket."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        reply = app
        if scope["type"] == "websocket":
            request = HTTPConnection(scope)
            client.set(_client_with(request.query_params, edition))
            # Flet resumes a session only for the same user agent. A page that has been loaded
            # again must not resume the one that only told it to.
            agent = request.headers.get("user-agent", "")
            stated = request.query_params.get("edition") == edition
            MutableHeaders(scope=scope)["user-agent"] = f"{agent} {edition}" if stated else agent
        elif scope["type"] == "http" and scope["path"] == "/edition.js":
            reply = Response(f'var EDITION = "{edition}";', media_type="text/javascript")
        await reply(scope, receive, send)

    return wrapped


async def load_again(page: ft.Page) -> None:
    """Have a browser load its page again, at the address that it shows."""
    page.add(ft.Text("Updating…"))
    launcher = ft.UrlLauncher()
    await launcher.launch_url(page.route, web_only_window_name="_self")


def _client_with(query: QueryParams, edition: str) -> Client:
    is_a_page = "socket" in query
    return Client(
        takes_tickets="tickets" in query,
        is_handheld="handheld" in query,
        zone=_zone_called(query.get("zone", "")),
        is_out_of_date=is_a_page and query.get("edition") != edition,
    )


def _zone_called(name: str) -> ZoneInfo | None:
    """Return the time zone of a name such as "Europe/Paris", or None if there is no such zone."""
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None
