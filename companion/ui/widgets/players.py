"""How many play, and what they are called."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

import flet as ft

from companion.engine import limits
from companion.engine.model import clean_name
from companion.engine.numbering import numbered, seating
from companion.engine.words import fold
from companion.ui.device import Device
from companion.ui.reactive.live import Var, live
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import ask_text, labelled, stepper
from companion.ui.widgets.layout import column, flow

Names = tuple[str, ...]


def _free_name(name: str, others: Sequence[str]) -> str:
    """Return the name, with a number after it if one of the others has it."""
    taken = {fold(other) for other in others}
    candidates = chain([name], numbered(name))
    return next(candidate for candidate in candidates if fold(candidate) not in taken)


def player_names(
    device: Device,
    names: Callable[[], Names],
    change: Callable[[Names], object],
    about: str = "Each has a purse",
    away: Callable[[], Names] | None = None,
) -> ft.Control:
    """Return a stepper for the number of players, and a button to rename each.

    Raising the number brings back the players who were dropped by lowering it. A game in progress
    stores their names, and gives them through `away`. With None, they are remembered here.

    `change` is given all the names. It is for the caller to refuse two that are the same.
    """
    taken_off = Var[Names](())

    def set_number(number: int) -> object:
        everyone = list(names())
        absent = away() if away else taken_off()
        for name in absent:
            # Another player may have taken the name meanwhile.
            everyone.append(_free_name(name, everyone))
        taken_off.set(tuple(everyone[number:]))
        return change(seating(everyone, number))

    def rename(index: int, typed: str) -> object:
        before = names()[:index]
        after = names()[index + 1 :]
        return change((*before, clean_name(typed), *after))

    def rename_button(index: int, name: str) -> ft.Control:
        ask = partial(ask_text, device, "Player", "Name", name, partial(rename, index))
        label = name if len(name) < 24 else f"{name[:22]}…"
        return button(label, ask, "plain", picture=ft.Icons.EDIT_OUTLINED, name=f"Rename {name}")

    def rename_buttons(players: Names) -> ft.Control | None:
        if len(players) <= 1:
            return None
        return flow(*(rename_button(index, name) for index, name in enumerate(players)), gap=6)

    number_stepper = stepper(
        device, "players", lambda: len(names()), set_number, least=1, most=limits.PLAYERS
    )
    return column(labelled("Players", number_stepper, about), live(names, rename_buttons))
