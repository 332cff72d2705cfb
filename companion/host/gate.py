"""Lets in only browsers that hold the join key and came to this server by its own name."""

import secrets
from collections.abc import Iterable
from hashlib import sha256
from urllib.parse import quote, urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

_LOOPBACK_NAMES = {"localhost", "127.0.0.1", "::1"}
_NO_KEY = (
    "This page needs Companion's join key.\n"
    "Open the full address, or scan the QR code, that Companion printed when it started."
)


class Gate:
    def __init__(self, app: ASGIApp, key: str, names: Iterable[str] = ()) -> None:
        self._app, self._key = app, key
        self._names = _LOOPBACK_NAMES | {name.lower() for name in names}
        # Browsers share cookies between ports, so two servers must not use one name.
        self._cookie = f"companion-{sha256(key.encode()).hexdigest()[:8]}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reply = None if scope["type"] == "lifespan" else self._reply(HTTPConnection(scope))
        if reply is None:
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await reply(scope, receive, send)

    def _reply(self, request: HTTPConnection) -> Response | None:
        """None lets the request through."""
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        is_page = request.scope["type"] == "http"
        if not self._is_ours(host, request.scope):
            return PlainTextResponse("Companion does not answer to that host name.", 403)
        if (origin or not is_page) and (origin or "").lower() != f"http://{host.lower()}":
            return PlainTextResponse("Companion does not answer other sites.", 403)
        if self._is_key(request.query_params.get("join", "")):
            return self._hand_over_cookie(request.scope["path"]) if is_page else None
        # Browsers fetch the manifest without cookies. It holds only the app's name.
        if self._is_key(request.cookies.get(self._cookie, "")) or (
            is_page and request.scope["path"] == "/manifest.json"
        ):
            return None
        return PlainTextResponse(_NO_KEY, 403)

    def _is_key(self, offered: str) -> bool:
        return secrets.compare_digest(offered.encode(errors="replace"), self._key.encode())

    def _is_ours(self, host: str, scope: Scope) -> bool:
        """A name that someone else controls could be pointed here, so only known ones pass."""
        try:
            name = urlsplit(f"//{host}").hostname
        except ValueError:
            return False
        arrived_at = (scope.get("server") or ("",))[0]
        return "@" not in host and (name in self._names or name == arrived_at)

    def _hand_over_cookie(self, path: str) -> Response:
        reply = RedirectResponse(quote("/" + path.lstrip("/\\")), 303)
        reply.set_cookie(self._cookie, self._key, max_age=365 * 86400, httponly=True)
        return reply
