"""A portrait with the number or the letter that is on its miniature's base."""

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.ui import theme
from companion.ui.widgets.labels import badge
from companion.ui.widgets.layout import square


def portrait(appearance: Appearance, mark: str, size: float, spoken: str = "") -> ft.Control:
    if not mark:
        return badge(appearance, size)
    disc, inset = max(19, min(36, size * 0.42)), 3 if size > 48 else 5
    figure = ft.Text(
        mark,
        size=max(14, disc * (0.66 if len(mark) < 3 else 0.5)),
        color=theme.BADGE_INK,
        weight=ft.FontWeight.BOLD,
        style=ft.TextStyle(height=1),
        no_wrap=True,
        semantics_label=spoken,
    )
    label = square(figure, disc, "#ffffff", disc if mark.isdigit() else disc / 4)
    label.border = theme.edge(theme.BADGE_INK)
    label.width = max(disc, 9 * len(mark) + 6)
    picture = badge(appearance, size - inset)
    picture.left = picture.top = inset
    return ft.Stack([picture, label], width=size, height=size)
