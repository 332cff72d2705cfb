"""Everything in one data folder: the games, campaigns, library, photos and settings.

Each game is a journal, which is the truth about it. The index holds a `GameListing` of each, so
that the list of games need not open them all. A listing is trusted only while its journal is the
size that it recorded, and is otherwise made again.
"""

import asyncio
import json
import logging
import time
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any, Self
from uuid import uuid4

from pydantic import ValidationError

from companion.engine.definition import Games
from companion.engine.model import clean_name
from companion.engine.rules.state import Outcome
from companion.exchange import restoring
from companion.exchange.backups import Backup
from companion.session import backing_up
from companion.session.listings import (
    GameListing,
    is_listed_well_enough,
    is_up_to_date,
    journals_among,
    latest_first,
    listing_of,
    read_listing,
)
from companion.session.open_game import GAME_MASTER, OpenGame
from companion.storage.campaigns import Campaigns
from companion.storage.database import Database
from companion.storage.drafts import Drafts
from companion.storage.errors import NewerFormat, SaveFailed, Unreadable
from companion.storage.journal import BIN, Journal, record_name, snapshot_name
from companion.storage.library import Library
from companion.storage.models import stored
from companion.storage.photos import Photos, mentioned
from companion.storage.records import USABLE_NAME, Records
from companion.storage.settings import Settings

log = logging.getLogger(__name__)


class DataFolder:
    """The one open copy of a data folder, which all devices share."""

    def __init__(
        self,
        definitions: Games,
        records: Records,
        index: Database,
        library: Library,
        settings: Settings,
        drafts: Drafts,
        photos: Photos,
    ) -> None:
        self.definitions = definitions
        self.records = records
        self.library = library
        self.settings = settings
        self.drafts = drafts
        self.photos = photos
        self.campaigns = Campaigns(definitions, records, library.tell_listeners)
        self.notices = list(library.notices)  # sentences on damage, for the home screen
        self._index = index
        self._listings: dict[str, GameListing] = {}
        self._binned: dict[str, GameListing] = {}
        self._open_games: dict[str, OpenGame[Any]] = {}
        self._games_lock = asyncio.Lock()  # held while journals are opened, moved or searched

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
        data_folder.notices += [notice for notice in (settings.notice, drafts.notice) if notice]
        sizes = await records.sizes("games")
        data_folder.notices += await data_folder.campaigns.load(sizes)
        await data_folder._list_journals(journals_among(sizes, "games"))
        return data_folder

    def games(self) -> list[GameListing]:
        """Return a listing of every game that is not in the bin, the latest first."""
        from_memory = {
            key: listing_of(open_game)
            for key, open_game in self._open_games.items()
            if not open_game.closed
        }
        listings = self._listings | from_memory
        return latest_first(listings.values())

    async def start(self, game: str, name: str, opening: Outcome[Any]) -> OpenGame[Any]:
        """Save a new game of the kind whose id is `game`, and return it open."""
        header = {
            "game": game,
            "name": clean_name(name),
            "time": round(time.time(), 3),
            "actor": GAME_MASTER,
            "label": opening.label,
            "events": [stored(event) for event in opening.events],
            "state": opening.state.model_dump(mode="json"),
        }
        journal = await Journal.create(self.records, uuid4().hex, header)
        open_game: OpenGame[Any] = OpenGame(self.definitions, journal, self._update_listing)
        self._open_games[open_game.id] = open_game
        await self._update_listing(open_game)
        return open_game

    async def game(self, game_id: str) -> OpenGame[Any]:
        """Return the one open copy of a game, which all devices share."""
        if not USABLE_NAME.fullmatch(game_id):
            raise Unreadable("There is no such game.")
        async with self._games_lock:
            if game_id not in self._open_games:
                journal = await Journal.open(self.records, game_id)
                # Where a disk ignores case, another spelling would open a second copy.
                if game_id not in await self._journal_sizes("games"):
                    raise Unreadable("There is no such game.")
                self._open_games[game_id] = OpenGame(
                    self.definitions, journal, self._update_listing
                )
            if self._open_games[game_id].closed:
                raise Unreadable("There is no such game. It has been deleted.")
            return self._open_games[game_id]

    async def check_files(self) -> None:
        """Write again, from memory, whatever has gone from the disk or been damaged there."""
        async with self._games_lock:
            playing = [game for game in self._open_games.values() if not game.closed]
            for open_game in playing:
                with suppress(OSError):
                    await open_game.journal.check()
            await self._check_databases_and_report(playing)

    async def _check_databases_and_report(self, games: Iterable[OpenGame[Any]]) -> None:
        """Add a notice for each game whose file was lost, and check the other files.

        Whatever removed a game's file may have removed those as well.
        """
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
        notices += await self.campaigns.check()
        self.notices += [notice for notice in notices if notice and notice not in self.notices]

    async def delete(self, *game_ids: str) -> None:
        """Move games to the bin. This needs no free space, as people do it when a disk is full."""
        try:
            async with self._games_lock:
                for game_id in game_ids:
                    await self._move_to_bin(game_id)
        finally:
            await self._refresh_listings()

    async def _move_to_bin(self, game_id: str) -> None:
        open_game = self._open_games.get(game_id)
        if open_game and not open_game.closed:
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

    def binned(self) -> list[GameListing]:
        """Return the games in the bin as `read_bin` last saw it, the latest first."""
        return latest_first(
            listing for key, listing in self._binned.items() if key not in self._listings
        )

    async def read_bin(self) -> None:
        """Bring what `binned` and `campaigns.binned` return up to date."""
        async with self._games_lock:
            binned = {}
            for game_id, size in (await self._journal_sizes(BIN)).items():
                known = self._binned.get(game_id)
                binned[game_id] = await self._describe(game_id, BIN, size, known)
            self._binned = binned
        await self.campaigns.read_bin()

    async def delete_for_good(self, *game_ids: str) -> None:
        """Delete games from the bin. A game that is not in the bin is left alone."""
        async with self._games_lock:
            for game_id in game_ids:
                try:
                    await self.records.delete(record_name(game_id, BIN))
                except OSError as error:
                    raise SaveFailed(error) from error
                self._binned.pop(game_id, None)
                if game_id in self._open_games and self._open_games[game_id].closed:
                    del self._open_games[game_id]
        await self._refresh_listings()

    async def restore(self, game_id: str) -> None:
        """Bring a game back from the bin."""
        async with self._games_lock:
            # A game that is already back may have gone on since the copy in the bin was made.
            if game_id not in await self._journal_sizes("games"):
                in_bin = await self._journal_sizes(BIN)
                if game_id not in in_bin and game_id not in self._open_games:
                    raise Unreadable("That game is no longer in the bin.")
                try:
                    await self.records.move(record_name(game_id, BIN), record_name(game_id))
                except OSError as error:
                    raise SaveFailed(error) from error
            self._binned.pop(game_id, None)
            self._reopen(game_id)
        await self._refresh_listings()

    async def add_photos(self, photos: Mapping[str, bytes]) -> None:
        """Store photos for a form that may be saved later, or never."""
        async with self.adding_photos(photos):
            self.photos.spare(photos)

    @asynccontextmanager
    async def adding_photos(self, photos: Mapping[str, bytes]) -> AsyncIterator[None]:
        """Store photos for a block that writes to the library. If that fails, none is left."""
        # The lock keeps games from moving while their journals are searched for photos.
        async with self._games_lock, self.photos.adding(photos, self._photos_in_use):
            yield

    async def _photos_in_use(self) -> set[str]:
        """Return the id of every photo that anything stored, or an undo, might still show."""
        used = mentioned(game.journal.contents for game in self._open_games.values())
        used |= mentioned(saved.file for saved in self.campaigns.saved())
        used |= self.library.photos_needed
        names = ["library.json", "drafts.json"]
        for folder in ("games", BIN, "kept"):
            names.extend(await self.records.sizes(folder))
        for name in names:
            # The library as it was before a migration would hold its photos for ever.
            if not name.startswith("kept/library.json.format-"):
                used |= mentioned([await self.records.read(name) or b""])
        return used

    async def backup(self) -> Backup:
        """Return everything that a backup holds. It needs no room on the disk."""
        async with self._games_lock:
            names = {listing.id: listing.name for listing in self.games()}
            backup = await backing_up.gather_games(
                self.definitions, self.records, names, self._open_games
            )
        await self.check_files()
        unreadable = [json.dumps(pack).encode() for pack in self.library.unreadable.values()]
        backup = backup._replace(packs=self.library.packs, damaged=backup.damaged + unreadable)
        backup = backing_up.with_campaigns(backup, self.campaigns.saved())
        return backup._replace(photos=await self.photos.read(backup.photos_wanted))

    async def plan_restore(self, backup: Backup) -> restoring.Plan:
        """Work out what a restore would add. It tries every game, and writes nothing."""
        names = await backing_up.try_games(self.definitions, backup)
        try:
            plan = await restoring.plan(
                self.definitions,
                backup,
                names,
                self.records,
                self.library,
                self.campaigns,
                self._open_games,
            )
        except OSError as error:
            raise SaveFailed(error) from error
        missing = backup.photos_missing
        jpegs_here = await self.photos.read(missing | backup.photos.keys())
        new_photos = backup.photos.keys() - jpegs_here.keys()
        lost_photos = missing - jpegs_here.keys()
        return plan._replace(photos=len(new_photos), photos_lost=len(lost_photos))

    async def restore_backup(self, backup: Backup) -> restoring.Plan:
        """Add what a backup holds, all or nothing, and return what was added."""

        async def restore_all() -> restoring.Plan:
            async with self._games_lock:
                plan = await self.plan_restore(backup)
                async with self.photos.adding(backup.photos, self._photos_in_use):
                    await restoring.carry_out(plan, self.records, self.library, self.campaigns)
            await self._refresh_listings()
            return plan

        # Shielded: a device that goes away must not leave half a backup behind.
        return await asyncio.shield(restore_all())

    async def undo_restore(self, plan: restoring.Plan) -> int:
        """Take back a restore, whose games and campaigns go to the bin.

        Whatever has changed since stays, a campaign with its games and its collection. Return how
        many things stay.
        """
        sizes = await self.records.sizes("games")
        unchanged = backing_up.unchanged_since(plan, sizes, self.games(), self.campaigns.saved())
        packs = [key for key in plan.packs if key in self.library.packs]
        unchanged_packs = [key for key in packs if self.library.packs[key] == plan.packs[key]]

        as_before = {key: pack for key, pack in plan.joined.items() if key in unchanged_packs}
        added_packs = [key for key in unchanged_packs if key not in plan.joined]
        unused_packs = [key for key in added_packs if key not in unchanged.collections_in_use]
        await self.library.save_all(as_before)
        await self.library.delete(*unused_packs)
        await self.delete(*unchanged.games)
        for campaign_id in unchanged.campaigns:
            await self.campaigns.delete(campaign_id)
        packs_staying = len(packs) - len(as_before) - len(unused_packs)
        return unchanged.others + packs_staying

    def _reopen(self, game_id: str) -> None:
        """Let a closed game be played again. Devices still hold it, so it must be the same one."""
        if open_game := self._open_games.get(game_id):
            open_game.reopen()

    async def _journal_sizes(self, folder: str) -> dict[str, int]:
        """Return the size of each journal in a folder, by game id. Other files are passed over."""
        return journals_among(await self.records.sizes(folder), folder)

    async def _update_listing(self, open_game: OpenGame[Any]) -> None:
        """Keep the index close to the truth, without a second write for every tap."""
        if open_game.journal.was_lost:
            await self._check_databases_and_report([open_game])
        listing = listing_of(open_game)
        if not is_listed_well_enough(listing, self._listings):
            self._listings[open_game.id] = listing
            await self._write_index()

    async def _refresh_listings(self) -> None:
        await self._list_journals(await self._journal_sizes("games"))

    async def _list_journals(self, sizes: Mapping[str, int]) -> None:
        """List the journals that have these ids and sizes, and write the index if it differs."""
        indexed = self._index.documents("games")
        listings = {}
        for game_id, size in sizes.items():
            known = self._listings.get(game_id)
            with suppress(ValidationError):
                known = known or GameListing.model_validate(indexed.get(game_id))
            listings[game_id] = await self._describe(game_id, "games", size, known)
        self._listings = listings
        if indexed != self._index_documents():
            await self._write_index()

    async def _describe(
        self, game_id: str, folder: str, size: int, known: GameListing | None
    ) -> GameListing:
        """Return a journal's listing: `known` if that is still up to date, or else a new one."""
        if known and is_up_to_date(known, game_id, size):
            return known
        return await read_listing(self.definitions, self.records, game_id, folder, size)

    def _index_documents(self) -> dict[str, dict[str, Any]]:
        return {key: listing.model_dump(mode="json") for key, listing in self._listings.items()}

    async def _write_index(self) -> None:
        self.library.tell_listeners()  # the same screens list the games
        try:
            await self._index.replace_table("games", self._index_documents())
        except SaveFailed as error:
            log.info("The index of games is out of date: %s", error)
