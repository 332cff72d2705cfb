"""What is drawn over a screen, or in place of one that cannot be drawn."""

import math
from collections.abc import Callable
from typing import NamedTuple

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import Live, Tap, bind, current, live, on
from companion.ui.widgets.buttons import button, icon_button
from companion.ui.widgets.labels import icon, note, text
from companion.ui.widgets.layout import CENTRE, MIDDLE, STRETCH, column, pad, panel, row


class Message(NamedTuple):
    text: str
    button: str = ""
    tap: Tap | None = None


def message_bar(message: Message, room: float, clear_message: Tap) -> ft.Control:
    def take_offer() -> object:
        clear_message()
        return message.tap and message.tap()

    ink = ft.Colors.ON_INVERSE_SURFACE
    content = row(
        icon(ft.Icons.INFO_OUTLINE, 22, ink),
        text(message.text, 15, ink, lines=6, expand=True),
        button(message.button, take_offer, "solid") if message.tap else None,
        gap=10,
    )
    bar = panel(content, ft.Colors.INVERSE_SURFACE, pad(16, 14), width=min(room - 16, 560))
    spoken = ft.Semantics(content=bar, live_region=True, container=True, identifier="message")
    return row(spoken, alignment=MIDDLE)


_PINNED = object()


def pinned(control: ft.Control) -> ft.Control:
    """As the last of a dialog's column, it stays in sight while the rest scrolls."""
    control.data = _PINNED
    return control


def _body(content: ft.Control) -> ft.Control:
    parts = content.controls if isinstance(content, ft.Column) else []
    foot = parts.pop() if parts and parts[-1].data is _PINNED else None
    scrolls = ft.Column(
        [ft.Container(content, padding=ft.Padding(16, 0, 16, 8 if foot else 16))],
        scroll=ft.ScrollMode.AUTO,
        tight=True,
        expand=True,
        expand_loose=True,
        horizontal_alignment=STRETCH,
    )
    return column(scrolls, foot and ft.Container(foot, padding=ft.Padding(16, 4, 16, 12)), gap=0)


def dialog_frame(
    title: Live[str],
    make: Callable[[], ft.Control],
    size: Callable[[], tuple[float, float]],
    close: Tap,
    on_top: Callable[[], bool],
    turned: bool,
) -> ft.Control:
    head = row(
        text(title, 20, bold=True, lines=3, expand=True),
        icon_button(ft.Icons.CLOSE, "Close", close),
    )
    body = live(lambda: None, lambda _: _body(make()), expand=True, expand_loose=True)
    sheet = ft.Container(
        column(ft.Container(head, padding=ft.Padding(16, 8, 8, 0)), body, gap=4),
        bgcolor=theme.PANEL,
        border_radius=20,
        border=theme.edge(theme.LINE),
    )
    bind(sheet, width=lambda: size()[0])
    # A tap outside closes it. It hangs from the top, so its buttons stay put as it grows.
    inside = ft.GestureDetector(
        sheet, on_tap=current().owner.handler(lambda _: None), exclude_from_semantics=True
    )
    scrim = bind(
        ft.Container(
            inside,
            bgcolor="#a6000000",
            alignment=ft.Alignment.TOP_CENTER,
            rotate=math.pi if turned else None,
        ),
        padding=lambda: ft.Padding.only(top=8 if size()[1] < 700 else 48, bottom=8),
    )
    outside = ft.GestureDetector(scrim, on_tap=on(close), exclude_from_semantics=True)
    frame = ft.Semantics(content=outside, identifier="dialog")
    return bind(frame, container=True, exclude_semantics=lambda: not on_top())


def rescue_screen(retry: Tap, undo: Tap | None, home: Tap) -> ft.Control:
    content = column(
        text("This screen could not be drawn", 22, bold=True),
        note("Everything up to now is saved. The details are in the log file.", 15),
        button("Try again", retry, "solid"),
        undo and button("Undo the last action", undo),
        button("Home", home),
        gap=12,
    )
    return ft.Container(panel(content, pad=20, width=360), alignment=CENTRE)
