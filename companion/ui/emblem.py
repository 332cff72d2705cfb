"""A game's own colour and picture."""

from typing import Any, NamedTuple

import flet as ft

from companion.ui.widgets.labels import art
from companion.ui.widgets.layout import square

INK = "#fff8ec"  # on any accent, in both themes


class Emblem(NamedTuple):
    icon: str
    accent: str  # dark enough for `INK`

    @property
    def shade(self) -> str:
        return "#" + bytes(part * 2 // 5 for part in bytes.fromhex(self.accent[1:])).hex()

    def badge(self, size: float) -> ft.Control:
        return square(art(self.icon, size * 0.78, INK), size, self.accent, size * 0.18)

    def banner(self, content: ft.Control, **box: Any) -> ft.Container:
        fade = ft.LinearGradient(
            colors=[self.accent, self.shade],
            begin=ft.Alignment.TOP_LEFT,
            end=ft.Alignment.BOTTOM_RIGHT,
        )
        return ft.Container(content, gradient=fade, **box)
