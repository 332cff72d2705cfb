"""Lets in only browsers that hold a key and came to this server by its own name."""

import secrets
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from contextvars import ContextVar
from hashlib import sha256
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
from companion.host.websocket_timeout import TimedWebSocket
from companion.session.open_game import GAME_MASTER

# The guest on this websocket, or None for the game master's own key. It has no default, so that
# a session which did not come through here gets no screen.
caller: ContextVar[str | None] = ContextVar("caller")

_LOOPBACK_NAMES = {"localhost", "127.0.0.1", "::1"}
_KINDS = {
    "TV": ("smart-tv", "smarttv", "googletv", "android tv", "crkey", "web0s", "; aft"),
    "iPhone": ("iphone",),
    "iPad": ("ipad",),
    "Phone": ("mobile safari", "; mobile"),
    "Tablet": ("android",),
}


def _kind(user_agent: str) -> str:
    agent = user_agent.lower()
    return next((k for k, signs in _KINDS.items() if any(s in agent for s in signs)), "Device")


def _same(offered: str, secret: str) -> bool:
    return secrets.compare_digest(offered.encode(errors="replace"), secret.encode())


class Gate:
    def __init__(
        self, app: ASGIApp, key: str, guest_list: GuestList, names: Iterable[str] = ()
    ) -> None:
        self._app, self._key, self._party = app, key, guest_list
        self._names = _LOOPBACK_NAMES | {name.lower() for name in names}
        self._guesses = codes.Guesses()
        self._sockets: dict[
            str, TimedWebSocket
        ] = {}  # by the random names that their pages gave them
        # Browsers share cookies between ports, so two servers must not use one name.
        self._cookie = f"companion-{sha256(key.encode()).hexdigest()[:8]}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        if scope["type"] == "http":
            reply = self._stranger(request) or await self._page(request)
            await (reply or self._app)(scope, receive, send)
            return
        keys = request.query_params.get("join", ""), request.cookies.get(self._cookie, "")
        is_owner = any(_same(key, self._key) for key in keys)
        guest = None if is_owner else self._guest(request)
        if self._stranger(request) or not (is_owner or guest):
            await send({"type": "websocket.close", "code": 1008})
            return
        # Flet resumes a session only for the same user agent, so now only for the same key too.
        agent = request.headers.get("user-agent", "")
        MutableHeaders(scope=scope)["user-agent"] = f"{agent} {guest or 'owner'}"
        caller.set(guest)
        socket = TimedWebSocket(receive, send)
        # An iPad calls itself a Mac, and only its page can tell that it has a touch screen.
        if guest and "Macintosh" in agent and "touch" in request.query_params:
            with suppress(CompanionError):
                await self._party.recognise(guest, "iPad")
        await self._end_socket(request.query_params.get("replaces", ""))
        if name := request.query_params.get("socket", ""):
            self._sockets[name] = socket
        try:
            with self._party.connection(guest) if guest else nullcontext():
                await self._app(scope, socket.receive, socket.send)
        finally:
            self._sockets.pop(name, None)
            socket.ended.set()

    async def _end_socket(self, name: str) -> None:
        """End a socket that its page has given up on, or Flet would not resume its session."""
        if socket := self._sockets.get(name):
            socket.give_up()
            await socket.ended.wait()

    def _standing(self, request: HTTPConnection) -> str:
        """What connection.js asks each second. A refused websocket cannot say why."""
        key = request.cookies.get(self._cookie, "")
        if request.query_params.get("socket") in self._sockets:
            return "open"
        if _same(key, self._key) or self._guest(request):
            return "welcome"
        return "removed" if self._party.seat_of(guest_id(key)) is None else "closed"

    def _stranger(self, request: HTTPConnection) -> Response | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        is_page = request.scope["type"] == "http"
        if not self._is_ours(host, request.scope):
            return PlainTextResponse("Companion does not answer to that host name.", 403)
        if (origin or not is_page) and (origin or "").lower() != f"http://{host.lower()}":
            return PlainTextResponse("Companion does not answer other sites.", 403)
        return None

    def _guest(self, request: HTTPConnection) -> str | None:
        guest = guest_id(request.cookies.get(self._cookie, ""))
        return guest if self._party.is_open and self._party.seat_of(guest) is not None else None

    async def _page(self, request: HTTPConnection) -> Response | None:
        """None lets the request through."""
        guest_list, path = self._party, request.scope["path"]
        if path == "/connection":
            return PlainTextResponse(self._standing(request), headers={"Cache-Control": "no-store"})
        token, code = (request.query_params.get(name, "") for name in ("join", "code"))
        if _same(token, self._key):
            return self._send_on(path, self._key)
        guest = self._guest(request)
        if guest and transfers.ADDRESS.fullmatch(path) and request.scope["method"] == "PUT":
            is_master = guest_list.seat_of(guest) == GAME_MASTER
            return (
                None if is_master else PlainTextResponse("Only the game master sends files.", 403)
            )
        if _same(request.cookies.get(self._cookie, ""), self._key) or guest:
            # A device that scans the invitation again keeps its seat.
            return self._send_on(path) if token or code else None
        if path == "/manifest.json":  # browsers fetch it without cookies; it holds only a name
            return None
        if not (guest_list.is_open and (token or code)):
            return code_page(guest_list.is_open)
        if refusal := self._check_code(request, code) if code else self._check_token(token):
            return refusal
        try:
            key = await guest_list.admit(_kind(request.headers.get("user-agent", "")))
        except CompanionError as error:
            return code_page(guest_list.is_open, str(error))
        return self._send_on(f"/game/{guest_list.game}", key)

    def _check_token(self, token: str) -> Response | None:
        is_right = _same(token, self._party.record.token)
        return None if is_right else code_page(True, "That invitation is out of date.")

    def _check_code(self, request: HTTPConnection, code: str) -> Response | None:
        sender = request.client.host if request.client else ""
        if wait := self._guesses.wait(sender):
            problem = f"Too many wrong codes. Wait {count(wait, 'second')}, or scan the QR code."
            reply = code_page(True, problem, 429)
            reply.headers["Retry-After"] = str(wait)
            return reply
        if _same(codes.tidied(code), self._party.record.code):
            return None
        self._guesses.missed(sender)
        return code_page(True, "That is not the code.")

    def _is_ours(self, host: str, scope: Scope) -> bool:
        """A name that someone else controls could be pointed here, so only known ones pass."""
        try:
            name = urlsplit(f"//{host}").hostname
        except ValueError:
            return False
        arrived_at = (scope.get("server") or ("",))[0]
        return "@" not in host and (name in self._names or name == arrived_at)

    def _send_on(self, path: str, key: str = "") -> Response:
        reply = RedirectResponse(quote("/" + path.lstrip("/\\")), 303)
        if key:
            reply.set_cookie(self._cookie, key, max_age=365 * 86400, httponly=True)
        return reply
