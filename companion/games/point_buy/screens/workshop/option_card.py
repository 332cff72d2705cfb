"""The builder's card for something that a profile can take, published or by house rule."""

from collections.abc import Callable

import flet as ft

from companion.engine.words import times
from companion.ui import theme
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.labels import icon, text
from companion.ui.widgets.layout import column, grow, pad, row


def option_card(
    name: str,
    price: str,
    about: ft.Control,
    picture: Callable[[], theme.Picture],
    copies: Callable[[], int],
    take: Callable[[int], None],
) -> ft.Control:
    """Return a card on which a tap takes one copy of an option, or gives them all back.

    `take` is given the number of copies that the profile is to have. While it has any, a tick
    replaces the picture.
    """

    def is_taken() -> bool:
        return copies() > 0

    def title() -> str:
        return times(name, copies()) if is_taken() else name

    def flip() -> None:
        take(0 if is_taken() else 1)

    heading = row(
        text(title, size=15, bold=True, expand=True),
        text(price, size=15, colour=theme.GOLD, bold=True),
    )
    mark = icon(
        lambda: ft.Icons.CHECK_CIRCLE if is_taken() else picture(),
        size=30,
        colour=lambda: theme.GOLD if is_taken() else theme.DIM,
    )
    content = row(mark, grow(column(heading, about, gap=0)))
    return card_button(content, flip, is_taken, padding=pad(8, 7), expand=True)
