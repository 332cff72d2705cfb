"""The frame of every screen outside play."""

import flet as ft

from companion.ui import theme
from companion.ui.device import Device, Make
from companion.ui.drafts import Kept
from companion.ui.reactive.live import Live, Tap, Var, bind, when
from companion.ui.widgets.buttons import card_button, icon_button
from companion.ui.widgets.labels import icon, text, titled
from companion.ui.widgets.layout import STRETCH, TOP, column, grow, pad, panel, row, scrolling

ASIDE = 340


def _is_short(device: Device) -> bool:
    """Such as a small phone, or one on its side."""
    return device.height < 600


def is_compact(device: Device) -> bool:
    """Narrow or short, so that pictures and headings are drawn smaller."""
    return device.layout == "phone" or _is_short(device)


def margin(device: Device, most: float) -> float:
    return max(12 if device.layout == "phone" else 24, (device.width - most) / 2)


def page(
    device: Device,
    title: Live[str],
    *body: ft.Control | None,
    aside: ft.Control | None = None,
    aside_first: bool = False,
    footer: ft.Control | None = None,
    back: Tap | None = None,
    most: float = 760,
    kept: Kept | None = None,
    tool: ft.Control | None = None,
) -> ft.Control:
    """A title, a body that scrolls, and a footer that stays in reach. So does an aside."""
    sides = margin(device, most)
    head = row(
        icon_button(ft.Icons.ARROW_BACK, "Back", back or (lambda: device.go("/")), "plain"),
        text(title, 20 if device.layout == "phone" else 26, display=True, lines=2, expand=True),
        kept.discard_button() if kept else None,
        tool,
        gap=14,
    )
    body = (kept.notice() if kept else None, *body)
    middle: ft.Control
    if aside:
        end = ft.Container(height=8)
        halves = (
            scrolling(*body, end, gap=12),
            ft.Container(
                column(scrolling(aside, ft.Container(height=4)), tight=False), width=ASIDE
            ),
        )
        middle = ft.Container(
            row(*halves[:: -1 if aside_first else 1], gap=12, vertical_alignment=STRETCH),
            padding=pad(sides),
            expand=True,
        )
    else:
        middle = scrolling(
            ft.Container(column(*body, gap=12), padding=ft.Padding(sides, 0, sides, 20))
        )
    return column(
        ft.Container(head, padding=pad(sides, 6 if _is_short(device) else 14)),
        middle,
        footer
        and ft.Container(
            footer, padding=pad(sides, 6 if _is_short(device) else 10), bgcolor=theme.PANEL
        ),
        gap=0,
        expand=True,
    )


def side_by_side(device: Device, left: list[ft.Control], right: list[ft.Control]) -> ft.Control:
    """Two columns where there is room, and one where there is not."""
    if device.layout != "wide":
        return column(*left, *right, gap=12)
    halves = (grow(column(*half, gap=12)) for half in (left, right))
    return row(*halves, gap=12, vertical_alignment=TOP)


def folding(title: str, summary: Live[str], is_open: Var[bool], make: Make) -> ft.Control:
    """A section that shows only its summary until it is tapped."""
    arrow = icon(lambda: ft.Icons.EXPAND_LESS if is_open() else ft.Icons.EXPAND_MORE, 26)
    head = card_button(
        row(grow(titled(title, summary)), arrow),
        lambda: is_open.set(not is_open()),
        bgcolor=theme.CLEAR,
        padding=pad(14, 10),
    )
    body = when(is_open, make, padding=ft.Padding(16, 4, 16, 16))
    return panel(column(bind(head, expanded=is_open), body, gap=0), pad=0)
