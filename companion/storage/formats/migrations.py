"""Bringing journals of older formats up to date, without running any rule."""

from collections.abc import Callable, Sequence
from copy import deepcopy

from companion.storage import patches
from companion.storage.formats import creep_statuses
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
    """Return the entries in format 2. They are converted line by line, and no state is replayed."""
    open_orders: dict[str, Entry] = {}
    migrated = []
    for entry in entries:
        if entry.get("type") in ("do", "undo", "redo"):
            migrated.append(_with_orders_by_key(entry, open_orders))
        else:
            migrated.append(_with_its_own_type(entry))
    if entries[0]["game"] == "point-buy":
        return [creep_statuses.converted_line(entry) for entry in migrated]
    return migrated


def _with_orders_by_key(entry: Entry, open_orders: dict[str, Entry]) -> Entry:
    """Convert the orders of a do, undo or redo. They keep their words, and end when they did.

    In format 1 a line has a list of orders. It ends the orders of the lines before its `since`, and
    those of a step that it undoes or redoes. A line with no list ends them all. `open_orders` maps
    each order that has not yet ended to the line that gave it, and this function updates it.
    """
    migrated = {key: value for key, value in entry.items() if key != "since"}
    since = entry.get("since", 0) if "orders" in entry else entry["seq"]
    if since and entry["type"] == "do":
        migrated["ends_phase"] = True
    orders: dict[str, Document | None] = {}
    for key, giving_entry in list(open_orders.items()):
        withdrawn = entry["type"] != "do" and giving_entry.get("group") == entry.get("group")
        if withdrawn or giving_entry["seq"] < since:
            orders[key] = None
            del open_orders[key]
    for place, order in enumerate(entry.get("orders", ())):
        key = f"{entry['seq']}.{place}"
        record = {**order, "passing": True}
        if "detail" in record:
            record["why"] = [record.pop("detail")]
        orders[key] = record
        open_orders[key] = entry
    return {**migrated, "orders": orders}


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
