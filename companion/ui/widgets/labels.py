"""Text, icons, badges, tags and meters."""

from collections.abc import Callable
from typing import Any

import flet as ft

from companion.engine.appearance import Appearance
from companion.ui import theme
from companion.ui.reactive.live import Live, bind
from companion.ui.widgets.layout import column, group, pad, panel, row, square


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


def titled(
    title: Live[str], about: Live[str], size: float = 16, small: float = 13, gap: float = 0
) -> ft.Column:
    """A name, over a note about it."""
    return column(text(title, size, bold=True, lines=2), note(about, small), gap=gap)


def caps(value: Live[str], colour: str = theme.DIM, size: float = 12) -> ft.Text:
    """A small heading."""
    shown: Live[str] = (lambda: value().upper()) if callable(value) else value.upper()
    style = ft.TextStyle(letter_spacing=1)
    return text(shown, size, colour, bold=True, lines=1, style=style, semantics_label=value)


def icon(which: Live[ft.IconData], size: float = 22, colour: Live[str] = theme.INK) -> ft.Icon:
    return bind(ft.Icon(ft.Icons.CIRCLE, size=size), icon=which, color=colour)


def facts(lines: Callable[[], list[str]]) -> ft.Control:
    words = text(lambda: "\n".join(filter(None, lines())), 14, style=ft.TextStyle(height=1.5))
    return panel(words, theme.CARD)


def section(title: str, *controls: ft.Control | None, gap: float = 12) -> ft.Control:
    return group(panel(column(caps(title), *controls, gap=gap), pad=16))


def badge(appearance: Appearance, size: float = 40) -> ft.Control:
    """A profile's icon on its colour."""
    return square(
        ft.Icon(theme.ICONS[appearance.icon], size=size * 0.58, color=theme.BADGE_INK),
        size,
        theme.BADGES[appearance.colour],
        size * 0.28,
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


def meter(share: Callable[[], float], width: float, colour: str) -> ft.Control:
    """A thin bar, filled from 0 to 1."""
    filled = ft.Container(height=4, bgcolor=colour, border_radius=2)
    bind(filled, width=lambda: width * min(1, share()))
    return ft.Container(row(filled), bgcolor=theme.LINE, border_radius=2)
