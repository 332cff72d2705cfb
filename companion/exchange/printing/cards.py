"""Poker-size cards, nine to a page, edge to edge so that one cut serves two.

Lengths are in mm, and type sizes in points.
"""

from typing import NamedTuple

from companion.engine.content.appearance import FILLS
from companion.engine.printout import Card, Printout
from companion.exchange.printing.paper import (
    DIM,
    INK,
    RULE,
    Area,
    Paper,
    PrintedRow,
    leading,
    sizes,
)

WIDTH = 63.5
HEIGHT = 88.9

_ACROSS = 3  # and as many down
_PADDING = 3.5
_HEAD_HEIGHT = 17.0
_FIGURES_HEIGHT = 11.5
_PORTRAIT_SIDE = 13.5
_LARGEST_PICTURE = 36.0  # in whatever room the text leaves
_TEXT_WIDTH = WIDTH - 2 * _PADDING
_GAP_ABOVE_TEXT = 1.5
_GAP_BELOW_TEXT = 3
_TEXT_HEIGHT = HEIGHT - _HEAD_HEIGHT - _FIGURES_HEIGHT - _GAP_ABOVE_TEXT - _GAP_BELOW_TEXT
_LARGEST_TYPE = 10
_SMALLEST_EXPLAINED_TYPE = 6.5  # below this, a card's brief text replaces its full text
_SMALLEST_TYPE = 5.0


class _Face(NamedTuple):
    """One printed card. A `Card` with very much text takes several."""

    card: Card
    caption: str
    size: float  # of its type
    paragraphs: list[list[PrintedRow]]


def draw(paper: Paper, printout: Printout) -> None:
    left = (paper.width - _ACROSS * WIDTH) / 2
    top = (paper.height - _ACROSS * HEIGHT) / 2
    faces = [face for card in printout.cards for face in _faces(paper, card)]
    for index, face in enumerate(faces):
        place_on_page = index % _ACROSS**2
        if place_on_page == 0:
            paper.pdf.add_page()
            _draw_cut_marks(paper, left, top)
        row, column = divmod(place_on_page, _ACROSS)
        _draw_face(paper, face, left + column * WIDTH, top + row * HEIGHT)


def _paragraph_gap(size: float) -> float:
    """Return the gap after a paragraph, which shrinks with the type to nothing at the smallest."""
    return (size - _SMALLEST_TYPE) * 0.3


def _faces(paper: Paper, card: Card) -> list[_Face]:
    """Return the faces that hold a card's text.

    The type shrinks, then the explanations go, and only then does it take more than one face.
    """
    for lines, smallest in ((card.lines, _SMALLEST_EXPLAINED_TYPE), (card.brief, _SMALLEST_TYPE)):
        for size in sizes(_LARGEST_TYPE, smallest):
            paragraphs = [paper.wrap(line, _TEXT_WIDTH, size) for line in lines]
            height = sum(len(rows) * leading(size) + _paragraph_gap(size) for rows in paragraphs)
            if height <= _TEXT_HEIGHT:
                return [_Face(card, card.kind, size, paragraphs)]
    # The last try was the brief text in the smallest type.
    rows = [row for paragraph in paragraphs for row in paragraph]
    rows_per_card = int(_TEXT_HEIGHT / leading(_SMALLEST_TYPE))
    parts = [rows[first : first + rows_per_card] for first in range(0, len(rows), rows_per_card)]
    return [
        _Face(card, f"{card.kind}, card {number} of {len(parts)}", _SMALLEST_TYPE, [part])
        for number, part in enumerate(parts, 1)
    ]


def _draw_face(paper: Paper, face: _Face, left: float, top: float) -> None:
    _draw_head(paper, face, left, top)
    _draw_figures(paper, face.card, left, top + _HEAD_HEIGHT)
    y = top + _HEAD_HEIGHT + _FIGURES_HEIGHT
    paper.pen(RULE, width=0.1)
    paper.pdf.line(left + _PADDING, y, left + WIDTH - _PADDING, y)
    # Some printers cannot reach the cut marks on Letter, so the edge is drawn too.
    paper.pdf.rect(left, top, WIDTH, HEIGHT)
    y += _GAP_ABOVE_TEXT
    for rows in face.paragraphs:
        y = paper.write_rows(left + _PADDING, y, rows, face.size) + _paragraph_gap(face.size)
    side = min(top + HEIGHT - y - 2 * _PADDING, _LARGEST_PICTURE)
    if side >= _PORTRAIT_SIDE:
        picture_left = left + (WIDTH - side) / 2
        picture_top = (y + top + HEIGHT - side) / 2
        ink = FILLS[face.card.appearance.colour]
        _draw_picture(paper, face.card, picture_left, picture_top, side, ink)


def _draw_head(paper: Paper, face: _Face, left: float, top: float) -> None:
    """Draw the coloured band, with the portrait, the caption and the name."""
    card = face.card
    paper.fill(Area(left, top, WIDTH, _HEAD_HEIGHT), FILLS[card.appearance.colour])
    portrait_top = top + (_HEAD_HEIGHT - _PORTRAIT_SIDE) / 2
    _draw_picture(paper, card, left + _PADDING, portrait_top, _PORTRAIT_SIDE, INK)
    indent = _PORTRAIT_SIDE + 2
    text_left = left + _PADDING + indent
    paper.write(text_left, top + 2.6, face.caption.upper(), size=6)
    name_area = Area(text_left, top + 5.2, _TEXT_WIDTH - indent, _HEAD_HEIGHT - 6)
    paper.label(card.name, name_area, largest=13)


def _draw_figures(paper: Paper, card: Card, left: float, top: float) -> None:
    """Draw a card's numbers side by side, each under its label."""
    width = _TEXT_WIDTH / max(1, len(card.figures))
    for index, (label, number) in enumerate(card.figures):
        start = left + _PADDING + index * width
        paper.write(start + width / 2, top + 1.2, label, size=6.5, ink=DIM, centred=True)
        number_area = Area(start + 1, top + 4, width - 2, height=6.6)
        paper.label(number, number_area, largest=15, centred=True)


def _draw_picture(paper: Paper, card: Card, left: float, top: float, side: float, ink: str) -> None:
    """Draw a card's photo, or else its icon in this ink."""
    if not paper.photo(card.appearance.photo, left, top, side):
        paper.icon(card.appearance.icon, left, top, side, ink)


def _draw_cut_marks(paper: Paper, left: float, top: float) -> None:
    right = paper.width - left
    bottom = paper.height - top
    paper.pen(INK, width=0.2)
    for cut in range(_ACROSS + 1):
        x = left + cut * WIDTH
        y = top + cut * HEIGHT
        paper.pdf.line(x, top - 5, x, top - 0.8)
        paper.pdf.line(x, bottom + 0.8, x, bottom + 5)
        paper.pdf.line(left - 5, y, left - 0.8, y)
        paper.pdf.line(right + 0.8, y, right + 5, y)
