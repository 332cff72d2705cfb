"""Records in a browser's IndexedDB. standalone/web/records.js is the other half."""

import errno
from collections.abc import Awaitable, Callable
from typing import Any

from companion.storage.records import ChangedOutside

_FULL = "this browser's storage is full. Save a backup, then delete old games for good"


async def _result_of(request: Awaitable[Any], name: str) -> Any:
    """Await a request about a record, and raise any failure as the `OSError` that a disk would."""
    try:
        return await request
    except Exception as error:  # whatever JavaScript threw
        match getattr(error, "name", None):
            case "ChangedOutside":
                raise ChangedOutside(name) from None
            case "QuotaExceededError":
                raise OSError(errno.ENOSPC, _FULL) from None
            case "OtherTab":
                raise OSError(errno.EBUSY, "Companion is now open in another tab") from None
        raise OSError(errno.EIO, f"the browser's storage failed ({error})") from error


class IndexedRecords:
    """`Records` in the store that records.js opens."""

    def __init__(self, store: Any, to_js: Callable[[bytes], Any]) -> None:
        """`to_js` turns Python's bytes into what JavaScript can store."""
        self._store = store
        self._to_js = to_js

    async def read(self, name: str) -> bytes | None:
        data = await _result_of(self._store.read(name), name)
        return None if data is None else bytes(data.to_bytes())

    async def append(self, name: str, data: bytes, at: int) -> None:
        await _result_of(self._store.append(name, self._to_js(data), at), name)

    async def replace(self, name: str, data: bytes) -> None:
        await _result_of(self._store.replace(name, self._to_js(data)), name)

    async def delete(self, name: str) -> None:
        await _result_of(self._store.delete(name), name)

    async def move(self, old: str, new: str) -> None:
        await _result_of(self._store.move(old, new), old)

    async def sizes(self, folder: str) -> dict[str, int]:
        sizes = await _result_of(self._store.sizes(folder), folder)
        return dict(sizes.to_py())
