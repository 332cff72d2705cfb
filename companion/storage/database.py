"""TinyDB, made safe: each change is written whole or not at all, and a spare copy is kept."""

import asyncio
import json
import logging
from collections.abc import Callable, Mapping
from typing import Any, Self

from tinydb import TinyDB
from tinydb.storages import MemoryStorage
from tinydb.table import Document, Table

from companion.storage.errors import NewerFormat, SaveFailed, Unreadable
from companion.storage.records import Records, set_aside

FORMAT = 1
_EMPTY = json.dumps({"meta": {"format": {"version": FORMAT}}}).encode()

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
    def __init__(self, records: Records, name: str, data: bytes, notice: str) -> None:
        self._records, self._name, self._data = records, name, data
        self._tables = Tables(data)
        self._mutex = asyncio.Lock()
        self.notice = notice  # damage that the players should hear of

    @classmethod
    async def open(cls, records: Records, name: str) -> Self:
        try:
            data = await records.read(name)
            if data is not None and _is_sound(data, name):
                return cls(records, name, data, "")
            spare = await records.read(f"{name}.spare")
            good = spare if spare is not None and _is_sound(spare, name) else None
            if spare is not None and good is None:
                await set_aside(records, f"{name}.spare", spare)
            if data is None:
                return cls(records, name, good or _EMPTY, "")
            kept = await set_aside(records, name, data)
            await records.replace(name, good or _EMPTY)
        except OSError as error:
            raise Unreadable(f"Cannot read {name}: {error.strerror or error}.") from error
        outcome = "its last good copy is in use" if good else "it has been started afresh"
        notice = f"{name} was damaged, so {outcome}. The damaged file is {kept}."
        return cls(records, name, good or _EMPTY, notice)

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
            data = json.dumps(draft.storage.read()).encode()
            try:
                await self._records.replace(self._name, data)
            except OSError as error:
                raise SaveFailed(error) from error
            self._data, self._tables = data, Tables(data)
            try:
                await self._records.replace(f"{self._name}.spare", data)
            except OSError:
                log.warning("The spare copy of %s is out of date", self._name, exc_info=True)


def _is_sound(data: bytes, name: str) -> bool:
    try:
        tables = json.loads(data)
        if tables["meta"]["format"]["version"] > FORMAT:
            raise NewerFormat(name)
        return all(isinstance(doc, dict) for table in tables.values() for doc in table.values())
    except (ValueError, LookupError, TypeError, AttributeError):
        return False
