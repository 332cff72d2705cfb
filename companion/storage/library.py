"""The player's own packs."""

import logging
from uuid import uuid4

from pydantic import ValidationError

from companion.core.packs import BasePack
from companion.games import RULESETS, game_of
from companion.storage.database import Database

log = logging.getLogger(__name__)


class Library:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.packs: dict[str, BasePack] = {}
        self.notices = [database.notice] if database.notice else []
        for key, stored in database.documents("packs").items():
            try:
                self.packs[key] = RULESETS[stored["game"]].pack_type.model_validate(stored["pack"])
            except (KeyError, ValidationError):
                log.exception("Pack %s in the library cannot be read", key)
                self.notices.append("A pack in the library cannot be read. It has been kept.")

    async def save(self, pack: BasePack, key: str = "") -> str:
        key = key or uuid4().hex
        stored = {"game": game_of(pack), "pack": pack.model_dump(mode="json")}
        await self._database.put("packs", key, stored)
        self.packs = {**self.packs, key: pack}
        return key

    async def delete(self, key: str) -> None:
        await self._database.discard("packs", key)
        self.packs = {other: pack for other, pack in self.packs.items() if other != key}
