"""What has been entered on a screen and not yet saved, by that screen's route."""

import asyncio
from typing import Any

from companion.storage.database import Database

MOST = 100  # past this many drafts, the one that has been left longest goes

Entered = dict[str, Any]  # one draft: the JSON that a screen keeps of its fields


class Drafts:
    """The drafts. A change is seen at once and written later, so typing never waits for a disk."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._writing = asyncio.Lock()
        self._drafts = database.documents("drafts")  # oldest first; replaced, and never edited
        self._written = self._drafts

    def get(self, route: str) -> Entered:
        return self._drafts.get(route, {})

    def put(self, route: str, entered: Entered) -> None:
        """Keep this route's draft, or forget it if it is empty."""
        drafts = dict(self._drafts)
        drafts.pop(route, None)
        if entered:
            drafts[route] = entered
            drafts = dict(list(drafts.items())[-MOST:])
        self._drafts = drafts

    async def write(self) -> None:
        """Store the drafts, if they have changed since they were last stored."""
        async with self._writing:
            drafts = self._drafts
            if drafts != self._written:
                await self._database.replace_table("drafts", drafts)
                self._written = drafts
