"""Making room for what an undo brings back, where its id or its name has been taken since."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from companion.engine.content.miniatures import MiniatureProfile
from companion.engine.content.packs import BasePack
from companion.engine.library.contents import Contents
from companion.engine.model import Named
from companion.engine.numbering import free_id, name_apart
from companion.engine.words import fold

N = TypeVar("N", bound=Named)
Entries = Mapping[str, Named]


def with_free_ids(contents: Contents, without: Contents, later: Sequence[Contents]) -> Contents:
    """Give another id to each returning entry whose own has been used for something else.

    The entries that return are those in `contents` but not in `without`. `later` are the
    versions of the library since then.
    """
    for key, pack in contents.packs.items():
        versions = [version.packs[key] for version in later if key in version.packs]
        moved = pack
        for kind in (*pack.kinds, "scenarios"):
            stayed = _entries(without, key, kind)
            moved = _with_free_ids(moved, kind, stayed, [version.of(kind) for version in versions])
        if moved is not pack:
            contents = contents.with_packs({key: moved})
    return contents


def with_free_names(contents: Contents, restored: Contents, without: Contents) -> Contents:
    """Number each collection and entry that has returned, if another has taken its name since.

    Those that have returned are in `restored` but not in `without`.
    """
    contents = contents.with_packs(_renamed(contents.packs, restored.packs, without.packs))
    for key in list(contents.packs):
        pack = contents.packs[key]
        for kind in (*pack.kinds, "scenarios"):
            entries = pack.of(kind)
            renamed = _renamed(entries, _entries(restored, key, kind), _entries(without, key, kind))
            if renamed:
                pack = pack.replace(**{kind: {**entries, **renamed}})
                contents = contents.with_packs({key: pack})
    return contents


def _entries(contents: Contents, key: str, kind: str) -> Entries:
    """Return the entries of one kind in the pack at `key`, or none if there is no such pack."""
    return contents.packs[key].of(kind) if key in contents.packs else {}


def _with_free_ids(
    pack: BasePack, kind: str, stayed: Entries, later_tables: list[Entries]
) -> BasePack:
    """Give a new id to each returning entry whose id means something else in a later table.

    `stayed` are the entries that were never gone.
    """
    for key, entry in pack.of(kind).items():
        if key in stayed:
            continue
        newer = next((table[key] for table in later_tables if key in table), entry)
        if not _is_the_same(entry, newer):
            taken = set(pack.of(kind)).union(*later_tables)
            pack = _moved(pack, kind, key, free_id(key, taken))
    return pack


def _renamed(entries: Mapping[str, N], restored: Entries, stayed: Entries) -> dict[str, N]:
    """Return, by id and under a free name, each returned entry whose name has been taken since.

    The returned entries are those in `restored` but not in `stayed`.
    """
    returned = [key for key in restored if key in entries and key not in stayed]
    if not returned:
        return {}
    new_names = {
        fold(entry.name): key
        for key, entry in entries.items()
        if key not in restored or restored[key].name != entry.name
    }
    taken = {fold(entry.name) for entry in entries.values()}
    renamed = {}
    for key in returned:
        if new_names.get(fold(entries[key].name), key) != key:
            name = name_apart(entries[key].name, taken)
            taken.add(fold(name))
            renamed[key] = entries[key].replace(name=name)
    return renamed


def _is_the_same(entry: object, newer: object) -> bool:
    """Say whether the newer thing is this one, which has come back by another way."""
    if isinstance(entry, MiniatureProfile) and isinstance(newer, MiniatureProfile):
        return entry == newer or bool(entry.miniature and entry.miniature == newer.miniature)
    return entry == newer


def _moved(pack: BasePack, kind: str, old: str, new: str) -> BasePack:
    """Return the pack with an entry under a new id, and every mention of it changed to match."""
    ids = {old: new}
    entries = {ids.get(key, key): entry for key, entry in pack.of(kind).items()}
    if kind not in pack.kinds:
        return pack.replace(scenarios=entries)
    profiles = {key: profile.relinked(ids) for key, profile in entries.items()}
    scenarios = {key: scenario.relinked(kind, ids) for key, scenario in pack.scenarios.items()}
    return pack.replace(**{kind: profiles}, scenarios=scenarios)
