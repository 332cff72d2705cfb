"""Which writing systems a page can draw. Its own font has Latin, Greek and Cyrillic."""

import re
from collections.abc import Collection

from companion.exchange.system_fonts import HAN, HANGUL

_NEEDS_A_FONT = {
    HAN: r"[\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\uff00-\uff9f]",
    HANGUL: r"[\u1100-\u11ff\u3130-\u318f\uac00-\ud7ff]",
    "any other": r"[\u0530-\u10ff\u1200-\u1cff\u2600-\u27bf\ua000-\ua6ff\U00010000-\U0003ffff]",
}


def undrawn(text: str, fonts: Collection[str]) -> str:
    """Return a warning if a page cannot draw all of this text, or "" if it can.

    `fonts` names the scripts that have a font.

    >>> undrawn("Łukasz Дракон 龍", [HAN])
    ''
    >>> undrawn("龍 용", [HAN])
    'Some letters have no font here and show as boxes. They are saved as typed.'
    """
    if text.isascii():
        return ""
    for script, letters in _NEEDS_A_FONT.items():
        if script not in fonts and re.search(letters, text):
            return "Some letters have no font here and show as boxes. They are saved as typed."
    return ""
