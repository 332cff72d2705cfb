"""Any game's profiles as rows and stat cards, and picking among them."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.engine.reference import Term
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.labels import badge, icon, note, text
from companion.ui.widgets.layout import column, grow, panel, row
from companion.ui.widgets.search_list import search_list

T = TypeVar("T", bound=Hashable)

_NONE_TO_PICK = "There is none to pick yet."


class ListedProfile(NamedTuple):
    """A profile, as a list shows it."""

    key: str
    name: str
    about: str
    appearance: Appearance
    terms: tuple[Term, ...] = ()  # the keywords in `about`

    @property
    def search_text(self) -> str:
        """The text that a search looks through."""
        return f"{self.name} {self.about}"


def listed_row(item: ListedProfile) -> ft.Control:
    """Draw a profile's portrait beside its name and description."""
    caption = column(text(item.name, bold=True, lines=2), note(item.about, 12.5, lines=4), gap=0)
    return row(badge(item.appearance, 44), grow(caption), gap=10)


def listed_terms(item: ListedProfile) -> tuple[Term, ...]:
    return item.terms


def pick_one(
    device: Device,
    title: str,
    offered: Sequence[T],
    words: Callable[[T], str],
    show: Callable[[T], ft.Control],
    pick: Callable[[T], object],
    order: Callable[[T], Any] | None = None,
    terms: Callable[[T], Iterable[Term]] | None = None,
) -> None:
    """Open a dialog that lists the items, and closes when one is picked.

    `words` gives the text by which an item is searched for, and `show` draws it. The items are
    sorted by `order`, or else by that text. `terms` gives an item's keywords.
    """

    def choose(item: T) -> object:
        device.close()
        return pick(item)

    def card(item: T) -> ft.Control:
        return card_button(show(item), partial(choose, item))

    def build() -> ft.Control:
        sorts = {"": order} if order else None  # a single order is not shown, so it has no label
        return search_list(
            lambda: offered, list, words, card, sorts=sorts, empty=_NONE_TO_PICK, terms=terms
        )

    device.open(title, build)


def pick_listed(
    device: Device, title: str, offered: Sequence[ListedProfile], pick: Callable[[str], object]
) -> None:
    """Open a dialog that lists the profiles, and give `pick` the key of the one that is tapped."""
    pick_one(
        device,
        title,
        offered,
        words=lambda item: item.search_text,
        show=listed_row,
        pick=lambda item: pick(item.key),
        terms=listed_terms if any(item.terms for item in offered) else None,
    )


def tick_list(
    device: Device,
    offered: Sequence[T],
    words: Callable[[T], str],
    show: Callable[[T], ft.Control],
    ticked: Callable[[T], bool],
    tick: Callable[[Sequence[T], bool], object],
    terms: Callable[[T], Iterable[Term]],
) -> ft.Control:
    """Return the body of a dialog in which any number of items can be ticked.

    `words`, `show` and `terms` are as in `pick_one`. `tick` is given some items, and whether they
    are now ticked.
    """

    def card(item: T) -> ft.Control:
        is_ticked = partial(ticked, item)
        box = icon(
            lambda: ft.Icons.CHECK_BOX if is_ticked() else ft.Icons.CHECK_BOX_OUTLINE_BLANK,
            colour=lambda: theme.GOLD if is_ticked() else theme.DIM,
        )
        content = row(grow(show(item)), box)
        return card_button(content, lambda: tick([item], not is_ticked()), chosen=is_ticked)

    def tools(matches: Callable[[], Sequence[T]]) -> ft.Control:
        return row(
            button("Pick all", lambda: tick(matches(), True), expand=True),
            button("Pick none", lambda: tick(matches(), False), expand=True),
            button("Done", device.close, "solid", expand=True),
        )

    return search_list(
        lambda: offered, list, words, card, empty=_NONE_TO_PICK, tools=tools, terms=terms
    )


def framed_card(
    name: str, appearance: Appearance, price: object, *body: ft.Control | None
) -> ft.Control:
    """Draw a stat card: the portrait, name and price over `body`, in a frame of its colour."""
    heading = row(
        badge(appearance, 64),
        text(name, 20, display=True, lines=3, expand=True),
        text(str(price), 32, theme.GOLD, display=True),
        gap=12,
    )
    frame = theme.edge(theme.BADGES[appearance.colour], width=2)
    return panel(column(heading, *body), theme.CARD, pad=14, border=frame)
