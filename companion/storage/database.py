"""TinyDB, made safe: each change is written whole or not at all, and a spare copy is kept."""

import asyncio
import json
import logging
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, Self

from tinydb import TinyDB
from tinydb.storages import MemoryStorage
from tinydb.table import Document, Table

from companion.storage.errors import NewerFormat, SaveFailed, Unreadable
from companion.storage.records import Records, set_aside

Documents = dict[str, dict[str, dict[str, Any]]]  # a whole file: by table, and then by key


class Schema(NamedTuple):
    """What a file's owner knows about it."""

    version: int = 1
    migrate: Callable[[Documents], Documents] = dict  # from any older version
    usable: Callable[[Documents], set[str]] = lambda _: set()  # the keys that it can read


PLAIN = Schema()

log = logging.getLogger(__name__)


class _Table(Table):
    document_id_class: Any = str  # our own ids, which stay the same across devices
    default_query_cache_capacity = 0

    def put(self, key: str, fields: Mapping[str, Any]) -> None:
        self.discard(key)
        self.put_all({key: fields})

    def put_all(self, fresh: Mapping[str, Mapping[str, Any]]) -> None:
        self.insert_multiple(Document(doc, key) for key, doc in fresh.items())  # type: ignore[arg-type]

    def discard_all(self, keys: Collection[str]) -> None:
        if held := [document.doc_id for document in self if str(document.doc_id) in keys]:
            self.remove(doc_ids=held)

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
    def __init__(self, records: Records, name: str, data: bytes, schema: Schema) -> None:
        self._records, self._name, self._data = records, name, data
        self._schema = schema
        self._tables = Tables(data)
        self._mutex = asyncio.Lock()
        self._unkept: bytes | None = None  # a damaged file, to be kept before it is written over
        self._original: bytes | None = None  # likewise, one of an older format
        self.notice = ""  # damage that the players should hear of

    @classmethod
    async def open(cls, records: Records, name: str, schema: Schema = PLAIN) -> Self:
        """Read a file, or else its spare, and bring it up to date.

        On a full or read-only disk it still opens, and the writing is left to the next change.
        """
        try:
            data, spare = await records.read(name), await records.read(f"{name}.spare")
        except OSError as error:
            raise Unreadable(f"Cannot read {name}: {error.strerror or error}.") from error
        current = _up_to_date(data, name, schema)
        if current and (spare == data or not _has_lost(current, spare, schema)):
            database = cls(records, name, current, schema)
            if current != data:
                database._original = data
                with suppress(OSError):
                    await database._store(current)
            return database
        good = _up_to_date(spare, name, schema)
        if spare is not None and good is None:
            with suppress(OSError):
                await set_aside(records, f"{name}.spare", spare)
        database = cls(records, name, good or _empty(schema), schema)
        if good and good != spare:
            database._original = spare
        if data is not None or spare is not None:
            outcome = "its last good copy is in use" if good else "it has been started afresh"
            database.notice = await database._repair(data, outcome)
        return database

    async def check(self) -> str:
        """Write it out again if its file has gone or is damaged. Gives a notice if so."""
        async with self._mutex:
            held = await self._records.read(self._name)
            if self._data in (held, _empty(self._schema)) or (held and held == self._unkept):
                return ""
            current = _up_to_date(held, self._name, self._schema)
            if current and not _has_lost(current, self._data, self._schema):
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
        if self._original:
            version = _version(json.loads(self._original))
            await set_aside(self._records, f"{self._name}.format-{version}", self._original)
            self._original = None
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


def _meta(schema: Schema) -> Documents:
    return {"meta": {"format": {"version": schema.version}}}


def _empty(schema: Schema) -> bytes:
    return json.dumps(_meta(schema)).encode()


def _version(tables: Documents) -> int:
    version: int = tables["meta"]["format"]["version"]
    return version


def _up_to_date(data: bytes | None, name: str, schema: Schema) -> bytes | None:
    """Return a file in the present format, or None if it is missing or damaged."""
    try:
        tables = json.loads(data or b"")
        if _version(tables) > schema.version:
            raise NewerFormat(name)
        if not all(isinstance(doc, dict) for table in tables.values() for doc in table.values()):
            return None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    if _version(tables) == schema.version:
        return data
    return json.dumps(schema.migrate(tables) | _meta(schema)).encode()


def _has_lost(data: bytes, copy: bytes | None, schema: Schema) -> bool:
    """Say whether sound data lacks a table of a good copy's, or has spoilt one of its documents.

    No change of ours does either, so it does not matter that a spare may be a change behind.
    """
    try:
        good = _up_to_date(copy, "", schema)
    except NewerFormat:
        return False
    if good is None or good == data:
        return False
    tables = json.loads(data)
    good_tables = json.loads(good)
    if any(documents and name not in tables for name, documents in good_tables.items()):
        return True
    present = {key for documents in tables.values() for key in documents}
    spoilt = (schema.usable(good_tables) & present) - schema.usable(tables)
    return bool(spoilt)
