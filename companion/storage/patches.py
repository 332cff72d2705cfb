"""Reversible patches between two JSON documents.

A change is `{"at": path, "old": value, "new": value}`. Without `old` it adds a key, and without
`new` it removes one. With `from`, the values are the run of a list that starts at that index.
"""

from typing import Any

Document = dict[str, Any]
Patch = list[dict[str, Any]]


def diff(old: Document, new: Document, at: tuple[str, ...] = ()) -> Patch:
    """
    >>> diff({"queue": [1, 2, 3]}, {"queue": [2, 3]})
    [{'at': ['queue'], 'from': 0, 'old': [1], 'new': []}]
    """
    patch: Patch = [{"at": [*at, key], "old": old[key]} for key in old if key not in new]
    for key, after in new.items():
        if key not in old:
            patch.append({"at": [*at, key], "new": after})
        elif (before := old[key]) == after:
            continue
        elif isinstance(before, dict) and isinstance(after, dict):
            patch += diff(before, after, (*at, key))
        elif isinstance(before, list) and isinstance(after, list):
            patch.append({"at": [*at, key], **_splice(before, after)})
        else:
            patch.append({"at": [*at, key], "old": before, "new": after})
    return patch


def _splice(old: list[Any], new: list[Any]) -> dict[str, Any]:
    shortest, head, tail = min(len(old), len(new)), 0, 0
    while head < shortest and old[head] == new[head]:
        head += 1
    while head + tail < shortest and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    return {"from": head, "old": old[head : len(old) - tail], "new": new[head : len(new) - tail]}


def forward(document: Document, patch: Patch) -> Document:
    return _apply(document, patch, "old", "new")


def backward(document: Document, patch: Patch) -> Document:
    return _apply(document, patch, "new", "old")


def _apply(document: Document, patch: Patch, leaving: str, coming: str) -> Document:
    """Copies only what lies on a changed path; `document` itself is never touched."""
    copies: dict[tuple[str, ...], Document] = {(): dict(document)}
    for change in patch:
        *parents, key = change["at"]
        node = copies[()]
        for depth, step in enumerate(parents, 1):
            path = tuple(parents[:depth])
            if path not in copies:
                copies[path] = node[step] = dict(node[step])
            node = copies[path]
        if "from" in change:
            start, items = change["from"], node[key]
            node[key] = items[:start] + change[coming] + items[start + len(change[leaving]) :]
        elif coming in change:
            node[key] = change[coming]
        else:
            del node[key]
    return copies[()]
