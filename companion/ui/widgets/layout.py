"""Rows, columns and boxes."""

from collections.abc import Iterable
from typing import Any

import flet as ft

from companion.ui import theme

CENTRE = ft.Alignment.CENTER
STRETCH = ft.CrossAxisAlignment.STRETCH
TOP = ft.CrossAxisAlignment.START
CENTRED = ft.CrossAxisAlignment.CENTER
END = ft.CrossAxisAlignment.END
MIDDLE = ft.MainAxisAlignment.CENTER


def line() -> ft.Control:
    return ft.Container(height=1, bgcolor=theme.LINE)


def column(*controls: ft.Control | None, gap: float = 8, **more: Any) -> ft.Column:
    more = {"horizontal_alignment": STRETCH, "tight": not more.get("expand"), **more}
    return ft.Column([c for c in controls if c is not None], spacing=gap, **more)


def row(*controls: ft.Control | None, gap: float = 8, **more: Any) -> ft.Row:
    return ft.Row([c for c in controls if c is not None], spacing=gap, **more)


def flow(*controls: ft.Control | None, gap: float = 8, **more: Any) -> ft.Row:
    """A row that wraps."""
    return row(*controls, gap=gap, wrap=True, run_spacing=gap, **more)


def in_rows(controls: Iterable[ft.Control], across: int, **more: Any) -> list[ft.Control]:
    every = list(controls)
    return [row(*every[at : at + across], **more) for at in range(0, len(every), across)]


def grow(content: ft.Control | None = None, share: int = 1) -> ft.Container:
    return ft.Container(content, expand=share)


def scrolling(*controls: ft.Control | None, gap: float = 8, **more: Any) -> ft.Column:
    return column(*controls, gap=gap, scroll=ft.ScrollMode.AUTO, expand=True, **more)


def panel(content: ft.Control, fill: str = theme.PANEL, pad: Any = 12, **more: Any) -> ft.Container:
    return ft.Container(content, bgcolor=fill, padding=pad, border_radius=14, **more)


def square(content: ft.Control | None, size: float, fill: str, radius: float) -> ft.Container:
    return ft.Container(
        content, width=size, height=size, bgcolor=fill, border_radius=radius, alignment=CENTRE
    )


def group(content: ft.Control, **more: Any) -> ft.Control:
    """A screen reader reads all of this before it moves on."""
    return ft.Semantics(content=content, container=True, **more)


def pad(sides: float, ends: float = 0) -> ft.Padding:
    return ft.Padding.symmetric(horizontal=sides, vertical=ends)
