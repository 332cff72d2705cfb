"""Bringing journals of older formats up to date, without running any rule."""

from collections.abc import Callable, Sequence
from copy import deepcopy

from companion.storage import patches
from companion.storage.lines import Entry
from companion.storage.patches import Document
from companion.storage.timeline import beginning

FORMAT = 2

# Takes a journal's entries in one format, and returns as many in the next.
Migration = Callable[[Sequence[Entry]], list[Entry]]
# Takes a game's id and a copy of a state or an event, and returns it converted.
Convert = Callable[[str, Document], Document]


def migrate(entries: Sequence[Entry]) -> list[Entry]:
    """Return a journal's entries in the present format."""
    for old_format in range(entries[0]["format"], FORMAT):
        entries = MIGRATIONS[old_format](entries)
    return [{**entries[0], "format": FORMAT}, *entries[1:]]


def converting(state: Convert, event: Convert = lambda game, event: event) -> Migration:
    """Return a migration that replays the raw JSON, converts every state, and diffs again."""

    def migration(entries: Sequence[Entry]) -> list[Entry]:
        header = entries[0]
        game = header["game"]

        def events_of(entry: Entry) -> list[Document]:
            return [event(game, deepcopy(stored)) for stored in entry["events"]]

        timeline = beginning(header)
        after = state(game, deepcopy(timeline.state))
        migrated = [{**header, "state": after, "events": events_of(header)}]
        for entry in entries[1:]:
            timeline.advance(entry, entries.__getitem__)
            before = after
            after = state(game, deepcopy(timeline.state))
            if entry["type"] == "do":
                entry = {**entry, "patch": patches.diff(before, after), "events": events_of(entry)}
            migrated.append(entry)
        return migrated

    return migration


def _from_format_1(entries: Sequence[Entry]) -> list[Entry]:
    return [_with_its_own_type(entry) for entry in entries]


def _with_its_own_type(entry: Entry) -> Entry:
    """Give a note, ticks or marks their type. Format 1 stores them all on lines of type `name`."""
    if entry.get("type") != "name":
        return entry
    fields = {key: value for key, value in entry.items() if key != "name"}
    if "note" in fields:
        return {**fields, "type": "note"}
    if "ticked" in fields or "unticked" in fields:
        return {**fields, "type": "ticks"}
    if "entered" in fields:
        ((actor, marks),) = fields.pop("entered").items()
        return {**fields, "type": "marks", "actor": actor, "marks": marks}
    return entry


# By the format that each one reads.
MIGRATIONS: dict[int, Migration] = {1: _from_format_1}
