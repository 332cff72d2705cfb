"""A branching tree with a label on each branch. A large one is drawn a page at a time."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import flet as ft

from companion.engine.content.links import Linked
from companion.ui import theme
from companion.ui.reactive.live import live
from companion.ui.widgets.labels import tag
from companion.ui.widgets.layout import CENTRE, row
from companion.ui.widgets.paging import Pager

_NODE_HEIGHT = 56
_ROW_HEIGHT = 64
_BRANCH_WIDTH = 72
_NODES_A_PAGE = 12


class _Place(NamedTuple):
    """Where a node is drawn."""

    key: str
    parent: str | None  # None for the root
    depth: int
    row: int
    parent_row: int


def _places(root: str, nodes: Mapping[str, Linked], sideways: bool) -> list[_Place]:
    """Lay the tree out, depth first. Sideways, a first child shares its parent's row."""
    places: list[_Place] = []
    expanded: set[str] = set()
    rows_used = 0
    # A stack, since a long chain would be too deep for recursion. Each entry is a node's place,
    # which has its parent's row for now, and whether the node stays in that row.
    waiting = [(_Place(root, parent=None, depth=0, row=0, parent_row=0), False)]
    while waiting:
        place, is_beside_parent = waiting.pop()
        if not is_beside_parent:
            place = place._replace(row=rows_used)
            rows_used += 1
        places.append(place)
        if place.key in expanded:
            continue
        expanded.add(place.key)
        children = list(enumerate(nodes[place.key].links))
        for index, key in reversed(children):
            child = _Place(key, place.key, place.depth + 1, row=place.row, parent_row=place.row)
            waiting.append((child, sideways and index == 0))
    return places


def _line(left: float, top: float, width: float, height: float) -> ft.Control:
    return ft.Container(left=left, top=top, width=width, height=height, bgcolor=theme.DIM)


class _Tree:
    """The layout of a `tree`, and the drawing of its pages."""

    def __init__(
        self,
        root: str,
        nodes: Callable[[], Mapping[str, Linked]],
        draw_node: Callable[[str, str | None], ft.Control],  # given a key and its parent's
        branch_label: Callable[[str, str], str],  # given a parent's key and its child's
        room: float,
    ) -> None:
        self._root = root
        self._nodes = nodes
        self._draw_node = draw_node
        self._branch_label = branch_label
        self._sideways = room >= 640
        if self._sideways:
            self._node_width = 170.0
            self._indent = _BRANCH_WIDTH + self._node_width
        else:
            self._indent = _BRANCH_WIDTH + 4
            self._node_width = min(220.0, room - 2 * self._indent)
        self._placed_nodes = nodes()
        self._places = _places(root, self._placed_nodes, self._sideways)

    def places(self) -> list[_Place]:
        """Return every node's place. They are laid out again only when the nodes are replaced."""
        nodes = self._nodes()
        if nodes is not self._placed_nodes:
            self._placed_nodes = nodes
            self._places = _places(self._root, nodes, self._sideways) if self._root in nodes else []
        return self._places

    def live_page(self, page: Callable[[], Sequence[_Place]]) -> ft.Control:
        """Return a page, which is drawn again when a place, its node or its parent changes."""

        def depends_on() -> object:
            nodes = self._placed_nodes
            return [
                (place, nodes[place.key], nodes[place.parent] if place.parent else None)
                for place in page()
            ]

        return live(depends_on, lambda _: self._draw(page()))

    def _draw(self, page: Sequence[_Place]) -> ft.Control | None:
        if not page:
            return None
        shallowest = min(place.depth for place in page)
        deepest = max(place.depth for place in page)
        first_row = page[0].row
        margin = _BRANCH_WIDTH if shallowest > 0 else 0  # for branches from an earlier page
        lines: list[ft.Control] = []
        boxes: list[ft.Control] = []
        for place in page:
            left = margin + (place.depth - shallowest) * self._indent
            top = (place.row - first_row) * _ROW_HEIGHT
            if place.parent is not None:
                trunk = left - _BRANCH_WIDTH + 10
                middle = top + _NODE_HEIGHT / 2
                parent_top = (place.parent_row - first_row) * _ROW_HEIGHT
                trunk_top = max(0, parent_top + _NODE_HEIGHT / 2)
                start = left - _BRANCH_WIDTH if place.row == place.parent_row else trunk
                lines.append(_line(start, middle - 1, width=left - start, height=2))
                lines.append(_line(trunk, trunk_top, width=2, height=middle - trunk_top + 1))
                label = tag(self._branch_label(place.parent, place.key), "gold", size=13)
                label_box = _box(label, trunk + 4, top, width=_BRANCH_WIDTH - 16)
                label_box.alignment = CENTRE
                boxes.append(label_box)
            node = self._draw_node(place.key, place.parent)
            boxes.append(_box(node, left, top, width=self._node_width))
        width = margin + (deepest - shallowest) * self._indent + self._node_width
        height = (page[-1].row - first_row + 1) * _ROW_HEIGHT
        drawing = ft.Stack(lines + boxes, width=width, height=height)
        return row(drawing, scroll=ft.ScrollMode.AUTO)


def _box(content: ft.Control, left: float, top: float, width: float) -> ft.Container:
    return ft.Container(content, left=left, top=top, width=width, height=_NODE_HEIGHT)


def tree(
    root: str,
    nodes: Callable[[], Mapping[str, Linked]],
    node: Callable[[str, str | None], ft.Control],
    label: Callable[[str, str], str],
    room: float,
    what: str,
) -> ft.Control:
    """Draw the tree that grows from `root`, in a width of `room`. `what` names its nodes.

    `node` draws a node, given its key and its parent's, which is None for the root. `label` returns
    the text on a branch, given the parent's key and the child's.

    It grows sideways where there is room, and is indented where there is not. A node with two
    parents is drawn under both, but its own branches only once.
    """
    layout = _Tree(root, nodes, node, label, room)
    return Pager(what, _NODES_A_PAGE).whole(layout.places, layout.live_page)
