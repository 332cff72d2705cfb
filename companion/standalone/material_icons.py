"""Flet's icon font, cut from some 8,600 icons to the few that the app draws.

The whole font would take the download past 15 MB.
"""

import io
import re
from collections.abc import Iterable

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

FONT = "assets/fonts/MaterialIcons-Regular.otf"

# Flutter's own widgets draw these, as in the menu over selected text.
_DRAWN_BY_FLUTTER = {
    "ARROW_BACK",
    "ARROW_DROP_DOWN",
    "CHECK",
    "CLOSE",
    "ERROR",
    "MORE_VERT",
    "REFRESH",
}
_ICON_IN_SOURCE = re.compile(rb"\bIcons\.([A-Z][A-Z0-9_]*)")


def named_in(sources: Iterable[bytes]) -> set[str]:
    """Return the icons that these Python sources name, with those that Flutter draws itself."""
    names = set(_DRAWN_BY_FLUTTER)
    for source in sources:
        names.update(name.decode() for name in _ICON_IN_SOURCE.findall(source))
    return names


def _glyph(icon: str) -> str:
    """Return the font's own name for one of Flet's icons."""
    if icon.endswith(("_OUTLINED", "_ROUNDED", "_SHARP")):
        return icon.lower()
    return f"{icon.lower()}_baseline"


def cut_to(whole: bytes, names: Iterable[str]) -> bytes:
    """Return the font with only these icons. One that it lacks is an error, not a blank button."""
    font = TTFont(io.BytesIO(whole), recalcTimestamp=False)
    subsetter = Subsetter(Options(name_IDs=["*"]))
    subsetter.populate(glyphs=[_glyph(name) for name in names])
    subsetter.subset(font)
    out = io.BytesIO()
    font.save(out)
    return out.getvalue()
