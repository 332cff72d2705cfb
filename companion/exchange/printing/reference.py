"""A game's rules on one page, in the largest type that fits."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.printout import Line, Printout, Topic
from companion.exchange.printing.paper import DIM, MARGIN, SHADE, Paper, Row, leading, sizes

_COLUMNS, _GUTTER = 2, 5.0


class _Paragraph(NamedTuple):
    column: int
    top: float
    rows: list[Row]
    heading: bool


def draw(paper: Paper, printout: Printout) -> None:
    assert printout.reference
    top = paper.headed_page(printout.reference.title)
    credit = paper.wrap(Line("", printout.reference.credit), paper.inner, 7.5)
    foot = paper.bottom - len(credit) * leading(7.5)
    width = (paper.inner - _GUTTER * (_COLUMNS - 1)) / _COLUMNS
    for size in sizes(12, 4, 0.1):
        paragraphs = _flow(paper, printout.reference.topics, width, foot - 2 - top, size)
        if all(paragraph.column < _COLUMNS for paragraph in paragraphs):
            break
    for column, down, rows, heading in paragraphs:
        x = MARGIN + column * (width + _GUTTER)
        if heading:
            paper.fill((x - 1, top + down - 0.3, width + 1, leading(size) + 0.6), SHADE)
        paper.write_rows(x, top + down, rows, size)
    paper.write_rows(MARGIN, foot, credit, 7.5, DIM)


def _flow(
    paper: Paper, topics: Sequence[Topic], width: float, height: float, size: float
) -> list[_Paragraph]:
    paragraphs, column, down = [], 0, 0.0
    for topic in topics:
        for index, line in enumerate((Line(topic.title), *topic.lines)):
            rows, heading = paper.wrap(line, width, size), index == 0
            # A heading needs room for its first lines as well.
            if down + (len(rows) + 3 * heading) * leading(size) > height:
                column, down = column + 1, 0.0
            paragraphs.append(_Paragraph(column, down, rows, heading))
            down += len(rows) * leading(size) + (0.9 if heading else 0.45)
        down += 1.5
    return paragraphs
