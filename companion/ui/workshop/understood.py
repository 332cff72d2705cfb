"""What was made of each row and each column of a file, before it is imported."""

from collections.abc import Callable, Container, Mapping
from functools import partial

import flet as ft

from companion.engine.packs import BasePack, singular
from companion.engine.sheets.reader import Column
from companion.exchange.formats import Preview
from companion.exchange.rosters import spreadsheets
from companion.ui.device import Device
from companion.ui.reactive.live import Var, each, when
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import choice
from companion.ui.widgets.labels import badge, note, text
from companion.ui.widgets.layout import column, flow, grow, row

_FIRST_ROWS, _MORE_ROWS = 12, 50
_MOST_COLUMNS = 60


def profile_rows(pack: BasePack, places: Mapping[tuple[str, str], str]) -> ft.Control:
    keys = [(kind, key) for kind in pack.kinds for key in pack.of(kind)]
    order = {profile: at for at, profile in enumerate(places)}
    keys.sort(key=lambda pair: order.get((singular(pair[0]), pair[1]), len(order)))
    shown = Var(_FIRST_ROWS)

    def line(pair: tuple[str, str]) -> ft.Control:
        kind, key = pair
        item = pack.item(singular(kind), pack.of(kind)[key])
        about = [item.kind.capitalize(), *item.remarks, places.get((item.kind, key), "")]
        words = [" · ".join(filter(None, about)), *item.details]
        return row(
            badge(item.appearance, 36),
            grow(column(text(item.name, 16, lines=2), *(note(w, 13) for w in words), gap=0)),
            text(item.price, 15, bold=True),
            gap=10,
        )

    def more() -> ft.Control:
        return button(
            lambda: f"Show more ({len(keys) - shown():,} left)",
            lambda: shown.set(shown() + _MORE_ROWS),
        )

    return column(
        each(column(), lambda: keys[: shown()], line), when(lambda: shown() < len(keys), more)
    )


def column_buttons(
    device: Device, found: Preview, explained: Container[str], explain: Callable[[str, str], object]
) -> ft.Control | None:
    """The columns that were not understood come first, and the rest on request."""
    if not found.columns:
        return None
    labels = {"": "Not used", **spreadsheets(device.games)[found.game].layout.labels}
    doubtful = [c for c in found.columns if not c.field or c.heading in explained][:_MOST_COLUMNS]
    everything = Var(False)

    def ask(asked: Column) -> None:
        def pick(field: str) -> object:
            return device.close_after(partial(explain, asked.heading, field))

        def make() -> ft.Control:
            example = note(f"It begins with “{asked.example}”.", 15) if asked.example else None
            return column(example, choice("", labels, lambda: asked.field, pick), gap=12)

        device.open(f"What is “{asked.heading[:24]}”?", make)

    def one(shown: Column | None) -> ft.Control:
        if shown is None:
            return button("All columns", lambda: everything.set(True), "plain", size=14)
        label = f"{shown.heading[:18]}: {labels[shown.field] if shown.field else 'not used'}"
        name = f"Column {label}. Change"
        return button(
            label, partial(ask, shown), picture=ft.Icons.EDIT_OUTLINED, name=name, size=14
        )

    def listed() -> list[Column | None]:
        rest = [c for c in found.columns[:_MOST_COLUMNS] if c not in doubtful]
        return [*doubtful, *(rest if everything() or not rest else [None])]

    return each(flow(), listed, one)
