"""Named byte records: all that storage asks of a disk, or of a browser's database."""

import re
from typing import Protocol

# For a game's id. Ours are UUIDs, but a person may rename a journal, or copy one in.
USABLE_NAME = re.compile(r"[^\\/:\x00-\x1f]{1,200}")


class ChangedOutside(OSError):
    """A record is not as the app left it: something else has moved, cut or replaced it."""


class Records(Protocol):
    """A store of bytes by name. A write is durable when it returns, or else raises `OSError`."""

    async def read(self, name: str) -> bytes | None:
        """Return a record, or None if there is none of that name."""

    async def append(self, name: str, data: bytes, at: int) -> None:
        """Add to a record. Raise `ChangedOutside` unless it exists and is `at` bytes long.

        After any other failure, part of `data` may be left at the end of the record.
        """

    async def replace(self, name: str, data: bytes) -> None:
        """Write a whole record, or on failure leave it as it was."""

    async def delete(self, name: str) -> None:
        """Delete a record, if there is one."""

    async def move(self, old: str, new: str) -> None:
        """Rename a record, with no copy made. If there is no `old`, nothing happens."""

    async def sizes(self, folder: str) -> dict[str, int]:
        """Return the length of each record whose name begins with `folder/`, by that whole name."""


class MemoryRecords:
    """`Records` that last only as long as the process."""

    def __init__(self) -> None:
        self.contents: dict[str, bytes] = {}

    async def read(self, name: str) -> bytes | None:
        return self.contents.get(name)

    async def append(self, name: str, data: bytes, at: int) -> None:
        if name not in self.contents or len(self.contents[name]) != at:
            raise ChangedOutside(name)
        self.contents[name] += data

    async def replace(self, name: str, data: bytes) -> None:
        self.contents[name] = data

    async def delete(self, name: str) -> None:
        self.contents.pop(name, None)

    async def move(self, old: str, new: str) -> None:
        if old in self.contents:
            self.contents[new] = self.contents.pop(old)

    async def sizes(self, folder: str) -> dict[str, int]:
        return {
            name: len(data) for name, data in self.contents.items() if name.startswith(f"{folder}/")
        }


async def set_aside(records: Records, name: str, data: bytes) -> str:
    """Copy bytes that are about to be written over to `kept/`, and return the copy's name.

    Copies of one record are numbered. The same bytes are not kept twice.
    """
    sizes = await records.sizes("kept")
    file_name = name.rpartition("/")[2]
    number = 1
    while True:
        copy_name = f"kept/{file_name}.{number}"
        if copy_name not in sizes:
            await records.replace(copy_name, data)
            return copy_name
        if sizes[copy_name] == len(data) and await records.read(copy_name) == data:
            return copy_name
        number += 1
