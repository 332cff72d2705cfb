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

_FIRST_ROWS = 12
_MORE_ROWS = 50
_MOST_COLUMNS = 60

Places = Mapping[tuple[str, str], str]  # each profile's row in the file, by kind and id


class _Listed(NamedTuple):
    """A profile in the preview, and where it came from."""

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

    `ids` maps each profile's id in the file to its id in the collection, by kind. Profiles that are
    not in the file, but that the import changes, come first so that they are seen.
    """
    from_file = []
    for listed in _in_file_order(ids, places):
        key_in_collection = ids[listed.kind][listed.key]
        if key_in_collection:
            from_file.append(listed._replace(key=key_in_collection))
    named = {(listed.kind, listed.key) for listed in from_file}
    reached = [
        _Listed(kind, key, "not in the file, but changed by it")
        for kind in before.kinds
        for key, profile in before.of(kind).items()
        if (kind, key) not in named and after.of(kind)[key] != profile
    ]
    return _rows(after, reached + from_file)


def _in_file_order(keys: Mapping[str, Iterable[str]], places: Places) -> list[_Listed]:
    """List these profiles, given by kind, as the file has them. Any with no row come last."""
    positions = {profile: position for position, profile in enumerate(places)}

    def position_of(profile: _Listed) -> int:
        return positions.get((singular(profile.kind), profile.key), len(positions))

    listed = [
        _Listed(kind, key, places.get((singular(kind), key), ""))
        for kind in keys
        for key in keys[kind]
    ]
    return sorted(listed, key=position_of)


def _profile_row(pack: BasePack, listed: _Listed) -> ft.Control:
    item = pack.item(singular(listed.kind), pack.of(listed.kind)[listed.key])
    facts = [item.kind.capitalize(), *item.remarks, listed.source]
    first_line = " · ".join(fact for fact in facts if fact)
    notes = [note(line, 13) for line in (first_line, *item.details)]
    return row(
        badge(item.appearance, 36),
        grow(column(text(item.name, 16, lines=2), *notes, gap=0)),
        text(item.price, 15, bold=True),
        gap=10,
    )


def _rows(pack: BasePack, listed: Sequence[_Listed]) -> ft.Control:
    """Show the first of these profiles, with a button for more."""
    showing = Var(_FIRST_ROWS)

    def more_button() -> ft.Control:
        return button(
            lambda: f"Show more ({len(listed) - showing():,} left)",
            lambda: showing.set(showing() + _MORE_ROWS),
        )

    return column(
        each(column(), lambda: listed[: showing()], partial(_profile_row, pack)),
        when(lambda: showing() < len(listed), more_button),
    )


def _ask_meaning(
    device: Device, asked: Column, labels: Mapping[str, str], explain: Callable[[str, str], object]
) -> None:
    """Ask which field a column holds, and give `explain` its heading and that field.

    `labels` has a label for each field that it could hold.
    """

    def pick(field: str) -> object:
        return device.close_after(partial(explain, asked.heading, field))

    def question() -> ft.Control:
        example = note(f"It begins with “{asked.example}”.", 15) if asked.example else None
        return column(example, choice("", labels, lambda: asked.field, pick), gap=12)

    device.open(f"What is “{asked.heading[:24]}”?", question)


def column_buttons(
    device: Device,
    preview: Preview,
    explained: Container[str],
    explain: Callable[[str, str], object],
) -> ft.Control | None:
    """Show a button for each column of a file, which asks what it means.

    Those that were not understood, or whose headings the user has `explained`, come first, and the
    rest on request. `explain` takes a heading and its field, which is "" for a column not used.
    """
    if not preview.columns:
        return None
    labels = {"": "Not used", **spreadsheets(device.games)[preview.game].layout.labels}
    doubtful = [
        candidate
        for candidate in preview.columns
        if not candidate.field or candidate.heading in explained
    ]
    doubtful = doubtful[:_MOST_COLUMNS]
    others = [other for other in preview.columns[:_MOST_COLUMNS] if other not in doubtful]
    showing_all = Var(False)

    def listed() -> list[Column | None]:
        """Return the columns to show. None stands for the button that shows the rest."""
        if others and not showing_all():
            return [*doubtful, None]
        return [*doubtful, *others]

    def column_button(shown: Column | None) -> ft.Control:
        if shown is None:
            return button("All columns", lambda: showing_all.set(True), "plain", size=14)
        meaning = labels[shown.field] if shown.field else "not used"
        label = f"{shown.heading[:18]}: {meaning}"
        ask = partial(_ask_meaning, device, shown, labels, explain)
        name = f"Column {label}. Change"
        return button(label, ask, picture=ft.Icons.EDIT_OUTLINED, name=name, size=14)

    return each(flow(), listed, column_button)
