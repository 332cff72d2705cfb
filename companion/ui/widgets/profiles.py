"""Any game's profiles as rows and stat cards, and picking among them."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.labels import badge, icon, note, text
from companion.ui.widgets.layout import column, grow, panel, row
from companion.ui.widgets.search_list import search_list

T = TypeVar("T", bound=Hashable)

_NONE = "There is none to pick yet."


class Listed(NamedTuple):
    key: str
    name: str
    about: str
    appearance: Appearance

    @property
    def words(self) -> str:
        return f"{self.name} {self.about}"


def listed_row(item: Listed) -> ft.Control:
    words = column(text(item.name, bold=True, lines=2), note(item.about, 12.5, lines=4), gap=0)
    return row(badge(item.appearance, 44), grow(words), gap=10)


def pick_one(
    device: Device,
    title: str,
    offered: Sequence[T],
    words: Callable[[T], str],
    show: Callable[[T], ft.Control],
    pick: Callable[[T], object],
    order: Callable[[T], Any] | None = None,
) -> None:
    """A dialog that closes on the pick. With no `order`, it sorts by the words searched."""

    def choose(item: T) -> object:
        device.close()
        return pick(item)

    def card(item: T) -> ft.Control:
        return card_button(show(item), partial(choose, item))

    sorts = {"": order} if order else None
    device.open(
        title, partial(search_list, lambda: offered, list, words, card, sorts=sorts, empty=_NONE)
    )


def pick_listed(
    device: Device, title: str, offered: Sequence[Listed], pick: Callable[[str], object]
) -> None:
    pick_one(device, title, offered, lambda i: i.words, listed_row, lambda i: pick(i.key))


def tick_list(
    device: Device,
    offered: Sequence[T],
    words: Callable[[T], str],
    show: Callable[[T], ft.Control],
    ticked: Callable[[T], bool],
    tick: Callable[[Sequence[T], bool], object],
) -> ft.Control:
    """A dialog's body, for picking any number."""

    def card(item: T) -> ft.Control:
        is_in = partial(ticked, item)
        mark = icon(
            lambda: ft.Icons.CHECK_BOX if is_in() else ft.Icons.CHECK_BOX_OUTLINE_BLANK,
            colour=lambda: theme.GOLD if is_in() else theme.DIM,
        )
        return card_button(row(grow(show(item)), mark), lambda: tick([item], not is_in()), is_in)

    def tools(found: Callable[[], Sequence[T]]) -> ft.Control:
        return row(
            button("Pick all", lambda: tick(found(), True), expand=True),
            button("Pick none", lambda: tick(found(), False), expand=True),
            button("Done", device.close, "solid", expand=True),
        )

    return search_list(lambda: offered, list, words, card, empty=_NONE, tools=tools)


def framed_card(
    name: str, appearance: Appearance, price: object, *body: ft.Control | None
) -> ft.Control:
    head = row(
        badge(appearance, 64),
        text(name, 20, display=True, lines=3, expand=True),
        text(str(price), 32, theme.GOLD, display=True),
        gap=12,
    )
    return panel(
        column(head, *body), theme.CARD, 14, border=theme.edge(theme.BADGES[appearance.colour], 2)
    )
