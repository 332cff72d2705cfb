"""Reversible patches between two JSON documents.

A change is `{"at": path, "old": value, "new": value}`. Without `old` it adds a key, and without
`new` it removes one. With `from`, the values are the run of a list that starts at that index.
"""

from typing import Any, Literal

Document = dict[str, Any]
Patch = list[dict[str, Any]]
_Side = Literal["old", "new"]


def diff(old: Document, new: Document, at: tuple[str, ...] = ()) -> Patch:
    """Return the patch that turns `old` into `new`. `at` is the path to them, if they are nested.

    >>> diff({"queue": [1, 2, 3]}, {"queue": [2, 3]})
    [{'at': ['queue'], 'from': 0, 'old': [1], 'new': []}]
    """
    patch: Patch = [{"at": [*at, key], "old": old[key]} for key in old if key not in new]
    for key, after in new.items():
        if key not in old:
            patch.append({"at": [*at, key], "new": after})
            continue
        before = old[key]
        if before == after:
            continue
        if isinstance(before, dict) and isinstance(after, dict):
            patch += diff(before, after, (*at, key))
        elif isinstance(before, list) and isinstance(after, list):
            patch.append({"at": [*at, key], **_splice(before, after)})
        else:
            patch.append({"at": [*at, key], "old": before, "new": after})
    return patch


def _splice(old: list[Any], new: list[Any]) -> dict[str, Any]:
    """Return the run in which two lists differ, between the head and the tail that they share."""
    shortest = min(len(old), len(new))
    head = 0
    while head < shortest and old[head] == new[head]:
        head += 1
    tail = 0
    while head + tail < shortest and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    return {"from": head, "old": old[head : len(old) - tail], "new": new[head : len(new) - tail]}


def forward(document: Document, patch: Patch) -> Document:
    """Return the document as it is after the patch."""
    return _apply(document, patch, leaving="old", coming="new")


def backward(document: Document, patch: Patch) -> Document:
    """Return the document as it was before the patch."""
    return _apply(document, patch, leaving="new", coming="old")


def filled_for(patch: Patch, document: Document, whole: Document) -> Document:
    """Return the document with whatever it lacks on the patch's paths, taken from `whole`.

    >>> filled_for([{"at": ["a", "x"], "old": 1, "new": 2}], {}, {"a": {"x": 1}, "b": 0})
    {'a': {'x': 1}}
    """
    for change in patch:
        document = _filled(document, whole, change["at"])
    return document


def _filled(node: Document, whole: Document, path: list[str]) -> Document:
    step, *rest = path
    if step not in whole:
        return node
    if step not in node:
        return {**node, step: whole[step]}
    if not rest:
        return node
    return {**node, step: _filled(node[step], whole[step], rest)}


def _apply(document: Document, patch: Patch, *, leaving: _Side, coming: _Side) -> Document:
    """Return a patched copy. Only what lies on a changed path is copied; the rest is shared."""
    copies: dict[tuple[str, ...], Document] = {(): dict(document)}
    for change in patch:
        *parents, key = change["at"]
        node = copies[()]
        for depth, step in enumerate(parents, 1):
            path = tuple(parents[:depth])
            if path not in copies:
                copies[path] = dict(node[step])
                node[step] = copies[path]
            node = copies[path]
        if "from" in change:
            items = node[key]
            start = change["from"]
            end = start + len(change[leaving])
            node[key] = items[:start] + change[coming] + items[end:]
        elif coming in change:
            node[key] = change[coming]
        else:
            del node[key]
    return copies[()]
