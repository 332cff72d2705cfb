"""What was made of each row and each column of a file, before it is imported."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.engine.content.links import Ids
from companion.engine.content.packs import BasePack, singular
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

Places = Mapping[tuple[str, str], str]  # each profile's row in the file, by kind and id


class _Listed(NamedTuple):
    kind: str
    key: str
    source: str  # such as "row 7"


def profile_rows(pack: BasePack, places: Places) -> ft.Control:
    """List the profiles of a file that is to become a new collection."""
    return _rows(pack, _in_file_order({kind: pack.of(kind) for kind in pack.kinds}, places))


def merged_rows(
    before: BasePack, after: BasePack, ids: Mapping[str, Ids], places: Places
) -> ft.Control:
    """List a file's profiles as they will be once it is added to a collection.

    `ids` says where each goes. Any others that the import changes come first, so that they
    are seen.
    """
    from_file = [
        listed._replace(key=key)
        for listed in _in_file_order(ids, places)
        if (key := ids[listed.kind][listed.key])
    ]
    named = {(listed.kind, listed.key) for listed in from_file}
    reached = [
        _Listed(kind, key, "not in the file, but changed by it")
        for kind in before.kinds
        for key, profile in before.of(kind).items()
        if (kind, key) not in named and after.of(kind)[key] != profile
    ]
    return _rows(after, reached + from_file)


def _in_file_order(keys: Mapping[str, Iterable[str]], places: Places) -> list[_Listed]:
    order = {profile: at for at, profile in enumerate(places)}
    listed = [
        _Listed(kind, key, places.get((singular(kind), key), ""))
        for kind in keys
        for key in keys[kind]
    ]
    return sorted(listed, key=lambda one: order.get((singular(one.kind), one.key), len(order)))


def _rows(pack: BasePack, listed: Sequence[_Listed]) -> ft.Control:
    shown = Var(_FIRST_ROWS)

    def line(one: _Listed) -> ft.Control:
        item = pack.item(singular(one.kind), pack.of(one.kind)[one.key])
        about = [item.kind.capitalize(), *item.remarks, one.source]
        words = [" · ".join(filter(None, about)), *item.details]
        return row(
            badge(item.appearance, 36),
            grow(column(text(item.name, 16, lines=2), *(note(w, 13) for w in words), gap=0)),
            text(item.price, 15, bold=True),
            gap=10,
        )

    def more() -> ft.Control:
        return button(
            lambda: f"Show more ({len(listed) - shown():,} left)",
            lambda: shown.set(shown() + _MORE_ROWS),
        )

    return column(
        each(column(), lambda: listed[: shown()], line), when(lambda: shown() < len(listed), more)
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
