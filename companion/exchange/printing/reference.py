"""A game's rules on one page, in the largest type that fits."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.printout import PrintedLine, Printout, Topic
from companion.exchange.printing.paper import (
    DIM,
    MARGIN,
    SHADE,
    Area,
    Paper,
    PrintedRow,
    leading,
    sizes,
)

_COLUMNS = 2
_GUTTER = 5.0
_CREDIT_SIZE = 7.5
_ROWS_KEPT_WITH_A_HEADING = 3


class _Paragraph(NamedTuple):
    column: int
    offset: float  # from the top of its column
    rows: list[PrintedRow]
    is_heading: bool


def draw(paper: Paper, printout: Printout) -> None:
    reference = printout.reference
    assert reference
    top = paper.headed_page(reference.title)
    credit = paper.wrap(PrintedLine("", reference.credit), paper.inner_width, _CREDIT_SIZE)
    credit_top = paper.bottom - len(credit) * leading(_CREDIT_SIZE)
    width = (paper.inner_width - _GUTTER * (_COLUMNS - 1)) / _COLUMNS
    height = credit_top - 2 - top
    for size in sizes(largest=12, smallest=4, step=0.1):
        paragraphs = _in_columns(paper, reference.topics, width, height, size)
        if all(paragraph.column < _COLUMNS for paragraph in paragraphs):
            break
    for paragraph in paragraphs:
        x = MARGIN + paragraph.column * (width + _GUTTER)
        y = top + paragraph.offset
        if paragraph.is_heading:
            paper.fill(Area(x - 1, y - 0.3, width + 1, leading(size) + 0.6), SHADE)
        paper.write_rows(x, y, paragraph.rows, size)
    paper.write_rows(MARGIN, credit_top, credit, _CREDIT_SIZE, ink=DIM)


def _in_columns(
    paper: Paper, topics: Sequence[Topic], width: float, height: float, size: float
) -> list[_Paragraph]:
    """Return the topics' paragraphs, placed in as many columns of this size as they need."""
    paragraphs = []
    column = 0
    offset = 0.0
    for topic in topics:
        for index, line in enumerate((PrintedLine(topic.title), *topic.lines)):
            is_heading = index == 0
            rows = paper.wrap(line, width, size)
            rows_needed = len(rows)
            if is_heading:
                rows_needed += _ROWS_KEPT_WITH_A_HEADING
            if offset + rows_needed * leading(size) > height:
                column += 1
                offset = 0.0
            paragraphs.append(_Paragraph(column, offset, rows, is_heading))
            gap = 0.9 if is_heading else 0.45
            offset += len(rows) * leading(size) + gap
        offset += 1.5
    return paragraphs
