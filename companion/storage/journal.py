"""A saved game: a header, then a line for each do, undo or redo. Loading runs no rule.

An open journal holds all its lines in memory, and they are the truth. If the stored record turns
out to differ, because it is damaged, of an older format or changed by another program, it is set
aside and written again. A snapshot of the `Timeline` is stored now and then, only so that a long
game opens quickly.
"""

import asyncio
import logging
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, Self

from companion.storage import lines
from companion.storage.errors import NewerFormat, SaveFailed, Unreadable
from companion.storage.formats import migrations
from companion.storage.lines import Entry
from companion.storage.patches import Document
from companion.storage.records import ChangedOutside, MemoryRecords, Records, set_aside
from companion.storage.timeline import Timeline, beginning

SNAPSHOT_EVERY = 200  # lines
BIN = "bin"  # the folder of deleted games
# What reading a line raises if it is not as it was written.
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)

log = logging.getLogger(__name__)


def record_name(game_id: str, folder: str = "games") -> str:
    return f"{folder}/{game_id}.journal"


def snapshot_name(game_id: str) -> str:
    return f"snapshots/{game_id}.snapshot"


class _SnapshotReading(NamedTuple):
    """What a snapshot tells of its journal. With no snapshot, each count is 1, for the header."""

    lines_covered: int  # how many lines it sums up, which need not be replayed
    lines_seen: int  # how many lines the journal once had; if it has fewer now, some are lost


class Journal:
    """One game's lines, and the timeline that they lead to."""

    def __init__(self, records: Records, game_id: str, intact_lines: list[bytes]) -> None:
        self.id = game_id
        self._records = records
        self._lines = intact_lines
        # Returns the entry with this sequence number, which is its line's index.
        self.entry = lru_cache(maxsize=512)(lambda seq: lines.decode(self._lines[seq]))
        self.header: Entry = lines.checked(self.entry(0))
        self.game: str = self.header["game"]
        self.timeline = beginning(self.header)
        self.notice = ""  # a sentence on damage for the players, or "" if there is none
        self._bytes = sum(map(len, intact_lines))
        self._needs_mending = False  # the record may not be exactly `_lines`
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
        """Open a stored game.

        This only reads. A repair or a migration is written with the next entry.
        """
        try:
            data = await records.read(record_name(game_id, folder))
        except OSError as error:
            raise Unreadable(f"This game cannot be read: {error.strerror or error}.") from error
        if data is None:
            raise Unreadable("There is no such game. It may have been deleted.")
        if lines.stated_format(data) > migrations.FORMAT:
            raise NewerFormat("This game")
        intact_lines = lines.sound(data)
        intact_length = sum(map(len, intact_lines))
        rest = data[intact_length:]
        try:
            journal = cls(records, game_id, _up_to_date(intact_lines))
        except MALFORMED as error:
            raise Unreadable("The start of this game's file is damaged.") from error
        snapshot = await journal._load_snapshot()
        journal._replay_from(snapshot.lines_covered)

        has_lost_lines = journal.next_seq < max(len(intact_lines), snapshot.lines_seen)
        # A last line that was cut short is no damage: its write failed, so nobody saw its effect.
        # Anything else after the intact lines may once have been part of the game.
        is_damaged = has_lost_lines or not lines.is_torn(rest)
        if is_damaged:
            journal.notice = (
                f"This game's file is damaged at line {journal.next_seq + 1}. Play goes on from"
                " the line before, and the damaged file is kept in the data folder."
            )
        record_differs = len(rest) > 0 or journal._lines != intact_lines
        journal._needs_mending = is_damaged or record_differs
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
        """The sequence number that the next line will have, which is how many there are."""
        return len(self._lines)

    @property
    def size(self) -> int:
        """The length of `contents`."""
        return self._bytes

    @property
    def contents(self) -> bytes:
        return b"".join(self._lines)

    def preview(self, entry: Entry) -> Document:
        """Return the state that an entry would lead to, without writing it."""
        return self.timeline.state_after(entry, self.entry)

    async def write(self, entry: Entry) -> None:
        """Add an entry, and return once it is durable. After `SaveFailed`, nothing has changed."""
        async with self._writing:
            line = lines.encode({"seq": self.next_seq, **entry})
            try:
                await self._append(line)
            except OSError as error:
                self._needs_mending = True
                with suppress(OSError):
                    await self._mend()
                raise SaveFailed(error) from error
            self._lines.append(line)
            self._bytes += len(line)
            self.timeline.advance(self.entry(self.next_seq - 1), self.entry)

    async def check(self) -> None:
        """Write the game out again if its record has gone, or has been damaged during play.

        No tap waits for this, so a disk's failure is raised as its `OSError`, and not as
        `SaveFailed`. The caller may ignore it and check again later.
        """
        async with self._writing:
            on_disk = await self._records.read(record_name(self.id))
            # A record that is already known to differ is mended with the next entry.
            newly_differs = on_disk != self.contents and not self._needs_mending
            if on_disk is None or newly_differs:
                await self._mend()
                self.was_lost = True

    async def _append(self, line: bytes) -> None:
        """Add a line to the record, which is mended first if it is not as it was left."""
        if not self._needs_mending:
            with suppress(ChangedOutside):
                await self._records.append(record_name(self.id), line, self._bytes)
                return
            self.was_lost = True
        await self._mend()
        await self._records.append(record_name(self.id), line, self._bytes)

    async def _mend(self) -> None:
        """Make the record match what the players have seen, keeping whatever it held."""
        name = record_name(self.id)
        whole = self.contents
        on_disk = await self._records.read(name)
        if on_disk != whole:
            if on_disk is not None:
                await set_aside(self._records, name, on_disk)
            await self._records.replace(name, whole)
        await self._records.delete(snapshot_name(self.id))
        self._bytes = len(whole)
        self._needs_mending = False

    async def snapshot_if_due(self) -> None:
        if self.next_seq % SNAPSHOT_EVERY != 0:
            return
        timeline = {**vars(self.timeline), "ids": list(self.timeline.ids)}
        seal = self._seal(self.next_seq)
        snapshot = {"seq": 0, "lines": self.next_seq, "seal": seal, "timeline": timeline}
        try:
            await self._records.replace(snapshot_name(self.id), lines.encode(snapshot))
        except OSError:
            log.warning("No snapshot of %s; it will open more slowly", self.id, exc_info=True)

    def _seal(self, length: int) -> str:
        """Return what ties a snapshot of this many lines to its journal: two lines' checksums."""
        return lines.checksum(self._lines[0]) + lines.checksum(self._lines[length - 1])

    async def _load_snapshot(self) -> _SnapshotReading:
        """Take the timeline from the stored snapshot, if there is one that fits these lines."""
        lines_covered = 1
        lines_seen = 1
        with suppress(OSError, *MALFORMED):
            stored = await self._records.read(snapshot_name(self.id))
            snapshot = lines.decode(lines.sound(stored or b"")[0])
            is_of_this_game = snapshot["seal"].startswith(lines.checksum(self._lines[0]))
            if is_of_this_game:
                lines_seen = snapshot["lines"]
            if snapshot["seal"] == self._seal(snapshot["lines"]):
                saved = snapshot["timeline"]
                self.timeline = Timeline(**{**saved, "ids": set(saved["ids"])})
                lines_covered = snapshot["lines"]
        return _SnapshotReading(lines_covered, lines_seen)

    def _replay_from(self, first: int) -> None:
        """Advance the timeline. A line that cannot be played is dropped, with all that follow."""
        for seq in range(first, len(self._lines)):
            try:
                self.timeline.advance(lines.checked(self.entry(seq)), self.entry)
            except MALFORMED:
                del self._lines[seq:]
                self.entry.cache_clear()
                break


def _up_to_date(intact_lines: list[bytes]) -> list[bytes]:
    """Return a journal's lines in the present format, each with its line end."""
    if lines.decode(intact_lines[0])["format"] < migrations.FORMAT:
        entries = [lines.decode(line) for line in intact_lines]
        return [lines.encode(entry) for entry in migrations.migrate(entries)]
    # The last line is whole but for its line end if a write stopped one byte short.
    return [*intact_lines[:-1], intact_lines[-1].rstrip(b"\r\n") + b"\n"]
