"""Carrying a saved change over to a version of the library that it was not made on.

An undo needs this: it goes back to an older version, and makes each later save again on that.

Three versions of each value take part: `base`, on which the change was made; `saved`, what it
became; and `other`, the one to carry it to. Whatever the change left alone is taken from `other`,
and where both differ from `base` the change stands. The exception is a list of profiles, such as
a wave: those that `other` has back from deletion return to their places in the saved list.
"""

from collections.abc import Collection, Mapping
from difflib import SequenceMatcher
from typing import Any

from pydantic import ValidationError

from companion.engine.content.packs import BasePack
from companion.engine.errors import BadInput
from companion.engine.library.contents import Contents
from companion.engine.model import Frozen

_GONE = "That has been deleted meanwhile, so it cannot be changed."
_UNFIT = "That does not fit what has changed in the collection meanwhile."


def carried_over(
    base: Contents, saved: Contents, keys: Collection[str], other: Contents
) -> Contents:
    """Change `other` as `base` was changed when the packs at `keys` were saved."""
    if other is base:
        return saved
    miniatures = {**saved.miniatures, **other.miniatures}
    for key in saved.miniatures.keys() & other.miniatures.keys():
        # A miniature that was new to `base` is only referred to, if `other` has it already.
        base_miniature = base.miniatures.get(key, saved.miniatures[key])
        miniatures[key] = _carried(base_miniature, saved.miniatures[key], other.miniatures[key], ())
    packs = dict(other.packs)
    for key in keys:
        packs[key] = _carried_pack(base.packs.get(key), saved.packs[key], other.packs.get(key))
    return Contents.filled_in(miniatures, packs)


def _carried_pack(base: BasePack | None, saved: BasePack, other: BasePack | None) -> BasePack:
    """Carry a change to one pack over. None is a pack that a version does not have."""
    if other == base:
        return saved
    if other is None:
        raise BadInput(_GONE)
    if type(other) is not type(saved):
        raise BadInput(_UNFIT)
    base = base or type(saved)(name=saved.name)
    returned = {key for kind in other.kinds for key in other.of(kind) if key not in base.of(kind)}
    pack: BasePack = _carried(base, saved, other, returned)
    try:
        pack.model_validate(pack.model_dump(mode="json"))
    except ValidationError:
        raise BadInput(_UNFIT) from None
    return pack


def _carried(base: Any, saved: Any, other: Any, returned: Collection[str]) -> Any:
    """Carry a change to any value over. `returned` are the ids that are back from deletion."""
    if saved == base:
        return other
    if other in (base, saved):
        return saved
    if isinstance(saved, Frozen) and type(other) is type(saved):
        base_fields = dict(base) if type(base) is type(saved) else {}
        other_fields = dict(other)
        fields = {
            name: _carried(base_fields.get(name), new, other_fields[name], returned)
            for name, new in saved
        }
        return saved.replace(**fields)
    if isinstance(saved, dict) and isinstance(other, dict):
        return _carried_table(base or {}, saved, other, returned)
    if isinstance(saved, tuple) and isinstance(other, tuple) and _names_any(other, returned):
        return _carried_list(base or (), saved, other, returned)
    return saved


def _carried_table(
    base: Mapping[str, Any],
    saved: Mapping[str, Any],
    other: Mapping[str, Any],
    returned: Collection[str],
) -> dict[str, Any]:
    """Carry a change to a table over, entry by entry."""
    table = {key: entry for key, entry in other.items() if key in saved or key not in base}
    for key, entry in saved.items():
        if key in other:
            table[key] = _carried(base.get(key), entry, other[key], returned)
        elif key not in base:
            table[key] = entry
        elif entry != base[key]:
            raise BadInput(_GONE)
    return table


def _carried_list(
    base: tuple[Any, ...], saved: tuple[Any, ...], other: tuple[Any, ...], returned: Collection[str]
) -> tuple[Any, ...]:
    """Return the saved list with the returned profiles of `other` put back into it.

    Each goes in front of the item that it stands in front of in `other`.
    """
    counterparts: list[Any] = []  # in `other`, one for each item of `base`
    # The returned items in front of each counterpart, and then those at the end.
    in_front: list[list[Any]] = [[]]
    for item in other:
        if _has_returned(item, returned):
            in_front[-1].append(item)
        else:
            counterparts.append(item)
            in_front.append([])
    if len(counterparts) != len(base):
        return saved

    items = []
    matcher = SequenceMatcher(None, base, saved, autojunk=False)
    for _, start, end, saved_start, saved_end in matcher.get_opcodes():
        successors = list(saved[saved_start:saved_end])
        for position in range(start, end):
            items += in_front[position]
            if successors:
                successor = successors.pop(0)
                items.append(_carried(base[position], successor, counterparts[position], returned))
        if end == len(base):
            items += in_front[end]
            in_front[end] = []
        items += successors
    return (*items, *in_front[-1])


def _has_returned(item: object, returned: Collection[str]) -> bool:
    """Say whether this is a profile that has returned, or a wave of nothing else."""
    if isinstance(item, tuple):
        return all(_has_returned(part, returned) for part in item)
    return isinstance(item, str) and item in returned


def _names_any(value: object, returned: Collection[str]) -> bool:
    """Return whether a value names, at any depth, a profile that has returned."""
    if isinstance(value, Frozen):
        return any(_names_any(part, returned) for _, part in value)
    if isinstance(value, tuple):
        return any(_names_any(part, returned) for part in value)
    return isinstance(value, str) and value in returned
