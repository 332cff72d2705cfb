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

_HEIGHT, _STEP, _BRANCH = 56, 64, 72
_PAGE = 12


class _Place(NamedTuple):
    key: str
    parent: str | None
    depth: int
    row: int
    parent_row: int


def _places(root: str, nodes: Mapping[str, Linked], sideways: bool) -> list[_Place]:
    places, opened, rows = [], set(), 0
    waiting: list[tuple[str, str | None, int, int, bool]] = [(root, None, 0, 0, False)]
    while waiting:
        key, parent, depth, parent_row, beside = waiting.pop()
        at = parent_row if beside else rows
        rows += not beside
        places.append(_Place(key, parent, depth, at, parent_row))
        if key not in opened:
            opened.add(key)
            for index, child in reversed(list(enumerate(nodes[key].links))):
                waiting.append((child, key, depth + 1, at, sideways and not index))
    return places


def tree(
    root: str,
    nodes: Callable[[], Mapping[str, Linked]],
    node: Callable[[str, str | None], ft.Control],
    label: Callable[[str, str], str],
    room: float,
    what: str,
) -> ft.Control:
    """`node` draws a key under its parent, and `label` words the branch from a parent to a key.

    It grows sideways where there is room, and is indented where there is not. A node with two
    parents is drawn under both, but its own branches only once.
    """
    sideways = room >= 640
    width = 170.0 if sideways else min(220.0, room - 2 * (_BRANCH + 4))
    stride = _BRANCH + (width if sideways else 4)
    known = nodes()
    placed = _places(root, known, sideways)

    def places() -> list[_Place]:
        nonlocal known, placed
        if nodes() is not known:
            known = nodes()
            placed = _places(root, known, sideways) if root in known else []
        return placed

    def draw(page: Sequence[_Place]) -> ft.Control | None:
        if not page:
            return None
        shallowest, first = min(place.depth for place in page), page[0].row
        margin = _BRANCH if shallowest else 0  # for branches that come from an earlier page
        lines: list[ft.Control] = []
        parts: list[ft.Control] = []

        def line(left: float, top: float, across: float, down: float) -> None:
            lines.append(
                ft.Container(left=left, top=top, width=across, height=down, bgcolor=theme.DIM)
            )

        for key, parent, depth, at, parent_row in page:
            left, top = margin + (depth - shallowest) * stride, (at - first) * _STEP
            if parent is not None:
                middle, trunk = top + _HEIGHT / 2, left - _BRANCH + 10
                start = left - _BRANCH if at == parent_row else trunk
                above = max(0, (parent_row - first) * _STEP + _HEIGHT / 2)
                line(start, middle - 1, left - start, 2)
                line(trunk, above, 2, middle - above + 1)
                mark = ft.Container(tag(label(parent, key), "gold", size=13), alignment=CENTRE)
                mark.left, mark.top, mark.width, mark.height = trunk + 4, top, _BRANCH - 16, _HEIGHT
                parts.append(mark)
            parts.append(
                ft.Container(node(key, parent), left=left, top=top, width=width, height=_HEIGHT)
            )
        right = margin + (max(place.depth for place in page) - shallowest) * stride + width
        drawing = ft.Stack(lines + parts, width=right, height=(page[-1].row - first + 1) * _STEP)
        return row(drawing, scroll=ft.ScrollMode.AUTO)

    def drawn(shown: Callable[[], Sequence[_Place]]) -> ft.Control:
        def shape() -> object:
            return [(p, known[p.key], p.parent and known[p.parent]) for p in shown()]

        return live(shape, lambda _: draw(shown()))

    return Pager(what, _PAGE).whole(places, drawn)
