"""Ways to set a value. Only names need a keyboard."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import TypeVar, cast

import flet as ft

from companion.engine import limits
from companion.engine.distances import distance, distance_gained
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.drafts import KeptDialog
from companion.ui.reactive.live import Live, Var, bind, current, now, on_text
from companion.ui.scripts import undrawn
from companion.ui.widgets.buttons import button, icon_button, toggle
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import column, flow, grow, row
from companion.ui.widgets.overlays import pinned

T = TypeVar("T")

_PAD = [[1, 2, 3], [4, 5, 6], [7, 8, 9], [0]]
_LOW_PAD = [[1, 2, 3, 4, 5, 6], [7, 8, 9, 0]]


def labelled(label: Live[str], control: ft.Control, detail: Live[str] = "") -> ft.Control:
    words = column(text(label, 16, lines=3), note(detail, 13) if detail else None, gap=1)
    return row(grow(words), control)


def choice(
    question: str, choices: Mapping[T, str], chosen: Callable[[], T], pick: Callable[[T], object]
) -> ft.Control:
    def option(value: T, label: str) -> ft.Control:
        return toggle(label, lambda: chosen() == value, partial(pick, value), size=14)

    options = flow(*(option(value, label) for value, label in choices.items()))
    return column(text(question, 16) if question else None, options)


def stepper(
    device: Device,
    name: str,
    value: Callable[[], int],
    change: Callable[[int], object],
    least: int = 0,
    most: int = limits.COUNTER,
    step: int = 1,
    shown: Callable[[int], str] = str,
) -> ft.Control:
    """Return a minus, the value and a plus. Tapping the value opens a number pad.

    A value that is `shown` as a distance is still typed in inches, and its pad says so.
    """
    converted = device.preferences.distances == "cm" and shown in (distance, distance_gained)
    typed_as = f"{name}, in inches" if converted else name

    def nudge(picture: ft.IconData, verb: str, by: int, end: int) -> ft.Control:
        return icon_button(
            picture,
            f"{verb} {name}",
            lambda: change(max(least, min(most, value() + by))),
            "plain",
            enabled=lambda: value() != end,
            repeats=True,
        )

    return row(
        nudge(ft.Icons.REMOVE, "Lower", -step, least),
        button(
            lambda: shown(value()),
            lambda: number_pad(device, typed_as, value(), change, max(0, least), most),
            lambda: "outline",
            name=lambda: f"Set {name}, now {shown(value())}",
            size=lambda: 17 if len(shown(value())) < 5 else 14,
            width=68,
            meaning=None,
        ),
        nudge(ft.Icons.ADD, "Raise", step, most),
        gap=4,
        tight=True,
    )


def owned_stepper(
    device: Device,
    name: str,
    value: Callable[[], int | None],
    change: Callable[[int | None], object],
) -> ft.Control:
    """Miniatures owned. One step below 0 is "Any", for no limit."""
    return stepper(
        device,
        name,
        lambda: -1 if (owned := value()) is None else owned,
        lambda number: change(None if number < 0 else number),
        least=-1,
        shown=lambda number: "Any" if number < 0 else str(number),
    )


def number_pad(
    device: Device, name: str, start: int, change: Callable[[int], object], least: int, most: int
) -> None:
    value, typing = max(0, start), False

    def press(digit: int) -> None:
        nonlocal value, typing
        typed = value * 10 + digit if typing else digit
        value, typing = (typed if typed <= limits.COUNTER else value), True

    def put(number: int, still_typing: bool = False) -> None:
        nonlocal value, typing
        value, typing = max(0, number), still_typing

    def confirm() -> object:
        return device.close_after(lambda: value != start and change(value))

    def fits() -> bool:
        return least <= value <= most

    def key(digit: int) -> ft.Control:
        return button(
            str(digit),
            partial(press, digit),
            "plain",
            size=22,
            height=54,
            expand=True,
            repeats=True,
        )

    def typed(event: ft.KeyboardEvent) -> object:
        key = event.key.removeprefix("Numpad ")
        if key in tuple("0123456789"):
            press(int(key))
        elif key == "Backspace":
            put(value // 10, True)
        return key == "Enter" and fits() and confirm()

    def make() -> ft.Control:
        rows = _LOW_PAD if device.on_its_side else _PAD
        return column(
            row(
                icon_button(
                    ft.Icons.REMOVE,
                    "One less",
                    lambda: put(value - 1),
                    "plain",
                    width=72,
                    repeats=True,
                ),
                text(lambda: str(value), 40, bold=True, centred=True, expand=True),
                icon_button(
                    ft.Icons.ADD,
                    "One more",
                    lambda: put(value + 1),
                    "plain",
                    width=72,
                    repeats=True,
                ),
            ),
            *(row(*map(key, digits)) for digits in rows[:-1]),
            row(
                None if device.on_its_side else grow(),
                *map(key, rows[-1]),
                icon_button(
                    ft.Icons.BACKSPACE_OUTLINED,
                    "Delete a digit",
                    lambda: put(value // 10, True),
                    repeats=True,
                    height=54,
                    expand=True,
                ),
            ),
            pinned(
                button(
                    lambda: f"Set to {value}" if fits() else f"From {least:,} to {most:,}",
                    confirm,
                    "solid",
                    enabled=fits,
                    size=17,
                    height=54,
                ),
                needs=460,
            ),
        )

    device.open(f"Set {name}", make, 420 if device.on_its_side else 340, keys=typed)


def text_field(
    label: str,
    value: Live[str],
    typed: Callable[[str], object],
    submit: Callable[[str], object] | None = None,
    most: int = limits.NAME_LENGTH,
) -> ft.TextField:
    device, shown = cast(Device, current().owner), Var(now(value))

    def changed(words: str) -> object:
        shown.set(words)
        return typed(words)

    def remark() -> str | None:
        """A window draws with the system's fonts, but a page has only what it is sent."""
        return (undrawn(shown(), device.services.fonts) or None) if device.page.web else None

    field = ft.TextField(
        now(value),
        label=label,
        on_change=on_text(changed),
        on_submit=submit and on_text(submit),
        max_length=most,
        counter="",
        text_size=16 * device.preferences.text_scale,
        color=theme.INK,
        helper_max_lines=3,
    )
    return bind(field, helper=remark)


def focused(device: Device, field: ft.TextField) -> ft.TextField:
    """`autofocus` does nothing while the button that was tapped holds the focus."""

    async def focus() -> None:
        with suppress(RuntimeError, TimeoutError):  # the dialog has closed already
            await field.focus()

    device.later(focus())
    return field


def ask_text(
    device: Device,
    title: str,
    label: str,
    start: str,
    save: Callable[[str], object],
    most: int = limits.NAME_LENGTH,
    below: Callable[[], ft.Control] | None = None,
) -> None:
    """Ask for a line of text. What was typed is kept if saving is refused, or the dialog closed.

    `below` makes anything that is to be read before saving.
    """
    typed = Var(start)
    kept = KeptDialog(device, "draft", f"{title}/{start}", typed=typed)

    def confirm(value: str) -> object:
        return kept.close_after(partial(save, value))

    def make() -> ft.Control:
        field = text_field(label, typed, typed.set, confirm, most)
        return column(
            kept.notice(),
            ft.Container(focused(device, field), padding=ft.Padding.only(top=8)),
            below() if below else None,
            pinned(button("Save", lambda: confirm(typed()), "solid"), needs=300),
        )

    device.open(title, make, 420)
