"""Asking what an edit to a pack would reach."""

from companion.engine.content import editing
from companion.engine.library.contents import Contents
from companion.engine.library.reach import Subject, reach


def reached_by_deleting(pack, kind, key):
    """Return the names of the other things that a deletion changes."""
    before = Contents().with_packs({"pack": pack})
    after = before.with_packs({"pack": editing.delete(pack, kind, key)})
    return [reached.name for reached in reach(before, after, Subject("pack", (kind, key)))]
