"""Text, icons, badges, tags and meters."""

from collections.abc import Callable
from typing import Any, cast

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.engine.content.icons import glyph
from companion.ui import theme
from companion.ui.reactive.live import Live, bind, current_scope, live, now
from companion.ui.widgets import fitting
from companion.ui.widgets.layout import column, group, pad, panel, row, square


def text(
    value: Live[str],
    size: Live[float] = 15,
    colour: Live[str] = theme.INK,
    *,
    bold: bool = False,
    display: bool = False,
    lines: int | None = None,
    centred: bool = False,
    fitted: bool = False,
    **more: Live[Any],
) -> ft.Text:
    """Return text, which is cut short after `lines`. With `display`, it has the headings' font.

    It grows with the chosen text size, unless its size is already `fitted` to a box. In play it is
    never too small to read from a metre away.
    """
    owner = current_scope().owner
    scale = 1 if fitted else owner.preferences.text_scale
    least = theme.LEAST_IN_PLAY if owner.in_play else 0

    def scaled() -> float:
        return max(least, now(size) * scale)

    control = ft.Text(
        weight=ft.FontWeight.BOLD if bold or display else None,
        font_family=theme.DISPLAY if display else None,
        max_lines=lines,
        text_align=ft.TextAlign.CENTER if centred else ft.TextAlign.START,
        overflow=ft.TextOverflow.ELLIPSIS if lines else ft.TextOverflow.CLIP,
    )
    return bind(
        control, value=value, size=scaled if callable(size) else scaled(), color=colour, **more
    )


def boxed_text(
    value: Live[str],
    width: Live[float],
    height: float,
    size: float,
    colour: Live[str] = theme.INK,
    *,
    bold: bool = False,
    display: bool = False,
    **more: Any,
) -> ft.Text:
    """Return text for a box that cannot grow. It is smaller than `size` where it must be to fit."""
    largest = size * current_scope().owner.preferences.text_scale
    letter = fitting.PLAIN_LETTER
    if display:
        letter = fitting.DISPLAY_LETTER
    elif bold:
        letter = fitting.BOLD_LETTER

    def fitting_size() -> int:
        return fitting.size_for_box(now(value), now(width), height, largest, letter)

    is_live = callable(value) or callable(width)
    return text(
        value,
        fitting_size if is_live else fitting_size(),
        colour,
        bold=bold,
        display=display,
        lines=max(1, int(height / (theme.LEAST_IN_PLAY * fitting.LINE_HEIGHT))),
        fitted=True,
        style=ft.TextStyle(height=fitting.LINE_HEIGHT),
        **more,
    )


def note(value: Live[str], size: float = 14, **more: Any) -> ft.Text:
    """Return dim text, for what matters less."""
    return text(value, size, theme.DIM, **more)


def titled(
    title: Live[str], about: Live[str], size: float = 16, small: float = 13, gap: float = 0
) -> ft.Column:
    """Return a name in bold, over a note about it. `small` is the size of the note."""
    return column(text(title, size, bold=True, lines=2), note(about, small), gap=gap)


def caps(value: Live[str], colour: str = theme.DIM, size: float = 12) -> ft.Text:
    """Return a small heading in capitals."""
    shown: Live[str] = (lambda: value().upper()) if callable(value) else value.upper()
    style = ft.TextStyle(letter_spacing=1)
    return text(shown, size, colour, bold=True, lines=1, style=style, semantics_label=value)


def art(name: Live[str], size: float = 22, colour: Live[str] = theme.INK) -> ft.Text:
    """Return a game icon, by its name in engine/content/icons.py. A screen reader skips it."""
    control = ft.Text(
        size=size,
        width=size,
        height=size,
        font_family=theme.ART,
        style=ft.TextStyle(height=1),
        no_wrap=True,
        overflow=ft.TextOverflow.VISIBLE,
        semantics_label="",
    )
    character = (lambda: glyph(name())) if callable(name) else glyph(name)
    return bind(control, value=character, color=colour)


def icon(which: Live[theme.Picture], size: float = 22, colour: Live[str] = theme.INK) -> ft.Control:
    """Return a game icon for a name, and otherwise the Material icon."""

    def is_art() -> bool:
        return isinstance(now(which), str)

    def build(as_art: bool) -> ft.Control:
        if as_art:
            return art(cast(Live[str], which), size, colour)
        return bind(ft.Icon(ft.Icons.CIRCLE, size=size), icon=which, color=colour)

    if callable(which):
        return live(is_art, build)
    return build(is_art())


def facts(lines: Callable[[], list[str]]) -> ft.Control:
    """Return a card with these lines on it, leaving out any that are empty."""

    def joined() -> str:
        return "\n".join(line for line in lines() if line)

    return panel(text(joined, 14, style=ft.TextStyle(height=1.5)), theme.CARD)


def section(title: str, *controls: ft.Control | None, gap: float = 12) -> ft.Control:
    """Return a panel with these controls under a small heading."""
    return group(panel(column(caps(title), *controls, gap=gap), pad=16))


def badge(appearance: Appearance, size: float = 40) -> ft.Container:
    """Return a portrait: a photo or an icon, on its colour.

    It is kept simple to draw, since a table screen may show twenty.
    """
    picture: ft.Control = art(appearance.icon, size * 0.82, theme.BADGE_INK)
    source = current_scope().owner.photo_source(appearance.photo) if appearance.photo else ""
    if source:
        rim = max(2, size * 0.05)  # the colour shows round a photo, as it may tell the owner
        picture = ft.Image(
            source,
            error_content=picture,
            width=size - 2 * rim,
            height=size - 2 * rim,
            border_radius=max(0, size * 0.18 - rim),
            exclude_from_semantics=True,
        )
    return square(picture, size, theme.BADGES[appearance.colour], radius=size * 0.18)


def tag(
    label: str,
    tone: theme.Tone = "plain",
    picture: theme.Picture | None = None,
    size: float = 12,
    spoken: str | None = None,
    fitted: bool = False,
) -> ft.Control:
    """Return a small label on a coloured ground. A screen reader says `spoken`, if it is given."""
    look = theme.LOOKS[tone]
    symbol = icon(picture, size + 2, look.ink) if picture else None
    caption = text(label, size, look.ink, lines=1, fitted=fitted, semantics_label=spoken)
    content = row(symbol, caption, gap=3, tight=True)
    return ft.Container(content, bgcolor=look.fill, border_radius=6, padding=pad(size / 2.4, 1.5))


def meter(share: Callable[[], float], width: float, colour: str) -> ft.Control:
    """Return a thin bar. `share` gives how much of it is filled, from 0 to 1."""
    filled = ft.Container(height=4, bgcolor=colour, border_radius=2)
    bind(filled, width=lambda: width * min(1, share()))
    return ft.Container(row(filled), bgcolor=theme.LINE, border_radius=2)
