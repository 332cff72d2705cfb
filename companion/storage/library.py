"""The player's own packs and miniatures, and the recent edits to them."""

import asyncio
import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Self
from uuid import uuid4

from companion.engine.content.packs import BasePack
from companion.engine.definition import Games
from companion.engine.errors import Refused
from companion.engine.library.carrying import carried_over
from companion.engine.library.contents import Contents
from companion.engine.library.history import Edit, History, MadeEdit
from companion.engine.library.reach import Subject
from companion.engine.words import listed
from companion.storage.database import Database, Schema, Tables
from companion.storage.formats import library_format
from companion.storage.formats.library_format import Document, miniature_document, pack_document
from companion.storage.formats.library_migration import to_format_2
from companion.storage.records import Records

_OVERTAKEN = "Another device has just changed that collection, so this was not done. Try again."


def to_stored(pack: BasePack) -> dict[str, Any]:
    """Return a pack as a backup holds it: whole, with a copy of each of its miniatures."""
    return {"game": pack.game, "pack": pack.model_dump(mode="json")}


def from_stored(games: Games, stored: Mapping[str, Any]) -> BasePack:
    """Read a pack as `to_stored` wrote it."""
    pack: BasePack = games[stored["game"]].pack_type.model_validate(stored["pack"])
    return pack


class Library:
    """The stored library.

    Every change is an `Edit`, made by `apply` in one write. The history is only in memory.
    """

    def __init__(self, games: Games, database: Database) -> None:
        self.database = database
        self._saving = asyncio.Lock()
        self.history = History()
        self.listeners: set[Callable[[], object]] = set()
        self.notices = [database.notice] if database.notice else []
        stray_tables = database.tables - {"meta", "miniatures", "packs"}
        if stray_tables and "packs" not in database.tables:
            names = listed(sorted(stray_tables))
            self.notices.append(f"library.json has {names} where packs should be.")

        packs = database.documents("packs")
        miniatures = database.documents("miniatures")
        self.contents = library_format.read_contents(games, packs, miniatures)
        self.unreadable: dict[str, Document] = {}  # the packs that cannot be read, by key
        # The ids of those packs' miniatures, which must stay in the file.
        self._miniatures_to_keep: set[str] = set()
        for key, pack in packs.items():
            if key not in self.packs:
                self._keep_unreadable(key, pack, miniatures)

    def _keep_unreadable(self, key: str, pack: Document, miniatures: dict[str, Document]) -> None:
        """Hold on to a pack that cannot be read, and to every miniature whose id occurs in it."""
        text = json.dumps(pack)
        its_miniatures = {
            miniature_id: miniature
            for miniature_id, miniature in miniatures.items()
            if miniature_id in text
        }
        self._miniatures_to_keep.update(its_miniatures)
        self.unreadable[key] = {**pack, "miniatures": its_miniatures} if its_miniatures else pack
        self.notices.append("A pack in the library cannot be read. It has been kept.")

    @classmethod
    async def open(cls, games: Games, records: Records) -> Self:
        schema = Schema(
            library_format.FORMAT,
            migrate=partial(to_format_2, games),
            readable_keys=partial(library_format.readable_packs, games),
        )
        return cls(games, await Database.open(records, "library.json", schema))

    @property
    def packs(self) -> dict[str, BasePack]:
        """Each pack, with its profiles filled in from their miniatures."""
        return self.contents.packs

    @property
    def photos_needed(self) -> set[str]:
        """The id of every photo that the library shows, or that an undo could bring back."""
        versions = [self.contents, *(step.before for step in self.history.steps)]
        # Versions share most of their packs, and each need be searched only once.
        packs = {id(pack): pack for version in versions for pack in version.packs.values()}
        return {photo for pack in packs.values() for photo in pack.photos}

    def has(self, key: str) -> bool:
        """Return whether a key is taken, even by a pack that cannot be read."""
        return key in self.packs or key in self.unreadable

    def tell_listeners(self) -> None:
        for listener in list(self.listeners):
            listener()

    def saving(
        self, packs: Mapping[str, BasePack], label: str, subject: Subject, undoable: bool = False
    ) -> Edit:
        """Return the edit that stores these packs, which were made from the present ones."""
        saved = self.contents.with_packs(packs)
        change = partial(carried_over, self.contents, saved, list(packs))
        return Edit(label, change, subject, undoable)

    async def save(self, pack: BasePack, key: str = "") -> str:
        """Store a pack, and return its key. If `key` is "", the pack gets a new one."""
        key = key or uuid4().hex
        await self.save_all({key: pack})
        return key

    async def save_all(self, packs: Mapping[str, BasePack]) -> None:
        names = listed(pack.name for pack in packs.values())
        if packs:
            await self.apply(self.saving(packs, f"Changed {names}.", Subject()))

    async def delete(self, *keys: str) -> None:
        if keys:
            await self.apply(Edit("Deleted a collection.", lambda now: now.without_packs(keys)))

    async def apply(self, edit: Edit) -> None:
        """Make an edit, unless one that was being written meanwhile has changed the same pack."""
        packs_when_asked = self.packs
        async with self._saving:
            before = self.contents
            after = edit.change(before)
            changed_meanwhile = _differing(packs_when_asked, before.packs)
            changed_by_edit = _differing(before.packs, after.packs)
            if changed_meanwhile & changed_by_edit:
                raise Refused(_OVERTAKEN)
            await self._write(after)
            self.history = self.history.followed_by(MadeEdit(edit, before, after))
        self.tell_listeners()

    async def undo(self, edit: Edit) -> None:
        """Take back one edit. The later ones stand, except any that depend on it."""
        async with self._saving:
            undoing = self.history.without(edit)
            await self._write(undoing.contents)
            self.history = undoing.history
        self.tell_listeners()

    async def forget_history(self) -> None:
        async with self._saving:
            self.history = History()
        self.tell_listeners()

    async def _write(self, contents: Contents) -> None:
        """Store what differs from the present contents, and only then replace them in memory."""
        present = self.contents
        packs = {
            key: pack_document(pack)
            for key, pack in contents.packs.items()
            if pack is not present.packs.get(key)
        }
        miniatures = {
            key: miniature_document(miniature)
            for key, miniature in contents.miniatures.items()
            if miniature != present.miniatures.get(key)
        }
        deleted = present.packs.keys() - contents.packs.keys()
        unused = present.miniatures.keys() - contents.miniatures.keys() - self._miniatures_to_keep

        def write(tables: Tables) -> None:
            tables.named("packs").discard_all(deleted | packs.keys())
            tables.named("packs").put_all(packs)
            tables.named("miniatures").discard_all(unused | miniatures.keys())
            tables.named("miniatures").put_all(miniatures)

        await self.database.change(write)
        self.contents = contents


def _differing(before: Mapping[str, BasePack], after: Mapping[str, BasePack]) -> set[str]:
    """Return the keys whose pack is added, removed or replaced."""
    return {key for key in {*before, *after} if before.get(key) is not after.get(key)}
