"""Everything in one data folder: the games, the library and the settings."""

import asyncio
import json
import logging
import re
import time
from contextlib import suppress
from typing import Any, Self
from uuid import uuid4

from pydantic import ValidationError

from companion.engine.definition import Games
from companion.engine.errors import CompanionError
from companion.engine.model import Frozen, clean_name
from companion.engine.state import Outcome, Result
from companion.exchange import restoring
from companion.exchange.backups import Backup
from companion.session.open_game import GAME_MASTER, OpenGame
from companion.storage import lines
from companion.storage.database import Database, Tables
from companion.storage.errors import SaveFailed, Unreadable
from companion.storage.journal import Journal, record_name, snapshot_name
from companion.storage.library import Library
from companion.storage.models import stored
from companion.storage.records import MemoryRecords, Records
from companion.storage.settings import Settings

# Ours are UUIDs, but a person may rename a journal, or copy one in.
_ID = re.compile(r"[^\\/:\x00-\x1f]{1,200}")
_STALE_SECONDS = 60

log = logging.getLogger(__name__)


class Listing(Frozen):
    """A game's entry in the index."""

    id: str
    name: str
    game: str = ""
    progress: str = ""
    result: Result | None = None
    time: float = 0
    problem: str = ""  # why it cannot be opened


def _listing(open_game: OpenGame[Any]) -> Listing:
    progress, result = open_game.ruleset.summary(open_game.state)
    return Listing(
        id=open_game.id,
        name=open_game.name,
        game=open_game.definition.id,
        progress=progress,
        result=result,
        time=open_game.journal.timeline.time,
    )


async def _playable(games: Games, game_id: str, data: bytes) -> tuple[str, bytes]:
    """A journal's name and the lines of it that play, tried out in memory."""
    try:
        if not _ID.fullmatch(game_id) or not game_id.isprintable():
            raise Unreadable("A game's file has a name that cannot be used.")
        records = MemoryRecords()
        await records.replace(record_name(game_id), data)
        open_game: OpenGame[Any] = OpenGame(games, await Journal.open(records, game_id))
        sound = b"".join(lines.sound(data)[: open_game.journal.next_seq])
        return _listing(open_game).name, sound.rstrip(b"\r\n") + b"\n"
    except CompanionError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Unreadable("A game's file is damaged.") from error


class DataFolder:
    def __init__(
        self,
        definitions: Games,
        records: Records,
        index: Database,
        library: Library,
        settings: Settings,
    ):
        self.records, self.library, self.settings = records, library, settings
        self.definitions = definitions
        self.notices = list(library.notices)
        self._index = index
        self._listings: dict[str, Listing] = {}
        self._open_games: dict[str, OpenGame[Any]] = {}
        self._opening = asyncio.Lock()

    @classmethod
    async def open(cls, games: Games, records: Records) -> Self:
        library = Library(games, await Database.open(records, "library.json"))
        settings = await Database.open(records, "settings.json")
        data_folder = cls(
            games, records, await Database.open(records, "index.json"), library, Settings(settings)
        )
        if settings.notice:
            data_folder.notices.append(settings.notice)
        await data_folder._reconcile()
        return data_folder

    def games(self) -> list[Listing]:
        """Latest first."""
        live = {
            key: _listing(open_game)
            for key, open_game in self._open_games.items()
            if not open_game.closed
        }
        return sorted({**self._listings, **live}.values(), key=lambda g: g.time, reverse=True)

    async def start(self, game: str, name: str, opening: Outcome[Any]) -> OpenGame[Any]:
        header = {
            "game": game,
            "name": clean_name(name),
            "time": round(time.time(), 3),
            "actor": GAME_MASTER,
            "label": opening.label,
            "events": [stored(event) for event in opening.events],
            "state": opening.state.model_dump(mode="json"),
        }
        open_game: OpenGame[Any] = OpenGame(
            self.definitions, await Journal.create(self.records, uuid4().hex, header), self._note
        )
        self._open_games[open_game.id] = open_game
        await self._note(open_game)
        return open_game

    async def game(self, game_id: str) -> OpenGame[Any]:
        """The one open copy of a game, which all devices share."""
        if not _ID.fullmatch(game_id):
            raise Unreadable("There is no such game.")
        async with self._opening:
            if game_id not in self._open_games:
                journal = await Journal.open(self.records, game_id)
                # Where a disk ignores case, another spelling would open a second copy.
                if record_name(game_id) not in await self.records.names("games"):
                    raise Unreadable("There is no such game.")
                self._open_games[game_id] = OpenGame(self.definitions, journal, self._note)
            if self._open_games[game_id].closed:
                raise Unreadable("There is no such game. It has been deleted.")
            return self._open_games[game_id]

    async def delete(self, game_id: str) -> None:
        """The journal moves to the bin, so that a deletion can be undone."""
        async with self._opening:
            if open_game := self._open_games.get(game_id):
                await open_game.close()
            try:
                await self._move(record_name(game_id), f"bin/{game_id}.journal")
            except SaveFailed:
                self._reopen(game_id)
                raise
            with suppress(OSError):
                await self.records.delete(snapshot_name(game_id))
        await self._reconcile()

    async def restore(self, game_id: str) -> None:
        async with self._opening:
            # A game that is already back may have gone on since the copy in the bin was made.
            if record_name(game_id) not in await self.records.names("games"):
                await self._move(f"bin/{game_id}.journal", record_name(game_id))
            self._reopen(game_id)
        await self._reconcile()

    async def backup(self) -> Backup:
        """A damaged game goes in as far as it plays, and also as it is."""
        games, damaged = {}, []
        async with self._opening:
            for listing in self.games():
                try:
                    data = await self.records.read(record_name(listing.id))
                except OSError as error:
                    raise Unreadable(f"Cannot read {listing.name}: {error.strerror}.") from error
                if data is not None:
                    with suppress(CompanionError):
                        _, games[listing.id] = await _playable(self.definitions, listing.id, data)
                    if not lines.is_torn(data[len(games.get(listing.id, b"")) :]):
                        damaged.append(data)
        damaged += [json.dumps(stored).encode() for stored in self.library.unreadable.values()]
        return Backup(self.library.packs, games, damaged)

    async def plan_restore(self, backup: Backup) -> restoring.Plan:
        """Tries every game in the backup, and writes nothing."""
        names = {}
        for game_id, data in backup.games.items():
            try:
                names[game_id], sound = await _playable(self.definitions, game_id, data)
                if sound != data:
                    raise Unreadable("A game's file is damaged.")
            except CompanionError as error:
                raise Unreadable(f"This backup cannot be restored. {error}") from None
            await asyncio.sleep(0)  # other devices are playing
        try:
            return await restoring.plan(backup, names, self.records, self.library, self._open_games)
        except OSError as error:
            raise SaveFailed(error) from error

    async def restore_backup(self, backup: Backup) -> restoring.Plan:
        async def whole() -> restoring.Plan:
            async with self._opening:
                plan = await self.plan_restore(backup)
                await restoring.carry_out(plan, self.records, self.library)
            await self._reconcile()
            return plan

        # Shielded: a device that goes away must not leave half a backup behind.
        return await asyncio.shield(whole())

    def _reopen(self, game_id: str) -> None:
        """Devices still hold the table, so it must be the same one that opens again."""
        if open_game := self._open_games.get(game_id):
            open_game.reopen()

    async def _move(self, old: str, new: str) -> None:
        try:
            if (data := await self.records.read(old)) is not None:
                await self.records.replace(new, data)
                await self.records.delete(old)
        except OSError as error:
            raise SaveFailed(error) from error

    async def _note(self, open_game: OpenGame[Any]) -> None:
        """Keep the index close to the truth, without a second write for every tap."""
        fresh, old = _listing(open_game), self._listings.get(open_game.id)
        latest = max(self._listings.values(), key=lambda listing: listing.time, default=None)
        recent = old and old is latest and fresh.time - old.time < _STALE_SECONDS
        if not (old and recent and fresh == old.replace(time=fresh.time)):
            self._listings[open_game.id] = fresh
            await self._write_index()

    async def _reconcile(self) -> None:
        """The journals are the truth: list any that the index lacks, and drop the rest."""
        indexed, listings = self._index.documents("games"), {}
        for name in await self.records.names("games"):
            game_id = name.removeprefix("games/").removesuffix(".journal")
            if name == record_name(game_id) and _ID.fullmatch(game_id):
                listings[game_id] = await self._describe(game_id, indexed.get(game_id))
        self._listings = listings
        if indexed != {key: listing.model_dump() for key, listing in listings.items()}:
            await self._write_index()

    async def _describe(self, game_id: str, indexed: dict[str, Any] | None) -> Listing:
        try:
            if not (listing := Listing.model_validate(indexed)).problem:
                return listing
        except ValidationError:
            pass
        try:
            return _listing(OpenGame(self.definitions, await Journal.open(self.records, game_id)))
        except CompanionError as error:
            return Listing(id=game_id, name="Unreadable game", problem=str(error))

    async def _write_index(self) -> None:
        def rewrite(tables: Tables) -> None:
            tables.drop_table("games")
            tables.named("games").put_all({k: g.model_dump() for k, g in self._listings.items()})

        try:
            await self._index.change(rewrite)
        except SaveFailed:
            log.warning("The index of games is out of date", exc_info=True)
