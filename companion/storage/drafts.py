"""What has been entered on a screen and not yet saved, by that screen's route."""

import asyncio
from typing import Any

from companion.storage.database import Database, Tables

MOST = 100  # past this, the one left longest goes

Entered = dict[str, Any]


class Drafts:
    """A change is seen at once and written afterwards, so that typing never waits for a disk."""

    def __init__(self, database: Database) -> None:
        self._database, self._writing = database, asyncio.Lock()
        self._held = self._written = database.documents("drafts")

    def get(self, route: str) -> Entered:
        return self._held.get(route, {})

    def put(self, route: str, entered: Entered) -> None:
        """An empty draft is none."""
        others = [item for item in self._held.items() if item[0] != route]
        self._held = dict([*others, (route, entered)][-MOST:] if entered else others)

    async def write(self) -> None:
        async with self._writing:
            held = self._held

            def rewrite(tables: Tables) -> None:
                tables.drop_table("drafts")
                tables.named("drafts").put_all(held)

            if held != self._written:
                await self._database.change(rewrite)
                self._written = held
