"""Lets in only browsers that hold a key and came to this server by its own name.

The game master has the owner's key, which is in the address that the server prints, or else the
tablets' key (see tablets.py). A guest is given a key of its own in return for the invitation's
token, which is in the QR code, or for the short code that is typed. Each kind of key is then kept
in a cookie, which every later request and websocket must bring.
"""

import secrets
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from contextvars import ContextVar
from hashlib import sha256
from typing import Literal
from urllib.parse import quote, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from companion.engine.errors import CompanionError
from companion.engine.words import count
from companion.host import codes, transfers
from companion.host.code_page import code_page
from companion.host.guests import GuestList, guest_id
from companion.host.tablets import TabletAccess
from companion.host.websocket_timeout import TimedWebSocket
from companion.session.open_game import GAME_MASTER

# The guest on this websocket, or None for the game master's own key. It has no default, so that
# a session which did not come through here gets no screen.
caller: ContextVar[str | None] = ContextVar("caller")
# Whether this websocket has the owner's key, and is from the computer that serves the app.
on_this_computer: ContextVar[bool] = ContextVar("on_this_computer")

Master = Literal["owner", "tablet"]  # the two ways of being the game master

_LOOPBACK_NAMES = {"localhost", "127.0.0.1", "::1"}
_COOKIE_SECONDS = 365 * 86400
_CLOSED_TO_TABLETS = "Companion is closed to tablets. Tap Use a tablet on the computer."
_POLICY_VIOLATION = 1008  # a websocket's closing code
# The words in a user agent that show each kind of device. The first kind that fits is taken.
_USER_AGENT_SIGNS = {
    "TV": ("smart-tv", "smarttv", "googletv", "android tv", "crkey", "web0s", "; aft"),
    "iPhone": ("iphone",),
    "iPad": ("ipad",),
    "Phone": ("mobile safari", "; mobile"),
    "Tablet": ("android",),
}


def _device_kind(user_agent: str) -> str:
    agent = user_agent.lower()
    for kind, signs in _USER_AGENT_SIGNS.items():
        if any(sign in agent for sign in signs):
            return kind
    return "Device"


def _matches(offered: str, secret: str) -> bool:
    """Return whether a secret was offered, in a time that gives none of it away."""
    return secrets.compare_digest(offered.encode(errors="replace"), secret.encode())


def _arrived_at(scope: Scope) -> str:
    """Return the address of the server's to which a request was sent, or "" if it is unknown."""
    server = scope.get("server")
    return str(server[0]) if server else ""


class Gate:
    """The outermost layer of the web app: it passes on what is admitted, and answers the rest."""

    def __init__(
        self, app: ASGIApp, tablets: TabletAccess, guest_list: GuestList, names: Iterable[str] = ()
    ) -> None:
        """`names` are host names to answer to besides loopback's."""
        self._app = app
        self._tablets = tablets
        self._guest_list = guest_list
        self._names = _LOOPBACK_NAMES | {name.lower() for name in names}
        self._guesses = codes.Guesses()
        # The open websockets, by the random names that their pages gave them.
        self._sockets: dict[str, TimedWebSocket] = {}
        # Browsers share cookies between ports, so two servers must not use one name.
        self._cookie = f"companion-{sha256(tablets.owner_key.encode()).hexdigest()[:8]}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
        elif scope["type"] == "http":
            request = HTTPConnection(scope)
            reply = self._refusal_of_other_sites(request) or await self._own_reply(request)
            respond = reply or self._app
            await respond(scope, receive, send)
        else:
            await self._serve_websocket(scope, receive, send)

    async def _serve_websocket(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        key_in_address = request.query_params.get("join", "")
        master = self._master(request, key_in_address) or self._master_by_cookie(request)
        guest = None if master else self._guest(request)
        if not (master or guest) or self._refusal_of_other_sites(request):
            await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
            return
        # Flet resumes a session only for the same user agent. This ties it to the same key too.
        agent = request.headers.get("user-agent", "")
        MutableHeaders(scope=scope)["user-agent"] = f"{agent} {guest or master}"
        caller.set(guest)
        on_this_computer.set(master == "owner")
        socket = TimedWebSocket(receive, send)
        # An iPad calls itself a Mac, and only its page can tell that it has a touch screen.
        is_ipad = "Macintosh" in agent and "touch" in request.query_params
        if guest and is_ipad:
            with suppress(CompanionError):
                await self._guest_list.recognise(guest, "iPad")
        name = request.query_params.get("socket", "")
        shown_as_connected: AbstractContextManager[None] = nullcontext()
        if guest:
            shown_as_connected = self._guest_list.connection(guest)
        elif master == "tablet":
            shown_as_connected = self._tablets.connection(socket.give_up)
        try:
            with shown_as_connected:
                await self._end_socket(request.query_params.get("replaces", ""))
                if name:
                    self._sockets[name] = socket
                await self._app(scope, socket.receive, socket.send)
        finally:
            self._sockets.pop(name, None)
            socket.ended.set()

    async def _end_socket(self, name: str) -> None:
        """End a socket that its page has given up on, or Flet would not resume its session."""
        if socket := self._sockets.get(name):
            socket.give_up()
            await socket.ended.wait()

    def _connection_status(
        self, request: HTTPConnection
    ) -> Literal["open", "welcome", "removed", "closed", "barred"]:
        """Answer what connection.js asks each second, since a refused websocket cannot say why.

        "open" means that the page's websocket is connected, and "welcome" that a new one would be
        let in. "closed" means that joining is closed, "barred" that the way for tablets is, and
        "removed" that its key is unknown.
        """
        if request.query_params.get("socket") in self._sockets:
            return "open"
        if self._master_by_cookie(request) or self._guest(request):
            return "welcome"
        if self._is_on_guest_list(request):
            return "closed"
        if self._is_tablets_key(self._key_in_cookie(request)):
            return "barred"
        return "removed"

    def _refusal_of_other_sites(self, request: HTTPConnection) -> Response | None:
        """Return a refusal if the request names another host or comes from another site's page."""
        host = request.headers.get("host", "")
        if not self._is_own_host(host, request.scope):
            return PlainTextResponse("Companion does not answer to that host name.", 403)
        origin = request.headers.get("origin", "")
        # A browser leaves the origin out of an ordinary request, but never out of a websocket's.
        if not origin and request.scope["type"] == "http":
            return None
        if origin.lower() != f"http://{host.lower()}":
            return PlainTextResponse("Companion does not answer other sites.", 403)
        return None

    def _key_in_cookie(self, request: HTTPConnection) -> str:
        return request.cookies.get(self._cookie, "")

    def _master(self, request: HTTPConnection, key: str) -> Master | None:
        """Return how this key makes the sender the game master, or None if it does not."""
        sender = request.client.host if request.client else ""
        is_here = self._tablets.is_this_computer(_arrived_at(request.scope), sender)
        if is_here and _matches(key, self._tablets.owner_key):
            return "owner"
        if self._tablets.is_open and self._is_tablets_key(key):
            return "tablet"
        return None

    def _master_by_cookie(self, request: HTTPConnection) -> Master | None:
        return self._master(request, self._key_in_cookie(request))

    def _is_tablets_key(self, offered: str) -> bool:
        return any(_matches(offered, key) for key in self._tablets.good_keys())

    def _is_on_guest_list(self, request: HTTPConnection) -> bool:
        guest = guest_id(self._key_in_cookie(request))
        return self._guest_list.seat_of(guest) is not None

    def _guest(self, request: HTTPConnection) -> str | None:
        """Return the id of the guest who asks, or None if it is no guest or joining is closed."""
        if self._guest_list.is_open and self._is_on_guest_list(request):
            return guest_id(self._key_in_cookie(request))
        return None

    async def _own_reply(self, request: HTTPConnection) -> Response | None:
        """Return the gate's own reply to an HTTP request, or None to let it through to the app."""
        path = request.scope["path"]
        if path == "/connection":
            status = self._connection_status(request)
            return PlainTextResponse(status, headers={"Cache-Control": "no-store"})
        token = request.query_params.get("join", "")
        code = request.query_params.get("code", "")
        master = self._master(request, token)
        # The computer keeps its own key, even if it tries the tablets' link.
        if master == "owner" or (master and self._master_by_cookie(request) != "owner"):
            return self._redirect(path, token)

        guest = self._guest(request)
        is_upload = transfers.ADDRESS.fullmatch(path) and request.scope["method"] == "PUT"
        if guest and is_upload:
            if self._guest_list.seat_of(guest) == GAME_MASTER:
                return None
            return PlainTextResponse("Only the game master sends files.", 403)
        if guest or self._master_by_cookie(request):
            # A device that scans the invitation again keeps its seat.
            return self._redirect(path) if token or code else None
        if path == "/manifest.json":  # browsers fetch it without cookies; it holds only a name
            return None
        if self._is_tablets_key(token or self._key_in_cookie(request)) and not code:
            return code_page(is_open=self._guest_list.is_open, problem=_CLOSED_TO_TABLETS)
        return await self._join(request, token, code)

    async def _join(self, request: HTTPConnection, token: str, code: str) -> Response:
        """Admit a newcomer who brings the right code or token, or else ask for the code."""
        guest_list = self._guest_list
        is_asking_in = bool(token or code)
        if not (guest_list.is_open and is_asking_in):
            return code_page(is_open=guest_list.is_open)
        refusal = self._refusal_of_code(request, code) if code else self._refusal_of_token(token)
        if refusal:
            return refusal
        try:
            key = await guest_list.admit(_device_kind(request.headers.get("user-agent", "")))
        except CompanionError as error:
            return code_page(is_open=guest_list.is_open, problem=str(error))
        return self._redirect(f"/game/{guest_list.game}", key)

    def _refusal_of_token(self, token: str) -> Response | None:
        if _matches(token, self._guest_list.record.token):
            return None
        return code_page(is_open=True, problem="That invitation is out of date.")

    def _refusal_of_code(self, request: HTTPConnection, code: str) -> Response | None:
        """Return a refusal if the code is wrong, or if there have been too many guesses."""
        sender = request.client.host if request.client else ""
        if seconds := self._guesses.wait(sender):
            problem = f"Too many wrong codes. Wait {count(seconds, 'second')}, or scan the QR code."
            reply = code_page(is_open=True, problem=problem, status=429)
            reply.headers["Retry-After"] = str(seconds)
            return reply
        if _matches(codes.tidied(code), self._guest_list.record.code):
            return None
        self._guesses.missed(sender)
        return code_page(is_open=True, problem="That is not the code.")

    def _is_own_host(self, host: str, scope: Scope) -> bool:
        """Return whether a Host header names this server.

        A name that someone else controls could be pointed here, so only known ones pass.
        """
        if "@" in host:
            return False
        try:
            name = urlsplit(f"//{host}").hostname
        except ValueError:
            return False
        return name in self._names or name == _arrived_at(scope)

    def _redirect(self, path: str, key: str = "") -> Response:
        """Send the browser on to a path of this server's, and give it any `key` as its cookie."""
        reply = RedirectResponse(quote("/" + path.lstrip("/\\")), 303)
        if key:
            reply.set_cookie(self._cookie, key, max_age=_COOKIE_SECONDS, httponly=True)
        return reply
