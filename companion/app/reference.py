"""A game's rules, a chapter at a time or searched, with our rulings marked."""

from functools import partial

import flet as ft

from companion.engine.reference import Chapter, Priced, Reference, Rule
from companion.engine.words import count
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import Var, live
from companion.ui.widgets.buttons import tab_button
from companion.ui.widgets.forms import text_field
from companion.ui.widgets.labels import note, tag, text, titled
from companion.ui.widgets.layout import TOP, column, flow, group, grow, panel, row
from companion.ui.widgets.pages import page
from companion.ui.widgets.search_list import folded

_MARKS: dict[str, tuple[str, theme.Tone]] = {
    "text": ("Rule", "plain"),
    "ruling": ("Our ruling", "gold"),
    "switch": ("Your choice", "info"),
}


def _rule(rule: Rule) -> ft.Control:
    mark = ft.Container(row(tag(*_MARKS[rule.origin])), width=80)
    return row(mark, text(rule.text, expand=True), vertical_alignment=TOP)


def _priced(item: Priced) -> ft.Control:
    about = titled(item.name, item.effect, 15, 14)
    price = text(item.price, 15, theme.GOLD, bold=True, width=80)
    return row(price, grow(about), vertical_alignment=TOP)


def _chapter(chapter: Chapter) -> ft.Control:
    rules, prices = map(_rule, chapter.rules), map(_priced, chapter.prices)
    title = text(chapter.title, 20, display=True)
    return panel(column(title, *rules, *prices, gap=12), theme.CARD, 14)


def matching(reference: Reference, query: str) -> list[Chapter]:
    """The chapters, cut down to the rules and prices that hold every word."""
    wanted = folded(query).split()

    def holds(*parts: str) -> bool:
        return all(word in folded(" ".join(parts)) for word in wanted)

    cut = (
        Chapter(
            chapter.title,
            tuple(rule for rule in chapter.rules if holds(chapter.title, rule.text)),
            tuple(item for item in chapter.prices if holds(chapter.title, item.name, item.effect)),
        )
        for chapter in reference.chapters
    )
    return [chapter for chapter in cut if chapter.rules or chapter.prices]


def reference_body(reference: Reference) -> ft.Control:
    reading, query = Var(reference.chapters[0]), Var("")

    def tab(chapter: Chapter) -> ft.Control:
        return tab_button(
            chapter.title, lambda: reading() is chapter, partial(reading.set, chapter)
        )

    def body(typed: str) -> ft.Control:
        if not typed:
            tabs = flow(*map(tab, reference.chapters), gap=6)
            return column(tabs, live(reading, _chapter), gap=12)
        found = matching(reference, typed)
        many = sum(len(chapter.rules) + len(chapter.prices) for chapter in found)
        said = count(many, "match", "matches") if many else "No rule has all of those words."
        return column(group(note(said, 15), live_region=True), *map(_chapter, found), gap=12)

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
