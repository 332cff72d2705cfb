"""The controls of a computer that serves the app. The stand-alone app has none."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

NO_SEAT = ""  # the seat of a guest that has none


class Guest(NamedTuple):
    """A device that has joined by invitation."""

    id: str
    name: str
    seat: str  # GAME_MASTER, DISPLAY, a player's id, or NO_SEAT
    connected: bool


class Invitation(NamedTuple):
    """How a device on one network can join."""

    address: str  # to type into a browser
    code: str  # to type at that address; "" for a tablet, which needs the link
    link: str  # what the QR code holds
    local: bool  # only this computer can reach the address


class Hosting(Protocol):
    """Lets other devices join a game, and gives them their seats."""

    listeners: set[Callable[[], None]]  # called after any change

    @property
    def is_open(self) -> bool:
        """Whether joining is open."""

    @property
    def game(self) -> str:
        """The id of the one game that guests reach."""

    def guests(self) -> Sequence[Guest]:
        """Return the guests, in the order in which they joined."""

    def seat_of(self, guest: str) -> str | None:
        """Return a guest's seat, or None for a device that has been removed."""

    def invitations(self) -> Sequence[Invitation]:
        """Return an invitation for each network, likeliest first; none while joining is closed."""

    def qr_code(self, link: str) -> bytes:
        """Return the QR code of a link, as a PNG."""

    async def open(self, game: str) -> None:
        """Open joining, and `move` the guests to that game."""

    async def move(self, game: str) -> None:
        """Move the guests to a game, where players choose their seats afresh.

        From one evening of a campaign to another, a player who is at both keeps their seat.
        """

    async def close(self) -> None:
        """Close joining. The guests keep their seats for next time."""

    async def claim(self, guest: str, seat: str) -> None:
        """Seat a guest where it asks. It may ask once, for the display or a free player's seat."""

    async def assign(self, guest: str, seat: str) -> None:
        """Seat a guest by the game master's choice, which may be any seat."""

    async def remove(self, guest: str) -> None:
        """Take away a guest's seat, so that it needs a new invitation."""


class Tablets(Protocol):
    """Lets other devices in as the game master. Changes are told to `Hosting.listeners`."""

    @property
    def is_open(self) -> bool:
        """Whether a device that has the key can come in."""

    @property
    def connected(self) -> int:
        """How many have Companion open now."""

    def invitations(self) -> Sequence[Invitation]:
        """Return the link for each network, likeliest first; none while the way is closed."""

    async def open(self) -> None:
        """Open the way, and listen on the local network."""

    async def close(self) -> None:
        """Close the way, and disconnect every tablet. The key stays the same."""

    async def change_key(self) -> None:
        """Replace the key, disconnect every tablet, and unseat any guest that is a game master."""
