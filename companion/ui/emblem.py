"""A game's own colour and picture."""

from typing import Any, NamedTuple

import flet as ft

INK = "#fff8ec"  # on any accent, in both themes


class Emblem(NamedTuple):
    icon: str
    accent: str  # dark enough for `INK`

    @property
    def shade(self) -> str:
        return "#" + bytes(part * 2 // 5 for part in bytes.fromhex(self.accent[1:])).hex()

    def banner(self, content: ft.Control, **box: Any) -> ft.Container:
        fade = ft.LinearGradient(
            colors=[self.accent, self.shade],
            begin=ft.Alignment.TOP_LEFT,
            end=ft.Alignment.BOTTOM_RIGHT,
        )
        return ft.Container(content, gradient=fade, **box)
