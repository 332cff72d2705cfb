"""Adding a backup to a data folder. Nothing that is already there is replaced."""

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
from companion.storage.errors import SaveFailed
from companion.storage.journal import BIN, Journal, record_name, snapshot_name
from companion.storage.library import Library
from companion.storage.library_migration import gathered
from companion.storage.records import ChangedOutside, Records, set_aside

_MARK = " (restored)"
_SAFE_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,79}")  # in a route, and on any disk


class Plan(NamedTuple):
    packs: dict[str, BasePack]
    games: dict[str, bytes]
    damaged: list[bytes]
    copies: list[str]  # names of those that are here too, but differ
    already_here: int
    lacks: Sequence[str]
    photos_lost: int
    joined: dict[str, BasePack]  # those of `packs` that are only added to, as they were before
    photos: int = 0  # that are not here yet

    @property
    def collections(self) -> int:
        return len(self.packs) - len(self.joined)

    @property
    def adds(self) -> str:
        parts = [count(len(self.games), "game"), count(self.collections, "collection")]
        gained = {
            key
            for place, before in self.joined.items()
            for kind in before.kinds
            for key in self.packs[place].of(kind).keys() - before.of(kind).keys()
        }
        parts += [count(len(gained), "miniature")] * bool(gained)
        return listed(parts + [count(self.photos, "photo")] * bool(self.photos))

    @property
    def remarks(self) -> list[str]:
        remarks = [
            f"{name} differs from the one here, so both are kept: see {_marked(name)}."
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
    my_profiles = [p for kind in mine.kinds for p in mine.of(kind).values()] if mine else []
    names = {fold(profile.name) for profile in my_profiles}
    their_names = {fold(p.name) for kind in theirs.kinds for p in theirs.of(kind).values()}
    taken = names | their_names
    in_my_box = (
        {reference.key: reference.miniature for reference in references(mine)} if mine else {}
    )
    coming = []
    clashes = []
    for reference in references(theirs):
        profile = reference.profile
        key = in_my_box.get(reference.key, reference.miniature)
        if held := library.miniatures.get(key):
            if not profile.as_miniature().replace(name=held.name).looks_like(held):
                clashes.append(held.name)
            profile = profile.showing(held).replace(miniature=key)
        elif fold(profile.name) in names:
            name = next(free for free in numbered(profile.name) if fold(free) not in taken)
            profile = profile.replace(name=name)
        coming.append(reference._replace(profile=profile))
    theirs = with_references(theirs, coming)
    if mine is None:
        return collecting.Merged(theirs, clashes)
    merged = collecting.added(mine, theirs, "skip")
    return collecting.Merged(merged.pack, clashes + merged.clashes)


def _plan_packs(
    games: Games, backed_up: Mapping[str, BasePack], library: Library
) -> tuple[dict[str, BasePack], list[str], int]:
    """Return what to store, the names of those kept twice, and how many are here already."""
    held = library.packs
    coming = gathered(games, backed_up).packs
    names = {fold(pack.name) for pack in held.values()}
    planned = library.contents
    copies = []
    here = 0

    def add(key: str, pack: BasePack, is_a_copy: bool) -> Contents:
        if is_a_copy or key in held or fold(pack.name) in names:
            copies.append(pack.name)
            others = [*planned.packs.values(), *coming.values()]
            pack = collecting.named_apart(pack.replace(name=_marked(pack.name)), others)
        is_safe = _SAFE_ID.fullmatch(key) and not key.startswith("preset-")
        is_free = is_safe and not library.has(key) and key not in planned.packs
        return planned.with_packs({key if is_free else uuid4().hex: pack})

    for key, pack in coming.items():
        if _is_here(library.contents, pack):
            here += 1
            continue
        game = pack.game, games[pack.game].name
        if key != own_key_in(coming, *game):
            planned = add(key, pack, is_a_copy=False)
            continue
        box = own_key_in(held, *game)
        try:
            whole, clashes = _joined(planned, held.get(box), pack)
        except BadInput:  # too many for one collection
            planned = add(key, pack, is_a_copy=False)
            continue
        if not box:
            planned = add(key, whole, is_a_copy=False)
        elif whole != held[box]:
            planned = planned.with_packs({box: whole})
        elif not clashes:
            here += 1
        if clashes:
            planned = add(key, pack, is_a_copy=True)
    packs = {key: pack for key, pack in planned.packs.items() if pack != held.get(key)}
    return packs, copies, here


def _is_here(library: Contents, pack: BasePack) -> bool:
    """Say whether the library has this pack, under its own name or as a restored copy."""
    alike = [p for p in library.packs.values() if p.name == pack.name or _MARK in p.name]
    if not alike:
        return False
    key = uuid4().hex
    as_stored = library.with_packs({key: pack}).packs[key]
    return any(other == as_stored.replace(name=other.name) for other in alike)


async def plan(
    definitions: Games,
    backup: Backup,
    names: Mapping[str, str],
    records: Records,
    library: Library,
    in_use: Container[str],
) -> Plan:
    """`names` are those of the backup's games. `in_use` are ids that a device may hold."""
    packs, copies, here = _plan_packs(definitions, backup.packs, library)
    joined = {key: library.packs[key] for key in packs if key in library.packs}
    games, claimed = dict[str, bytes](), set[str]()
    for key, data in sorted(backup.games.items()):
        # Each next id follows from the journal, so a second restore finds the first one's copy.
        game_id, differs = key, False
        while True:
            held = await records.read(record_name(game_id))
            if held is not None and await _has_all_of(held, data):
                break
            differs = differs or held is not None
            is_free = held is None and game_id not in in_use and game_id.lower() not in claimed
            if is_free and await records.read(record_name(game_id, BIN)) is None:
                games[game_id] = data + _renaming(data, names[key]) if differs else data
                claimed.add(game_id.lower())
                copies += [names[key]] * differs
                break
            game_id = sha256(game_id.encode() + data).hexdigest()[:32]
    here += len(backup.games) - len(games)
    return Plan(
        packs, games, backup.damaged, copies, here, backup.lacks, backup.photos_lost, joined
    )


async def _has_all_of(held: bytes, coming: bytes) -> bool:
    """Return whether a game that is here holds all that a backup's game does."""
    if held == coming:
        return True
    try:
        here = await Journal.in_memory(held)
    except CompanionError:
        return False
    return here.continues(await Journal.in_memory(coming))


async def carry_out(plan: Plan, records: Records, library: Library) -> None:
    """If a write fails, the games and damaged files that were added are taken out again."""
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


def _marked(name: str) -> str:
    return name[: limits.NAME_LENGTH - len(_MARK)].rstrip() + _MARK


def _renaming(journal: bytes, name: str) -> bytes:
    seq = len(lines.sound(journal))
    return lines.encode({"seq": seq, "type": "name", "time": time.time(), "name": _marked(name)})
