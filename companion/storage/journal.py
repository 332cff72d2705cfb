"""A saved game: a header, then a line for each do, undo or redo. Loading runs no rule."""

import asyncio
import logging
import re
from contextlib import suppress
from functools import lru_cache
from typing import Self

from companion.storage import lines, migrations
from companion.storage.errors import NewerFormat, SaveFailed, Unreadable
from companion.storage.lines import Entry
from companion.storage.patches import Document
from companion.storage.records import ChangedOutside, MemoryRecords, Records, set_aside
from companion.storage.timeline import Timeline, beginning

SNAPSHOT_EVERY = 200
BIN = "bin"  # the folder of deleted games
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)

log = logging.getLogger(__name__)


def record_name(game_id: str, folder: str = "games") -> str:
    return f"{folder}/{game_id}.journal"


def snapshot_name(game_id: str) -> str:
    return f"snapshots/{game_id}.snapshot"


class Journal:
    def __init__(self, records: Records, game_id: str, sound: list[bytes]) -> None:
        self._records, self.id, self._lines = records, game_id, sound
        self.entry = lru_cache(maxsize=512)(lambda seq: lines.decode(self._lines[seq]))
        self.header: Entry = lines.checked(self.entry(0))
        self.game: str = self.header["game"]
        self.timeline = beginning(self.header)
        self.notice = ""  # damage that the players should hear of
        self._bytes = sum(map(len, sound))
        self._differs = False  # the record may not be exactly `_lines`
        self.was_lost = False  # something else moved or changed the record during play
        self._writing = asyncio.Lock()

    @classmethod
    async def create(cls, records: Records, game_id: str, header: Entry) -> Self:
        line = lines.encode({"seq": 0, "type": "header", "format": migrations.FORMAT, **header})
        try:
            await records.replace(record_name(game_id), line)
        except OSError as error:
            raise SaveFailed(error) from error
        return cls(records, game_id, [line])

    @classmethod
    async def open(cls, records: Records, game_id: str, folder: str = "games") -> Self:
        """Only reads. A repair or a migration is written just before the next entry."""
        try:
            data = await records.read(record_name(game_id, folder))
        except OSError as error:
            raise Unreadable(f"This game cannot be read: {error.strerror or error}.") from error
        if data is None:
            raise Unreadable("There is no such game. It may have been deleted.")
        stated = re.search(rb'"format": ?([0-9]{1,9})', data[:200])
        if stated and int(stated[1]) > migrations.FORMAT:
            raise NewerFormat("This game")
        sound = lines.sound(data)
        rest = data[sum(map(len, sound)) :]
        try:
            journal = cls(records, game_id, _up_to_date(sound))
        except MALFORMED as error:
            raise Unreadable("The start of this game's file is damaged.") from error
        once_had = await journal._load_snapshot_and_replay()
        if journal.next_seq < max(len(sound), once_had) or not lines.is_torn(rest):
            journal.notice = (
                f"This game's file is damaged at line {journal.next_seq + 1}. Play goes on from"
                " the line before, and the damaged file is kept in the data folder."
            )
        journal._differs = bool(journal.notice or rest) or journal._lines != sound
        return journal

    @classmethod
    async def in_memory(cls, data: bytes) -> Self:
        """Open a journal's contents without touching any data folder."""
        records = MemoryRecords()
        await records.replace(record_name(""), data)
        return await cls.open(records, "")

    def continues(self, earlier: "Journal") -> bool:
        """Return whether this is a later point of that game, with all its actions still in reach.

        An action is out of reach once it has been undone and another played in its place.
        """
        if not self.contents.startswith(earlier.contents):
            return False
        return set(earlier.timeline.in_reach) <= set(self.timeline.in_reach)

    @property
    def next_seq(self) -> int:
        return len(self._lines)

    @property
    def size(self) -> int:
        return self._bytes

    @property
    def contents(self) -> bytes:
        return b"".join(self._lines)

    def preview(self, entry: Entry) -> Document:
        return self.timeline.state_after(entry, self.entry)

    async def write(self, entry: Entry) -> None:
        """The entry is durable when this returns. After `SaveFailed`, nothing has changed."""
        async with self._writing:
            line = lines.encode({"seq": self.next_seq, **entry})
            try:
                await self._append(line)
            except OSError as error:
                self._differs = True
                with suppress(OSError):
                    await self._mend()
                raise SaveFailed(error) from error
            self._lines.append(line)
            self._bytes += len(line)
            self.timeline.advance(self.entry(self.next_seq - 1), self.entry)

    async def check(self) -> None:
        """Write the game out again if its record has gone, or has been damaged during play."""
        async with self._writing:
            held = await self._records.read(record_name(self.id))
            if held is None or (held != self.contents and not self._differs):
                await self._mend()
                self.was_lost = True

    async def _append(self, line: bytes) -> None:
        if not self._differs:
            with suppress(ChangedOutside):
                await self._records.append(record_name(self.id), line, self._bytes)
                return
            self.was_lost = True
        await self._mend()
        await self._records.append(record_name(self.id), line, self._bytes)

    async def _mend(self) -> None:
        """Make the record match what the players have seen, keeping whatever it held."""
        name, whole = record_name(self.id), self.contents
        if (held := await self._records.read(name)) != whole:
            if held is not None:
                await set_aside(self._records, name, held)
            await self._records.replace(name, whole)
        await self._records.delete(snapshot_name(self.id))
        self._bytes, self._differs = len(whole), False

    async def snapshot_if_due(self) -> None:
        if self.next_seq % SNAPSHOT_EVERY:
            return
        timeline = {**vars(self.timeline), "ids": list(self.timeline.ids)}
        seal = self._seal(self.next_seq)
        snapshot = {"seq": 0, "lines": self.next_seq, "seal": seal, "timeline": timeline}
        try:
            await self._records.replace(snapshot_name(self.id), lines.encode(snapshot))
        except OSError:
            log.warning("No snapshot of %s; it will open more slowly", self.id, exc_info=True)

    def _seal(self, length: int) -> str:
        """Ties a snapshot to its journal: the CRCs of the header and of its last line."""
        return (self._lines[0][:8] + self._lines[length - 1][:8]).decode()

    async def _load_snapshot_and_replay(self) -> int:
        """Gives the number of lines that the snapshot saw, which shows up a shortened file."""
        replayed = once_had = 1
        with suppress(OSError, *MALFORMED):
            stored = await self._records.read(snapshot_name(self.id))
            snapshot = lines.decode(lines.sound(stored or b"")[0])
            if snapshot["seal"][:8] == self._seal(1)[:8]:
                once_had = snapshot["lines"]
            if snapshot["seal"] == self._seal(snapshot["lines"]):
                saved = snapshot["timeline"]
                self.timeline = Timeline(**{**saved, "ids": set(saved["ids"])})
                replayed = snapshot["lines"]
        for seq in range(replayed, len(self._lines)):
            try:
                self.timeline.advance(lines.checked(self.entry(seq)), self.entry)
            except MALFORMED:
                del self._lines[seq:]
                self.entry.cache_clear()
                break
        return once_had


def _up_to_date(sound: list[bytes]) -> list[bytes]:
    if lines.decode(sound[0])["format"] < migrations.FORMAT:
        entries = [lines.decode(line) for line in sound]
        return [lines.encode(entry) for entry in migrations.migrate(entries)]
    # The last line is whole but for its line end if a write stopped one byte short.
    return [*sound[:-1], sound[-1].rstrip(b"\r\n") + b"\n"]
