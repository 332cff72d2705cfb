"""Flet's icon font, cut from some 8,600 icons to the few that the app draws."""

import io
import re
from collections.abc import Iterable

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

FONT = "assets/fonts/MaterialIcons-Regular.otf"

# Flutter's own widgets draw these, as in the menu over selected text.
_FLUTTERS = {"ARROW_BACK", "ARROW_DROP_DOWN", "CHECK", "CLOSE", "ERROR", "MORE_VERT", "REFRESH"}


def named_in(sources: Iterable[bytes]) -> set[str]:
    found = (re.findall(rb"\bIcons\.([A-Z][A-Z0-9_]*)", source) for source in sources)
    return _FLUTTERS | {name.decode() for names in found for name in names}


def cut_to(whole: bytes, names: Iterable[str]) -> bytes:
    """A name that the font lacks is an error, never a blank button."""
    styles = ("_OUTLINED", "_ROUNDED", "_SHARP")
    font = TTFont(io.BytesIO(whole), recalcTimestamp=False)
    subsetter, out = Subsetter(Options(name_IDs=["*"])), io.BytesIO()
    subsetter.populate(glyphs=[n.lower() + "_baseline" * (not n.endswith(styles)) for n in names])
    subsetter.subset(font)
    font.save(out)
    return out.getvalue()
