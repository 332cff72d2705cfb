"""What a shop is made of: priced cards, their grid, and the bar that names the coming wave."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, cast

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import Live, Tap, current_scope, shared
from companion.ui.table.defence import portrait_queue
from companion.ui.table.frame import is_cramped
from companion.ui.widgets.buttons import card_button, icon_button
from companion.ui.widgets.keywords import in_one_list, meanings, words_button
from companion.ui.widgets.labels import badge, note, text
from companion.ui.widgets.layout import END, STRETCH, column, grow, in_rows, pad, row
from companion.ui.widgets.profiles import ListedProfile, listed_terms
from companion.ui.widgets.search_list import PAGE, search_list

_NARROWEST_CARD = 290
_NARROWEST_FOR_THREE_COLUMNS = 300  # a screen's width, for a card's words to go beside its price


class Availability(NamedTuple):
    """Whether an item can be had now, and the word under its price."""

    possible: bool
    word: str


def shop_card(
    item: ListedProfile,
    verb: str,
    price: int,
    spoken_price: str,
    availability: Callable[[], Availability],
    tap: Tap,
    explanation: Callable[[], Sequence[str]] = lambda: (),
) -> ft.Control:
    """Return the card of something for sale, which is dimmed while it cannot be had.

    A screen reader says `verb`, such as "Buy", before its name, and `spoken_price` for its price.
    Holding it shows the lines that `explanation` gives, and what its keywords mean.
    """
    device = cast(Device, current_scope().owner)
    available = shared(availability)

    def price_ink() -> str:
        return theme.GOLD if available().possible else theme.DIM

    name = text(
        item.name,
        16,
        lambda: theme.INK if available().possible else theme.DIM,
        bold=True,
        lines=2,
        semantics_label=f"{verb} {item.name}",
    )
    price_size = 24 if price < 1000 else 18
    cost = column(
        text(str(price), price_size, price_ink, display=True, semantics_label=spoken_price),
        text(lambda: available().word, 14, price_ink, lines=1),
        gap=0,
        width=68,
        horizontal_alignment=END,
    )
    content: ft.Control
    if device.width < _NARROWEST_FOR_THREE_COLUMNS * device.scale:
        heading = row(badge(item.appearance, 40), grow(name), cost, gap=10)
        content = column(heading, note(item.about), gap=0)
    else:
        details = column(name, note(item.about), gap=1)
        content = row(badge(item.appearance, 52), grow(details), cost, gap=10)

    def explained() -> ft.Control:
        lines = [text(line, 15) for line in explanation() or item.about.splitlines()]
        cost_line = note(f"It costs {spoken_price}.")
        return column(row(badge(item.appearance, 64)), *lines, cost_line, meanings(item.terms))

    explain = partial(device.open, item.name, explained)
    return card_button(content, tap, hold=explain, padding=pad(8, 8), expand=True)


def _cards_across(width: float) -> int:
    return max(1, int(width // _NARROWEST_CARD))


def shop_grid(cards: Sequence[ft.Control], width: float) -> ft.Control:
    """Lay cards out in rows, with blanks to keep those in the last row as narrow as the rest."""
    across = _cards_across(width)
    cells = list(cards)
    while len(cells) % across != 0:
        cells.append(grow())
    rows = in_rows(cells, across, gap=6, vertical_alignment=STRETCH, intrinsic_height=True)
    return column(*rows, gap=6)


def shop_words(items: Sequence[ListedProfile]) -> ft.Control:
    """Return the button that explains the keywords on these cards."""
    return words_button(lambda: in_one_list(item.terms for item in items))


def stock(
    items: Sequence[ListedProfile], card: Callable[[ListedProfile], ft.Control], width: float
) -> ft.Control:
    """Show a card for each item, in the order given. A large stock can be searched."""
    if len(items) <= PAGE:
        cards = [card(item) for item in items]
        device = cast(Device, current_scope().owner)
        if not is_cramped(device):
            return column(shop_words(items), shop_grid(cards, width), gap=6)
        # There is room for little more than a row, and what is for sale must be in sight.
        across = _cards_across(width)
        first_row = shop_grid(cards[:across], width)
        return column(first_row, shop_words(items), shop_grid(cards[across:], width), gap=6)
    places = {item: place for place, item in enumerate(items)}
    return search_list(
        lambda: items,
        list,
        lambda item: item.name,
        lambda item: row(card(item)),
        sorts={"": places.get},  # one order, so no choice of order is shown
        terms=listed_terms,
    )


def wave_bar(
    width: float,
    title: Live[str],
    names: Live[str],
    portraits: Callable[[], Sequence[Appearance]],
) -> ft.Control:
    """Show the coming wave above the shop."""
    narrow = width < 560
    # A tablet has the portraits beside the shop.
    queue = portrait_queue(portraits, room=width - 8, size=26) if narrow else None
    wave = column(text(title, 16, bold=True, lines=1), queue, note(names, lines=2), gap=2)
    return ft.Container(wave, padding=pad(4))


def shop_page_heading(name: Live[str], what: str, back: Tap, details: Tap) -> ft.Control:
    """Return the heading of the shop's page for one tower. `what` is the game's word for one."""
    return row(
        icon_button(ft.Icons.ARROW_BACK, "Back to the shop", back, "plain"),
        text(name, 19, bold=True, lines=2, expand=True),
        icon_button(ft.Icons.MORE_VERT, f"Details of this {what}", details),
    )
