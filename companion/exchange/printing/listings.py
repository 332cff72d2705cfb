"""The wave sheet's tables, which run on over as many pages as they need."""

from itertools import accumulate

from companion.engine.printout import Line, Listing, Printout
from companion.exchange.printing.paper import DIM, MARGIN, RULE, SHADE, Paper, leading

_HEADING = "Wave sheet"
_SIZE, _PAD = 9.5, 1.2


def draw(paper: Paper, printout: Printout) -> None:
    top = paper.bottom
    for listing in printout.waves:
        if top + 45 > paper.bottom:  # a title is never left alone at the foot of a page
            top = paper.headed_page(_HEADING)
        top = _listing(paper, listing, top) + 7


def _listing(paper: Paper, listing: Listing, top: float) -> float:
    shares = listing.columns.values()
    widths = [paper.inner * share / sum(shares) for share in shares]
    lefts = list(accumulate(widths[:-1], initial=MARGIN + _PAD))

    def headings(top: float) -> float:
        height = leading(_SIZE) + 2 * _PAD
        paper.fill((MARGIN, top, paper.inner, height), SHADE)
        for left, heading in zip(lefts, listing.columns, strict=True):
            paper.write(left, top + _PAD, heading, _SIZE, True)
        return top + height

    top = paper.write_rows(MARGIN, top, paper.wrap(Line(listing.title), paper.inner, 12), 12) + 1
    if listing.intro:
        intro = paper.wrap(Line("", listing.intro), paper.inner, 9)
        top = paper.write_rows(MARGIN, top, intro, 9, DIM) + 1.5
    top = headings(top)
    for row in listing.rows:
        cells = [
            paper.wrap(Line("", cell), width - 2 * _PAD, _SIZE)
            for cell, width in zip(row, widths, strict=True)
        ]
        while tall := max(map(len, cells)):
            room = int((paper.bottom - top - 2 * _PAD) / leading(_SIZE))
            if room < min(tall, 6):  # only a tall row is split between pages
                top = headings(paper.headed_page(_HEADING))
                continue
            for left, cell in zip(lefts, cells, strict=True):
                paper.write_rows(left, top + _PAD, cell[:room], _SIZE)
            top += min(tall, room) * leading(_SIZE) + 2 * _PAD
            cells = [cell[room:] for cell in cells]
        paper.pen(RULE, 0.1)
        paper.pdf.line(MARGIN, top, MARGIN + paper.inner, top)
    return top
