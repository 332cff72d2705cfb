"""How many play, and what they are called."""

from collections.abc import Callable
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


def player_names(
    device: Device,
    names: Callable[[], Names],
    change: Callable[[Names], object],
    about: str = "Each has a purse",
    away: Callable[[], Names] | None = None,
) -> ft.Control:
    """Make a stepper for the number of players, and a button to rename each.

    Raising the number brings back those whom lowering it took off. `away` gives their names, where
    a game holds them. Otherwise they are remembered here.
    """
    taken_off = Var[Names](())

    def resize(many: int) -> object:
        everyone = list(names())
        for name in away() if away else taken_off():
            # Another player may have taken the name meanwhile.
            in_use = set(map(fold, everyone))
            forms = chain([name], numbered(name))
            everyone.append(next(form for form in forms if fold(form) not in in_use))
        taken_off.set(tuple(everyone[many:]))
        return change(seating(everyone, many))

    def rename(index: int, typed: str) -> object:
        return change((*names()[:index], clean_name(typed), *names()[index + 1 :]))

    def chip(index: int, name: str) -> ft.Control:
        ask = partial(ask_text, device, "Player", "Name", name, partial(rename, index))
        label = name if len(name) < 24 else f"{name[:22]}…"
        return button(label, ask, "plain", picture=ft.Icons.EDIT_OUTLINED, name=f"Rename {name}")

    def chips(now: Names) -> ft.Control | None:
        return flow(*(chip(*pair) for pair in enumerate(now)), gap=6) if len(now) > 1 else None

    many = stepper(device, "players", lambda: len(names()), resize, 1, limits.PLAYERS)
    return column(labelled("Players", many, about), live(names, chips))
