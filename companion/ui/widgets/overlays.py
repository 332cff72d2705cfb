"""What is drawn over a screen, or in place of one that cannot be drawn."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import Live, Tap, bind, current, live, on
from companion.ui.widgets.buttons import button, icon_button
from companion.ui.widgets.labels import icon, note, text
from companion.ui.widgets.layout import CENTRE, MIDDLE, STRETCH, column, pad, panel, row, scrolling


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


class _Pinned(NamedTuple):
    needs: float


def pinned(control: ft.Control, needs: float = math.inf) -> ft.Control:
    """As the last of a dialog's column, it stays in sight while the rest scrolls.

    Where the screen has the height that the dialog `needs`, it simply follows the rest.
    """
    control.data = _Pinned(needs * current().owner.preferences.text_scale)
    return control


def _body(content: ft.Control, room: float) -> ft.Control:
    """What scrolls takes all the height there is, so it is clear unless a button lies below it."""
    parts = content.controls if isinstance(content, ft.Column) else []
    pin = parts[-1].data if parts else None
    foot = parts.pop() if isinstance(pin, _Pinned) and room < pin.needs else None
    ground: dict[str, Any] = {
        "bgcolor": theme.PANEL,
        "border_radius": ft.BorderRadius.vertical(bottom=20),
    }
    held = ft.Container(content, padding=ft.Padding(16, 4, 16, 8 if foot else 16), **ground)
    scrolls = scrolling(_absorbing(held), horizontal_alignment=STRETCH)
    if not foot:
        return scrolls
    foot = ft.Container(foot, padding=ft.Padding(16, 4, 16, 12))
    return _absorbing(ft.Container(column(scrolls, foot, gap=0), **ground))


def _absorbing(part: ft.Control) -> ft.Control:
    """A tap on it is not a tap outside the dialog."""
    nothing = current().owner.handler(lambda _: None)
    return ft.GestureDetector(part, on_tap=nothing, exclude_from_semantics=True)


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
    top = ft.Container(
        head,
        padding=ft.Padding(16, 8, 8, 0),
        bgcolor=theme.PANEL,
        border_radius=ft.BorderRadius.vertical(top=20),
    )
    body = live(lambda: None, lambda _: _body(make(), size()[1]), expand=True)
    # A tap outside closes it. It hangs from the top, so its buttons stay put as it grows.
    sheet = bind(ft.Container(column(_absorbing(top), body, gap=0)), width=lambda: size()[0])
    scrim = bind(
        ft.Container(
            sheet,
            bgcolor="#bf000000",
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
