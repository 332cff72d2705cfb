"""Adding a backup to a data folder. Nothing that is already there is replaced.

`plan` works out what would be added, so that the player can be asked, and `carry_out` adds it. A
game or a collection that is here already is passed over, and one that differs from its namesake
here is added as a copy. Only the player's own box of miniatures is joined to the one that is here.

That box is the collection behind My miniatures, of which each defence has one. "Mine" is what the
data folder holds, and "theirs" is what the backup holds.

A campaign is never added as a copy. How it stands comes from its games, so the one here and the
backup's can differ only in their name and in their collection's key.
"""

import re
import time
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple
from uuid import uuid4

from companion.engine import limits
from companion.engine.content.miniatures import own_key_in, references
from companion.engine.content.packs import BasePack
from companion.engine.definition import Games
from companion.engine.errors import BadInput, CompanionError
from companion.engine.library.contents import Contents, with_references
from companion.engine.numbering import numbered
from companion.engine.words import count, fold, listed, some
from companion.exchange import collecting
from companion.exchange.backups import Backup
from companion.exchange.photos import lacking
from companion.storage import lines
from companion.storage.campaigns import Campaigns, SavedCampaign, as_saved
from companion.storage.errors import SaveFailed
from companion.storage.formats.library_migration import gathered
from companion.storage.journal import BIN, Journal, record_name, snapshot_name
from companion.storage.library import Library
from companion.storage.records import ChangedOutside, Records, set_aside

_RESTORED_SUFFIX = " (restored)"
# An id that is safe in a route, and as a file's name on any disk.
_SAFE_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,79}")


class Plan(NamedTuple):
    """What restoring a backup is to add."""

    packs: dict[str, BasePack]  # to store, by their keys in the library
    games: dict[str, bytes]  # journals to store, by id
    damaged: list[bytes]  # files to copy to `kept/`
    copies: list[str]  # names of those that are here too, but differ
    already_here: int  # how many games, campaigns and collections are passed over
    lacks: Sequence[str]  # names of the games and campaigns that the backup lacks
    photos_lost: int  # how many photos are shown, but are neither in the backup nor here
    joined: dict[str, BasePack]  # the boxes that gain miniatures, as they were before, by key
    campaigns: dict[str, SavedCampaign]  # to store, by id
    sizes_before: dict[str, int]  # of the records among the games, to tell what is played later
    photos: int = 0  # how many of the backup's photos are not here yet

    @property
    def collections(self) -> int:
        """How many collections are new."""
        return len(self.packs) - len(self.joined)

    @property
    def adds(self) -> str:
        """What is added, such as "2 games, 1 collection and 3 photos"."""
        parts = [count(len(self.games), "game"), count(self.collections, "collection")]
        if self.campaigns:
            parts.insert(0, count(len(self.campaigns), "campaign"))
        if miniatures := self._miniatures_gained():
            parts.append(count(miniatures, "miniature"))
        if self.photos:
            parts.append(count(self.photos, "photo"))
        return listed(parts)

    def _miniatures_gained(self) -> int:
        """Return how many miniatures go into boxes that are here already."""
        gained: set[str] = set()
        for key, before in self.joined.items():
            for kind in before.kinds:
                after = self.packs[key]
                gained |= after.of(kind).keys() - after.bases(kind).keys() - before.of(kind).keys()
        return len(gained)

    @property
    def remarks(self) -> list[str]:
        """A sentence for each other thing that the player should know."""
        remarks = [
            f"{name} differs from the one here, so both are kept: see {_restored_name(name)}."
            for name in self.copies
        ]
        if self.joined:
            names = listed(pack.name for pack in self.joined.values())
            remarks.append(f"Its miniatures go into {names}.")
        if self.already_here:
            remarks.append(f"Already here, and left alone: {self.already_here}.")
        if self.damaged:
            files = count(len(self.damaged), "damaged file")
            remarks.append(f"It also holds {files}, for the kept folder.")
        if self.lacks:
            remarks.append(
                f"It lacks {some(self.lacks, 10)}, which could not be read when it was made."
            )
        return remarks + lacking(self.photos_lost)


def _joined(library: Contents, mine: BasePack | None, theirs: BasePack) -> collecting.Merged:
    """Make two boxes of miniatures one. A miniature is known by its id, and not by its name.

    One that the library has already stays as it is there, and is a clash if theirs differs.
    `mine` is None if this game has no box here, though the other defence may have.
    """
    my_names: set[str] = set()
    my_miniatures = {}  # the id of the miniature that each key in my box stands for
    if mine:
        my_names = _folded_names(mine)
        my_miniatures = {reference.key: reference.miniature for reference in references(mine)}
    taken_names = my_names | _folded_names(theirs)
    their_references = []
    clashes = []
    for reference in references(theirs):
        profile = reference.profile
        key = my_miniatures.get(reference.key, reference.miniature)
        if miniature := library.miniatures.get(key):
            if not profile.as_miniature().replace(name=miniature.name).looks_like(miniature):
                clashes.append(miniature.name)
            profile = profile.showing(miniature).replace(miniature=key)
        elif fold(profile.name) in my_names:
            name = next(free for free in numbered(profile.name) if fold(free) not in taken_names)
            profile = profile.replace(name=name)
        their_references.append(reference._replace(profile=profile))
    theirs = with_references(theirs, their_references)
    if mine is None:
        return collecting.Merged(theirs, clashes)
    merged = collecting.added(mine, theirs, on_clash="skip")
    return collecting.Merged(merged.pack, clashes + merged.clashes)


def _folded_names(pack: BasePack) -> set[str]:
    return {fold(profile.name) for kind in pack.kinds for profile in pack.of(kind).values()}


class _PackPlanner:
    """Works out where each of a backup's packs is to go. It stores nothing."""

    def __init__(self, games: Games, backed_up: Mapping[str, BasePack], library: Library) -> None:
        self._games = games
        self._library = library
        self._their_packs = gathered(games, backed_up).packs
        self._names_here = {fold(pack.name) for pack in library.packs.values()}
        self._planned = library.contents  # as the library will be
        self.copies: list[str] = []  # the names of those that are to be here twice
        self.already_here = 0
        self.keys_here: dict[str, str] = {}  # where each is to be found, by its key in the backup

    def packs_to_store(self) -> dict[str, BasePack]:
        """Return the packs that are new or changed, and fill in the public attributes."""
        for key, pack in self._their_packs.items():
            if key_here := _key_here(self._library.contents, key, pack):
                self.keys_here[key] = key_here
                self.already_here += 1
            elif key == self._key_of_box(self._their_packs, pack.game):
                self._join_box(key, pack)
            else:
                self._add(key, pack)
        stored = self._library.packs
        return {key: pack for key, pack in self._planned.packs.items() if pack != stored.get(key)}

    def _key_of_box(self, packs: Mapping[str, BasePack], game: str) -> str:
        """Return the key of the player's own box of miniatures for a game, or "" if it has none."""
        return own_key_in(packs, game, self._games[game].name)

    def _join_box(self, key: str, their_box: BasePack) -> None:
        """Put their miniatures into the box here. If any clash, add their box as a copy too."""
        my_key = self._key_of_box(self._library.packs, their_box.game)
        my_box = self._library.packs.get(my_key)
        try:
            joined, clashes = _joined(self._planned, my_box, their_box)
        except BadInput:  # too many for one collection
            self._add(key, their_box)
            return
        if not my_key:
            self._add(key, joined)
        elif joined != my_box:
            self._planned = self._planned.with_packs({my_key: joined})
        elif not clashes:
            self.already_here += 1
        if clashes:
            self._add(key, their_box, as_a_copy=True)
        elif my_key:
            self.keys_here[key] = my_key

    def _add(self, key: str, pack: BasePack, as_a_copy: bool = False) -> None:
        """Add a pack as a collection of its own, marked as restored if its key or name is taken."""
        has_a_namesake = key in self._library.packs or fold(pack.name) in self._names_here
        if as_a_copy or has_a_namesake:
            self.copies.append(pack.name)
            others = [*self._planned.packs.values(), *self._their_packs.values()]
            pack = collecting.named_apart(pack.replace(name=_restored_name(pack.name)), others)
        is_safe = _SAFE_ID.fullmatch(key) and not key.startswith("preset-")
        key_here = key if is_safe else _next_key(key)
        while self._is_taken(key_here):
            key_here = _next_key(key_here)
        self._planned = self._planned.with_packs({key_here: pack})
        self.keys_here[key] = key_here

    def _is_taken(self, key: str) -> bool:
        return self._library.has(key) or key in self._planned.packs


def _next_key(key: str) -> str:
    """Return a key to use in place of this one.

    It is always the same, so a campaign that was restored just before a power cut finds its
    collection when the restore is repeated.
    """
    return sha256(ascii(key).encode()).hexdigest()[:32]


def _key_here(library: Contents, their_key: str, pack: BasePack) -> str:
    """Return the library's key for this pack, under its own name or as a restored copy, or ""."""
    alike = {
        key: mine
        for key, mine in library.packs.items()
        if mine.name == pack.name or _RESTORED_SUFFIX in mine.name
    }
    if not alike:
        return ""
    free_key = uuid4().hex
    as_stored = library.with_packs({free_key: pack}).packs[free_key]
    same = [key for key, mine in alike.items() if mine == as_stored.replace(name=mine.name)]
    return their_key if their_key in same else min(same, default="")


def _campaigns_to_store(
    backup: Backup, here: Campaigns, keys_here: Mapping[str, str]
) -> dict[str, SavedCampaign]:
    """Return the campaigns that are not here, each with the key that its collection has here."""
    to_store = {}
    for key, saved in backup.campaigns.items():
        if saved.campaign and here.lacks(key):
            collection = keys_here.get(saved.campaign.collection, saved.campaign.collection)
            to_store[key] = as_saved(saved.campaign.replace(collection=collection), saved.time)
    here.check_room_for(to_store)
    return to_store


async def plan(
    definitions: Games,
    backup: Backup,
    names: Mapping[str, str],
    records: Records,
    library: Library,
    campaigns: Campaigns,
    in_use: Container[str],
) -> Plan:
    """Return what restoring a backup would add.

    `names` are those of the backup's games, by id. `in_use` are game ids that a device may hold.
    """
    planner = _PackPlanner(definitions, backup.packs, library)
    packs = planner.packs_to_store()
    joined = {key: library.packs[key] for key in packs if key in library.packs}
    copies = list(planner.copies)
    games: dict[str, bytes] = {}
    claimed: set[str] = set()
    for key, journal in sorted(backup.games.items()):
        place = await _place_for_game(key, journal, records, in_use, claimed)
        if place is None:
            continue
        if place.is_a_copy:
            journal += _renaming_line(journal, names[key])
            copies.append(names[key])
        games[place.game_id] = journal
        claimed.add(place.game_id.lower())
    games_here = len(backup.games) - len(games)
    new_campaigns = _campaigns_to_store(backup, campaigns, planner.keys_here)
    campaigns_here = len(backup.campaigns) - len(new_campaigns)
    return Plan(
        packs=packs,
        games=games,
        damaged=backup.damaged,
        copies=copies,
        already_here=planner.already_here + games_here + campaigns_here,
        lacks=backup.lacks,
        photos_lost=backup.photos_lost,
        joined=joined,
        campaigns=new_campaigns,
        sizes_before=await records.sizes("games"),
    )


class _Place(NamedTuple):
    game_id: str
    is_a_copy: bool  # a different game is here under its own id


async def _place_for_game(
    game_id: str, journal: bytes, records: Records, in_use: Container[str], claimed: Container[str]
) -> _Place | None:
    """Return where a backup's game is to be stored, or None if it is here already.

    `claimed` are the ids given to its other games, in lower case, since a disk may ignore case.
    """
    is_a_copy = False
    while True:
        stored = await records.read(record_name(game_id))
        if stored is not None:
            if await _has_all_of(stored, journal):
                return None
            is_a_copy = True
        elif game_id not in in_use and game_id.lower() not in claimed:
            in_the_bin = await records.read(record_name(game_id, BIN))
            if in_the_bin is None:
                return _Place(game_id, is_a_copy)
        # Each next id follows from the journal, so a second restore finds the first one's copy.
        game_id = sha256(game_id.encode() + journal).hexdigest()[:32]


async def _has_all_of(stored: bytes, backed_up: bytes) -> bool:
    """Return whether a game that is here holds all that a backup's game does."""
    if stored == backed_up:
        return True
    try:
        here = await Journal.in_memory(stored)
    except CompanionError:
        return False
    return here.continues(await Journal.in_memory(backed_up))


async def carry_out(plan: Plan, records: Records, library: Library, campaigns: Campaigns) -> None:
    """Store what a plan adds. If a write fails, what was stored is taken out again."""
    async with campaigns.adding(plan.campaigns):
        await _store_games_and_packs(plan, records, library)


async def _store_games_and_packs(plan: Plan, records: Records, library: Library) -> None:
    kept_before = await records.sizes("kept")
    try:
        for data in plan.damaged:
            await set_aside(records, "from-backup", data)
        for game_id, data in plan.games.items():
            await records.delete(snapshot_name(game_id))
            await records.replace(record_name(game_id), data)
        if any(library.packs.get(key) != before for key, before in plan.joined.items()):
            raise ChangedOutside("another device has just changed the library")
        await library.save_all(plan.packs)
    except (OSError, CompanionError) as error:
        for game_id in plan.games:
            with suppress(OSError):
                await records.delete(record_name(game_id))
        with suppress(OSError):
            for name in (await records.sizes("kept")).keys() - kept_before.keys():
                if name.startswith("kept/from-backup."):
                    await records.delete(name)
        if isinstance(error, OSError):
            raise SaveFailed(error) from error
        raise


def _restored_name(name: str) -> str:
    """Return a name that ends in "(restored)", cut short if it must be."""
    return name[: limits.NAME_LENGTH - len(_RESTORED_SUFFIX)].rstrip() + _RESTORED_SUFFIX


def _renaming_line(journal: bytes, name: str) -> bytes:
    """Return the line to add to a journal so that its game's name is marked as restored."""
    seq = len(lines.sound(journal))
    return lines.encode(
        {"seq": seq, "type": "name", "time": time.time(), "name": _restored_name(name)}
    )
