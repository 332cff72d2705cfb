"""TinyDB, made safe: each change is written whole or not at all, and a spare copy is kept.

TinyDB itself works only in memory. A change is made to a copy of the tables, which replaces the
file and then the file's spare. If the file is missing or damaged when it is opened, the spare takes
its place. Nothing is written over, whether it is damaged or of an older format, until a copy of it
is in `kept/`.
"""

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
    # Brings a file up to date from any older version. None if there has been no other.
    migrate: Callable[[Documents], Documents] | None = None
    # Returns the keys of the documents that the owner can read. None if it does not check them.
    readable_keys: Callable[[Documents], set[str]] | None = None


_FIRST_VERSION = Schema()  # for a file whose format has never changed

log = logging.getLogger(__name__)


class _Table(Table):
    """A TinyDB table whose documents have keys of our own."""

    document_id_class: Any = str  # our own ids, which stay the same across devices
    default_query_cache_capacity = 0

    def put(self, key: str, fields: Mapping[str, Any]) -> None:
        self.discard(key)
        self.put_all({key: fields})

    def put_all(self, documents: Mapping[str, Mapping[str, Any]]) -> None:
        """Add documents whose keys are not yet in the table."""
        self.insert_multiple(Document(doc, key) for key, doc in documents.items())  # type: ignore[arg-type]

    def discard_all(self, keys: Collection[str]) -> None:
        present = [document.doc_id for document in self if str(document.doc_id) in keys]
        if present:
            self.remove(doc_ids=present)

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
    """One JSON file of tables, with its spare."""

    def __init__(self, records: Records, name: str, data: bytes, schema: Schema) -> None:
        self._records = records
        self._name = name
        self._data = data
        self._schema = schema
        self._tables = Tables(data)
        self._lock = asyncio.Lock()
        # Contents to copy to `kept/` before the file is next written, or None if there are none.
        self._damaged_file: bytes | None = None
        self._older_file: bytes | None = None
        self.notice = ""  # a sentence on damage for the players, or "" if there is none

    @classmethod
    async def open(cls, records: Records, name: str, schema: Schema = _FIRST_VERSION) -> Self:
        """Read a file, or else its spare, and bring it up to date.

        On a full or read-only disk it still opens, and the writing is left to the next change.
        """
        try:
            data = await records.read(name)
            spare = await records.read(f"{name}.spare")
        except OSError as error:
            raise Unreadable(f"Cannot read {name}: {error.strerror or error}.") from error
        current = _up_to_date(data, name, schema)
        if current is None:
            return await cls._open_from_spare(records, name, schema, data, spare)
        if spare != data and _has_lost_documents(current, spare, schema):
            return await cls._open_from_spare(records, name, schema, data, spare)
        database = cls(records, name, current, schema)
        if current != data:
            database._older_file = data
            with suppress(OSError):
                await database._store(current)
        return database

    @classmethod
    async def _open_from_spare(
        cls, records: Records, name: str, schema: Schema, damaged: bytes | None, spare: bytes | None
    ) -> Self:
        """Open a file that is missing or damaged. With no good spare, it starts empty."""
        good_copy = _up_to_date(spare, name, schema)
        if spare is not None and good_copy is None:
            with suppress(OSError):
                await set_aside(records, f"{name}.spare", spare)
        database = cls(records, name, good_copy or _empty(schema), schema)
        if good_copy and good_copy != spare:
            database._older_file = spare
        is_new = damaged is None and spare is None
        if not is_new:
            outcome = "its last good copy is in use" if good_copy else "it has been started afresh"
            database.notice = await database._repair(damaged, outcome)
        return database

    async def check(self) -> str:
        """Write the file again if it has gone or is damaged. Return a notice if so, or else ""."""
        async with self._lock:
            on_disk = await self._records.read(self._name)
            if on_disk == self._data or self._data == _empty(self._schema):
                return ""
            if on_disk and on_disk == self._damaged_file:  # the players have been told already
                return ""
            current = _up_to_date(on_disk, self._name, self._schema)
            if current and not _has_lost_documents(current, self._data, self._schema):
                return ""
            return await self._repair(on_disk, "the app has gone on with its own copy")

    async def _repair(self, damaged: bytes | None, outcome: str) -> str:
        """Replace a damaged file, or a missing one (None), from memory. Return a notice.

        On a full or read-only disk, the writing is left to the next change.
        """
        problem = "missing" if damaged is None else "damaged"
        notice = f"{self._name} was {problem}, so {outcome}."
        self._damaged_file = damaged
        with suppress(OSError):
            if copy_name := await self._set_damaged_file_aside():
                notice += f" The damaged file is {copy_name}."
            await self._store(self._data)
        return notice

    async def _set_damaged_file_aside(self) -> str:
        """Keep a copy of the damaged file, and return its name, or "" if there is no such file."""
        if self._damaged_file is None:
            return ""
        copy_name = await set_aside(self._records, self._name, self._damaged_file)
        self._damaged_file = None
        return copy_name

    async def _store(self, data: bytes) -> None:
        """Write the file, then update the tables in memory, and then write the spare."""
        if self._older_file:
            version = _version(json.loads(self._older_file))
            await set_aside(self._records, f"{self._name}.format-{version}", self._older_file)
            self._older_file = None
        await self._records.replace(self._name, data)
        self._data = data
        self._tables = Tables(data)
        try:
            await self._records.replace(f"{self._name}.spare", data)
        except OSError:
            log.warning("The spare copy of %s is out of date", self._name, exc_info=True)

    @property
    def tables(self) -> set[str]:
        return self._tables.tables()

    def documents(self, table: str) -> dict[str, dict[str, Any]]:
        """Return a table's documents, by key."""
        return {str(document.doc_id): dict(document) for document in self._tables.named(table)}

    async def put(self, table: str, key: str, fields: Mapping[str, Any]) -> None:
        await self.change(lambda tables: tables.named(table).put(key, fields))

    async def discard(self, table: str, key: str) -> None:
        await self.change(lambda tables: tables.named(table).discard(key))

    async def replace_table(self, table: str, documents: Mapping[str, Mapping[str, Any]]) -> None:
        def rewrite(tables: Tables) -> None:
            tables.drop_table(table)
            tables.named(table).put_all(documents)

        await self.change(rewrite)

    async def change(self, edit: Callable[[Tables], None]) -> None:
        """Edit a copy of the tables and store it. Readers see the change only once it is saved."""
        async with self._lock:
            draft = Tables(self._data)
            edit(draft)
            try:
                await self._set_damaged_file_aside()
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
    if schema.migrate:
        tables = schema.migrate(tables)
    return json.dumps(tables | _meta(schema)).encode()


def _has_lost_documents(data: bytes, copy: bytes | None, schema: Schema) -> bool:
    """Return whether data lacks a table that a good copy has, or has spoilt one of its documents.

    One wrong letter can leave a file valid JSON, yet cost a collection or the whole library. Unless
    that is caught here, the next change writes over the spare, which is the only good copy.

    The app's own changes do neither, so a spare that is one change behind raises no false alarm.
    """
    try:
        good_copy = _up_to_date(copy, "", schema)
    except NewerFormat:
        return False
    if good_copy is None or good_copy == data:
        return False
    tables = json.loads(data)
    good_tables = json.loads(good_copy)
    if any(documents and name not in tables for name, documents in good_tables.items()):
        return True
    if schema.readable_keys is None:
        return False
    present = {key for documents in tables.values() for key in documents}
    should_be_readable = schema.readable_keys(good_tables) & present
    return not should_be_readable <= schema.readable_keys(tables)
