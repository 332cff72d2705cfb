"""What a game is about, and its rules by chapter or searched, with our rulings marked."""

from functools import partial

import flet as ft

from companion.engine.reference import Chapter, Origin, Reference, Rule, Term
from companion.engine.rule_search import Match, search
from companion.engine.words import count
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import Var, live
from companion.ui.widgets.buttons import tab_button
from companion.ui.widgets.forms import text_field
from companion.ui.widgets.keywords import meaning
from companion.ui.widgets.labels import caps, note, tag, text
from companion.ui.widgets.layout import TOP, column, flow, group, grow, panel, row
from companion.ui.widgets.pages import page

# The label and the tone of the tag beside a rule, by its origin.
_ORIGIN_TAGS: dict[Origin, tuple[str, theme.Tone]] = {
    "text": ("Rule", "plain"),
    "ruling": ("Our ruling", "gold"),
    "switch": ("Your choice", "info"),
}
_MARGIN = 80  # the width of the tags and prices
_MOST_MATCHES = 20


def _entry(entry: Rule | Term) -> ft.Control:
    """Draw a rule or a term, beside its price or else its origin."""
    margin: ft.Control
    if isinstance(entry, Term) and entry.price:
        margin = text(entry.price, 15, theme.GOLD, bold=True, width=_MARGIN)
    else:
        label, tone = _ORIGIN_TAGS[entry.origin]
        margin = ft.Container(row(tag(label, tone)), width=_MARGIN)
    words = grow(meaning(entry)) if isinstance(entry, Term) else text(entry.text, expand=True)
    return row(margin, words, vertical_alignment=TOP)


def _chapter(chapter: Chapter) -> ft.Control:
    title = text(chapter.title, 20, display=True)
    entries = [_entry(entry) for entry in chapter.entries]
    return panel(column(title, *entries, gap=12), theme.CARD, pad=14)


def _introduction(reference: Reference) -> ft.Control:
    about = column(caps("What it is about"), text(reference.about, 16), gap=4)
    needs = column(caps("What you need"), text(reference.needs), gap=4)
    return group(panel(column(about, needs, gap=12), theme.CARD, pad=14))


def _match(match: Match) -> ft.Control:
    return group(panel(column(note(match.chapter, 13), _entry(match.entry), gap=4), theme.CARD))


def _search_results(reference: Reference, query: str) -> ft.Control:
    matches = search(reference, query)
    if not matches:
        summary = "Nothing in the rules matches that. Try another word."
    elif len(matches) > _MOST_MATCHES:
        summary = f"The best {_MOST_MATCHES} of {len(matches)} matches"
    else:
        summary = count(len(matches), "match", "matches")
    shown = [_match(match) for match in matches[:_MOST_MATCHES]]
    return column(group(note(summary, 15), live_region=True), *shown)


def reference_body(reference: Reference) -> ft.Control:
    """Draw the rules, for a screen or a dialog: a search field, over its results or a chapter."""
    open_chapter = Var(reference.chapters[0])
    query = Var("")

    def tab(chapter: Chapter) -> ft.Control:
        return tab_button(
            chapter.title, lambda: open_chapter() is chapter, partial(open_chapter.set, chapter)
        )

    def body(typed: str) -> ft.Control:
        if typed:
            return _search_results(reference, typed)
        tabs = flow(*map(tab, reference.chapters), gap=6)
        return column(_introduction(reference), tabs, live(open_chapter, _chapter), gap=12)

    search_field = text_field("Search the rules", "", query.set)
    search_field.prefix_icon = ft.Icons.SEARCH
    return column(
        ft.Container(search_field, padding=ft.Padding.only(top=6)),
        live(lambda: query().strip(), body),
        note(reference.credit),
        gap=12,
    )


def reference_screen(device: Device, reference: Reference) -> ft.Control:
    return page(device, reference.title, reference_body(reference), most=900)
