"""Named byte records: all that storage asks of a disk, or of a browser's database."""

import re
from itertools import count
from typing import Protocol

# For a game's id. Ours are UUIDs, but a person may rename a journal, or copy one in.
USABLE_NAME = re.compile(r"[^\\/:\x00-\x1f]{1,200}")


class ChangedOutside(OSError):
    """A record is not as the app left it: something else has moved, cut or replaced it."""


class Records(Protocol):
    """A write is durable when it returns, and raises `OSError` if it is not."""

    async def read(self, name: str) -> bytes | None: ...

    async def append(self, name: str, data: bytes, at: int) -> None:
        """Raises `ChangedOutside` unless the record exists and is `at` bytes long.

        After any other failure, part of `data` may be left at the end of the record.
        """

    async def replace(self, name: str, data: bytes) -> None:
        """All or nothing."""

    async def delete(self, name: str) -> None: ...

    async def move(self, old: str, new: str) -> None:
        """Into the bin or out of it, with no copy made. If there is no `old`, nothing happens."""

    async def sizes(self, folder: str) -> dict[str, int]:
        """The length of each record whose name begins with `folder/`."""


class MemoryRecords:
    def __init__(self) -> None:
        self.held: dict[str, bytes] = {}

    async def read(self, name: str) -> bytes | None:
        return self.held.get(name)

    async def append(self, name: str, data: bytes, at: int) -> None:
        if name not in self.held or len(self.held[name]) != at:
            raise ChangedOutside(name)
        self.held[name] += data

    async def replace(self, name: str, data: bytes) -> None:
        self.held[name] = data

    async def delete(self, name: str) -> None:
        self.held.pop(name, None)

    async def move(self, old: str, new: str) -> None:
        if old in self.held:
            self.held[new] = self.held.pop(old)

    async def sizes(self, folder: str) -> dict[str, int]:
        return {
            name: len(data) for name, data in self.held.items() if name.startswith(f"{folder}/")
        }


async def set_aside(records: Records, name: str, data: bytes) -> str:
    """Keep bytes that are about to be written over, under a name that nothing else has."""
    taken = await records.sizes("kept")
    names = (f"kept/{name.rpartition('/')[2]}.{number}" for number in count(1))
    while (kept := next(names)) in taken:
        if taken[kept] == len(data) and await records.read(kept) == data:
            return kept
    await records.replace(kept, data)
    return kept
