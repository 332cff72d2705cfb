"""TinyDB, made safe: each change is written whole or not at all, and a spare copy is kept."""

import asyncio
import json
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Self

from tinydb import TinyDB
from tinydb.storages import MemoryStorage
from tinydb.table import Document, Table

from companion.storage.errors import NewerFormat, SaveFailed, Unreadable
from companion.storage.records import Records, set_aside

FORMAT = 1
_EMPTY = json.dumps({"meta": {"format": {"version": FORMAT}}}).encode()

Readable = Callable[[Mapping[str, Any]], bool]

log = logging.getLogger(__name__)


class _Table(Table):
    document_id_class: Any = str  # our own ids, which stay the same across devices
    default_query_cache_capacity = 0

    def put(self, key: str, fields: Mapping[str, Any]) -> None:
        self.discard(key)
        self.put_all({key: fields})

    def put_all(self, fresh: Mapping[str, Mapping[str, Any]]) -> None:
        self.insert_multiple(Document(doc, key) for key, doc in fresh.items())  # type: ignore[arg-type]

    def discard(self, key: str) -> None:
        if self.contains(doc_id=key):  # type: ignore[arg-type]
            self.remove(doc_ids=[key])  # type: ignore[list-item]


class Tables(TinyDB):
    """One version of a database, in memory."""

    table_class = _Table

    def __init__(self, data: bytes) -> None:
        super().__init__(storage=MemoryStorage)
        self.storage.write(json.loads(data))

    def named(self, name: str) -> _Table:
        table = self.table(name, cache_size=0)
        assert isinstance(table, _Table)
        return table


class Database:
    def __init__(self, records: Records, name: str, data: bytes, readable: Readable) -> None:
        self._records, self._name, self._data = records, name, data
        self._readable = readable
        self._tables = Tables(data)
        self._mutex = asyncio.Lock()
        self._unkept: bytes | None = None  # a damaged file, to be kept before it is written over
        self.notice = ""  # damage that the players should hear of

    @classmethod
    async def open(cls, records: Records, name: str, readable: Readable = lambda _: True) -> Self:
        """`readable` says whether its owner can use a document."""
        try:
            data, spare = await records.read(name), await records.read(f"{name}.spare")
        except OSError as error:
            raise Unreadable(f"Cannot read {name}: {error.strerror or error}.") from error
        is_sound = data is not None and _is_sound(data, name)
        if data and is_sound and not (spare and _has_lost(data, spare, readable)):
            return cls(records, name, data, readable)
        good = spare if spare is not None and _is_sound(spare, name) else None
        if spare is not None and good is None:
            with suppress(OSError):
                await set_aside(records, f"{name}.spare", spare)
        database = cls(records, name, good or _EMPTY, readable)
        if data is not None or spare is not None:
            outcome = "its last good copy is in use" if good else "it has been started afresh"
            database.notice = await database._repair(data, outcome)
        return database

    async def check(self) -> str:
        """Write it out again if its file has gone or is damaged. Gives a notice if so."""
        async with self._mutex:
            held = await self._records.read(self._name)
            if self._data in (held, _EMPTY) or (held and held == self._unkept):
                return ""
            if (
                held
                and _is_sound(held, self._name)
                and not _has_lost(held, self._data, self._readable)
            ):
                return ""
            return await self._repair(held, "the app has gone on with its own copy")

    async def _repair(self, held: bytes | None, outcome: str) -> str:
        """On a full or read-only disk, the writing is left to the next change."""
        notice = f"{self._name} was {'missing' if held is None else 'damaged'}, so {outcome}."
        self._unkept = held
        with suppress(OSError):
            if kept := await self._keep_damaged():
                notice += f" The damaged file is {kept}."
            await self._store(self._data)
        return notice

    async def _keep_damaged(self) -> str:
        if self._unkept is None:
            return ""
        kept, self._unkept = await set_aside(self._records, self._name, self._unkept), None
        return kept

    async def _store(self, data: bytes) -> None:
        await self._records.replace(self._name, data)
        self._data, self._tables = data, Tables(data)
        try:
            await self._records.replace(f"{self._name}.spare", data)
        except OSError:
            log.warning("The spare copy of %s is out of date", self._name, exc_info=True)

    @property
    def tables(self) -> set[str]:
        return self._tables.tables()

    def documents(self, table: str) -> dict[str, dict[str, Any]]:
        return {str(document.doc_id): dict(document) for document in self._tables.named(table)}

    async def put(self, table: str, key: str, fields: Mapping[str, Any]) -> None:
        await self.change(lambda tables: tables.named(table).put(key, fields))

    async def discard(self, table: str, key: str) -> None:
        await self.change(lambda tables: tables.named(table).discard(key))

    async def change(self, edit: Callable[[Tables], None]) -> None:
        """Edit a copy, store it, and only then let it be seen."""
        async with self._mutex:
            draft = Tables(self._data)
            edit(draft)
            try:
                await self._keep_damaged()
                await self._store(json.dumps(draft.storage.read()).encode())
            except OSError as error:
                raise SaveFailed(error) from error


def _is_sound(data: bytes, name: str) -> bool:
    try:
        tables = json.loads(data)
        if tables["meta"]["format"]["version"] > FORMAT:
            raise NewerFormat(name)
        return all(isinstance(doc, dict) for table in tables.values() for doc in table.values())
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return False


def _has_lost(data: bytes, good: bytes, readable: Readable) -> bool:
    """Whether sound data lacks a table of a good copy's, or has spoilt one of its documents.

    No change of ours does either, so it does not matter that a spare may be a change behind.
    """
    try:
        if data == good or not _is_sound(good, ""):
            return False
    except NewerFormat:
        return False
    tables = json.loads(data)
    for name, documents in json.loads(good).items():
        if documents and name not in tables:
            return True
        for key, document in documents.items():
            held = tables[name].get(key, document)
            if held != document and not readable(held) and readable(document):
                return True
    return False
