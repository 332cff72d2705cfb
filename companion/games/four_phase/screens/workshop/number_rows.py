"""The rows in which a profile's numbers are edited."""

from collections.abc import Callable
from typing import NamedTuple

import flet as ft

from companion.ui.device import Device
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import labelled, stepper
from companion.ui.widgets.layout import column, flow
from ...content.profiles import Range


class Number(NamedTuple):
    """One of a profile's numbers: how it is labelled, read and changed."""

    label: str
    allowed: Range
    value: Callable[[], int]
    change: Callable[[int], object]
    about: str = ""  # the explanation that goes with the label, or "" for none
    shown: Callable[[int], str] = str  # turns the value into the text on the stepper
    name: str = ""  # as it is called in mid-sentence; "" for the label in lower case

    def row(self, device: Device) -> ft.Control:
        """Return the number's labelled stepper."""
        control = stepper(
            device,
            self.name or self.label.lower(),
            self.value,
            self.change,
            self.allowed.least,
            self.allowed.most,
            shown=self.shown,
        )
        return labelled(self.label, control, self.about)

    def row_with_suggestion(self, device: Device, suggested: Callable[[], int]) -> ft.Control:
        """Return the stepper, above a button that takes the suggested value.

        The button keeps its place when it is not needed, so that no stepper moves.
        """

        def differs() -> bool:
            return self.value() != suggested()

        def label() -> str:
            if differs():
                return f"Use the suggested {self.label.lower()}, {suggested()}"
            return f"At the suggested {self.label.lower()}, {suggested()}"

        take = button(label, lambda: self.change(suggested()), enabled=differs, size=14)
        return column(self.row(device), flow(take))
