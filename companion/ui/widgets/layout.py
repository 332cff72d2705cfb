"""Rows, columns and boxes. A row or a column leaves out any child that is None."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import flet as ft

from companion.ui import theme

# Where a box puts its content.
CENTRE = ft.Alignment.CENTER
# Where children stand across a row or a column.
STRETCH = ft.CrossAxisAlignment.STRETCH
TOP = ft.CrossAxisAlignment.START
CENTRED = ft.CrossAxisAlignment.CENTER
END = ft.CrossAxisAlignment.END
# Where they stand along it.
MIDDLE = ft.MainAxisAlignment.CENTER


class Size(NamedTuple):
    width: float
    height: float


def line() -> ft.Control:
    """Return a thin horizontal rule."""
    return ft.Container(height=1, bgcolor=theme.LINE)


def column(*controls: ft.Control | None, gap: float = 8, **more: Any) -> ft.Column:
    """Return a column whose children fill its width. Unless it expands, it is as tall as they."""
    more.setdefault("horizontal_alignment", STRETCH)
    more.setdefault("tight", not more.get("expand"))
    return ft.Column([child for child in controls if child is not None], spacing=gap, **more)


def row(*controls: ft.Control | None, gap: float = 8, **more: Any) -> ft.Row:
    return ft.Row([child for child in controls if child is not None], spacing=gap, **more)


def flow(*controls: ft.Control | None, gap: float = 8, **more: Any) -> ft.Row:
    """Return a row that wraps."""
    return row(*controls, gap=gap, wrap=True, run_spacing=gap, **more)


def in_rows(controls: Iterable[ft.Control], across: int, **more: Any) -> list[ft.Control]:
    """Deal the controls into rows of `across`. The last row may have fewer."""
    cells = list(controls)
    starts = range(0, len(cells), across)
    return [row(*cells[start : start + across], **more) for start in starts]


def grow(content: ft.Control | None = None, share: int = 1) -> ft.Container:
    """Return a box that takes the spare room in a row or a column, or its `share` of that."""
    return ft.Container(content, expand=share)


def scrolling(*controls: ft.Control | None, gap: float = 8, **more: Any) -> ft.Column:
    """Return a column that takes all the height there is, and scrolls if it needs more."""
    return column(*controls, gap=gap, scroll=ft.ScrollMode.AUTO, expand=True, **more)


def panel(content: ft.Control, fill: str = theme.PANEL, pad: Any = 12, **more: Any) -> ft.Container:
    """Return a filled box with round corners."""
    return ft.Container(content, bgcolor=fill, padding=pad, border_radius=14, **more)


def square(content: ft.Control | None, size: float, fill: str, radius: float) -> ft.Container:
    """Return a filled square with its content in the centre."""
    return ft.Container(
        content, width=size, height=size, bgcolor=fill, border_radius=radius, alignment=CENTRE
    )


def group(content: ft.Control, **more: Any) -> ft.Control:
    """Mark content as one group, all of which a screen reader reads before it moves on."""
    return ft.Semantics(content=content, container=True, **more)


def pad(sides: float, ends: float = 0) -> ft.Padding:
    """Return padding of `sides` at the left and right, and `ends` at the top and bottom."""
    return ft.Padding.symmetric(horizontal=sides, vertical=ends)
