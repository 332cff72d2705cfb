"""What an entry point hands to the screens."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from datetime import tzinfo
from typing import NamedTuple, Protocol, TypeVar

from companion.analysis.running import Runner, in_slices
from companion.exchange.pictures import Shrink, shrunk
from companion.session.data_folder import DataFolder
from companion.session.open_game import GAME_MASTER
from companion.ui.hosting import Hosting, Tablets

T = TypeVar("T")


class Background(Protocol):
    """Runs slow work, in a thread where there is one, so that other devices play on."""

    def __call__(self, work: Callable[[], T], /) -> Awaitable[T]: ...


class WebApp(Protocol):
    """The browser, when the whole app runs inside it."""

    @property
    def has_update(self) -> bool:
        """Whether a new version has been fetched, and is ready to start."""

    @property
    def can_install(self) -> bool:
        """Whether the browser offers to put the app on the home screen."""

    @property
    def safari_tab(self) -> str:
        """In a tab of Safari's, which never offers that, "ios" or "mac"; and otherwise ""."""

    @property
    def keeps_data(self) -> bool:
        """Whether the browser has agreed not to clear the app's data."""

    @property
    def log(self) -> str:
        """The text of the log, or "" if nothing has been logged."""

    def update(self) -> None:
        """Start the new version."""

    def install(self) -> None:
        """Ask the browser to put the app on the home screen."""


async def _shrink_with_pillow(picture: bytes) -> bytes:
    return await asyncio.to_thread(shrunk, picture)


class Services(NamedTuple):
    """All that differs between the served app, the window and the stand-alone app."""

    data_folder: DataFolder
    saved_in: str  # where the data is, in words for the player
    actor: str = GAME_MASTER  # the device's seat
    background: Background = asyncio.to_thread
    forecaster: Runner = in_slices  # plays simulated games
    shrink: Shrink = _shrink_with_pillow  # makes a photo small enough to store
    # Goes before a photo's name. A window has the data folder here. A browser has "", and so asks
    # at the app's own address.
    photos_in: str = ""
    fonts: Collection[str] = ()  # the scripts that a browser can fetch a font for
    is_handheld: bool = False  # whether a browser has said that it is on a phone or a tablet
    zone: tzinfo | None = None  # the device's time zone, or None for that of the app's machine
    web_app: WebApp | None = None  # None unless the whole app runs in a browser
    hosting: Hosting | None = None  # None where no other device can join
    tablets: Tablets | None = None  # None except on the computer that serves the app
    quit: Callable[[], None] | None = None  # stops the server; None where there is none
    guest: str | None = None  # an invited device's id; its seat then stands in for `actor`
