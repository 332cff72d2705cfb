"""What is drawn over a screen, or in place of one that cannot be drawn."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import Live, Tap, bind, current_scope, live, on
from companion.ui.widgets.buttons import button, icon_button
from companion.ui.widgets.labels import icon, note, text
from companion.ui.widgets.layout import CENTRE, MIDDLE, STRETCH, column, pad, panel, row, scrolling


class Message(NamedTuple):
    """What a device says at the foot of its screen."""

    text: str
    button: str = ""  # the label of a button that does `tap`
    tap: Tap | None = None  # None if it has no button


def message_bar(message: Message, room: Callable[[], float], clear_message: Tap) -> ft.Control:
    """Draw a message, and its button if it has one. `room` gives the width of the screen."""

    def take_offer() -> object:
        clear_message()
        return message.tap() if message.tap else None

    ink = ft.Colors.ON_INVERSE_SURFACE
    content = row(
        icon(ft.Icons.INFO_OUTLINE, 22, ink),
        text(message.text, 15, ink, lines=6, expand=True),
        button(message.button, take_offer, "solid") if message.tap else None,
        gap=10,
    )
    bar = panel(content, ft.Colors.INVERSE_SURFACE, pad(16, 14))
    bind(bar, width=lambda: min(room() - 16, 560))
    spoken = ft.Semantics(content=bar, live_region=True, container=True, identifier="message")
    return row(spoken, alignment=MIDDLE)


class _Pinned(NamedTuple):
    """The mark that `pinned` leaves in a control's `data`."""

    needs: float  # the height of screen below which the control is pinned


def pinned(control: ft.Control, needs: float = math.inf) -> ft.Control:
    """Mark the last control of a dialog's column to stay in sight while the rest scrolls.

    `needs` is the height that the whole dialog takes. On a screen with that much room, the control
    is not pinned, and follows the rest. By default it is always pinned.
    """
    control.data = _Pinned(needs * current_scope().owner.preferences.text_scale)
    return control


def _take_pinned(content: ft.Control, height: float) -> ft.Control | None:
    """Remove and return the column's last control, if it must be pinned at this height."""
    if not isinstance(content, ft.Column) or not content.controls:
        return None
    mark = content.controls[-1].data
    if isinstance(mark, _Pinned) and height < mark.needs:
        return content.controls.pop()
    return None


def _dialog_body(content: ft.Control, height: float) -> ft.Control:
    """Draw a dialog's content so that it scrolls, above any pinned control.

    A column that scrolls takes all the height there is. So only the content is given a background,
    and a short dialog looks short. With a pinned control, the background runs down to that.
    """
    footer = _take_pinned(content, height)
    ground: dict[str, Any] = {
        "bgcolor": theme.PANEL,
        "border_radius": ft.BorderRadius.vertical(bottom=20),
    }
    padded = ft.Container(content, padding=ft.Padding(16, 4, 16, 8 if footer else 16), **ground)
    scroller = scrolling(_absorbing(padded), horizontal_alignment=STRETCH)
    if footer is None:
        return scroller
    padded_footer = ft.Container(footer, padding=ft.Padding(16, 4, 16, 12))
    return _absorbing(ft.Container(column(scroller, padded_footer, gap=0), **ground))


def _absorbing(part: ft.Control) -> ft.Control:
    """Wrap a part of a dialog, so that a tap on it is not taken for a tap outside."""
    do_nothing = current_scope().owner.handler(lambda _: None)
    return ft.GestureDetector(part, on_tap=do_nothing, exclude_from_semantics=True)


def dialog_frame(
    title: Live[str],
    build: Callable[[], ft.Control],
    *,
    width: Callable[[], float],
    height: Callable[[], float],
    close: Tap,
    on_top: Callable[[], bool],
    turned: bool,
) -> ft.Control:
    """Draw a dialog over a dimmed screen, a tap on which closes it.

    `height` is the most that it may take. It hangs from the top, so that its buttons stay put as
    it grows.
    """
    heading = row(
        text(title, 20, bold=True, lines=3, expand=True),
        icon_button(ft.Icons.CLOSE, "Close", close),
    )
    top = ft.Container(
        heading,
        padding=ft.Padding(16, 8, 8, 0),
        bgcolor=theme.PANEL,
        border_radius=ft.BorderRadius.vertical(top=20),
    )
    # It is built only once. As a live part, it can fail without taking the Close button with it.
    body = live(lambda: None, lambda _: _dialog_body(build(), height()), expand=True)
    sheet = bind(ft.Container(column(_absorbing(top), body, gap=0)), width=width)
    backdrop = ft.Container(
        sheet,
        bgcolor="#bf000000",
        alignment=ft.Alignment.TOP_CENTER,
        rotate=math.pi if turned else None,
    )
    bind(backdrop, padding=lambda: ft.Padding.only(top=8 if height() < 700 else 48, bottom=8))
    outside = ft.GestureDetector(backdrop, on_tap=on(close), exclude_from_semantics=True)
    frame = ft.Semantics(content=outside, identifier="dialog")
    return bind(frame, container=True, exclude_semantics=lambda: not on_top())


def rescue_screen(retry: Tap, undo: Tap | None, home: Tap) -> ft.Control:
    """Draw the ways out of a screen that could not be drawn."""
    content = column(
        text("This screen could not be drawn", 22, bold=True),
        note("Everything up to now is saved. The details are in the log file.", 15),
        button("Try again", retry, "solid"),
        button("Undo the last action", undo) if undo else None,
        button("Home", home),
        gap=12,
    )
    return ft.Container(panel(content, pad=20, width=360), alignment=CENTRE)
