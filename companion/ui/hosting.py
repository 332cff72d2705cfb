"""The controls of a computer that serves the app. The stand-alone app has none."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

NO_SEAT = ""


class Guest(NamedTuple):
    id: str
    name: str
    seat: str  # the game master's, the display's, a player's id, or none yet
    connected: bool


class Invitation(NamedTuple):
    address: str  # to type
    code: str
    link: str  # what the QR code holds
    local: bool  # only this computer can reach the address


class Hosting(Protocol):
    listeners: set[Callable[[], None]]

    @property
    def is_open(self) -> bool: ...

    @property
    def game(self) -> str:
        """The one game that guests reach."""

    def guests(self) -> Sequence[Guest]:
        """In the order in which they joined."""

    def seat_of(self, guest: str) -> str | None:
        """None for a device that has been removed."""

    def invitations(self) -> Sequence[Invitation]:
        """One for each network, the likeliest first. None while joining is closed."""

    def qr_code(self, link: str) -> bytes:
        """A PNG."""

    async def open(self, game: str) -> None:
        """Guests move to that game, where players choose their seats afresh."""

    async def close(self) -> None: ...

    async def claim(self, guest: str, seat: str) -> None:
        """A guest's own choice: made once, of the display or a player whom nobody has taken."""

    async def assign(self, guest: str, seat: str) -> None:
        """The game master's choice, of any seat."""

    async def remove(self, guest: str) -> None: ...
