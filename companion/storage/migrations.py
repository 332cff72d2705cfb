"""Bringing journals of older formats up to date, without running any rule."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import NamedTuple

from companion.storage import patches
from companion.storage.lines import Entry
from companion.storage.patches import Document
from companion.storage.timeline import beginning

FORMAT = 1

Convert = Callable[[str, Document], Document]  # (the game's id, a copy to change) -> converted


class Migration(NamedTuple):
    """From one format to the next."""

    state: Convert
    event: Convert = lambda game, event: event


# By the format that each one reads.
MIGRATIONS: dict[int, Migration] = {}


def migrate(entries: Sequence[Entry], migrations: Mapping[int, Migration], to: int) -> list[Entry]:
    """Replay the raw JSON, convert every state, and diff again."""
    header = entries[0]
    game, steps = header["game"], [migrations[old] for old in range(header["format"], to)]

    def convert(document: Document, part: str) -> Document:
        document = deepcopy(document)
        for step in steps:
            document = getattr(step, part)(game, document)
        return document

    def events(entry: Entry) -> list[Document]:
        return [convert(event, "event") for event in entry["events"]]

    timeline = beginning(header)
    state = convert(timeline.state, "state")
    migrated = [{**header, "format": to, "state": state, "events": events(header)}]
    for entry in entries[1:]:
        timeline.advance(entry, entries.__getitem__)
        before, state = state, convert(timeline.state, "state")
        if entry["type"] == "do":
            entry = {**entry, "patch": patches.diff(before, state), "events": events(entry)}
        migrated.append(entry)
    return migrated
