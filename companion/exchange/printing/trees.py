"""Upgrade trees, growing from left to right with the price on each branch."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.engine.content.appearance import FILLS
from companion.engine.printout import Printout, TreeNode
from companion.exchange.printing.paper import DIM, MARGIN, SHADE, Area, Paper, leading
from companion.exchange.printing.tree_layout import COLUMNS, Box, TreePage, figures

_BOX_WIDTH = 33.0
_BOX_HEIGHT = 16.0
_ROW_HEIGHT = 18.5

_Point = tuple[float, float]


class _PriceTag(NamedTuple):
    """A branch's price, and the point on which it is centred."""

    x: float
    y: float
    price: str


def draw(paper: Paper, printout: Printout) -> None:
    top = paper.bottom  # so that the first figure starts a page
    for figure in figures(printout.trees):
        height = figure.rows * _ROW_HEIGHT
        if top + height > paper.bottom:
            top = paper.headed_page("Upgrade trees") + 1
        _draw_figure(paper, printout.trees, figure, top)
        top += height + 6


def _draw_figure(paper: Paper, nodes: Mapping[str, TreeNode], figure: TreePage, top: float) -> None:
    tags = []
    paper.pen(DIM, width=0.35)
    for box in figure.boxes:
        area = _area_of(box, paper, top)
        _draw_box(paper, box, nodes[box.key], area)
        start = (area.left + _BOX_WIDTH, area.top + _BOX_HEIGHT / 2)
        for child, price in box.links:
            child_area = _area_of(child, paper, top)
            end = (child_area.left, child_area.top + _BOX_HEIGHT / 2)
            x, y = _draw_branch(paper, start, end, is_shared=_has_several_parents(child, figure))
            tags.append(_PriceTag(x, y, price))
    for tag in tags:  # last, so that no line is drawn over one
        _draw_price(paper, tag)


def _area_of(box: Box, paper: Paper, top_of_figure: float) -> Area:
    left = MARGIN + box.column * (paper.inner_width - _BOX_WIDTH) / (COLUMNS - 1)
    return Area(left, top_of_figure + box.row * _ROW_HEIGHT, _BOX_WIDTH, _BOX_HEIGHT)


def _has_several_parents(box: Box, figure: TreePage) -> bool:
    parents = [parent for parent in figure.boxes for child, _ in parent.links if child is box]
    return len(parents) > 1


def _draw_box(paper: Paper, box: Box, node: TreeNode, area: Area) -> None:
    paper.fill(area, FILLS[node.colour], radius=2)
    name_area = Area(area.left + 1.5, area.top + 0.8, area.width - 3, area.height - 5)
    paper.label(node.name, name_area, largest=10, centred=True)
    middle = area.left + area.width / 2
    detail_top = area.top + area.height - 4.2
    if box.continues_elsewhere:
        paper.write(middle, detail_top, f"{node.detail}, see its tree", size=6, centred=True)
    else:
        paper.write(middle, detail_top, node.detail, size=7, centred=True)


def _draw_branch(paper: Paper, start: _Point, end: _Point, is_shared: bool) -> _Point:
    """Draw the line from a parent to its upgrade, and return the point where its price belongs."""
    start_x, start_y = start
    end_x, end_y = end
    if is_shared:
        # Two prices cannot share the way in, so each sits halfway along its own line.
        paper.pdf.line(start_x, start_y, end_x, end_y)
        return (start_x + end_x) / 2, (start_y + end_y) / 2
    fork_x = start_x + 3
    paper.pdf.polyline([start, (fork_x, start_y), (fork_x, end_y), end])
    return (fork_x + end_x) / 2, end_y


def _draw_price(paper: Paper, tag: _PriceTag) -> None:
    size = 9 if len(tag.price) < 6 else 7
    width = paper.measure(tag.price, size, bold=True) + 2
    paper.fill(Area(tag.x - width / 2, tag.y - 2.4, width, height=4.8), SHADE, radius=1.5)
    paper.write(tag.x, tag.y - leading(size) / 2, tag.price, size, bold=True, centred=True)
