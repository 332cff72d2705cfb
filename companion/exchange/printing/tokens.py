"""Round tokens, small enough to sit on a base or beside it.

Lengths are in mm. The offsets from a token's centre keep its icon and label inside the circle.
"""

from companion.engine.content.appearance import FILLS
from companion.engine.printout import Printout, Token
from companion.exchange.printing.paper import DIM, MARGIN, WHITE, Area, Paper

_DIAMETER = 16.0
_ACROSS = 10
_ROW_HEIGHT = _DIAMETER + 2


def draw(paper: Paper, printout: Printout) -> None:
    top = paper.bottom  # so that the first row starts a page
    for first in range(0, len(printout.tokens), _ACROSS):
        if top + _ROW_HEIGHT > paper.bottom:
            top = paper.headed_page("Tokens for bases")
        for index, token in enumerate(printout.tokens[first : first + _ACROSS]):
            x = MARGIN + (index + 0.5) * paper.inner_width / _ACROSS
            _draw_token(paper, token, x, y=top + _ROW_HEIGHT / 2)
        top += _ROW_HEIGHT


def _draw_token(paper: Paper, token: Token, x: float, y: float) -> None:
    """Draw a token whose centre is at this point."""
    paper.pen(DIM, width=0.2)
    paper.pdf.set_fill_color(FILLS[token.colour] if token.colour else WHITE)
    paper.pdf.circle(x, y, _DIAMETER / 2, style="DF")
    if not token.icon:
        largest = 22 if token.label.isdigit() else 8
        paper.label(token.label, Area(x - 7, y - 5, width=14, height=10), largest, centred=True)
    elif token.label:
        paper.icon(token.icon, x - 3.6, y - 6.6, side=7.2)
        below_icon = Area(x - 6, y + 0.7, width=12, height=5.2)
        paper.label(token.label, below_icon, largest=6, centred=True)
    elif not _draw_round_photo(paper, token.photo, x, y):
        paper.icon(token.icon, x - 5.7, y - 5.7, side=11.4)
    if token.label in ("6", "9"):  # underlined, since a round token has no right way up
        paper.pen(DIM, width=0.5)
        paper.pdf.line(x - 2.2, y + 4.2, x + 2.2, y + 4.2)


def _draw_round_photo(paper: Paper, key: str, x: float, y: float) -> bool:
    """Draw a token's photo, and return whether there was one that could be drawn."""
    if not key:
        return False
    side = _DIAMETER - 1.6  # which leaves a rim of its colour
    left = x - side / 2
    top = y - side / 2
    with paper.pdf.elliptic_clip(left, top, side, side):
        return paper.photo(key, left, top, side)
