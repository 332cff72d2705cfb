"""Named byte records: all that storage asks of a disk, or of a browser's database."""

from typing import Protocol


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

    async def names(self, folder: str) -> list[str]:
        """The sorted names that begin with `folder/`."""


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

    async def names(self, folder: str) -> list[str]:
        return sorted(name for name in self.held if name.startswith(f"{folder}/"))


async def set_aside(records: Records, name: str, data: bytes) -> str:
    """Keep bytes that are about to be written over, under a name that nothing else has."""
    stem, number = f"kept/{name.rpartition('/')[2]}", 1
    while (held := await records.read(f"{stem}.{number}")) not in (None, data):
        number += 1
    if held is None:
        await records.replace(f"{stem}.{number}", data)
    return f"{stem}.{number}"
