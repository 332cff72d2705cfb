"""The stored campaigns. Each is one line with a checksum, in a file of its own with a spare copy.

The files lie among the games' journals, because only those can go to a browser's bin when its
storage is full. What is held in memory is the truth, as it is for an open game: a file that turns
out to differ is set aside and written again. Opening only tests each file's checksum. A campaign's
pack is not read until it is asked for.
"""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from companion.defence.campaign.model import Campaign
from companion.defence.definition import DefenceDefinition
from companion.engine import limits
from companion.engine.definition import Games
from companion.engine.errors import BadInput, CompanionError, OverLimit
from companion.engine.model import clean_name
from companion.storage import lines
from companion.storage.errors import NewerFormat, SaveFailed, Unreadable
from companion.storage.journal import BIN, MALFORMED
from companion.storage.library import from_stored, to_stored
from companion.storage.records import Records, set_aside

FORMAT = 1

# In lower case, since a disk may ignore case.
_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,79}")
_FILE_NAME = re.compile(rf"[a-z]+/({_ID.pattern})\.campaign(\.spare)?")
_DAMAGED = "This campaign's file is damaged."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SavedCampaign:
    """A campaign as it is stored, which may be unreadable."""

    id: str
    file: bytes
    # None if it cannot be read. A pack has no hash, and the file says the same.
    campaign: Campaign | None = field(default=None, compare=False)
    time: float = 0  # when it was made
    problem: str = ""  # why it cannot be read, or "" if it can

    @property
    def name(self) -> str:
        return self.campaign.name if self.campaign else "Unreadable campaign"

    @property
    def collection(self) -> str | None:
        """The key of the collection that it draws on, or None if it cannot be read."""
        return self.campaign.collection if self.campaign else None


def campaign_record(campaign_id: str, folder: str = "games") -> str:
    """Return the name of a campaign's record."""
    return f"{folder}/{campaign_id}.campaign"


def _spare_name(campaign_id: str) -> str:
    return f"{campaign_record(campaign_id)}.spare"


def _ids_among(names: Iterable[str]) -> list[str]:
    """Return the id of each campaign that has a file or a spare among these records."""
    matches = [_FILE_NAME.fullmatch(name) for name in names]
    return sorted({match[1] for match in matches if match})


def as_saved(campaign: Campaign, made: float) -> SavedCampaign:
    """Return a campaign with its file."""
    if not _ID.fullmatch(campaign.id):
        raise BadInput("A campaign has an id that cannot be used.")
    fields = campaign.model_dump(mode="json", exclude={"pack"})
    entry = {"seq": 0, "type": "campaign", "format": FORMAT, "time": made, "campaign": fields}
    return SavedCampaign(
        campaign.id, lines.encode(entry | to_stored(campaign.pack)), campaign, made
    )


def read_campaign(games: Games, campaign_id: str, file: bytes) -> SavedCampaign:
    """Return what a campaign's file holds, or else why it cannot be read."""
    try:
        campaign, made = _decode(games, campaign_id, file)
    except Unreadable as error:
        return SavedCampaign(campaign_id, file, problem=str(error))
    return SavedCampaign(campaign_id, file, campaign, made)


def _decode(games: Games, campaign_id: str, file: bytes) -> tuple[Campaign, float]:
    if _is_newer(file):
        raise NewerFormat("This campaign")
    if not _is_sound(file):
        raise Unreadable(_DAMAGED)
    try:
        entry = lines.checked(lines.decode(file))
        campaign = Campaign.model_validate({**entry["campaign"], "pack": from_stored(games, entry)})
    except (CompanionError, *MALFORMED) as error:
        raise Unreadable("This campaign holds something that this version cannot read.") from error
    has_its_own_id = campaign.id == campaign_id and _ID.fullmatch(campaign_id)
    if not has_its_own_id or not isinstance(games[campaign.game], DefenceDefinition):
        raise Unreadable(_DAMAGED)
    return campaign, entry["time"]


def _is_sound(file: bytes) -> bool:
    line = file.rstrip()
    return lines.sound(line) == [line]


def _is_newer(file: bytes) -> bool:
    return lines.stated_format(file) > FORMAT


def _is_ours(file: bytes) -> bool:
    """Return whether a file is whole and of a format that this version writes."""
    return _is_sound(file) and not _is_newer(file)


def _is_damaged(file: bytes) -> bool:
    """Return whether a file is damaged. A newer format may lay out its line in another way."""
    return not _is_sound(file) and not _is_newer(file)


def _newest_first(campaigns: Iterable[SavedCampaign]) -> list[SavedCampaign]:
    return sorted(campaigns, key=lambda saved: (saved.time, saved.id), reverse=True)


class Campaigns:
    """Every campaign in a data folder, and those in its bin."""

    def __init__(self, games: Games, records: Records, on_change: Callable[[], None]) -> None:
        self._games = games
        self._records = records
        self._on_change = on_change
        self._files: dict[str, bytes] = {}  # by id
        self._read: dict[str, SavedCampaign] = {}  # those that have been asked for
        self._binned: dict[str, SavedCampaign] = {}
        self._lock = asyncio.Lock()
        # Held by whoever begins an evening, so that two devices cannot both begin the same one.
        self.beginning = asyncio.Lock()

    async def load(self, names: Iterable[str]) -> list[str]:
        """Take in the campaigns among these records. Return a notice for each that was harmed."""
        notices = [await self._load(campaign_id) for campaign_id in _ids_among(names)]
        return [notice for notice in notices if notice]

    async def _load(self, campaign_id: str) -> str:
        """Take in one campaign, from its spare if need be. Return a notice, or "" if it is well."""
        file = await self._file_or_nothing(campaign_record(campaign_id))
        self._files[campaign_id] = file
        if not _is_damaged(file):
            return ""
        spare = await self._file_or_nothing(_spare_name(campaign_id))
        if _is_damaged(spare):
            return (
                f"The campaign in {campaign_record(campaign_id)} cannot be read, and is left as it"
                " is. Its games still open, and restoring a backup brings it back."
            )
        self._files[campaign_id] = spare
        with suppress(OSError):  # a later check tries again
            await self._mend(campaign_id)
        problem = "damaged" if file else "missing"
        return (
            f"The file of the campaign {self._saved(campaign_id).name} was {problem}, so its spare"
            " copy is in use."
        )

    async def _file_or_nothing(self, name: str) -> bytes:
        with suppress(OSError):
            return await self._records.read(name) or b""
        return b""

    def __contains__(self, campaign_id: str) -> bool:
        return campaign_id in self._files

    def _saved(self, campaign_id: str) -> SavedCampaign:
        if campaign_id not in self._files:
            raise Unreadable("There is no such campaign. It may have been deleted.")
        file = self._files[campaign_id]
        known = self._read.get(campaign_id)
        if known is None or known.file != file:
            self._read[campaign_id] = read_campaign(self._games, campaign_id, file)
        return self._read[campaign_id]

    def saved(self) -> list[SavedCampaign]:
        """Return every campaign that is not in the bin, readable or not, the newest first."""
        return _newest_first(self._saved(campaign_id) for campaign_id in self._files)

    def readable(self) -> list[Campaign]:
        """Return the campaigns that can be played, the newest first."""
        return [saved.campaign for saved in self.saved() if saved.campaign]

    def find(self, campaign_id: str) -> Campaign | None:
        """Return a campaign, or None if it has been deleted or cannot be read."""
        return self._saved(campaign_id).campaign if campaign_id in self else None

    def get(self, campaign_id: str) -> Campaign:
        """Return a campaign, or raise `Unreadable` with the reason."""
        saved = self._saved(campaign_id)
        if saved.campaign is None:
            raise Unreadable(saved.problem)
        return saved.campaign

    def lacks(self, campaign_id: str) -> bool:
        """Return whether a campaign is not here, or is here only as a damaged file."""
        return _is_damaged(self._files.get(campaign_id, b""))

    def check_room_for(self, campaign_ids: Iterable[str]) -> None:
        """Refuse these campaigns if they would make too many."""
        if len({*self._files, *campaign_ids}) > max(limits.CAMPAIGNS, len(self._files)):
            raise OverLimit(
                f"Companion keeps at most {limits.CAMPAIGNS:,} campaigns. Delete some old ones"
                " first; their games stay."
            )

    async def add(self, campaign: Campaign) -> None:
        """Store a new campaign."""
        async with self.adding({campaign.id: as_saved(campaign, round(time.time(), 3))}):
            pass

    @asynccontextmanager
    async def adding(self, campaigns: Mapping[str, SavedCampaign]) -> AsyncIterator[None]:
        """Store campaigns for a block that saves what goes with them. If that fails, none stays."""
        async with self._lock:
            self.check_room_for(campaigns)
            written = []
            in_bin: list[str] = []
            try:
                in_bin = _ids_among(await self._records.sizes(BIN))
                for campaign_id, saved in campaigns.items():
                    await self._write_over(campaign_record(campaign_id), saved.file)
                    written.append(campaign_id)
                yield
            except (OSError, CompanionError) as error:
                for campaign_id in written:
                    with suppress(OSError):
                        await self._take_out(campaign_id, was_in_bin=campaign_id in in_bin)
                if isinstance(error, OSError):
                    raise SaveFailed(error) from error
                raise
            for campaign_id, saved in campaigns.items():
                self._files[campaign_id] = saved.file
                await self._write_spare(campaign_id)
        self._on_change()

    async def _take_out(self, campaign_id: str, was_in_bin: bool) -> None:
        name = campaign_record(campaign_id)
        if was_in_bin:  # in a browser, writing it took it out of the bin
            await self._records.move(name, campaign_record(campaign_id, BIN))
        else:
            await self._records.delete(name)

    async def rename(self, campaign_id: str, name: str) -> None:
        async with self._lock:
            campaign = self.get(campaign_id).replace(name=clean_name(name))
            renamed = as_saved(campaign, self._saved(campaign_id).time)
            try:
                await self._mend(campaign_id)
                await self._records.replace(campaign_record(campaign_id), renamed.file)
            except OSError as error:
                raise SaveFailed(error) from error
            self._files[campaign_id] = renamed.file
            await self._write_spare(campaign_id)
        self._on_change()

    async def delete(self, campaign_id: str) -> None:
        """Move a campaign to the bin, which needs no free space. Its games stay where they are."""
        async with self._lock:
            if campaign_id not in self:
                return
            with suppress(OSError):
                await self._mend(campaign_id)
            try:
                # The spare goes first: left alone, it would bring the campaign back.
                await self._records.delete(_spare_name(campaign_id))
                await self._records.move(
                    campaign_record(campaign_id), campaign_record(campaign_id, BIN)
                )
            except OSError as error:
                raise SaveFailed(error) from error
            self._binned[campaign_id] = self._saved(campaign_id)
            del self._files[campaign_id]
            del self._read[campaign_id]
        self._on_change()

    def binned(self) -> list[SavedCampaign]:
        """Return the campaigns in the bin as `read_bin` last saw it, the newest first."""
        return _newest_first(saved for saved in self._binned.values() if saved.id not in self)

    async def read_bin(self) -> None:
        """Bring what `binned` returns up to date."""
        async with self._lock:
            binned = {}
            for campaign_id in _ids_among(await self._records.sizes(BIN)):
                file = await self._file_or_nothing(campaign_record(campaign_id, BIN))
                binned[campaign_id] = read_campaign(self._games, campaign_id, file)
            self._binned = binned

    async def restore(self, campaign_id: str) -> None:
        """Bring a campaign back from the bin."""
        async with self._lock:
            if campaign_id in self:
                return
            self.check_room_for([campaign_id])
            try:
                file = await self._records.read(campaign_record(campaign_id, BIN))
                if file is None:
                    raise Unreadable("That campaign is no longer in the bin.")
                await self._records.move(
                    campaign_record(campaign_id, BIN), campaign_record(campaign_id)
                )
            except OSError as error:
                raise SaveFailed(error) from error
            self._binned.pop(campaign_id, None)
            self._files[campaign_id] = file
            await self._write_spare(campaign_id)
        self._on_change()

    async def delete_for_good(self, *campaign_ids: str) -> None:
        """Delete campaigns from the bin. One that is not in the bin is left alone."""
        async with self._lock:
            for campaign_id in campaign_ids:
                try:
                    await self._records.delete(campaign_record(campaign_id, BIN))
                except OSError as error:
                    raise SaveFailed(error) from error
                self._binned.pop(campaign_id, None)
        self._on_change()

    async def check(self) -> list[str]:
        """Write again whatever has gone from the disk or been damaged there, and return notices."""
        notices = []
        async with self._lock:
            for campaign_id in self._files:
                with suppress(OSError):
                    if await self._mend(campaign_id):
                        notices.append(
                            f"The file of the campaign {self._saved(campaign_id).name} went missing"
                            " or was damaged, so it has been saved again."
                        )
                await self._write_spare(campaign_id)
        return notices

    async def _mend(self, campaign_id: str) -> bool:
        """Write a campaign's file again if it differs from memory. Return whether it did."""
        file = self._files[campaign_id]
        if not _is_ours(file):
            return False
        return await self._write_over(campaign_record(campaign_id), file)

    async def _write_over(self, name: str, file: bytes) -> bool:
        """Write a record unless it is so already, keeping what it held. Return whether it wrote."""
        on_disk = await self._records.read(name)
        if on_disk == file:
            return False
        if on_disk is not None:
            await set_aside(self._records, name, on_disk)
        await self._records.replace(name, file)
        return True

    async def _write_spare(self, campaign_id: str) -> None:
        file = self._files[campaign_id]
        if not _is_ours(file):
            return
        try:
            if await self._records.read(_spare_name(campaign_id)) != file:
                await self._records.replace(_spare_name(campaign_id), file)
        except OSError:
            log.warning("The spare copy of campaign %s is out of date", campaign_id, exc_info=True)
