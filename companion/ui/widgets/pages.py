"""The frame of every screen outside play."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.ui import theme
from companion.ui.device import Build, Device
from companion.ui.drafts import DraftKeeper
from companion.ui.reactive.live import Live, Tap, Var, bind, when
from companion.ui.widgets.buttons import card_button, icon_button
from companion.ui.widgets.labels import icon, text, titled
from companion.ui.widgets.layout import STRETCH, TOP, column, grow, pad, panel, row, scrolling

ASIDE = 340  # the width of the column beside a page's body


def _is_short(device: Device) -> bool:
    """Return whether the screen is short, as on a small phone or one on its side."""
    return device.height < 600


def is_compact(device: Device) -> bool:
    """Return whether the screen is narrow or short, so that pictures and headings are smaller."""
    return device.layout == "phone" or _is_short(device)


def margin(device: Device, most: float) -> float:
    """Return the room to leave at each side, so that content is no wider than `most`."""
    least = 12 if device.layout == "phone" else 24
    return max(least, (device.width - most) / 2)


def page(
    device: Device,
    title: Live[str],
    *body: ft.Control | None,
    aside: ft.Control | None = None,
    aside_first: bool = False,
    footer: ft.Control | None = None,
    back: Tap | None = None,
    most: float = 760,
    draft_keeper: DraftKeeper | None = None,
    tool: ft.Control | None = None,
) -> ft.Control:
    """Return a page: a title, a body that scrolls, and a footer that stays in reach.

    An `aside` is a second column, on the right of the body or, with `aside_first`, on its left.
    `back` handles the Back button, which otherwise goes to Home. `most` is the page's greatest
    width. `draft_keeper` adds the notice of a draft and its Discard button, and `tool` stands at
    the end of the title's row.
    """
    sides = margin(device, most)
    is_short = _is_short(device)
    title_size = 20 if device.layout == "phone" else 26
    heading = row(
        icon_button(ft.Icons.ARROW_BACK, "Back", back or partial(device.go, "/"), "plain"),
        text(title, title_size, display=True, lines=2, expand=True),
        draft_keeper.discard_button() if draft_keeper else None,
        tool,
        gap=14,
    )
    top = ft.Container(heading, padding=pad(sides, 6 if is_short else 14))

    if draft_keeper:
        body = (draft_keeper.notice(), *body)
    middle: ft.Control
    if aside:
        columns = _body_and_aside(body, aside, aside_first)
        middle = ft.Container(columns, padding=pad(sides), expand=True)
    else:
        padded = ft.Container(column(*body, gap=12), padding=ft.Padding(sides, 0, sides, 20))
        middle = scrolling(padded)

    bottom = None
    if footer:
        padding = pad(sides, 6 if is_short else 10)
        bottom = ft.Container(footer, padding=padding, bgcolor=theme.PANEL)
    return column(top, middle, bottom, gap=0, expand=True)


def _body_and_aside(
    body: Sequence[ft.Control | None], aside: ft.Control, aside_first: bool
) -> ft.Control:
    """Return two columns, each of which scrolls by itself."""
    body_column = scrolling(*body, ft.Container(height=8), gap=12)
    scrolling_aside = scrolling(aside, ft.Container(height=4))
    aside_column = ft.Container(column(scrolling_aside, tight=False), width=ASIDE)
    if aside_first:
        return row(aside_column, body_column, gap=12, vertical_alignment=STRETCH)
    return row(body_column, aside_column, gap=12, vertical_alignment=STRETCH)


def side_by_side(device: Device, left: list[ft.Control], right: list[ft.Control]) -> ft.Control:
    """Return two columns where there is room, and one where there is not."""
    if device.layout != "wide":
        return column(*left, *right, gap=12)
    left_half = grow(column(*left, gap=12))
    right_half = grow(column(*right, gap=12))
    return row(left_half, right_half, gap=12, vertical_alignment=TOP)


def folding(title: str, summary: Live[str], is_open: Var[bool], build: Build) -> ft.Control:
    """Return a section that shows only its summary until it is tapped."""
    arrow = icon(lambda: ft.Icons.EXPAND_LESS if is_open() else ft.Icons.EXPAND_MORE, 26)
    heading = card_button(
        row(grow(titled(title, summary)), arrow),
        lambda: is_open.set(not is_open()),
        bgcolor=theme.CLEAR,
        padding=pad(14, 10),
    )
    body = when(is_open, build, padding=ft.Padding(16, 4, 16, 16))
    return panel(column(bind(heading, expanded=is_open), body, gap=0), pad=0)
