"""Keywords that explain themselves, in the words of the Rules screen."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import cast

import flet as ft

from companion.engine.reference import Term
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import current_scope
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import text
from companion.ui.widgets.layout import column, flow, group, row

WHAT_THEY_MEAN = "What the words mean"


def meaning(term: Term) -> ft.Control:
    """Draw a term's name over what it means."""
    return group(column(text(term.name, 15, bold=True), text(term.text, 15), gap=0))


def meanings(terms: Iterable[Term]) -> ft.Control:
    """Draw what each of these terms means, once."""
    return column(*map(meaning, dict.fromkeys(terms)), gap=10)


def keyword(device: Device, term: Term) -> ft.Control:
    """Return a term's name as a button, which says what it means."""
    tap = partial(device.open, term.name, lambda: text(term.text, 17), width=420)
    return button(term.name, tap, "info", name=f"Explain {term.name}", size=14)


def keywords(device: Device, terms: Iterable[Term]) -> ft.Control:
    """Return a button for each of these terms, under a line that says what they are for."""
    buttons = [keyword(device, term) for term in dict.fromkeys(terms)]
    return column(
        text("Tap a word to see what it means.", 14, theme.DIM), flow(*buttons, gap=4), gap=4
    )


def explain(device: Device, title: str, terms: Iterable[Term]) -> None:
    """Open a dialog that says what these terms mean."""
    device.open(title, partial(meanings, tuple(terms)))


def words_button(terms: Callable[[], Iterable[Term]]) -> ft.Control:
    """Return the button that explains the keywords on a card, or on a whole list of cards.

    It stands apart from the cards, since a tap on one of them buys it, picks it or fires at it.
    `terms` is called only on a tap.
    """
    device = cast(Device, current_scope().owner)

    def tap() -> None:
        explain(device, WHAT_THEY_MEAN, terms())

    return row(button(WHAT_THEY_MEAN, tap, "info", picture=ft.Icons.HELP_OUTLINE, size=14))


def in_one_list(terms_by_card: Iterable[Iterable[Term]]) -> list[Term]:
    """Return the terms of several cards, each once and in alphabetical order."""
    terms = dict.fromkeys(term for card in terms_by_card for term in card)
    return sorted(terms, key=lambda term: term.name.casefold())
