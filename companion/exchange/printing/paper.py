"""Pages, and measuring and setting text on them. Lengths are in mm and type sizes in points."""

import io
import logging
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pymupdf_fonts
from fontTools.ttLib import TTLibError
from fpdf import FPDF
from fpdf.fonts import TTFFont

import companion
from companion.engine.content.icons import glyph
from companion.engine.printout import PrintedLine
from companion.exchange import system_fonts

MARGIN = 12.0
_LINE_SPACING = 1.22  # as a multiple of the type's size
_BASELINE = 0.97  # how far below a row's top its letters stand, as a multiple of the type's size
POINT = 25.4 / 72  # in mm
INK = "#171a21"
DIM = "#545a67"
RULE = "#a9aeb8"
SHADE = "#f0f1f4"
WHITE = "#ffffff"

_MOST_MISSING_SHOWN = 10
# A word, in which a no-break space does not count as a space. That keeps "60 cm" whole.
_WORD = re.compile(r"[\S\u00a0]+")
_ICON_FONT = Path(companion.__file__).parent / "app/assets/assets/fonts/game-icons.ttf"

# It remarks on every table of the font that a PDF has no use for.
logging.getLogger("fontTools.subset").setLevel(logging.ERROR)


class PrintedRow(NamedTuple):
    """One printed row of a `PrintedLine`."""

    lead: str  # the words in bold with which it begins
    text: str


class Area(NamedTuple):
    """A rectangle on a page."""

    left: float
    top: float
    width: float
    height: float


def leading(size: float) -> float:
    """Return the distance from one row to the next, in type of this size."""
    return size * POINT * _LINE_SPACING


def sizes(largest: float, smallest: float, step: float = 0.5) -> list[float]:
    """Return the type sizes to try, from the largest down to the smallest."""
    steps = round((largest - smallest) / step)
    return [largest - step * number for number in range(steps + 1)]


class Paper:
    """A PDF that is being drawn. Text goes through `FPDF.text` alone, which reads no markup."""

    def __init__(self, title: str, size: tuple[float, float], font_folder: Path) -> None:
        self.title = title
        self.width, self.height = size
        self.inner_width = self.width - 2 * MARGIN
        self.bottom = self.height - MARGIN
        self.pdf = FPDF(unit="mm", format=size)
        self.pdf.set_auto_page_break(False)
        self.pdf.set_title(title)
        self.pdf.set_creator("Companion")
        # The width of each character in type of 1 point, by whether it is bold.
        self._widths = {
            False: self._add_font(font_folder, "notos", style=""),
            True: self._add_font(font_folder, "notosbo", style="B"),
        }
        glyphs = self._widths[False].keys() & self._widths[True].keys()
        self._families = dict.fromkeys(glyphs, "noto")  # the font in which each character is set
        self._untried_fonts = list(dict.fromkeys(system_fonts.find().values()))
        self._missing: set[str] = set()  # characters that were wanted, and that the font lacks
        self.photos: Mapping[str, bytes] = {}  # by id

    def _add_font(self, folder: Path, name: str, style: str) -> dict[str, float]:
        """Add one style of the text's font, and return the widths of its characters."""
        path = folder / f"{name}.ttf"
        path.write_bytes(pymupdf_fonts.myfont(name))
        return self._load("noto", style, path)

    def _load(self, family: str, style: str, path: Path) -> dict[str, float]:
        """Load a font's file, and return the widths of its characters."""
        self.pdf.add_font(family, style, path)
        font = self.pdf.fonts[f"{family}{style}"]
        assert isinstance(font, TTFFont)
        # A font gives its widths in thousandths of the type's size.
        return {chr(code): font.cw[code] * POINT / 1000 for code in font.cmap}

    def _look_for(self, char: str) -> None:
        """Load the computer's own fonts until one has this character. They are slow to read."""
        while char not in self._families and self._untried_fonts:
            path = self._untried_fonts.pop(0)
            family = f"system{len(self._untried_fonts)}"
            try:
                widths = self._load(family, "", path)
            except (OSError, TTLibError):  # unreadable, so question marks stand in
                continue
            for found in widths.keys() - self._families.keys():
                self._families[found] = family
                self._widths[False][found] = widths[found]
                self._widths[True][found] = widths[found]

    @property
    def warning(self) -> str:
        """A sentence on the characters that could not be printed, or "" if all could."""
        if not self._missing:
            return ""
        first_few = sorted(self._missing)[:_MOST_MISSING_SHOWN]
        shown = [char if char.isprintable() else f"U+{ord(char):04X}" for char in first_few]
        if more := len(self._missing) - len(first_few):
            shown.append(f"and {more} more")
        return f"The font lacks {' '.join(shown)}, so a question mark stands in for each."

    def printable(self, text: str) -> str:
        """Return a text with "?" for each character that no font has, and note those."""
        if text.isascii():
            return text
        text = unicodedata.normalize("NFC", text).replace("−", "–")  # the font has no minus sign
        visible = [char for char in text if unicodedata.category(char) != "Cf"]
        for char in visible:
            self._look_for(char)
        self._missing.update(char for char in visible if char not in self._families)
        return "".join(char if char in self._families else "?" for char in visible)

    def measure(self, text: str, size: float, *, bold: bool = False) -> float:
        """Return the width of a text on one row."""
        widths = self._widths[bold]
        return sum([widths[char] for char in self.printable(text)]) * size

    def wrap(self, line: PrintedLine, width: float, size: float) -> list[PrintedRow]:
        """Return a line as rows that are no wider than `width`. There is always at least one."""
        rows = []
        row_lead = ""
        row_text = ""
        used = 0.0
        for bold, text in ((True, line.lead), (False, line.text)):
            space = self.measure(" ", size, bold=bold)
            for word in _WORD.findall(self.printable(text)):
                for piece, length in self._pieces(word, width, size, bold):
                    if used and used + length > width:
                        rows.append(PrintedRow(row_lead, row_text))
                        row_lead = ""
                        row_text = ""
                        used = 0.0
                    if bold:
                        row_lead += f"{piece} "
                    else:
                        row_text += f"{piece} "
                    used += length + space
        return [*rows, PrintedRow(row_lead, row_text)]

    def _pieces(self, word: str, width: float, size: float, bold: bool) -> list[tuple[str, float]]:
        """Return a word and its length; or, if it is wider than a row, its pieces and theirs."""
        length = self.measure(word, size, bold=bold)
        if length <= width:
            return [(word, length)]
        pieces = []
        piece = ""
        length = 0.0
        for letter in word:
            letter_width = self._widths[bold][letter] * size
            if length + letter_width > width:
                pieces.append((piece, length))
                piece = ""
                length = 0.0
            piece += letter
            length += letter_width
        return [*pieces, (piece, length)]

    def write(
        self,
        x: float,
        top: float,
        text: str,
        size: float,
        *,
        bold: bool = False,
        ink: str = INK,
        centred: bool = False,
    ) -> None:
        """Write one row of text. `x` is its left end, or its middle if it is centred."""
        text = self.printable(text).strip()
        if not text:
            return
        if centred:
            x -= self.measure(text, size, bold=bold) / 2
        self.pdf.set_text_color(ink)
        for family, letters in groupby(text, key=self._families.get):
            run = "".join(letters)
            has_bold = family == "noto"
            self.pdf.set_font(family, "B" if bold and has_bold else "", size)
            self.pdf.text(x, top + size * POINT * _BASELINE, run)
            x += self.measure(run, size, bold=bold)

    def write_rows(
        self, x: float, top: float, rows: Sequence[PrintedRow], size: float, ink: str = INK
    ) -> float:
        """Write rows one below another, and return where the next would begin."""
        for row in rows:
            self.write(x, top, row.lead, size, bold=True, ink=ink)
            after_lead = x + self.measure(row.lead, size, bold=True)
            self.write(after_lead, top, row.text, size, ink=ink)
            top += leading(size)
        return top

    def label(self, text: str, area: Area, largest: float, *, centred: bool = False) -> None:
        """Write bold text halfway down an area, in the largest type that fits."""
        for size in sizes(largest, smallest=3):
            rows = self.wrap(PrintedLine(text), area.width, size)
            # Smaller type reads better than a word cut in two, but only down to 6 points.
            cuts_a_word = any(
                self.measure(word, size, bold=True) > area.width for word in text.split()
            )
            reads_well = not cuts_a_word or size <= 6
            if reads_well and len(rows) * leading(size) <= area.height:
                break
        x = area.left + area.width / 2 if centred else area.left
        top = area.top + (area.height - len(rows) * leading(size)) / 2
        for index, row in enumerate(rows):
            self.write(x, top + index * leading(size), row.lead, size, bold=True, centred=centred)

    def icon(self, name: str, x: float, top: float, side: float, ink: str = INK) -> None:
        """Draw an icon in a square whose top left corner is given."""
        if "icons" not in self.pdf.fonts:
            self.pdf.add_font("icons", "", _ICON_FONT)
            self.pdf.set_subject("Icons by the artists of game-icons.net, under CC BY 3.0")
        self.pdf.set_font("icons", "", side / POINT)
        self.pdf.set_text_color(ink)
        self.pdf.text(x, top + side, glyph(name))

    def photo(self, key: str, x: float, top: float, side: float) -> bool:
        """Draw a photo in a square, and return whether it was. If not, an icon must stand in."""
        if key not in self.photos:
            return False
        try:
            self.pdf.image(io.BytesIO(self.photos[key]), x, top, side, side)
        except (OSError, ValueError):  # it cannot be decoded, or a browser has no Pillow
            return False
        return True

    def fill(self, area: Area, colour: str, radius: float = 0) -> None:
        self.pdf.set_fill_color(colour)
        self.pdf.rect(*area, style="F", round_corners=bool(radius), corner_radius=radius)

    def pen(self, colour: str, width: float) -> None:
        """Set the colour and width of the lines that are drawn next."""
        self.pdf.set_draw_color(colour)
        self.pdf.set_line_width(width)

    def headed_page(self, heading: str) -> float:
        """Start a page, and return where its body begins."""
        self.pdf.add_page()
        self.label(heading, Area(MARGIN, MARGIN, self.inner_width, height=7), largest=16)
        rows = self.wrap(PrintedLine("", self.title), self.inner_width, size=8)
        top = self.write_rows(MARGIN, MARGIN + 7.5, rows, size=8, ink=DIM) + 1
        self.pen(INK, width=0.3)
        self.pdf.line(MARGIN, top, MARGIN + self.inner_width, top)
        return top + 3


@contextmanager
def blank_paper(title: str, size: tuple[float, float]) -> Iterator[Paper]:
    """Make a PDF with no pages yet. Its bytes must be taken before the `with` block ends."""
    # The package holds its fonts as bytes, and fpdf2 reads them only from files.
    with TemporaryDirectory(prefix="companion-", ignore_cleanup_errors=True) as fonts:
        yield Paper(title, size, Path(fonts))
