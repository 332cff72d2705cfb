"""Controls that overrule the app: each number that is set becomes an action."""

from collections.abc import Callable
from typing import Any

import flet as ft

from companion.engine.rules.actions import Action
from companion.ui.table.seat import Seat
from companion.ui.widgets.forms import labelled, number_pad, stepper

SetTo = Callable[[int], Action]  # returns the action that sets a number to this value


def ask_number(
    seat: Seat[Any], what: str, value: int, set_to: SetTo, least: int, most: int
) -> None:
    """Open the number pad on a number in the game, unless this seat may not set it."""
    seat.require(set_to(value))
    number_pad(seat.device, what, value, lambda number: seat.play(set_to(number)), least, most)


def number_row(
    seat: Seat[Any], label: str, value: Callable[[], int], set_to: SetTo, least: int, most: int
) -> ft.Control:
    """Return a labelled stepper for a number in the game."""
    name = label if label.isupper() else label.lower()  # an abbreviation keeps its capitals
    control = stepper(
        seat.device, name, value, lambda number: seat.play(set_to(number)), least, most
    )
    return labelled(label, control)
