"""A game's own colour and picture."""

from typing import Any, NamedTuple

import flet as ft

from companion.ui.widgets.labels import art
from companion.ui.widgets.layout import square

BANNER_INK = "#fff8ec"  # on any accent, in both themes


class Emblem(NamedTuple):
    """The icon and the colour by which a game is known."""

    icon: str
    accent: str  # as "#rrggbb", and dark enough for `BANNER_INK`

    @property
    def shade(self) -> str:
        """The accent, at two fifths of its brightness."""
        channels = bytes.fromhex(self.accent.removeprefix("#"))
        darker = bytes(channel * 2 // 5 for channel in channels)
        return f"#{darker.hex()}"

    def badge(self, size: float) -> ft.Control:
        """Return the icon on a square of the accent."""
        picture = art(self.icon, size * 0.78, BANNER_INK)
        return square(picture, size, self.accent, radius=size * 0.18)

    def banner(self, content: ft.Control, **box: Any) -> ft.Container:
        """Return `content` on a ground that fades from the accent to its shade."""
        fade = ft.LinearGradient(
            colors=[self.accent, self.shade],
            begin=ft.Alignment.TOP_LEFT,
            end=ft.Alignment.BOTTOM_RIGHT,
        )
        return ft.Container(content, gradient=fade, **box)
