"""The invited devices and their seats, kept across restarts."""

import asyncio
import logging
import secrets
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import sha256
from io import BytesIO
from typing import Any

import segno
from pydantic import Field, ValidationError

from companion.defence.play import evening_of
from companion.engine.errors import CompanionError, Refused
from companion.engine.model import Frozen
from companion.engine.words import fold
from companion.host import codes
from companion.host.lan_listener import LanListener
from companion.session.data_folder import DataFolder
from companion.session.open_game import DISPLAY, GAME_MASTER, Forbidden, OpenGame
from companion.storage.database import Database
from companion.storage.errors import SaveFailed
from companion.ui.hosting import NO_SEAT, Guest, Invitation

MOST_GUESTS = 24
# A restart during the evening reopens the network. One next week, somewhere else, must not.
STAYS_OPEN_SECONDS = 12 * 3600
RENEW_SECONDS = 1800  # how often that time is moved on while guests are connected
_SEATS_AT_EVERY_GAME = (GAME_MASTER, DISPLAY)

log = logging.getLogger(__name__)


class Member(Frozen):
    """A device that has joined, as it is stored."""

    number: int  # in the order of joining, as in the name "Phone 3"
    name: str
    seat: str = NO_SEAT


class GuestRecord(Frozen):
    """All that is stored about joining: the game, the invitation, and who has joined."""

    game: str = ""  # the id of the saved game that guests join, or "" before any invitation
    open_until: float = 0  # the time at which joining closes by itself, or 0 while closed
    # The invitation's two secrets: the token is in the QR code, and the code is typed.
    token: str = Field(default_factory=lambda: secrets.token_urlsafe(16), min_length=16)
    code: str = Field(default_factory=codes.new_code, min_length=codes.LENGTH)
    members: dict[str, Member] = {}  # by the digest of a key, which is the guest's id

    def with_new_invitation(self) -> "GuestRecord":
        fresh = GuestRecord()
        return self.replace(token=fresh.token, code=fresh.code)

    def closed(self) -> "GuestRecord":
        """Return this record with joining closed, and its invitation no longer good."""
        return self.with_new_invitation().replace(open_until=0)

    def with_member(self, guest: str, member: Member) -> "GuestRecord":
        return self.replace(members={**self.members, guest: member})


def guest_id(key: str) -> str:
    """Return the id of the guest who holds this key. Only ids are stored, never keys."""
    return sha256(key.encode(errors="replace")).hexdigest()


def _at_another_game(member: Member, new_seats: Mapping[str, str]) -> Member:
    """Return a member as it moves to another game. A player keeps only a seat in `new_seats`."""
    if member.seat in _SEATS_AT_EVERY_GAME:
        return member
    return member.replace(seat=new_seats.get(member.seat, NO_SEAT))


def _seats_of_the_same_players(before: OpenGame[Any], after: OpenGame[Any]) -> dict[str, str]:
    """Map each player's seat at one evening of a campaign to their seat at another, if they came.

    Seats are numbered afresh each evening, so players are known by name. Outside a campaign a
    name such as "Player 1" is nobody in particular, so no seat is kept.
    """
    left = evening_of(before.state)
    reached = evening_of(after.state)
    if not (left and reached and left.campaign == reached.campaign):
        return {}
    by_name = {fold(name): seat for seat, name in after.players.items()}
    return {seat: by_name.get(fold(name), NO_SEAT) for seat, name in before.players.items()}


class GuestList:
    """Who may join which game, and in what seat. A change is saved before anyone is told of it."""

    def __init__(self, data_folder: DataFolder, database: Database, lan: LanListener) -> None:
        self.listeners: set[Callable[[], None]] = set()
        self._data_folder = data_folder
        self._database = database
        self._lan = lan
        self._open_sockets: Counter[str] = Counter()
        self._lock = asyncio.Lock()
        try:
            self.record = GuestRecord.model_validate(database.documents("host").get("party", {}))
        except ValidationError:
            log.warning("The list of joined devices cannot be read", exc_info=True)
            self.record = GuestRecord()
        if self.record.open_until < time.time():
            self.record = self.record.closed()

    @property
    def is_open(self) -> bool:
        return bool(self.record.open_until)

    @property
    def game(self) -> str:
        return self.record.game

    def guests(self) -> list[Guest]:
        """Return the devices in the order in which they joined."""
        members = sorted(self.record.members.items(), key=lambda pair: pair[1].number)
        return [
            Guest(guest, member.name, member.seat, connected=self._open_sockets[guest] > 0)
            for guest, member in members
        ]

    def seat_of(self, guest: str) -> str | None:
        """Return a guest's seat, which may be `NO_SEAT`, or None if it is not on the list."""
        member = self.record.members.get(guest)
        return member.seat if member else None

    def invitations(self) -> list[Invitation]:
        """Return an invitation for each of the server's addresses, or none if joining is closed."""
        if not self.is_open:
            return []
        return self._lan.invitations(self.record.token, self.record.code)

    def qr_code(self, link: str) -> bytes:
        """Return a link's QR code as a PNG."""
        picture = BytesIO()
        segno.make(link, micro=False).save(picture, kind="png", scale=12, border=4)
        return picture.getvalue()

    async def open(self, game: str) -> None:
        """Open joining for this game, and start listening on the local network."""
        async with self._lock:
            record = await self._moved_to(game)
            until = time.time() + STAYS_OPEN_SECONDS
            try:
                await self._lan.open_for(self)
                await self._save(record.replace(open_until=until))
            finally:
                if not self.is_open:
                    self._lan.close_for(self)

    async def move(self, game: str) -> None:
        """Move the guests to this game. Joining stays as it is, open or closed."""
        async with self._lock:
            await self._save(await self._moved_to(game))

    async def _moved_to(self, game: str) -> GuestRecord:
        """Return the record with its guests at this game."""
        if game == self.game:
            return self.record
        new_seats = {}
        with suppress(CompanionError):  # there was no game before, or it has been deleted
            before = await self._data_folder.game(self.game)
            new_seats = _seats_of_the_same_players(before, await self._data_folder.game(game))
        members = {
            guest: _at_another_game(member, new_seats)
            for guest, member in self.record.members.items()
        }
        return self.record.replace(game=game, members=members)

    async def close(self) -> None:
        async with self._lock:
            await self._save(self.record.closed())
            self._lan.close_for(self)

    async def admit(self, kind: str) -> str:
        """Add a guest, and return its new key. `kind` is what the device seems to be."""
        async with self._lock:
            if not self.is_open:
                raise Refused("The game master has closed joining.")
            members = dict(self.record.members)
            if len(members) >= MOST_GUESTS:
                del members[self._oldest_idle_guest()]
            number = max((member.number for member in members.values()), default=0) + 1
            key = secrets.token_urlsafe(24)
            members[guest_id(key)] = Member(number=number, name=f"{kind} {number}")
            await self._save(self.record.replace(members=members))
            return key

    def _oldest_idle_guest(self) -> str:
        """Return a guest whose place can be given away, or refuse if there is none.

        A camera app that previews the link joins too, and never comes back.
        """
        for guest in self.guests():
            if not guest.connected and guest.seat == NO_SEAT:
                return guest.id
        raise Refused(
            f"{MOST_GUESTS} devices have joined, which is the limit."
            " Ask the game master to remove one."
        )

    async def recognise(self, guest: str, kind: str) -> None:
        """Rename a device that turns out to be of another kind than it seemed."""
        async with self._lock:
            member = self.record.members.get(guest)
            if member is None:
                return
            name = f"{kind} {member.number}"
            if name != member.name:
                await self._save(self.record.with_member(guest, member.replace(name=name)))

    async def claim(self, guest: str, seat: str) -> None:
        """Give a guest the seat that it asks for, if it has none yet and that one is free."""
        async with self._lock:
            may_choose = self.is_open and await self._needs_a_seat(guest)
            if not may_choose or seat == GAME_MASTER:
                raise Forbidden("Only the game master can give you that seat.")
            is_taken = any(member.seat == seat for member in self.record.members.values())
            if is_taken and seat != DISPLAY:
                raise Forbidden("Another device has that seat. The game master can share it.")
            await self._seat(guest, seat)

    async def _needs_a_seat(self, guest: str) -> bool:
        """Return whether a guest has no seat, or that of a player whose joining was undone."""
        seat = self.seat_of(guest)
        if seat is None or seat in _SEATS_AT_EVERY_GAME:
            return False
        if seat == NO_SEAT:
            return True
        open_game = await self._data_folder.game(self.game)
        return seat not in open_game.players

    async def assign(self, guest: str, seat: str) -> None:
        """Give a guest the seat that the game master chooses, even if another device has it."""
        async with self._lock:
            await self._seat(guest, seat)

    async def remove(self, guest: str) -> None:
        """Remove a guest. The invitation changes too, or the device could walk straight back in."""
        async with self._lock:
            members = dict(self.record.members)
            members.pop(guest, None)
            await self._save(self.record.with_new_invitation().replace(members=members))

    async def unseat_game_masters(self) -> None:
        """Take the game master's seat from every guest that has it."""
        async with self._lock:
            record = self.record
            for guest, member in record.members.items():
                if member.seat == GAME_MASTER:
                    record = record.with_member(guest, member.replace(seat=NO_SEAT))
            if record != self.record:
                await self._save(record)

    @contextmanager
    def connection(self, guest: str) -> Iterator[None]:
        """Count a guest as connected for the length of a block."""
        self._open_sockets[guest] += 1
        self.tell_listeners()
        try:
            yield
        finally:
            self._open_sockets -= Counter([guest])
            self.tell_listeners()

    async def tend(self) -> None:
        """Follow changes of network, and renew or close joining. Call it now and then.

        An evening can outlast `STAYS_OPEN_SECONDS`, so joining stays open while a guest is
        connected.
        """
        async with self._lock:
            if not self.is_open:
                return
            before = self.invitations()
            until = time.time() + STAYS_OPEN_SECONDS
            with suppress(Refused):
                await self._lan.open_for(self)
            in_use = any(guest.connected for guest in self.guests())
            if in_use and until > self.record.open_until + RENEW_SECONDS:
                with suppress(SaveFailed):
                    await self._save(self.record.replace(open_until=until))
            elif not in_use and self.record.open_until < time.time():
                self.record = self.record.closed()
                self._lan.close_for(self)
            if self.invitations() != before:
                self.tell_listeners()

    async def _seat(self, guest: str, seat: str) -> None:
        members = self.record.members
        if guest not in members:
            raise Refused("That device has been removed.")
        if seat not in _SEATS_AT_EVERY_GAME:
            open_game = await self._data_folder.game(self.game)
            if seat not in open_game.players:
                raise Refused("This game has no such seat.")
        await self._save(self.record.with_member(guest, members[guest].replace(seat=seat)))

    async def _save(self, record: GuestRecord) -> None:
        await self._database.put("host", "party", record.model_dump(mode="json"))
        self.record = record
        self.tell_listeners()

    def tell_listeners(self) -> None:
        """Tell every listener that something has changed, about guests or about tablets."""
        for listener in list(self.listeners):
            try:
                listener()
            except Exception:
                log.exception("A device could not be told of a change of seats")
