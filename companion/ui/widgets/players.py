"""How many play, and what they are called."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

import flet as ft

from companion.engine import limits
from companion.engine.numbering import is_placeholder, numbered, seating
from companion.engine.words import fold
from companion.ui.device import Device
from companion.ui.reactive.live import Var, live
from companion.ui.theme import BADGES
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import labelled, stepper
from companion.ui.widgets.layout import column, flow
from companion.ui.widgets.names import Names, ask_name, name_buttons, remembered_names, short_name

_MOST_OFFERED = 8  # remembered names in a form; the dialog that renames a player has them all


def _free_name(name: str, others: Sequence[str]) -> str:
    """Return the name, with a number after it if one of the others has it."""
    taken = {fold(other) for other in others}
    candidates = chain([name], numbered(name))
    return next(candidate for candidate in candidates if fold(candidate) not in taken)


def quick_names(
    device: Device,
    names: Callable[[], Names],
    change: Callable[[Names], object],
    others: Callable[[], Names] = tuple,
) -> ft.Control:
    """Return the latest remembered names. A tap gives one to the first unnamed player, or adds one.

    `change` is given all the players' names. `others` have seats too, and are not changed.
    """

    def is_unnamed(name: str) -> bool:
        is_made_up = is_placeholder(name) or fold(name) in BADGES  # as "Red" is
        return is_made_up and name not in device.preferences.names

    def offered() -> Names:
        seated = (*names(), *others())
        has_room = len(seated) < limits.PLAYERS or any(map(is_unnamed, names()))
        if not has_room:
            return ()
        return remembered_names(device, besides=seated)[:_MOST_OFFERED]

    def pick(name: str) -> object:
        players = list(names())
        for place, player in enumerate(players):
            if is_unnamed(player):
                players[place] = name
                return change(tuple(players))
        return change((*players, name))

    return name_buttons(offered, pick)


def player_names(
    device: Device,
    names: Callable[[], Names],
    change: Callable[[Names], object],
    about: str = "Each has a purse",
) -> ft.Control:
    """Return a stepper for the number of players, a button to rename each, and names to pick.

    Raising the number brings back the players who were dropped by lowering it.

    `change` is given all the names. It is for the caller to refuse two that are the same.
    """
    taken_off = Var[Names](())

    def set_number(number: int) -> object:
        everyone = list(names())
        for name in taken_off():
            # Another player may have taken the name meanwhile.
            everyone.append(_free_name(name, everyone))
        taken_off.set(tuple(everyone[number:]))
        return change(seating(everyone, number))

    def rename(index: int, name: str) -> object:
        before = names()[:index]
        after = names()[index + 1 :]
        return change((*before, name, *after))

    def rename_button(index: int, name: str) -> ft.Control:
        def ask() -> None:
            ask_name(device, "Player", partial(rename, index), start=name, taken=names())

        label = short_name(name)
        return button(label, ask, "plain", picture=ft.Icons.EDIT_OUTLINED, name=f"Rename {name}")

    def rename_buttons(players: Names) -> ft.Control:
        return flow(*(rename_button(index, name) for index, name in enumerate(players)), gap=6)

    number_stepper = stepper(
        device, "players", lambda: len(names()), set_number, least=1, most=limits.PLAYERS
    )
    return column(
        labelled("Players", number_stepper, about),
        live(names, rename_buttons),
        quick_names(device, names, change),
    )
