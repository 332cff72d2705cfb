"""Everything in one data folder: the games, the library, the photos and the settings."""

import asyncio
import json
import logging
import time
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from itertools import chain
from typing import Any, Self
from uuid import uuid4

from pydantic import ValidationError

from companion.engine.definition import Games
from companion.engine.errors import CompanionError
from companion.engine.model import Frozen, clean_name
from companion.engine.rules.state import Outcome, Result
from companion.exchange import restoring
from companion.exchange.backups import Backup
from companion.session import backing_up
from companion.session.open_game import GAME_MASTER, OpenGame
from companion.storage.database import Database, Tables
from companion.storage.drafts import Drafts
from companion.storage.errors import NewerFormat, SaveFailed, Unreadable
from companion.storage.journal import BIN, MALFORMED, Journal, record_name, snapshot_name
from companion.storage.library import Library
from companion.storage.models import stored
from companion.storage.photos import Photos, mentioned
from companion.storage.records import USABLE_NAME, Records
from companion.storage.settings import Moment, Settings

_STALE_SECONDS = 60

log = logging.getLogger(__name__)


class Listing(Frozen):
    """A game's entry in the index."""

    id: str
    name: str
    game: str = ""
    progress: str = ""
    result: Result | None = None
    time: Moment = 0
    size: int = 0  # of the journal that this describes
    verdict: str = ""
    played_on: bool = False
    problem: str = ""  # why it cannot be opened


def _listing(open_game: OpenGame[Any]) -> Listing:
    summary = open_game.ruleset.summary(open_game.state)
    return Listing(
        id=open_game.id,
        name=open_game.name,
        game=open_game.definition.id,
        **summary._asdict(),
        time=open_game.journal.timeline.time,
        size=open_game.journal.size,
    )


class DataFolder:
    def __init__(
        self,
        definitions: Games,
        records: Records,
        index: Database,
        library: Library,
        settings: Settings,
        drafts: Drafts,
        photos: Photos,
    ):
        self.records, self.library, self.settings = records, library, settings
        self.definitions, self.drafts, self.photos = definitions, drafts, photos
        self.notices = list(library.notices)
        self._index = index
        self._listings: dict[str, Listing] = {}
        self._binned: dict[str, Listing] = {}
        self._open_games: dict[str, OpenGame[Any]] = {}
        self._opening = asyncio.Lock()

    @classmethod
    async def open(cls, games: Games, records: Records) -> Self:
        library = await Library.open(games, records)
        settings = await Database.open(records, "settings.json")
        index = await Database.open(records, "index.json")
        drafts = await Database.open(records, "drafts.json")
        photos = await Photos.open(records)
        data_folder = cls(
            games, records, index, library, Settings(settings), Drafts(drafts), photos
        )
        data_folder.notices += filter(None, (settings.notice, drafts.notice))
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
        if not USABLE_NAME.fullmatch(game_id):
            raise Unreadable("There is no such game.")
        async with self._opening:
            if game_id not in self._open_games:
                journal = await Journal.open(self.records, game_id)
                # Where a disk ignores case, another spelling would open a second copy.
                if game_id not in await self._journals("games"):
                    raise Unreadable("There is no such game.")
                self._open_games[game_id] = OpenGame(self.definitions, journal, self._note)
            if self._open_games[game_id].closed:
                raise Unreadable("There is no such game. It has been deleted.")
            return self._open_games[game_id]

    async def check_files(self) -> None:
        """Write again, from memory, whatever has gone from the disk or been damaged there."""
        async with self._opening:
            playing = [game for game in self._open_games.values() if not game.closed]
            for open_game in playing:
                with suppress(OSError):
                    await open_game.journal.check()
            await self._after_loss(playing)

    async def _after_loss(self, games: Iterable[OpenGame[Any]]) -> None:
        """What took a journal may have taken the library too."""
        notices = []
        for open_game in games:
            if open_game.journal.was_lost:
                open_game.journal.was_lost = False
                notices.append(
                    f"The file of {open_game.name} went missing or changed during play, so the"
                    " game has been saved again."
                )
        for database in (self.library.database, self.settings.database):
            with suppress(OSError, NewerFormat):
                notices.append(await database.check())
        self.notices += [notice for notice in notices if notice and notice not in self.notices]

    async def delete(self, *game_ids: str) -> None:
        """Into the bin. It needs no room, since a full disk is just when games are deleted."""
        try:
            async with self._opening:
                for game_id in game_ids:
                    await self._to_bin(game_id)
        finally:
            await self._reconcile()

    async def _to_bin(self, game_id: str) -> None:
        if (open_game := self._open_games.get(game_id)) and not open_game.closed:
            await open_game.close()
            with suppress(OSError):
                await open_game.journal.check()
        # The caches go first, which leaves room for the bin's own folder.
        for cache in (snapshot_name(game_id), "index.json.spare"):
            with suppress(OSError):
                await self.records.delete(cache)
        try:
            await self.records.move(record_name(game_id), record_name(game_id, BIN))
        except OSError as error:
            self._reopen(game_id)
            raise SaveFailed(error) from error

    def binned(self) -> list[Listing]:
        """Latest first. It is up to date once `read_bin` has been called."""
        gone = (listing for key, listing in self._binned.items() if key not in self._listings)
        return sorted(gone, key=lambda listing: listing.time, reverse=True)

    async def read_bin(self) -> None:
        async with self._opening:
            self._binned = {
                key: await self._describe(key, BIN, size, self._binned.get(key))
                for key, size in (await self._journals(BIN)).items()
            }

    async def delete_for_good(self, *game_ids: str) -> None:
        """Only from the bin."""
        async with self._opening:
            for game_id in game_ids:
                try:
                    await self.records.delete(record_name(game_id, BIN))
                except OSError as error:
                    raise SaveFailed(error) from error
                self._binned.pop(game_id, None)
                if game_id in self._open_games and self._open_games[game_id].closed:
                    del self._open_games[game_id]
        await self._reconcile()

    async def restore(self, game_id: str) -> None:
        async with self._opening:
            # A game that is already back may have gone on since the copy in the bin was made.
            if game_id not in await self._journals("games"):
                if game_id not in (*self._open_games, *await self._journals(BIN)):
                    raise Unreadable("That game is no longer in the bin.")
                try:
                    await self.records.move(record_name(game_id, BIN), record_name(game_id))
                except OSError as error:
                    raise SaveFailed(error) from error
            self._binned.pop(game_id, None)
            self._reopen(game_id)
        await self._reconcile()

    async def add_photos(self, photos: Mapping[str, bytes]) -> None:
        """Store photos for a form that may be saved later, or never."""
        async with self.adding_photos(photos):
            self.photos.spare(photos)

    @asynccontextmanager
    async def adding_photos(self, photos: Mapping[str, bytes]) -> AsyncIterator[None]:
        """Store photos for a block that writes to the library. If that fails, none is left."""
        # The lock keeps games from moving while their journals are searched for photos.
        async with self._opening, self.photos.adding(photos, self._photos_in_use):
            yield

    async def _photos_in_use(self) -> set[str]:
        used = mentioned(game.journal.contents for game in self._open_games.values())
        used |= self.library.photos_needed
        folders = [await self.records.sizes(folder) for folder in ("games", BIN, "kept")]
        for name in chain(("library.json", "drafts.json"), *folders):
            # The library as it was before a migration would hold its photos for ever.
            if not name.startswith("kept/library.json.format-"):
                used |= mentioned([await self.records.read(name) or b""])
        return used

    async def backup(self) -> Backup:
        """Return everything that a backup holds. It needs no room on the disk."""
        async with self._opening:
            names = {listing.id: listing.name for listing in self.games()}
            backup = await backing_up.gather_games(
                self.definitions, self.records, names, self._open_games
            )
        await self.check_files()
        unreadable = [json.dumps(pack).encode() for pack in self.library.unreadable.values()]
        backup = backup._replace(packs=self.library.packs, damaged=backup.damaged + unreadable)
        return backup._replace(photos=await self.photos.read(backup.photos_wanted))

    async def plan_restore(self, backup: Backup) -> restoring.Plan:
        """Work out what a restore would add. It tries every game, and writes nothing."""
        names = await backing_up.try_games(self.definitions, backup)
        try:
            plan = await restoring.plan(
                self.definitions, backup, names, self.records, self.library, self._open_games
            )
        except OSError as error:
            raise SaveFailed(error) from error
        missing = backup.photos_missing
        here = (await self.photos.read(missing | backup.photos.keys())).keys()
        return plan._replace(
            photos=len(backup.photos.keys() - here), photos_lost=len(missing - here)
        )

    async def restore_backup(self, backup: Backup) -> restoring.Plan:
        async def whole() -> restoring.Plan:
            async with self._opening:
                plan = await self.plan_restore(backup)
                async with self.photos.adding(backup.photos, self._photos_in_use):
                    await restoring.carry_out(plan, self.records, self.library)
            await self._reconcile()
            return plan

        # Shielded: a device that goes away must not leave half a backup behind.
        return await asyncio.shield(whole())

    async def undo_restore(self, plan: restoring.Plan) -> int:
        """Its games go to the bin. What has changed since stays, and is counted."""
        sizes, packs = await self._journals("games"), self.library.packs
        games = {key: sizes[key] == len(data) for key, data in plan.games.items() if key in sizes}
        same = {key: packs[key] == pack for key, pack in plan.packs.items() if key in packs}
        await self.library.save_all({k: p for k, p in plan.joined.items() if same.get(k)})
        await self.library.delete(*(key for key in same if same[key] and key not in plan.joined))
        await self.delete(*filter(games.__getitem__, games))
        return [*games.values(), *same.values()].count(False)

    def _reopen(self, game_id: str) -> None:
        """Devices still hold the table, so it must be the same one that opens again."""
        if open_game := self._open_games.get(game_id):
            open_game.reopen()

    async def _journals(self, folder: str) -> dict[str, int]:
        """Their sizes, by id."""
        sizes = sorted((await self.records.sizes(folder)).items())
        ids = ((name, name.partition("/")[2].removesuffix(".journal"), n) for name, n in sizes)
        return {
            k: n
            for name, k, n in ids
            if name == record_name(k, folder) and USABLE_NAME.fullmatch(k)
        }

    async def _note(self, open_game: OpenGame[Any]) -> None:
        """Keep the index close to the truth, without a second write for every tap."""
        if open_game.journal.was_lost:
            await self._after_loss([open_game])
        fresh, old = _listing(open_game), self._listings.get(open_game.id)
        latest = max(self._listings.values(), key=lambda listing: listing.time, default=None)
        recent = old and old is latest and fresh.time - old.time < _STALE_SECONDS
        if not (old and recent and fresh == old.replace(time=fresh.time, size=fresh.size)):
            self._listings[open_game.id] = fresh
            await self._write_index()

    async def _reconcile(self) -> None:
        """The journals are the truth: the index counts only for those that are as it saw them."""
        indexed, listings = self._index.documents("games"), {}
        for game_id, size in (await self._journals("games")).items():
            known = self._listings.get(game_id)
            with suppress(ValidationError):
                known = known or Listing.model_validate(indexed.get(game_id))
            listings[game_id] = await self._describe(game_id, "games", size, known)
        self._listings = listings
        if indexed != {key: listing.model_dump() for key, listing in listings.items()}:
            await self._write_index()

    async def _describe(
        self, game_id: str, folder: str, size: int, known: Listing | None
    ) -> Listing:
        if known and (known.id, known.size, known.problem) == (game_id, size, ""):
            return known
        try:
            journal = await Journal.open(self.records, game_id, folder)
            return _listing(OpenGame(self.definitions, journal)).replace(size=size)
        except (CompanionError, *MALFORMED) as error:
            why = str(error) if isinstance(error, CompanionError) else "Its file is damaged."
            return Listing(id=game_id, name="Unreadable game", problem=why)

    async def _write_index(self) -> None:
        def rewrite(tables: Tables) -> None:
            tables.drop_table("games")
            tables.named("games").put_all({k: g.model_dump() for k, g in self._listings.items()})

        self.library.tell()  # the same screens list the games
        try:
            await self._index.change(rewrite)
        except SaveFailed as error:
            log.info("The index of games is out of date: %s", error)
