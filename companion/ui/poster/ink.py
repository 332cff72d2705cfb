"""The picture's own colours and lettering, which no theme or text size changes."""

import re
import textwrap
import unicodedata
from typing import Literal, NamedTuple

import flet as ft

from companion.engine.content.icons import glyph
from companion.ui import theme
from companion.ui.widgets import fitting


def _in_the_dark(role: str) -> str:
    colour, _ = theme.SCHEME[role]
    return colour


GROUND = _in_the_dark("surface")
CARD = _in_the_dark("surface_container")
LINE = _in_the_dark("outline_variant")
INK = _in_the_dark("on_surface")
DIM = _in_the_dark("on_surface_variant")
GOLD = _in_the_dark("primary")
RED = _in_the_dark("error")

Face = Literal["plain", "bold", "display", "caps"]

_LEAST_SIZE = 9
_LETTER_WIDTHS: dict[Face, float] = {
    "plain": fitting.PLAIN_LETTER,
    "bold": fitting.BOLD_LETTER,
    "display": fitting.DISPLAY_LETTER,
    "caps": 0.76,
}
# No font here has emoji, with their joiners and variants. A star stands for each run of them.
_EMOJI = re.compile(
    "[\u2600-\u27bf\U0001f000-\U0001faff][\u2600-\u27bf\U0001f000-\U0001faff\u200d\ufe0f]*"
)


def _fitting_size(words: str, face: Face, largest: int, width: float, lines: int) -> int:
    """Return the largest size at which the words take no more than these lines.

    It is never under three fifths of `largest`, so words that are far too many are cut short.
    """
    # A Chinese, Japanese or Korean letter is as wide as two others.
    narrow = "".join("ww" if unicodedata.east_asian_width(sign) == "W" else sign for sign in words)
    smallest = max(_LEAST_SIZE, round(largest * 0.6))
    for size in range(largest, smallest, -1):
        letters_a_line = max(1, int(width / (size * _LETTER_WIDTHS[face])))
        wrapped = textwrap.wrap(narrow, letters_a_line, break_long_words=False)
        if len(wrapped) <= lines and all(len(line) <= letters_a_line for line in wrapped):
            return size
    return smallest


class Pen(NamedTuple):
    """Writes at the sizes asked for, although the browser enlarges all text by `browser_scale`."""

    browser_scale: float = 1

    def write(
        self,
        words: str,
        size: int,
        width: float,
        colour: str = INK,
        face: Face = "plain",
        lines: int = 1,
        align: ft.TextAlign = ft.TextAlign.START,
    ) -> ft.Text:
        """Return text of this width, which is smaller than `size` where it must be to fit."""
        shown = _EMOJI.sub(glyph("round-star"), words)
        if face == "caps":
            shown = shown.upper()
        return ft.Text(
            shown,
            size=_fitting_size(shown, face, size, width, lines) / self.browser_scale,
            width=width,
            color=colour,
            weight=None if face == "plain" else ft.FontWeight.BOLD,
            font_family=theme.DISPLAY if face == "display" else "Roboto",
            font_family_fallback=["Roboto", theme.ART],
            style=ft.TextStyle(height=1.18, letter_spacing=1.2 if face == "caps" else 0),
            max_lines=lines,
            overflow=ft.TextOverflow.ELLIPSIS,
            text_align=align,
        )

    def art(self, name: str, size: float, colour: str) -> ft.Text:
        """Return a game icon, by its name in engine/content/icons.py."""
        return ft.Text(
            glyph(name),
            size=size / self.browser_scale,
            width=size,
            height=size,
            color=colour,
            font_family=theme.ART,
            style=ft.TextStyle(height=1),
            no_wrap=True,
            overflow=ft.TextOverflow.VISIBLE,
        )
