"""For the tests of saving: a store whose writes fail on request."""

import asyncio
import errno

from companion.storage.records import MemoryRecords


class FlakyRecords(MemoryRecords):
    """A slow store, whose next `failures` writes fail.

    A failed append leaves the share `written_before_failing` of its data behind.
    """

    def __init__(self):
        super().__init__()
        self.failures = 0
        self.written_before_failing = 0.5

    async def _fails(self):
        """Let other tasks run, and return whether this write is to fail."""
        for _ in range(3):
            await asyncio.sleep(0)
        self.failures -= 1
        return self.failures >= 0

    async def append(self, name, data, at):
        if await self._fails():
            await super().append(name, data[: int(len(data) * self.written_before_failing)], at)
            raise OSError(errno.ENOSPC, "No space left on device")
        await super().append(name, data, at)

    async def move(self, old, new):
        if await self._fails():
            raise OSError(errno.EIO, "Input/output error")
        await super().move(old, new)

    async def replace(self, name, data):
        if await self._fails():
            raise OSError(errno.ENOSPC, "No space left on device")
        await super().replace(name, data)


class FullRecords(MemoryRecords):
    """A store that can only move and delete once `is_full` is set."""

    is_full = False

    async def append(self, name, data, at):
        await self.replace(name, self.contents[name] + data)

    async def replace(self, name, data):
        if self.is_full:
            raise OSError(errno.ENOSPC, "No space left on device")
        await super().replace(name, data)
