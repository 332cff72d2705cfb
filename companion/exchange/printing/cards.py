"""Poker-size cards, nine to a page, edge to edge so that one cut serves two."""

from typing import NamedTuple

from companion.engine.content.appearance import FILLS
from companion.engine.printout import Card, Printout
from companion.exchange.printing.paper import DIM, INK, RULE, Paper, Row, leading, sizes

WIDTH, HEIGHT = 63.5, 88.9
_ACROSS = 3
_PAD, _HEAD, _FIGURES = 3.5, 17.0, 11.5
_PORTRAIT = 13.5
_LARGEST_PICTURE = 36.0  # in whatever room the text leaves
_INNER = WIDTH - 2 * _PAD
_ROOM = HEIGHT - _HEAD - _FIGURES - 1.5 - 3
_SMALLEST = 5.0


class _Face(NamedTuple):
    card: Card
    caption: str
    size: float
    paragraphs: list[list[Row]]


def draw(paper: Paper, printout: Printout) -> None:
    left, top = (paper.width - _ACROSS * WIDTH) / 2, (paper.height - _ACROSS * HEIGHT) / 2
    faces = [face for card in printout.cards for face in _faces(paper, card)]
    for index, face in enumerate(faces):
        down, across = divmod(index % _ACROSS**2, _ACROSS)
        if not down and not across:
            paper.pdf.add_page()
            _cut_marks(paper, left, top)
        _face(paper, face, left + across * WIDTH, top + down * HEIGHT)


def _gap(size: float) -> float:
    return (size - 5) * 0.3


def _faces(paper: Paper, card: Card) -> list[_Face]:
    """The type shrinks, then the explanations go, and only then does it take more cards."""
    for lines, smallest in ((card.lines, 6.5), (card.brief, _SMALLEST)):
        for size in sizes(10, smallest):
            paragraphs = [paper.wrap(line, _INNER, size) for line in lines]
            if sum(len(rows) * leading(size) + _gap(size) for rows in paragraphs) <= _ROOM:
                return [_Face(card, card.kind, size, paragraphs)]
    rows, most = [row for rows in paragraphs for row in rows], int(_ROOM / leading(_SMALLEST))
    parts = [rows[at : at + most] for at in range(0, len(rows), most)]
    return [
        _Face(card, f"{card.kind}, card {number} of {len(parts)}", _SMALLEST, [part])
        for number, part in enumerate(parts, 1)
    ]


def _face(paper: Paper, face: _Face, x: float, top: float) -> None:
    card = face.card
    paper.fill((x, top, WIDTH, _HEAD), FILLS[card.appearance.colour])
    place = x + _PAD, top + (_HEAD - _PORTRAIT) / 2, _PORTRAIT
    if not paper.photo(card.appearance.photo, *place):
        paper.icon(card.appearance.icon, *place)
    beside = _PORTRAIT + 2
    paper.write(x + _PAD + beside, top + 2.6, face.caption.upper(), 6)
    paper.label(card.name, (x + _PAD + beside, top + 5.2, _INNER - beside, _HEAD - 6), 13)
    share = _INNER / max(1, len(card.figures))
    for index, (label, number) in enumerate(card.figures):
        start = x + _PAD + index * share
        paper.write(start + share / 2, top + _HEAD + 1.2, label, 6.5, ink=DIM, align="centre")
        paper.label(number, (start + 1, top + _HEAD + 4, share - 2, 6.6), 15, centred=True)
    y = top + _HEAD + _FIGURES
    paper.pen(RULE, 0.1)
    paper.pdf.line(x + _PAD, y, x + WIDTH - _PAD, y)
    # Some printers cannot reach the cut marks on Letter, so the edge is drawn too.
    paper.pdf.rect(x, top, WIDTH, HEIGHT)
    y += 1.5
    for rows in face.paragraphs:
        y = paper.write_rows(x + _PAD, y, rows, face.size) + _gap(face.size)
    if (side := min(top + HEIGHT - y - 2 * _PAD, _LARGEST_PICTURE)) >= _PORTRAIT:
        corner = x + (WIDTH - side) / 2, (y + top + HEIGHT - side) / 2
        if not paper.photo(card.appearance.photo, *corner, side):
            paper.icon(card.appearance.icon, *corner, side, FILLS[card.appearance.colour])


def _cut_marks(paper: Paper, left: float, top: float) -> None:
    right, bottom = paper.width - left, paper.height - top
    paper.pen(INK, 0.2)
    for cut in range(_ACROSS + 1):
        x, y = left + cut * WIDTH, top + cut * HEIGHT
        paper.pdf.line(x, top - 5, x, top - 0.8)
        paper.pdf.line(x, bottom + 0.8, x, bottom + 5)
        paper.pdf.line(left - 5, y, left - 0.8, y)
        paper.pdf.line(right + 0.8, y, right + 5, y)
