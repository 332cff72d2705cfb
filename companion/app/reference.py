"""A game's rules, a chapter at a time or searched, with our rulings marked."""

from functools import partial

import flet as ft

from companion.engine.reference import Chapter, Priced, Reference, Rule
from companion.engine.words import count, for_search
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import Var, live
from companion.ui.widgets.buttons import tab_button
from companion.ui.widgets.forms import text_field
from companion.ui.widgets.labels import note, tag, text, titled
from companion.ui.widgets.layout import TOP, column, flow, group, grow, panel, row
from companion.ui.widgets.pages import page

# The label and the tone of the tag beside a rule, by its origin.
_ORIGIN_TAGS: dict[str, tuple[str, theme.Tone]] = {
    "text": ("Rule", "plain"),
    "ruling": ("Our ruling", "gold"),
    "switch": ("Your choice", "info"),
}


def _rule(rule: Rule) -> ft.Control:
    label, tone = _ORIGIN_TAGS[rule.origin]
    origin = ft.Container(row(tag(label, tone)), width=80)
    return row(origin, text(rule.text, expand=True), vertical_alignment=TOP)


def _priced(item: Priced) -> ft.Control:
    about = titled(item.name, item.effect, size=15, small=14)
    price = text(item.price, 15, theme.GOLD, bold=True, width=80)
    return row(price, grow(about), vertical_alignment=TOP)


def _chapter(chapter: Chapter) -> ft.Control:
    rules = [_rule(rule) for rule in chapter.rules]
    prices = [_priced(item) for item in chapter.prices]
    title = text(chapter.title, 20, display=True)
    return panel(column(title, *rules, *prices, gap=12), theme.CARD, pad=14)


def matching(reference: Reference, query: str) -> list[Chapter]:
    """Return the chapters, cut down to the rules and prices that hold every word of the query."""
    query_words = for_search(query).split()

    def is_match(*texts: str) -> bool:
        searched = for_search(" ".join(texts))
        return all(word in searched for word in query_words)

    chapters = []
    for chapter in reference.chapters:
        title = chapter.title
        rules = tuple(rule for rule in chapter.rules if is_match(title, rule.text))
        prices = tuple(item for item in chapter.prices if is_match(title, item.name, item.effect))
        if rules or prices:
            chapters.append(Chapter(title, rules, prices))
    return chapters


def _search_results(reference: Reference, query: str) -> ft.Control:
    chapters = matching(reference, query)
    number = sum(len(chapter.rules) + len(chapter.prices) for chapter in chapters)
    summary = count(number, "match", "matches") if number else "No rule has all of those words."
    return column(group(note(summary, 15), live_region=True), *map(_chapter, chapters), gap=12)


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
        return column(tabs, live(open_chapter, _chapter), gap=12)

    search = text_field("Search the rules", "", query.set)
    search.prefix_icon = ft.Icons.SEARCH
    return column(
        ft.Container(search, padding=ft.Padding.only(top=6)),
        live(lambda: query().strip(), body),
        note(reference.credit),
        gap=12,
    )


def reference_screen(device: Device, reference: Reference) -> ft.Control:
    return page(device, reference.title, reference_body(reference), most=900)
