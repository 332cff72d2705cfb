"""What a picture is made of: a few kinds of shape, in colours that no theme changes.

app/assets/picture.js paints them into the file, by these names and fields, and preview.py draws
them on the screen. A later shape lies over an earlier one.
"""

import json
import textwrap
import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

from companion.ui import theme
from companion.ui.widgets import fitting

WIDTH = 540
HEIGHT = 675
PIXEL_RATIO = 2.0  # for 1080 by 1350 pixels; Flet's client refuses an int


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

Face = Literal["plain", "bold", "display", "caps", "art"]
Align = Literal["left", "center", "right"]

LINE_HEIGHT = 1.2  # as a share of the text's size
_LEAST_SIZE = 9
_LETTER_WIDTHS: dict[Face, float] = {
    "plain": fitting.PLAIN_LETTER,
    "bold": 0.52,
    "display": 0.55,
    "caps": 0.72,
}


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str
    radius: float = 0
    fades_to: str = ""  # the colour at its bottom right, or "" if it has only one


class Words(NamedTuple):
    """One line of text. `x` is its left, centre or right, as it is aligned, and `y` its middle."""

    text: str
    x: float
    y: float
    width: float  # the most that it may take
    size: float
    colour: str = INK
    face: Face = "plain"
    align: Align = "left"
    opacity: float = 1


class Photo(NamedTuple):
    x: float
    y: float
    size: float
    radius: float
    jpeg: str  # in base 64


class Stroke(NamedTuple):
    points: Sequence[tuple[float, float]]
    colour: str
    width: float


Shape = Box | Words | Photo | Stroke


def for_the_browser(shapes: Sequence[Shape]) -> bytes:
    """Return a picture as the JSON that picture.js paints."""
    listed = [{"kind": type(shape).__name__, **shape._asdict()} for shape in shapes]
    picture = {"width": WIDTH, "height": HEIGHT, "ratio": PIXEL_RATIO, "shapes": listed}
    return json.dumps(picture).encode()


class Paragraph(NamedTuple):
    """Text that has been fitted to a width, and has yet to be placed."""

    lines: Sequence[str]
    width: float
    size: int
    face: Face

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LINE_HEIGHT

    def at(self, x: float, top: float, colour: str = INK, align: Align = "left") -> list[Shape]:
        """Return its lines, from `top` down."""
        step = self.size * LINE_HEIGHT
        return [
            Words(
                line, x, top + step * (row + 0.5), self.width, self.size, colour, self.face, align
            )
            for row, line in enumerate(self.lines)
        ]


def fitted(text: str, size: int, width: float, face: Face = "plain", lines: int = 1) -> Paragraph:
    """Return text on at most so many lines, and smaller than `size` where it must be to fit.

    It keeps three fifths of its size, and is cut short if that is still too large.
    """
    if face == "caps":
        text = text.upper()
    # A Chinese, Japanese or Korean letter, or an emoji, is as wide as two others.
    wide_letters = [letter for letter in text if unicodedata.east_asian_width(letter) == "W"]
    letter_width = _LETTER_WIDTHS[face] * (1 + len(wide_letters) / max(1, len(text)))
    smallest = max(_LEAST_SIZE, round(size * 0.6))
    while True:
        letters_a_line = max(2, int(width / (size * letter_width)))
        wrapped = textwrap.wrap(text, letters_a_line, break_long_words=False)
        if len(wrapped) <= lines and all(len(line) <= letters_a_line for line in wrapped):
            return Paragraph(wrapped, width, size, face)
        if size <= smallest:
            return Paragraph(_cut_short(text, letters_a_line, lines), width, size, face)
        size -= 1


def _cut_short(text: str, letters_a_line: int, lines: int) -> list[str]:
    wrapped = textwrap.wrap(text, letters_a_line)
    if len(wrapped) <= lines:
        return wrapped
    rest = " ".join(wrapped[lines - 1 :])
    return [*wrapped[: lines - 1], f"{rest[: letters_a_line - 1]}…"]
