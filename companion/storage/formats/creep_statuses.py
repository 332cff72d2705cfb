"""The part of the migration from format 1 that puts a Point-Buy creep's statuses in one table.

Format 1 has published statuses under `statuses`, as `{id: {source, ticks}}`, and house ones in a
list, `house_statuses`, of `{kind, source, turns}`. Format 2 has them all under `statuses`, as
`{key: {kind, source, turns}}`, where the kind of a published one is its id.

A patch holds both the old and the new value of all that it changes, so each line is converted by
itself, and no state is replayed.
"""

from companion.storage import patches
from companion.storage.lines import Entry
from companion.storage.patches import Document, Patch


def converted_line(entry: Entry) -> Entry:
    """Return a line of a journal with its state or its patch converted.

    A line of the wrong shape is returned as it is, for the journal to find the damage in its turn.
    """
    try:
        if entry["type"] == "header":
            return {**entry, "state": converted_state(entry["state"])}
        if entry["type"] == "do":
            patch = [new for old in entry["patch"] for new in _converted_change(old)]
            return {**entry, "patch": patch}
    except (LookupError, TypeError, AttributeError):
        pass
    return entry


def converted_state(state: Document) -> Document:
    creeps = {key: _converted_creep(creep) for key, creep in state["creeps"].items()}
    return {**state, "creeps": creeps}


def _converted_change(change: Document) -> Patch:
    """Return the changes that do in format 2 what this one does in format 1."""
    sides = [side for side in ("old", "new") if side in change]
    match change["at"]:
        case ["creeps", _]:
            return [change | {side: _converted_creep(change[side]) for side in sides}]
        case ["creeps", _, "statuses", key]:
            return [change | {side: _published(key, change[side]) for side in sides}]
        case ["creeps", creep, "statuses", key, "ticks"]:
            return [change | {"at": ["creeps", creep, "statuses", key, "turns"]}]
        case ["creeps", creep, "house_statuses"]:
            # These are the whole list or a run of it. Either way, the rest stays as it is.
            old = _house_by_key(change.get("old", []))
            new = _house_by_key(change.get("new", []))
            return patches.diff(old, new, ("creeps", creep, "statuses"))
    return [change]


def _converted_creep(creep: Document) -> Document:
    converted = dict(creep)
    house = _house_by_key(converted.pop("house_statuses", []))
    published = {key: _published(key, status) for key, status in creep["statuses"].items()}
    converted["statuses"] = published | house
    return converted


def _published(key: str, status: Document) -> Document:
    # With 0 ticks, it ends with the next enemy turn.
    return {"kind": key, "source": status["source"], "turns": status["ticks"] or 1}


def _house_by_key(statuses: list[Document]) -> Document:
    return {f"house:{status['kind']['name']}": status for status in statuses}
