"""What was made of the profiles of a file, before it is imported."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.engine.content.links import Ids
from companion.engine.content.packs import BasePack, Item, singular
from companion.engine.sheets.results import LineResult
from companion.ui.reactive.live import Var, each, when
from companion.ui.widgets.buttons import button
from companion.ui.widgets.layout import column
from companion.ui.workshop.lists.lines import profile_line

_FIRST_ROWS = 12
_MORE_ROWS = 50


class _Listed(NamedTuple):
    """A profile in the preview, and where it came from."""

    kind: str
    key: str
    source: str  # empty for one that the file holds


class Landing(NamedTuple):
    """Where a file's profiles land: a collection before and after it takes them."""

    before: BasePack | None  # None for a new collection
    after: BasePack
    ids: Mapping[str, Ids]  # by kind, each profile's id in `after`, by its id in the file

    @classmethod
    def as_new(cls, pack: BasePack) -> "Landing":
        """Return the landing of a file that becomes a collection of its own."""
        return cls(None, pack, {kind: {key: key for key in pack.of(kind)} for kind in pack.kinds})

    def item(self, kind: str, key: str) -> Item | None:
        """Describe a profile of the file as the collection will hold it. `kind` is singular."""
        landed = self.ids[f"{kind}s"].get(key)
        return self.after.item(kind, self.after.of(f"{kind}s")[landed]) if landed else None


def item_notes(item: Item, source: str) -> tuple[str, ...]:
    """Return the lines under a profile's name. `source` says where in the file it is."""
    facts = [item.kind.capitalize(), *item.remarks, source]
    return " · ".join(fact for fact in facts if fact), *item.details


def other_profiles(landing: Landing, lines: Iterable[LineResult]) -> ft.Control | None:
    """List the profiles that an import adds or changes, and that none of these lines shows.

    Those that are not in the file come first, so that they are seen.
    """
    before, after, ids = landing
    on_a_line = {(line.kind, line.key) for line in lines}
    listed = []
    for kind in after.kinds:
        from_file = set(ids[kind].values())
        for key, profile in before.of(kind).items() if before else ():
            if key not in from_file and after.of(kind)[key] != profile:
                listed.append(_Listed(kind, key, "not in the file, but changed by it"))
    for kind in after.kinds:
        for key, landed in ids[kind].items():
            if landed and (singular(kind), key) not in on_a_line:
                listed.append(_Listed(kind, landed, ""))
    return _rows(after, listed) if listed else None


def _profile_row(pack: BasePack, listed: _Listed) -> ft.Control:
    item = pack.item(singular(listed.kind), pack.of(listed.kind)[listed.key])
    return profile_line(item.appearance, item.name, item_notes(item, listed.source), item.price)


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
