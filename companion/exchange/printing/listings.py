"""The wave sheet's tables, which run on over as many pages as they need."""

from collections.abc import Sequence
from itertools import accumulate

from companion.engine.printout import PrintedLine, PrintedTable, Printout
from companion.exchange.printing.paper import DIM, MARGIN, RULE, SHADE, Area, Paper, leading

_HEADING = "Wave sheet"
_TYPE_SIZE = 9.5
_PADDING = 1.2
_ROOM_TO_BEGIN = 45  # so that a title is never left alone at the foot of a page
_LINES_KEPT_TOGETHER = 6  # only a row that is taller is split between pages


def draw(paper: Paper, printout: Printout) -> None:
    top = paper.bottom  # so that the first table starts a page
    for listing in printout.waves:
        if top + _ROOM_TO_BEGIN > paper.bottom:
            top = paper.headed_page(_HEADING)
        top = _Table(paper, listing).draw(top) + 7


class _Table:
    """The drawing of one listing. Each method is told where to begin, and returns where it ends."""

    def __init__(self, paper: Paper, listing: PrintedTable) -> None:
        self.paper = paper
        self.listing = listing
        shares = listing.columns.values()
        self.widths = [paper.inner_width * share / sum(shares) for share in shares]
        self.lefts = list(accumulate(self.widths[:-1], initial=MARGIN + _PADDING))

    def draw(self, top: float) -> float:
        paper = self.paper
        title = paper.wrap(PrintedLine(self.listing.title), paper.inner_width, size=12)
        top = paper.write_rows(MARGIN, top, title, size=12) + 1
        if self.listing.intro:
            intro = paper.wrap(PrintedLine("", self.listing.intro), paper.inner_width, size=9)
            top = paper.write_rows(MARGIN, top, intro, size=9, ink=DIM) + 1.5
        top = self._draw_headings(top)
        for row in self.listing.rows:
            top = self._draw_row(row, top)
        return top

    def _draw_headings(self, top: float) -> float:
        height = leading(_TYPE_SIZE) + 2 * _PADDING
        self.paper.fill(Area(MARGIN, top, self.paper.inner_width, height), SHADE)
        for left, heading in zip(self.lefts, self.listing.columns, strict=True):
            self.paper.write(left, top + _PADDING, heading, _TYPE_SIZE, bold=True)
        return top + height

    def _draw_row(self, row: Sequence[str], top: float) -> float:
        """Draw a row and the rule below it, going on to new pages as it needs them."""
        paper = self.paper
        # The lines of each cell that have yet to be written.
        cells = [
            paper.wrap(PrintedLine("", text), width - 2 * _PADDING, _TYPE_SIZE)
            for text, width in zip(row, self.widths, strict=True)
        ]
        while any(cells):
            lines_left = max(len(cell) for cell in cells)
            lines_that_fit = int((paper.bottom - top - 2 * _PADDING) / leading(_TYPE_SIZE))
            if lines_that_fit < min(lines_left, _LINES_KEPT_TOGETHER):
                top = self._draw_headings(paper.headed_page(_HEADING))
                continue
            for left, cell in zip(self.lefts, cells, strict=True):
                paper.write_rows(left, top + _PADDING, cell[:lines_that_fit], _TYPE_SIZE)
            top += min(lines_left, lines_that_fit) * leading(_TYPE_SIZE) + 2 * _PADDING
            cells = [cell[lines_that_fit:] for cell in cells]
        paper.pen(RULE, width=0.1)
        paper.pdf.line(MARGIN, top, MARGIN + paper.inner_width, top)
        return top
