"""Round tokens, small enough to sit on a base or beside it."""

from companion.engine.content.appearance import FILLS
from companion.engine.printout import Printout, Token
from companion.exchange.printing.paper import DIM, MARGIN, WHITE, Paper

_DIAMETER, _ACROSS = 16.0, 10
_PITCH = _DIAMETER + 2


def draw(paper: Paper, printout: Printout) -> None:
    top = paper.bottom
    for first in range(0, len(printout.tokens), _ACROSS):
        if top + _PITCH > paper.bottom:
            top = paper.headed_page("Tokens for bases")
        for index, token in enumerate(printout.tokens[first : first + _ACROSS]):
            x, y = MARGIN + (index + 0.5) * paper.inner / _ACROSS, top + _PITCH / 2
            paper.pen(DIM, 0.2)
            paper.pdf.set_fill_color(FILLS[token.colour] if token.colour else WHITE)
            paper.pdf.circle(x, y, _DIAMETER / 2, style="DF")
            _face(paper, token, x, y)
            if token.label in ("6", "9"):  # a round token has no right way up
                paper.pen(DIM, 0.5)
                paper.pdf.line(x - 2.2, y + 4.2, x + 2.2, y + 4.2)
        top += _PITCH


def _face(paper: Paper, token: Token, x: float, y: float) -> None:
    if not token.icon:
        size = 22 if token.label.isdigit() else 8
        paper.label(token.label, (x - 7, y - 5, 14, 10), size, centred=True)
    elif token.label:
        paper.icon(token.icon, x - 3.6, y - 6.6, 7.2)
        paper.label(token.label, (x - 6, y + 0.7, 12, 5.2), 6, centred=True)
    elif not (token.photo and _photo(paper, token.photo, x, y)):
        paper.icon(token.icon, x - 5.7, y - 5.7, 11.4)


def _photo(paper: Paper, key: str, x: float, y: float) -> bool:
    side = _DIAMETER - 1.6  # which leaves a rim of its colour
    with paper.pdf.elliptic_clip(x - side / 2, y - side / 2, side, side):
        return paper.photo(key, x - side / 2, y - side / 2, side)
