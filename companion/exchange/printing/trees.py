"""Upgrade trees, growing from left to right with the price on each branch."""

from collections.abc import Mapping

from companion.engine.content.appearance import FILLS
from companion.engine.printout import Printout, TreeNode
from companion.exchange.printing.paper import DIM, MARGIN, SHADE, Paper, leading
from companion.exchange.printing.tree_layout import COLUMNS, Box, Figure, figures

_WIDTH, _HEIGHT, _PITCH = 33.0, 16.0, 18.5


def draw(paper: Paper, printout: Printout) -> None:
    top = paper.bottom
    for figure in figures(printout.trees):
        if top + figure.rows * _PITCH > paper.bottom:
            top = paper.headed_page("Upgrade trees") + 1
        _figure(paper, printout.trees, figure, top)
        top += figure.rows * _PITCH + 6


def _figure(paper: Paper, nodes: Mapping[str, TreeNode], figure: Figure, top: float) -> None:
    def corner(box: Box) -> tuple[float, float]:
        return MARGIN + box.column * (paper.inner - _WIDTH) / (COLUMNS - 1), top + box.row * _PITCH

    prices = []
    paper.pen(DIM, 0.35)
    for box in figure.boxes:
        (x, y), node = corner(box), nodes[box.key]
        paper.fill((x, y, _WIDTH, _HEIGHT), FILLS[node.colour], 2)
        paper.label(node.name, (x + 1.5, y + 0.8, _WIDTH - 3, _HEIGHT - 5), 10, centred=True)
        detail = node.detail + ", see its tree" * box.more
        paper.write(x + _WIDTH / 2, y + _HEIGHT - 4.2, detail, 7 - box.more, align="centre")
        start = x + _WIDTH, y + _HEIGHT / 2
        for target, price in box.links:
            end_x, end_y = corner(target)
            end_y += _HEIGHT / 2
            if sum(to is target for other in figure.boxes for to, _ in other.links) > 1:
                # Two prices cannot share the way in, so each sits halfway along its own line.
                paper.pdf.line(*start, end_x, end_y)
                prices.append(((start[0] + end_x) / 2, (start[1] + end_y) / 2, price))
            else:
                fork = start[0] + 3
                paper.pdf.polyline([start, (fork, start[1]), (fork, end_y), (end_x, end_y)])
                prices.append(((fork + end_x) / 2, end_y, price))
    for x, y, price in prices:
        size = 9 if len(price) < 6 else 7
        width = paper.measure(price, size, True) + 2
        paper.fill((x - width / 2, y - 2.4, width, 4.8), SHADE, 1.5)
        paper.write(x, y - leading(size) / 2, price, size, True, align="centre")
