"""The frame of every screen outside play."""

import flet as ft

from companion.ui import theme
from companion.ui.device import Device
from companion.ui.kept import Kept
from companion.ui.reactive.live import Live, Tap
from companion.ui.widgets.buttons import icon_button
from companion.ui.widgets.labels import text
from companion.ui.widgets.layout import STRETCH, TOP, column, grow, pad, row, scrolling


def margin(device: Device, most: float) -> float:
    return max(12 if device.layout == "phone" else 24, (device.width - most) / 2)


def page(
    device: Device,
    title: Live[str],
    *body: ft.Control | None,
    aside: ft.Control | None = None,
    footer: ft.Control | None = None,
    back: Tap | None = None,
    most: float = 760,
    kept: Kept | None = None,
) -> ft.Control:
    """A title, a body that scrolls, and a footer that stays in reach. So does an aside."""
    sides = margin(device, most)
    head = row(
        icon_button(ft.Icons.ARROW_BACK, "Back", back or (lambda: device.go("/")), "plain"),
        text(title, 20 if device.layout == "phone" else 26, bold=True, lines=2, expand=True),
        kept and kept.discard_button(),
        gap=14,
    )
    body = (kept and kept.notice(), *body)
    middle: ft.Control
    if aside:
        end = ft.Container(height=8)
        halves = (
            scrolling(*body, end, gap=12),
            ft.Container(column(scrolling(aside), tight=False), width=330),
        )
        middle = ft.Container(
            row(*halves, gap=12, vertical_alignment=STRETCH), padding=pad(sides), expand=True
        )
    else:
        middle = scrolling(
            ft.Container(column(*body, gap=12), padding=ft.Padding(sides, 0, sides, 20))
        )
    return column(
        ft.Container(head, padding=pad(sides, 14)),
        middle,
        footer and ft.Container(footer, padding=pad(sides, 10), bgcolor=theme.PANEL),
        gap=0,
        expand=True,
    )


def side_by_side(device: Device, left: list[ft.Control], right: list[ft.Control]) -> ft.Control:
    """Two columns where there is room, and one where there is not."""
    if device.layout != "wide":
        return column(*left, *right, gap=12)
    halves = (grow(column(*half, gap=12)) for half in (left, right))
    return row(*halves, gap=12, vertical_alignment=TOP)
