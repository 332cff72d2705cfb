"""Any game's profiles as rows and stat cards, and picking one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.ui import theme
from companion.ui.device import Device
from companion.ui.widgets.basics import badge, column, grow, note, panel, row, text
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.finder import finder


class Listed(NamedTuple):
    key: str
    name: str
    about: str
    icon: str
    colour: str

    @property
    def words(self) -> str:
        return f"{self.name} {self.about}"


def listed_row(item: Listed) -> ft.Control:
    words = column(text(item.name, bold=True, lines=2), note(item.about, 12.5, lines=4), gap=0)
    return row(badge(item.icon, item.colour, 32), grow(words), gap=10)


def pick_listed(
    device: Device, title: str, offered: Sequence[Listed], pick: Callable[[str], object]
) -> None:
    def choose(key: str) -> object:
        device.close()
        return pick(key)

    def card(item: Listed) -> ft.Control:
        return card_button(listed_row(item), partial(choose, item.key))

    def make() -> ft.Control:
        none = "There is none to pick yet."
        return finder(lambda: offered, list, lambda item: item.words, card, empty=none)

    device.open(title, make)


def framed_card(
    name: str, icon: str, colour: str, price: object, *body: ft.Control | None
) -> ft.Control:
    head = row(
        badge(icon, colour, 48),
        text(name, 19, bold=True, lines=3, expand=True),
        text(str(price), 32, theme.GOLD, bold=True),
        gap=12,
    )
    return panel(column(head, *body), theme.CARD, 14, border=theme.edge(theme.BADGES[colour], 2))
