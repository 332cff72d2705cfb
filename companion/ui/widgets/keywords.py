"""Keywords that explain themselves, in the words of the Rules screen."""

from collections.abc import Callable, Iterable
from functools import partial

import flet as ft

from companion.engine.reference import Term
from companion.ui import theme
from companion.ui.device import Device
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
    explain = partial(device.open, term.name, lambda: text(term.text, 17), width=420)
    return button(term.name, explain, "info", name=f"Explain {term.name}", size=14)


def keywords(device: Device, terms: Iterable[Term]) -> ft.Control:
    """Return a button for each of these terms, under a line that says what they are for."""
    buttons = [keyword(device, term) for term in dict.fromkeys(terms)]
    return column(
        text("Tap a word to see what it means.", 14, theme.DIM), flow(*buttons, gap=4), gap=4
    )


def words_button(device: Device, terms: Callable[[], Iterable[Term]]) -> ft.Control:
    """Return one button that explains the keywords of a whole list, in alphabetical order.

    It serves where a tap on a card already buys or picks it.
    """

    def build() -> ft.Control:
        return meanings(sorted(terms(), key=lambda term: term.name.casefold()))

    explain = partial(device.open, WHAT_THEY_MEAN, build)
    return row(button(WHAT_THEY_MEAN, explain, "bare", picture=ft.Icons.HELP_OUTLINE, size=14))
