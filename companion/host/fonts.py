"""Serving the computer's own Chinese, Japanese and Korean fonts to a page that needs them."""

import re
from collections.abc import Mapping
from pathlib import Path

from starlette.responses import FileResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from companion.exchange.system_fonts import HAN, HANGUL

# What Flutter asks for when it meets a character that it cannot draw.
_FALLBACK_REQUEST = re.compile(r"/assets/fonts/notosans(sc|tc|hk|jp|kr)/")


def with_fonts(app: ASGIApp, fonts: Mapping[str, Path]) -> ASGIApp:
    """Wrap an app so that Flutter's requests for fallback fonts get the computer's own.

    Each file has one address, by which connection.js loads it only once.
    """
    addresses = {path: f"/fallback-fonts/{script}" for script, path in fonts.items()}
    files = {address: path for path, address in addresses.items()}

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"] if scope["type"] == "http" else ""
        reply = app
        if path in files:
            # A browser may keep the font for a week.
            reply = FileResponse(files[path], headers={"Cache-Control": "private, max-age=604800"})
        elif request := _FALLBACK_REQUEST.match(path):
            script = HANGUL if request[1] == "kr" else HAN
            if script in fonts:
                reply = RedirectResponse(addresses[fonts[script]])
        await reply(scope, receive, send)

    return wrapped
