"""Use a tablet: letting other devices in as the game master.

The owner's key, in the address that the server prints, always works on this computer. Any other
device is a *tablet*. It needs the tablets' key, and gets in only while the game master has the
way open. `--lan` prints the owner's key for tablets too, and people bookmark that, so it also
serves as a tablets' key until the key is first changed.
"""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from pydantic import Field, ValidationError

from companion.engine.errors import Refused
from companion.engine.model import Frozen
from companion.host import address
from companion.host.guests import RENEW_SECONDS, STAYS_OPEN_SECONDS, GuestList
from companion.host.lan_listener import LanListener
from companion.storage.database import Database
from companion.storage.errors import SaveFailed
from companion.ui.hosting import Invitation

log = logging.getLogger(__name__)


class TabletRecord(Frozen):
    """All that is stored about tablets."""

    # In hex, which has no letters that look alike, since it may have to be typed.
    key: str = Field(default_factory=lambda: secrets.token_hex(16), min_length=16)
    key_was_changed: bool = False
    # Until this time a restart opens the way again, because a tablet has been in use.
    reopens_until: float = 0


class TabletAccess:
    """Whether tablets may come in, with which key, and which are connected."""

    def __init__(
        self, owner_key: str, database: Database, lan: LanListener, guest_list: GuestList
    ) -> None:
        self.owner_key = owner_key
        self.is_open = False
        self._guest_list = guest_list  # whose listeners hear of changes here too
        self._database = database
        self._lan = lan
        self._disconnectors: list[Callable[[], None]] = []  # one for each connected tablet
        # The time at which the way closes by itself, as the computer may be elsewhere by then.
        self._closes_at = 0.0
        self._lock = asyncio.Lock()
        try:
            self.record = TabletRecord.model_validate(database.documents("host").get("tablets", {}))
        except ValidationError:
            log.warning("The tablets' key cannot be read", exc_info=True)
            self.record = TabletRecord(key_was_changed=True)

    @property
    def connected(self) -> int:
        return len(self._disconnectors)

    @property
    def was_in_use(self) -> bool:
        """Whether a tablet was connected so lately that this must be the same evening."""
        return self.record.reopens_until > time.time()

    @property
    def printed_key(self) -> str:
        """The key in the links that `--lan` prints: the owner's, for as long as that gets in."""
        return self.record.key if self.record.key_was_changed else self.owner_key

    def good_keys(self) -> list[str]:
        """Return the keys that let a tablet in while the way is open."""
        if self.record.key_was_changed:
            return [self.record.key]
        return [self.owner_key, self.record.key]

    def is_this_computer(self, arrived_at: str, sender: str) -> bool:
        """Return whether a request is from this computer, given the two ends' addresses."""
        if arrived_at != self._lan.own_address:
            return False
        return address.is_loopback(arrived_at) or sender == arrived_at

    def invitations(self) -> list[Invitation]:
        """Return a link for each of the server's addresses, or none while the way is closed."""
        if not self.is_open:
            return []
        return self._lan.invitations(self.record.key, code="")

    async def open(self) -> None:
        async with self._lock:
            await self._save(self.record)  # a new key must be on the disk before it is shown
            await self._lan.open_for(self)
            self.is_open = True
            self._stay_open()
            self._guest_list.tell_listeners()

    async def open_at_start(self, for_good: bool) -> None:
        """Open the way as the server starts. `for_good` keeps it from closing by itself."""
        self._closes_at = math.inf if for_good else self.record.reopens_until
        with suppress(Refused):
            await self._lan.open_for(self)
            self.is_open = True

    async def close(self) -> None:
        """Shut every tablet out. That comes first, so that a full disk cannot prevent it."""
        async with self._lock:
            self._shut()
            if self.record.reopens_until:
                await self._save(self.record.replace(reopens_until=0))

    async def change_key(self) -> None:
        """Shut out all who had the key, and any guest whom they may have made a game master."""
        async with self._lock:
            await self._save(TabletRecord(key_was_changed=True))
            self._disconnect_all()
            await self._guest_list.unseat_game_masters()

    @contextmanager
    def connection(self, disconnect: Callable[[], None]) -> Iterator[None]:
        """Count a tablet as connected for the length of a block, which `disconnect` must end."""
        self._disconnectors.append(disconnect)
        self._guest_list.tell_listeners()
        try:
            yield
        finally:
            self._disconnectors.remove(disconnect)
            self._guest_list.tell_listeners()

    async def tend(self) -> None:
        """Follow changes of network, and renew or close the way. Call it now and then."""
        async with self._lock:
            if not self.is_open:
                return
            before = self.invitations()
            with suppress(Refused, OSError):  # the system may fail to list its networks
                await self._lan.open_for(self)
            if self.connected:
                self._stay_open()
                await self._note_use()
            elif self._closes_at < time.time():
                self._shut()
            if self.invitations() != before:
                self._guest_list.tell_listeners()

    def _stay_open(self) -> None:
        self._closes_at = max(self._closes_at, time.time() + STAYS_OPEN_SECONDS)

    async def _note_use(self) -> None:
        """Save that a tablet is in use, so that it can carry on after a restart."""
        until = time.time() + STAYS_OPEN_SECONDS
        if until > self.record.reopens_until + RENEW_SECONDS:
            with suppress(SaveFailed):
                await self._save(self.record.replace(reopens_until=until))

    def _shut(self) -> None:
        self.is_open = False
        self._lan.close_for(self)
        self._disconnect_all()

    def _disconnect_all(self) -> None:
        for disconnect in list(self._disconnectors):
            disconnect()
        self._guest_list.tell_listeners()

    async def _save(self, record: TabletRecord) -> None:
        document = record.model_dump(mode="json")
        if document != self._database.documents("host").get("tablets"):
            await self._database.put("host", "tablets", document)
        self.record = record
