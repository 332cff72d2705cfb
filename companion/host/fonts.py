"""The computer's own Chinese, Japanese and Korean fonts, for a page that comes to need them."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from starlette.responses import FileResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from companion.ui.scripts import HAN, HANGUL

_FOLDERS = (
    Path(os.environ.get("WINDIR", "C:/Windows")) / "Fonts",
    Path("/System/Library/Fonts/Supplemental"),
    Path("/usr/share/fonts/opentype/noto"),
    Path("/usr/share/fonts/noto-cjk"),
    Path("/usr/share/fonts/truetype/wqy"),
    Path("/usr/share/fonts/google-noto-sans-cjk-fonts"),
)
_FOR_BOTH_SCRIPTS = ("NotoSansCJK-Regular.ttc", "Arial Unicode.ttf", "wqy-microhei.ttc")
_FILES = {
    HAN: ("msyh.ttc", "YuGothR.ttc", *_FOR_BOTH_SCRIPTS),
    HANGUL: ("malgun.ttf", *_FOR_BOTH_SCRIPTS),
}
# What Flutter asks for when it meets a character that it cannot draw.
_FALLBACK_REQUEST = re.compile(r"/assets/fonts/notosans(sc|tc|hk|jp|kr)/")


def find() -> dict[str, Path]:
    """Return the best installed font for each script that has one."""
    fonts: dict[str, Path] = {}
    for script, names in _FILES.items():
        for path in (folder / name for name in names for folder in _FOLDERS):
            if os.path.isfile(path):  # noqa: PTH113 (it never raises)
                fonts.setdefault(script, path)
    return fonts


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
