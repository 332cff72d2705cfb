"""A backup's file: a zip of the library, its photos, the campaigns and every game's journal.

Reading has limits, so that no file can stall the app, and storing games has none. So a backup that
would pass a limit is halved until it does not, and each of its files is a backup in its own right.
"""

import json
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.engine import limits
from companion.engine.content.packs import BasePack
from companion.engine.definition import Games
from companion.engine.errors import BadInput, OverLimit
from companion.engine.model import clean_name
from companion.engine.words import count, listed, some
from companion.exchange import photos, sharing
from companion.exchange.archives import (
    Folder,
    is_zip_with,
    most_once_zipped_again,
    unpacking,
    zipped,
)
from companion.storage import lines
from companion.storage.campaigns import SavedCampaign, campaign_record, read_campaign
from companion.storage.errors import NewerFormat, Unreadable
from companion.storage.library import from_stored, to_stored
from companion.storage.photos import PHOTO_NAME, mentioned, photo_name, shown_in

FORMAT = 2
# A backup with no campaigns states this format, so that a version without them restores it.
FORMAT_WITHOUT_CAMPAIGNS = 1
EXTENSION = "zip"

_CONTENTS = "backup.json"
# The name, within the zip, of a file that could not be read when the backup was made.
_DAMAGED_NAME = re.compile(r"damaged/[0-9]+")
_CAMPAIGNS = "campaigns"  # their folder in the zip
_DAMAGED = "this is not a Companion backup, or it is damaged; try another copy"
_UNPACKED_WITH_PHOTOS = limits.BACKUP_UNPACKED_BYTES + limits.PHOTOS * photos.STORED_BYTES


class Backup(NamedTuple):
    """All that a backup holds."""

    packs: dict[str, BasePack]  # by their keys in the library
    games: dict[str, bytes]  # journals, by id
    damaged: list[bytes]  # what could not be read, carried along as it was
    lacks: Sequence[str] = ()  # the names of listed games and campaigns that it does not hold
    photos: Mapping[str, bytes] = {}  # by id
    campaigns: Mapping[str, SavedCampaign] = {}  # by id; each can be read

    @property
    def summary(self) -> str:
        """What it holds, such as "2 games and 1 collection"."""
        parts = [count(len(self.games), "game"), count(len(self.packs), "collection")]
        if self.campaigns:
            parts.insert(0, count(len(self.campaigns), "campaign"))
        return listed(parts)

    @property
    def photos_wanted(self) -> set[str]:
        """The ids of the photos to include. In a game's file, anything like an id counts."""
        return self._photos_of_packs() | mentioned([*self.games.values(), *self.damaged])

    @property
    def photos_missing(self) -> set[str]:
        """The ids of the photos that its collections and games show, and that it does not hold."""
        shown = self._photos_of_packs() | shown_in(self.games.values())
        return shown - self.photos.keys()

    @property
    def photos_lost(self) -> int:
        return len(self.photos_missing)

    def _photos_of_packs(self) -> set[str]:
        copies = [saved.campaign.pack for saved in self.campaigns.values() if saved.campaign]
        return {photo for pack in (*self.packs.values(), *copies) for photo in pack.photos}

    @property
    def warnings(self) -> list[str]:
        """What the player must be told on making this backup."""
        warnings = []
        if self.lacks:
            warnings.append(
                f"This backup lacks {some(self.lacks, 50)}: the file is missing or cannot be read."
            )
        if self.damaged:
            warnings.append(f"{count(len(self.damaged), 'damaged file')} went in unrepaired.")
        return warnings + photos.lacking(self.photos_lost)


def is_backup(data: bytes) -> bool:
    """Return whether this is a backup, whatever its file has come to be called."""
    return is_zip_with(data, _CONTENTS)


def write_files(backup: Backup) -> list[bytes]:
    """Return a backup as one file, or as several if `read` would refuse the one."""
    try:
        return [write(backup)]
    except OverLimit as error:
        if len(_pieces(backup)) <= 1:
            raise OverLimit(
                f"No backup was made, since one game or collection is too large: {error}."
                " Copy the data folder instead."
            ) from None
    return [data for half in _halves(backup) for data in write_files(half)]


def in_several_files(files: int) -> list[str]:
    """Return what the player must know of a backup in so many files: nothing, if it is in one."""
    if files == 1:
        return []
    return [f"This backup is too large for one file, so it is in {files}. Restore each of them."]


def _pieces(backup: Backup) -> list[Backup]:
    """Divide a backup into its collections, campaigns, games and damaged files, with no photos.

    A campaign stays with its collection, so that a restore can tell it where that has gone. They
    part only if there is nothing else to divide.
    """
    empty = Backup(packs={}, games={}, damaged=[])
    collections = []
    loose = dict(backup.campaigns)
    for key, pack in backup.packs.items():
        its_ids = [saved.id for saved in loose.values() if saved.collection == key]
        its_campaigns = {campaign_id: loose.pop(campaign_id) for campaign_id in its_ids}
        collections.append(empty._replace(packs={key: pack}, campaigns=its_campaigns))
    pieces = [
        *collections,
        *(empty._replace(campaigns={key: saved}) for key, saved in loose.items()),
        *(empty._replace(games={key: journal}) for key, journal in backup.games.items()),
        *(empty._replace(damaged=[data]) for data in backup.damaged),
    ]
    if len(pieces) == 1 and backup.packs and backup.campaigns:
        return [empty._replace(packs=backup.packs), empty._replace(campaigns=backup.campaigns)]
    return pieces


def _halves(backup: Backup) -> list[Backup]:
    """Divide a backup in two. Each half has all the photos that it shows."""
    pieces = _pieces(backup)
    middle = len(pieces) // 2
    first = _together(pieces[:middle], backup.photos)
    second = _together(pieces[middle:], backup.photos)
    return [first._replace(lacks=backup.lacks), second]


def _together(pieces: Sequence[Backup], jpegs: Mapping[str, bytes]) -> Backup:
    """Make one backup of these pieces, with those of the photos that they show."""
    whole = Backup(
        packs={key: pack for piece in pieces for key, pack in piece.packs.items()},
        games={key: journal for piece in pieces for key, journal in piece.games.items()},
        damaged=[data for piece in pieces for data in piece.damaged],
        campaigns={key: saved for piece in pieces for key, saved in piece.campaigns.items()},
    )
    photo_ids = whole.photos_wanted & jpegs.keys()
    return whole._replace(photos={key: jpegs[key] for key in sorted(photo_ids)})


def write(backup: Backup) -> bytes:
    """Return a backup as one file. Raises `OverLimit` if `read` would refuse that."""
    _check_collections(len(backup.packs))
    _check_campaigns(len(backup.campaigns))
    contents = {
        "format": FORMAT if backup.campaigns else FORMAT_WITHOUT_CAMPAIGNS,
        "packs": {key: to_stored(pack) for key, pack in backup.packs.items()},
        "games": list(backup.games),
        "lacks": backup.lacks,
    }
    if backup.campaigns:
        contents["campaigns"] = list(backup.campaigns)
    damaged = list(backup.damaged)
    if len(damaged) > limits.BACKUP_DAMAGED:  # the surplus files are joined to the last one
        last = limits.BACKUP_DAMAGED - 1
        damaged[last:] = [b"\n".join(damaged[last:])]
    members = {
        _CONTENTS: json.dumps(contents).encode(),
        **{_journal_name(key): data for key, data in backup.games.items()},
        **{campaign_record(key, _CAMPAIGNS): saved.file for key, saved in backup.campaigns.items()},
        **{photo_name(key): jpeg for key, jpeg in backup.photos.items()},
        **{f"damaged/{number}": data for number, data in enumerate(damaged, 1)},
    }
    _check_members({name: len(data) for name, data in members.items()})
    packed = zipped(members)
    _check_file(packed)
    return packed


def _check_file(data: bytes) -> None:
    if len(data) > limits.UPLOAD_BYTES:
        raise OverLimit(f"a backup's file can be at most {limits.UPLOAD_BYTES // 2**20} MB")


def _check_collections(collections: int) -> None:
    if collections > limits.BACKUP_COLLECTIONS:
        raise OverLimit(f"it can hold at most {limits.BACKUP_COLLECTIONS:,} collections")


def _check_campaigns(campaigns: int) -> None:
    if campaigns > limits.CAMPAIGNS:
        raise OverLimit(f"it can hold at most {limits.CAMPAIGNS:,} campaigns")


def _check_members(sizes: Mapping[str, int]) -> None:
    """Refuse a backup whose files, of these sizes by name, are too many or too large."""
    if len(sizes) > limits.BACKUP_MEMBERS:
        raise OverLimit(f"it can hold at most {limits.BACKUP_MEMBERS:,} files")
    if sum(1 for name in sizes if _DAMAGED_NAME.fullmatch(name)) > limits.BACKUP_DAMAGED:
        raise OverLimit(f"it can hold at most {limits.BACKUP_DAMAGED} damaged files")
    campaigns = [size for name, size in sizes.items() if name.startswith(f"{_CAMPAIGNS}/")]
    if sizes[_CONTENTS] + sum(campaigns) > limits.BACKUP_LIBRARY_BYTES:
        raise OverLimit(f"its library can be at most {limits.BACKUP_LIBRARY_BYTES // 2**20} MB")
    besides_photos = sum(size for name, size in sizes.items() if not PHOTO_NAME.fullmatch(name))
    if besides_photos > limits.BACKUP_UNPACKED_BYTES:
        most = limits.BACKUP_UNPACKED_BYTES // 2**20
        raise OverLimit(f"it can unpack to at most {most} MB besides its photos")


def read(games: Games, file_name: str, data: bytes) -> Backup:
    """Return the backup in a file. A refusal names the file and the cause."""
    try:
        _check_file(data)
        if sharing.is_shared(data):
            raise BadInput("this is a shared collection; use Import a file, in the workshop")
        most_members = most_once_zipped_again(limits.BACKUP_MEMBERS)
        with unpacking(data, _UNPACKED_WITH_PHOTOS, most_members, _DAMAGED) as archive:
            return _from_zip(games, Folder(archive, _CONTENTS, _DAMAGED))
    except BadInput as error:
        raise type(error)(f"{file_name}: {error}") from None


def _from_zip(games: Games, folder: Folder) -> Backup:
    _check_members(folder.sizes)
    contents = json.loads(folder.read(_CONTENTS))
    if contents["format"] > FORMAT:
        raise NewerFormat("This backup")
    _check_collections(len(contents["packs"]))
    campaign_ids = sorted(set(contents.get("campaigns", [])))
    _check_campaigns(len(campaign_ids))
    damaged_names = [name for name in sorted(folder.sizes) if _DAMAGED_NAME.fullmatch(name)]
    return Backup(
        packs={key: from_stored(games, stored) for key, stored in contents["packs"].items()},
        games={str(key): _journal(folder, key) for key in set(contents["games"])},
        damaged=[folder.read(name) for name in damaged_names],
        lacks=[clean_name(name) for name in contents.get("lacks", [])[: limits.BACKUP_MEMBERS]],
        photos=photos.from_zip(folder),
        campaigns={key: _campaign(games, folder, key) for key in campaign_ids},
    )


def _campaign(games: Games, folder: Folder, key: str) -> SavedCampaign:
    saved = read_campaign(games, key, folder.read(campaign_record(key, _CAMPAIGNS)))
    if saved.problem:
        raise Unreadable(f"This backup cannot be restored. {saved.problem}")
    return saved


def _journal_name(key: str) -> str:
    return f"games/{key}.journal"


def _journal(folder: Folder, key: str) -> bytes:
    """Return a game's journal. Unpacking stops at the first bad line, which saves memory."""
    with folder.open(_journal_name(key)) as file:
        intact = b"".join(lines.sound_in(file))
    if len(intact) < folder.sizes[_journal_name(key)]:
        raise Unreadable("This backup cannot be restored. A game's file is damaged.")
    return intact
