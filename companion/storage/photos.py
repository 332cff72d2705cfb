"""Photos, each a record of its own that is named by its hash."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from hashlib import sha256
from typing import Self

from companion.engine import limits
from companion.engine.content.appearance import PHOTO_ID
from companion.engine.errors import OverLimit
from companion.storage.errors import SaveFailed
from companion.storage.records import Records

PHOTO_NAME = re.compile(rf"photos/({PHOTO_ID})\.jpg")

# An id in quotes. The closing quote is escaped where JSON lies within a JSON string.
_MENTION = re.compile(rf'"({PHOTO_ID})\\?"'.encode())
_PHOTO_FIELD = re.compile(rf'"photo": ?"({PHOTO_ID})"'.encode())
# So many of the latest photos are never deleted, as a form that is not yet saved may show them.
_MOST_SPARED = 20


def photo_id(jpeg: bytes) -> str:
    return sha256(jpeg).hexdigest()[:32]


def photo_name(key: str) -> str:
    """Return a photo's path, which is the same in the data folder, in a zip and as an address."""
    return f"photos/{key}.jpg"


def mentioned(stored: Iterable[bytes]) -> set[str]:
    """Return whatever could be a photo's id in some JSON, even if it is too damaged to parse."""
    return {key.decode() for data in stored for key in _MENTION.findall(data)}


def shown_in(journals: Iterable[bytes]) -> set[str]:
    """Return the ids that are certainly photos in these games, and not ids of anything else."""
    return {key.decode() for journal in journals for key in _PHOTO_FIELD.findall(journal)}


class Photos:
    """The stored photos. One that nothing shows is deleted only when its room is needed."""

    def __init__(self, records: Records, stored: Iterable[str]) -> None:
        self._records = records
        self._stored = set(stored)  # their ids
        self._adding = asyncio.Lock()
        self._spared: list[str] = []

    @classmethod
    async def open(cls, records: Records) -> Self:
        matches = [PHOTO_NAME.fullmatch(name) for name in await records.sizes("photos")]
        return cls(records, [match[1] for match in matches if match])

    def __contains__(self, key: str) -> bool:
        return key in self._stored

    async def read(self, keys: Iterable[str]) -> dict[str, bytes]:
        """Return these photos by id, without any that is missing or damaged."""
        jpegs = {}
        for key in sorted(self._stored.intersection(keys)):
            with suppress(OSError):
                jpeg = await self._records.read(photo_name(key))
                if jpeg and photo_id(jpeg) == key:
                    jpegs[key] = jpeg
        return jpegs

    @asynccontextmanager
    async def adding(
        self, photos: Mapping[str, bytes], in_use: Callable[[], Awaitable[set[str]]]
    ) -> AsyncIterator[None]:
        """Store these photos for a block that saves whatever shows them.

        If a write or the block fails, those that were new are taken out again. When room is
        needed, those that are not `in_use` go.
        """
        async with self._adding:
            new = photos.keys() - self._stored
            try:
                await self._write(photos, in_use)
                yield
            except Exception:
                for key in new & self._stored:
                    with suppress(OSError):
                        await self._delete(key)
                raise

    def spare(self, keys: Iterable[str]) -> None:
        """Keep these photos for a while although nothing that is stored names them."""
        self._spared = [*self._spared, *keys][-_MOST_SPARED:]

    async def _write(
        self, photos: Mapping[str, bytes], in_use: Callable[[], Awaitable[set[str]]]
    ) -> None:
        try:
            if len(self._stored | photos.keys()) > limits.PHOTOS:
                used = await in_use()
                await self._make_room(used.union(self._spared), set(photos))
            intact = await self.read(photos)
            for key in photos.keys() - intact.keys():
                await self._records.replace(photo_name(key), photos[key])
                self._stored.add(key)
        except OSError as error:
            raise SaveFailed(error) from error

    async def _delete(self, key: str) -> None:
        await self._records.delete(photo_name(key))
        self._stored.remove(key)

    async def _make_room(self, used: set[str], coming: set[str]) -> None:
        """Delete the photos that are neither used nor coming, or refuse if that is too few."""
        needed = len((self._stored & used) | coming)
        if needed > limits.PHOTOS:
            raise OverLimit(
                f"Companion keeps at most {limits.PHOTOS:,} photos, and this would make"
                f" {needed:,}. Remove some from profiles, or delete old games for good. Photos that"
                " Undo could bring back count too, until you clear Recent changes in the workshop."
            )
        for key in self._stored - used - coming:
            await self._delete(key)
