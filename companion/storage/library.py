"""The player's own packs."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, Self
from uuid import uuid4

from pydantic import ValidationError

from companion.engine.definition import Games
from companion.engine.errors import Refused
from companion.engine.miniatures import in_step
from companion.engine.packs import BasePack
from companion.engine.words import listed
from companion.storage.database import Database, Tables
from companion.storage.records import Records

_UNREADABLE = (KeyError, TypeError, ValidationError)
_OVERTAKEN = "Another device has just changed that collection, so this was not done. Try again."

log = logging.getLogger(__name__)


def to_stored(pack: BasePack) -> dict[str, Any]:
    return {"game": pack.game, "pack": pack.model_dump(mode="json")}


def from_stored(games: Games, stored: Mapping[str, Any]) -> BasePack:
    pack: BasePack = games[stored["game"]].pack_type.model_validate(stored["pack"])
    return pack


def is_readable(games: Games, stored: Mapping[str, Any]) -> bool:
    try:
        from_stored(games, stored)
    except _UNREADABLE:
        return False
    return True


class Library:
    def __init__(self, games: Games, database: Database) -> None:
        self.database, self._saving = database, asyncio.Lock()
        self.packs: dict[str, BasePack] = {}
        self.unreadable: dict[str, dict[str, Any]] = {}
        self.listeners: set[Callable[[], object]] = set()
        self.notices = [database.notice] if database.notice else []
        if "packs" not in database.tables and (others := database.tables - {"meta"}):
            self.notices.append(f"library.json has {listed(sorted(others))} where packs should be.")
        for key, stored in database.documents("packs").items():
            try:
                self.packs[key] = from_stored(games, stored)
            except _UNREADABLE:
                self.unreadable[key] = stored
                log.exception("Pack %s in the library cannot be read", key)
                self.notices.append("A pack in the library cannot be read. It has been kept.")

    @classmethod
    async def open(cls, games: Games, records: Records) -> Self:
        readable = partial(is_readable, games)
        return cls(games, await Database.open(records, "library.json", readable))

    @property
    def photos_needed(self) -> set[str]:
        """The id of every photo that the library needs."""
        return {photo for pack in self.packs.values() for photo in pack.photos}

    @asynccontextmanager
    async def _changing(self, keys: Iterable[str]) -> AsyncIterator[None]:
        """The caller worked from `packs`, which does not yet show a write that is under way."""
        seen = self.packs
        async with self._saving:
            if any(seen.get(key) is not self.packs.get(key) for key in keys):
                raise Refused(_OVERTAKEN)
            yield
        self.tell()

    def tell(self) -> None:
        for listener in list(self.listeners):
            listener()

    async def save(self, pack: BasePack, key: str = "") -> str:
        key = key or uuid4().hex
        await self.save_all({key: pack})
        return key

    async def save_all(self, packs: Mapping[str, BasePack]) -> None:
        """In one write, with every other pack that shares a miniature which has changed."""
        async with self._changing(packs):
            changed = in_step(self.packs, packs)

            def put(tables: Tables) -> None:
                for key, pack in changed.items():
                    tables.named("packs").put(key, to_stored(pack))

            await self.database.change(put)
            self.packs = {**self.packs, **changed}

    def has(self, key: str) -> bool:
        return key in self.packs or key in self.unreadable

    async def add_all(self, packs: Mapping[str, BasePack]) -> None:
        """In one write, and as they are: no change to a miniature spreads from them."""
        stored = {key: to_stored(pack) for key, pack in packs.items()}

        def put(tables: Tables) -> None:
            for key in stored.keys() & self.packs.keys():
                tables.named("packs").put(key, stored[key])
            tables.named("packs").put_all({k: v for k, v in stored.items() if k not in self.packs})

        async with self._changing(packs):
            await self.database.change(put)
            self.packs = {**self.packs, **packs}

    async def delete(self, *keys: str) -> None:
        def discard(tables: Tables) -> None:
            for key in keys:
                tables.named("packs").discard(key)

        async with self._changing(keys):
            await self.database.change(discard)
            self.packs = {key: pack for key, pack in self.packs.items() if key not in keys}
