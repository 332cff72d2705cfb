"""Ways to set a value. Only names need a keyboard."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

import flet as ft

from companion.engine import limits
from companion.engine.distances import distance, distance_gained
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.drafts import DialogDraftKeeper
from companion.ui.reactive.live import Live, Var, bind, current_scope, now, on_text
from companion.ui.scripts import undrawn
from companion.ui.widgets.buttons import button, icon_button, toggle
from companion.ui.widgets.fitting import BOLD_LETTER, size_for_box
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import column, flow, grow, row
from companion.ui.widgets.overlays import pinned

T = TypeVar("T")

_PAD = [[1, 2, 3], [4, 5, 6], [7, 8, 9], [0]]
_LOW_PAD = [[1, 2, 3, 4, 5, 6], [7, 8, 9, 0]]  # for a phone on its side
_DIGIT_KEYS = {str(digit): digit for digit in range(10)}
_VALUE_ROOM = (52, 40)  # the width and height for the value between a stepper's buttons
_ANY = -1  # what a stepper holds for "Any"


def labelled(label: Live[str], control: ft.Control, detail: Live[str] = "") -> ft.Control:
    """Return a row with the label on the left, over any detail, and the control on the right."""
    caption = column(text(label, 16, lines=3), note(detail, 13) if detail else None, gap=1)
    return row(grow(caption), control)


def choice(
    question: str, choices: Mapping[T, str], chosen: Callable[[], T], pick: Callable[[T], object]
) -> ft.Control:
    """Return a toggle for each choice, under the question unless that is empty.

    `choices` gives the label of each value.
    """

    def option(value: T, label: str) -> ft.Control:
        return toggle(label, lambda: chosen() == value, partial(pick, value), size=14)

    options = [option(value, label) for value, label in choices.items()]
    return column(text(question, 16) if question else None, flow(*options))


def stepper(
    device: Device,
    name: str,
    value: Callable[[], int],
    change: Callable[[int], object],
    least: int = 0,
    most: int = limits.COUNTER,
    step: int = 1,
    shown: Callable[[int], str] = str,
    least_typed: int | None = None,
) -> ft.Control:
    """Return a minus, the value and a plus. Tapping the value opens a number pad.

    `least_typed` is the least that the pad takes, where that is not `least`.
    A value that is `shown` as a distance is still typed in inches, and its pad says so.
    """
    is_distance = shown in (distance, distance_gained)
    is_converted = is_distance and device.preferences.distances == "cm"
    name_on_pad = f"{name}, in inches" if is_converted else name

    def step_button(picture: ft.IconData, label: str, by: int, limit: int) -> ft.Control:
        def tap() -> object:
            return change(max(least, min(most, value() + by)))

        return icon_button(
            picture, label, tap, "plain", enabled=lambda: value() != limit, repeats=True
        )

    def value_size() -> float:
        # A button enlarges its label by the chosen text size, but this one's box cannot grow.
        scale = device.preferences.text_scale
        return size_for_box(shown(value()), *_VALUE_ROOM, 17 * scale, BOLD_LETTER) / scale

    def open_pad() -> None:
        least_on_pad = least if least_typed is None else least_typed
        number_pad(device, name_on_pad, value(), change, least_on_pad, most)

    return row(
        step_button(ft.Icons.REMOVE, f"Lower {name}", by=-step, limit=least),
        button(
            lambda: shown(value()),
            open_pad,
            name=lambda: f"Set {name}, now {shown(value())}",
            size=value_size,
            width=68,
            meaning=None,  # it opens the pad whatever its label says
        ),
        step_button(ft.Icons.ADD, f"Raise {name}", by=step, limit=most),
        gap=4,
        tight=True,
    )


def owned_stepper(
    device: Device,
    name: str,
    value: Callable[[], int | None],
    change: Callable[[int | None], object],
) -> ft.Control:
    """Return a stepper for miniatures owned. One step below 0 is "Any", or None, for no limit."""

    def as_number() -> int:
        owned = value()
        return _ANY if owned is None else owned

    def set_number(number: int) -> object:
        return change(None if number == _ANY else number)

    def label(number: int) -> str:
        return "Any" if number == _ANY else str(number)

    return stepper(device, name, as_number, set_number, least=_ANY, shown=label, least_typed=0)


class _NumberPad:
    """The dialog of `number_pad`, and the number that it shows."""

    def __init__(
        self, device: Device, start: int, change: Callable[[int], object], least: int, most: int
    ) -> None:
        self._device = device
        self._start = start
        self._change = change
        self._least = least
        self._most = most
        self._size = abs(start) if least < 0 else max(0, start)  # the number without its sign
        self._is_negative = least < 0 and start < 0
        self._sign_is_chosen = False  # the first digit then keeps the sign
        self._is_typing = False  # the first digit replaces the value; later ones extend it

    @property
    def _value(self) -> int:
        return -self._size if self._is_negative else self._size

    def _written(self) -> str:
        return f"-{self._size}" if self._is_negative else str(self._size)

    def _change_sign(self) -> None:
        self._is_negative = not self._is_negative
        self._sign_is_chosen = True

    def _type_digit(self, digit: int) -> None:
        if not (self._is_typing or self._sign_is_chosen):
            self._is_negative = False
        typed = self._size * 10 + digit if self._is_typing else digit
        if typed <= limits.COUNTER:
            self._size = typed
        self._is_typing = True

    def _delete_digit(self) -> None:
        self._size //= 10
        self._is_typing = True

    def _step(self, by: int) -> None:
        value = max(min(0, self._least), self._value + by)
        self._size = abs(value)
        self._is_negative = value < 0
        self._sign_is_chosen = False
        self._is_typing = False

    def _is_in_range(self) -> bool:
        return self._least <= self._value <= self._most

    async def _confirm(self) -> None:
        if self._value == self._start:
            self._device.close()
        else:
            await self._device.close_after(partial(self._change, self._value))

    async def on_key(self, event: ft.KeyboardEvent) -> None:
        key = event.key.removeprefix("Numpad ")
        if key in _DIGIT_KEYS:
            self._type_digit(_DIGIT_KEYS[key])
        elif key in ("-", "Subtract") and self._least < 0:
            self._change_sign()
        elif key == "Backspace":
            self._delete_digit()
        elif key == "Enter" and self._is_in_range():
            await self._confirm()

    def _step_button(self, picture: ft.IconData, name: str, by: int) -> ft.Control:
        return icon_button(picture, name, partial(self._step, by), "plain", width=72, repeats=True)

    def _digit_button(self, digit: int) -> ft.Control:
        tap = partial(self._type_digit, digit)
        return button(str(digit), tap, "plain", size=22, height=54, expand=True, repeats=True)

    def _before_the_last_digits(self) -> ft.Control | None:
        """Return the key for the sign if the number may be negative, or else any blank needed."""
        if self._least < 0:
            options: dict[str, Any] = {"size": 22, "height": 54, "expand": True, "repeats": True}
            return button("±", self._change_sign, "plain", name="Change the sign", **options)
        return None if self._device.on_its_side else grow()  # puts the 0 in the middle

    def _confirm_label(self) -> str:
        if self._is_in_range():
            return f"Set to {self._value}"
        return f"From {self._least:,} to {self._most:,}"

    def build(self) -> ft.Control:
        on_its_side = self._device.on_its_side
        readout = row(
            self._step_button(ft.Icons.REMOVE, "One less", by=-1),
            text(self._written, 40, bold=True, centred=True, expand=True),
            self._step_button(ft.Icons.ADD, "One more", by=1),
        )
        *upper_digits, last_digits = _LOW_PAD if on_its_side else _PAD
        upper_rows = [row(*map(self._digit_button, digits)) for digits in upper_digits]
        last_row = row(
            self._before_the_last_digits(),
            *map(self._digit_button, last_digits),
            icon_button(
                ft.Icons.BACKSPACE_OUTLINED,
                "Delete a digit",
                self._delete_digit,
                repeats=True,
                height=54,
                expand=True,
            ),
        )
        confirm = button(
            self._confirm_label,
            self._confirm,
            "solid",
            enabled=self._is_in_range,
            size=17,
            height=54,
        )
        return column(readout, *upper_rows, last_row, pinned(confirm, needs=460))


def number_pad(
    device: Device, name: str, start: int, change: Callable[[int], object], least: int, most: int
) -> None:
    """Open a dialog for entering a number. `change` is called only if it differs from `start`."""
    pad = _NumberPad(device, start, change, least, most)
    width = 420 if device.on_its_side else 340
    device.open(f"Set {name}", pad.build, width, keys=pad.on_key)


def text_field(
    label: str,
    value: Live[str],
    typed: Callable[[str], object],
    submit: Callable[[str], object] | None = None,
    most: int = limits.NAME_LENGTH,
) -> ft.TextField:
    """Return a field for up to `most` letters. It reads `value` once, and then holds its own.

    `typed` is given the text after each change, and `submit` when Enter is pressed.
    """
    device = cast(Device, current_scope().owner)
    contents = Var(now(value))

    def on_change(new_contents: str) -> object:
        contents.set(new_contents)
        return typed(new_contents)

    def font_warning() -> str | None:
        # A window draws with the system's fonts, but a page has only what it is sent.
        if not device.page.web:
            return None
        return undrawn(contents(), device.services.fonts) or None

    field = ft.TextField(
        contents(),
        label=label,
        on_change=on_text(on_change),
        on_submit=on_text(submit) if submit else None,
        max_length=most,
        counter="",
        text_size=16 * device.preferences.text_scale,
        color=theme.INK,
        helper_max_lines=3,
    )
    return bind(field, helper=font_warning)


def focused(device: Device, field: ft.TextField) -> ft.TextField:
    """Return the field, and give it the keyboard once it has been drawn.

    Flet's `autofocus` does nothing while the button that was tapped holds the focus.
    """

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

    `below` builds anything that is to be read before saving.
    """
    typed = Var(start)
    draft = DialogDraftKeeper(device, "draft", f"{title}/{start}", typed=typed)

    def confirm(value: str) -> object:
        return draft.close_after(partial(save, value))

    def build() -> ft.Control:
        field = text_field(label, typed, typed.set, submit=confirm, most=most)
        return column(
            draft.notice(),
            ft.Container(focused(device, field), padding=ft.Padding.only(top=8)),
            below() if below else None,
            pinned(button("Save", lambda: confirm(typed()), "solid"), needs=300),
        )

    device.open(title, build, width=420)
