"""A game's rules, a chapter at a time, with our rulings marked."""

from functools import partial

import flet as ft

from companion.engine.reference import Chapter, Priced, Reference, Rule
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import Var, live
from companion.ui.widgets.buttons import tab_button
from companion.ui.widgets.labels import note, tag, text, titled
from companion.ui.widgets.layout import TOP, column, flow, grow, panel, row
from companion.ui.widgets.pages import page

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
    title = text(chapter.title, 20, bold=True)
    return panel(column(title, *rules, *prices, gap=12), theme.CARD, 14)


def reference_body(reference: Reference) -> ft.Control:
    reading = Var(reference.chapters[0])

    def tab(chapter: Chapter) -> ft.Control:
        return tab_button(
            chapter.title, lambda: reading() is chapter, partial(reading.set, chapter)
        )

    return column(
        note(reference.credit),
        flow(*map(tab, reference.chapters), gap=6),
        live(reading, _chapter),
        gap=12,
    )


def reference_screen(device: Device, reference: Reference) -> ft.Control:
    return page(device, reference.title, reference_body(reference), most=900)
