"""Pages, and measuring and setting text on them. Lengths are in mm and type sizes in points."""

import io
import logging
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

import pymupdf_fonts
from fpdf import FPDF
from fpdf.fonts import TTFFont

import companion
from companion.engine.content.icons import glyph
from companion.engine.printout import Line

MARGIN = 12.0
POINT = 25.4 / 72
INK, DIM, RULE, SHADE, WHITE = "#171a21", "#545a67", "#a9aeb8", "#f0f1f4", "#ffffff"
_ICON_FONT = Path(companion.__file__).parent / "app/assets/assets/fonts/game-icons.ttf"

# It remarks on every table of the font that a PDF has no use for.
logging.getLogger("fontTools.subset").setLevel(logging.ERROR)


class Row(NamedTuple):
    """One printed row of a `Line`."""

    lead: str
    text: str


def leading(size: float) -> float:
    return size * POINT * 1.22


def sizes(largest: float, smallest: float, step: float = 0.5) -> list[float]:
    return [largest - step * n for n in range(round((largest - smallest) / step) + 1)]


class Paper:
    """Text goes through `FPDF.text` alone, which reads no markup."""

    def __init__(self, title: str, size: tuple[float, float], fonts: Path) -> None:
        self.title, (self.width, self.height) = title, size
        self.inner, self.bottom = self.width - 2 * MARGIN, self.height - MARGIN
        self.pdf = FPDF(unit="mm", format=size)
        self.pdf.set_auto_page_break(False)
        self.pdf.set_title(title)
        self.pdf.set_creator("Companion")
        self._widths: dict[bool, dict[str, float]] = {}
        for style, name in (("", "notos"), ("B", "notosbo")):
            path = fonts / f"{name}.ttf"
            path.write_bytes(pymupdf_fonts.myfont(name))
            self.pdf.add_font("noto", style, path)
            font = self.pdf.fonts[f"noto{style}"]
            assert isinstance(font, TTFFont)
            self._widths[bool(style)] = {chr(c): font.cw[c] * POINT / 1000 for c in font.cmap}
        self._glyphs = self._widths[False].keys() & self._widths[True].keys()
        self._missing: set[str] = set()
        self.photos: Mapping[str, bytes] = {}

    @property
    def warning(self) -> str:
        if not self._missing:
            return ""
        shown = [c if c.isprintable() else f"U+{ord(c):04X}" for c in sorted(self._missing)[:10]]
        more = f" and {len(self._missing) - 10} more" if len(self._missing) > 10 else ""
        return f"The font lacks {' '.join(shown)}{more}, so a question mark stands in for each."

    def printable(self, text: str) -> str:
        if text.isascii():
            return text
        whole = unicodedata.normalize("NFC", text).replace("−", "–")  # the font has no minus sign
        seen = [c for c in whole if unicodedata.category(c) != "Cf"]
        self._missing.update(c for c in seen if c not in self._glyphs)
        return "".join(c if c in self._glyphs else "?" for c in seen)

    def measure(self, text: str, size: float, bold: bool = False) -> float:
        return sum(map(self._widths[bold].__getitem__, self.printable(text))) * size

    def wrap(self, line: Line, width: float, size: float) -> list[Row]:
        rows, words, used = [], {True: "", False: ""}, 0.0
        for bold, text in ((True, line.lead), (False, line.text)):
            space = self.measure(" ", size, bold)
            for word in re.findall(r"[\S\u00a0]+", self.printable(text)):  # keeps "60 cm" whole
                for piece, length in self._pieces(word, width, size, bold):
                    if used and used + length > width:
                        rows.append(Row(words[True], words[False]))
                        words, used = {True: "", False: ""}, 0.0
                    words[bold] += piece + " "
                    used += length + space
        return [*rows, Row(words[True], words[False])]

    def _pieces(self, word: str, width: float, size: float, bold: bool) -> list[tuple[str, float]]:
        """A word that is wider than a row is cut wherever the row ends."""
        if (length := self.measure(word, size, bold)) <= width:
            return [(word, length)]
        pieces = [("", 0.0)]
        for letter in word:
            step = self._widths[bold][letter] * size
            if pieces[-1][1] + step > width:
                pieces.append(("", 0.0))
            pieces[-1] = pieces[-1][0] + letter, pieces[-1][1] + step
        return pieces

    def write(
        self,
        x: float,
        top: float,
        text: str,
        size: float,
        bold: bool = False,
        ink: str = INK,
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        if not (text := self.printable(text).strip()):
            return
        if align != "left":
            x -= self.measure(text, size, bold) / (2 if align == "centre" else 1)
        self.pdf.set_font("noto", "B" if bold else "", size)
        self.pdf.set_text_color(ink)
        self.pdf.text(x, top + size * POINT * 0.97, text)

    def write_rows(
        self, x: float, top: float, rows: Sequence[Row], size: float, ink: str = INK
    ) -> float:
        """Gives where the next row would begin."""
        for row in rows:
            self.write(x, top, row.lead, size, True, ink)
            self.write(x + self.measure(row.lead, size, True), top, row.text, size, False, ink)
            top += leading(size)
        return top

    def label(
        self, text: str, box: tuple[float, float, float, float], size: float, centred: bool = False
    ) -> None:
        """Bold text halfway down a box, as large as fits, up to `size`."""
        x, top, width, height = box
        for fitting in sizes(size, 3):
            rows = self.wrap(Line(text), width, fitting)
            # Smaller type reads better than a word cut in two, down to a point.
            whole = all(self.measure(word, fitting, True) <= width for word in text.split())
            if len(rows) * leading(fitting) <= height and (whole or fitting <= 6):
                break
        top += (height - len(rows) * leading(fitting)) / 2
        for index, row in enumerate(rows):
            at = x + width / 2 * centred, top + index * leading(fitting)
            self.write(*at, row.lead, fitting, True, align="centre" if centred else "left")

    def icon(self, name: str, x: float, top: float, side: float, ink: str = INK) -> None:
        if "icons" not in self.pdf.fonts:
            self.pdf.add_font("icons", "", _ICON_FONT)
            self.pdf.set_subject("Icons by the artists of game-icons.net, under CC BY 3.0")
        self.pdf.set_font("icons", "", side / POINT)
        self.pdf.set_text_color(ink)
        self.pdf.text(x, top + side, glyph(name))

    def photo(self, key: str, x: float, top: float, side: float) -> bool:
        """False if the icon must stand in for it."""
        if key not in self.photos:
            return False
        try:
            self.pdf.image(io.BytesIO(self.photos[key]), x, top, side, side)
        except (OSError, ValueError):  # it cannot be decoded, or a browser has no Pillow
            return False
        return True

    def fill(self, box: tuple[float, float, float, float], colour: str, radius: float = 0) -> None:
        self.pdf.set_fill_color(colour)
        self.pdf.rect(*box, style="F", round_corners=bool(radius), corner_radius=radius)

    def pen(self, colour: str, width: float) -> None:
        self.pdf.set_draw_color(colour)
        self.pdf.set_line_width(width)

    def headed_page(self, heading: str) -> float:
        """Starts a page, and gives where its body begins."""
        self.pdf.add_page()
        self.label(heading, (MARGIN, MARGIN, self.inner, 7), 16)
        rows = self.wrap(Line("", self.title), self.inner, 8)
        top = self.write_rows(MARGIN, MARGIN + 7.5, rows, 8, DIM) + 1
        self.pen(INK, 0.3)
        self.pdf.line(MARGIN, top, MARGIN + self.inner, top)
        return top + 3


@contextmanager
def blank_paper(title: str, size: tuple[float, float]) -> Iterator[Paper]:
    # The package holds its fonts as bytes, and fpdf2 reads them only from files.
    with TemporaryDirectory(prefix="companion-", ignore_cleanup_errors=True) as fonts:
        yield Paper(title, size, Path(fonts))
