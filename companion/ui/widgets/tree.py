"""A branching tree with a label on each branch."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.ui import theme
from companion.ui.widgets.labels import tag
from companion.ui.widgets.layout import CENTRE, row

_HEIGHT, _STEP, _BRANCH = 56, 64, 72


def tree(
    root: str,
    branches: Callable[[str], Sequence[tuple[str, str]]],
    node: Callable[[str, str | None], ft.Control],
    room: float,
) -> ft.Control:
    """`branches` gives (child, label) pairs, and `node` draws a key under its parent.

    It grows sideways where there is room, and is indented where there is not. A node with two
    parents is drawn under both, but its own branches only once.
    """
    sideways = room >= 640
    width = 170.0 if sideways else min(220.0, room - 2 * (_BRANCH + 4))
    parts: list[ft.Control] = []
    rows, right, opened = 0, 0.0, set()
    waiting: list[tuple[str, str | None, str, float, float, bool]] = [(root, None, "", 0, 0, False)]

    def line(left: float, top: float, across: float, down: float) -> None:
        parts.insert(
            0, ft.Container(left=left, top=top, width=across, height=down, bgcolor=theme.DIM)
        )

    while waiting:
        key, parent, label, left, parent_top, beside = waiting.pop()
        top = parent_top if beside else rows * _STEP
        rows += not beside
        if parent is not None:
            middle, trunk = top + _HEIGHT / 2, left - _BRANCH + 10
            start = left - _BRANCH if beside else trunk
            line(start, middle - 1, left - start, 2)
            line(trunk, parent_top + _HEIGHT / 2, 2, top - parent_top + 1)
            mark = ft.Container(tag(label, "gold", size=13), alignment=CENTRE)
            mark.left, mark.top, mark.width, mark.height = trunk + 4, top, _BRANCH - 16, _HEIGHT
            parts.append(mark)
        parts.append(
            ft.Container(node(key, parent), left=left, top=top, width=width, height=_HEIGHT)
        )
        right = max(right, left + width)
        if key not in opened:
            opened.add(key)
            onward = left + _BRANCH + (width if sideways else 4)
            for index, (child, price_label) in reversed(list(enumerate(branches(key)))):
                waiting.append((child, key, price_label, onward, top, sideways and not index))
    drawing = ft.Stack(parts, width=right, height=rows * _STEP)
    return row(drawing, scroll=ft.ScrollMode.AUTO)
