"""A portrait with the number or the letter that is on its miniature's base."""

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.ui import theme
from companion.ui.widgets.labels import art, badge
from companion.ui.widgets.layout import square


def _mark_label(mark: str, height: float, spoken: str) -> ft.Control:
    """Return a number on a white disc, or a letter on a white square. Either is the `mark`."""
    share_of_height = 0.66 if len(mark) < 3 else 0.5
    figure = ft.Text(
        mark,
        size=max(14, height * share_of_height),
        color=theme.BADGE_INK,
        weight=ft.FontWeight.BOLD,
        style=ft.TextStyle(height=1),
        no_wrap=True,
        semantics_label=spoken,
    )
    radius = height if mark.isdigit() else height / 4
    label = square(figure, height, "#ffffff", radius)
    label.border = theme.edge(theme.BADGE_INK)
    label.width = max(height, 9 * len(mark) + 6)  # about 9 a character, and a margin
    return label


def crown(height: float) -> ft.Control:
    """Return the sign of a hero, for the bottom right of its portrait."""
    sign = square(
        art("crown", height * 0.8, theme.BADGES["yellow"]), height, theme.BADGE_INK, height
    )
    sign.border = theme.edge(theme.BADGES["yellow"])
    sign.right = 0
    sign.bottom = 0
    return sign


def portrait(
    appearance: Appearance, mark: str, size: float, spoken: str = "", is_hero: bool = False
) -> ft.Control:
    """Draw a portrait with its `mark`, if any, at the top left. A screen reader says `spoken`."""
    if not mark and not is_hero:
        return badge(appearance, size)
    label_height = max(19, min(36, size * 0.42))
    inset = 3 if size > 48 else 5
    picture = badge(appearance, size - inset)
    picture.left = inset
    picture.top = inset
    layers: list[ft.Control] = [picture]
    if mark:
        layers.append(_mark_label(mark, label_height, spoken))
    if is_hero:
        layers.append(crown(max(16, size * 0.4)))
    return ft.Stack(layers, width=size, height=size)
