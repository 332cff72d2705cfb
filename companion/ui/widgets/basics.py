"""Text, boxes and badges."""

from collections.abc import Callable, Iterable
from typing import Any

import flet as ft

from companion.engine.appearance import Appearance
from companion.ui import theme
from companion.ui.reactive.live import Live, bind

CENTRE = ft.Alignment.CENTER
STRETCH = ft.CrossAxisAlignment.STRETCH
TOP = ft.CrossAxisAlignment.START
CENTRED = ft.CrossAxisAlignment.CENTER
END = ft.CrossAxisAlignment.END
MIDDLE = ft.MainAxisAlignment.CENTER


def text(
    value: Live[str],
    size: Live[float] = 15,
    colour: Live[str] = theme.INK,
    *,
    bold: bool = False,
    lines: int | None = None,
    centred: bool = False,
    **more: Live[Any],
) -> ft.Text:
    control = ft.Text(
        weight=ft.FontWeight.BOLD if bold else None,
        max_lines=lines,
        text_align=ft.TextAlign.CENTER if centred else ft.TextAlign.START,
        overflow=ft.TextOverflow.ELLIPSIS if lines else ft.TextOverflow.CLIP,
    )
    return bind(control, value=value, size=size, color=colour, **more)


def note(value: Live[str], size: float = 14, **more: Any) -> ft.Text:
    return text(value, size, theme.DIM, **more)


def caps(value: Live[str], colour: str = theme.DIM, size: float = 12) -> ft.Text:
    """A small heading."""
    shown: Live[str] = (lambda: value().upper()) if callable(value) else value.upper()
    style = ft.TextStyle(letter_spacing=1)
    return text(shown, size, colour, bold=True, lines=1, style=style, semantics_label=value)


def line() -> ft.Control:
    return ft.Container(height=1, bgcolor=theme.LINE)


def meter(share: Callable[[], float], width: float, colour: str) -> ft.Control:
    """A thin bar, filled from 0 to 1."""
    filled = ft.Container(height=4, bgcolor=colour, border_radius=2)
    bind(filled, width=lambda: width * min(1, share()))
    return ft.Container(row(filled), bgcolor=theme.LINE, border_radius=2)


def icon(which: Live[ft.IconData], size: float = 22, colour: Live[str] = theme.INK) -> ft.Icon:
    return bind(ft.Icon(ft.Icons.CIRCLE, size=size), icon=which, color=colour)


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


def facts(lines: Callable[[], list[str]]) -> ft.Control:
    words = text(lambda: "\n".join(filter(None, lines())), 14, style=ft.TextStyle(height=1.5))
    return panel(words, theme.CARD)


def group(content: ft.Control, **more: Any) -> ft.Control:
    """A screen reader reads all of this before it moves on."""
    return ft.Semantics(content=content, container=True, **more)


def section(title: str, *controls: ft.Control | None, gap: float = 12) -> ft.Control:
    return group(panel(column(caps(title), *controls, gap=gap), pad=16))


def pad(sides: float, ends: float = 0) -> ft.Padding:
    return ft.Padding.symmetric(horizontal=sides, vertical=ends)


def badge(appearance: Appearance, size: float = 40) -> ft.Control:
    """A profile's icon on its colour."""
    return ft.Container(
        ft.Icon(theme.ICONS[appearance.icon], size=size * 0.58, color=theme.BADGE_INK),
        width=size,
        height=size,
        border_radius=size * 0.28,
        bgcolor=theme.BADGES[appearance.colour],
        alignment=CENTRE,
    )


def tag(
    label: str,
    tone: theme.Tone = "plain",
    picture: ft.IconData | None = None,
    size: float = 12,
    spoken: str | None = None,
) -> ft.Control:
    look = theme.LOOKS[tone]
    words = text(label, size, look.ink, lines=1, semantics_label=spoken)
    content = row(icon(picture, size + 1, look.ink) if picture else None, words, gap=2, tight=True)
    return ft.Container(content, bgcolor=look.fill, border_radius=6, padding=pad(size / 2.4, 1.5))
