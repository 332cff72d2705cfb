"""What an entry point hands to the screens."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from typing import NamedTuple, Protocol, TypeVar

from companion.analysis.running import Runner, in_slices
from companion.exchange.pictures import Shrink, shrunk
from companion.session.data_folder import DataFolder
from companion.session.open_game import GAME_MASTER
from companion.ui.hosting import Hosting

T = TypeVar("T")


class Background(Protocol):
    """Runs slow work, in a thread where there is one, so that other devices play on."""

    def __call__(self, work: Callable[[], T], /) -> Awaitable[T]: ...


class WebApp(Protocol):
    """The browser, when the whole app runs inside it."""

    @property
    def has_update(self) -> bool: ...
    @property
    def can_install(self) -> bool: ...
    @property
    def keeps_data(self) -> bool: ...
    @property
    def log(self) -> str: ...
    def update(self) -> None: ...
    def install(self) -> None: ...


async def _with_pillow(picture: bytes) -> bytes:
    return await asyncio.to_thread(shrunk, picture)


class Services(NamedTuple):
    data_folder: DataFolder
    saved_in: str  # where the data is, in words for the player
    actor: str = GAME_MASTER
    background: Background = asyncio.to_thread
    forecaster: Runner = in_slices
    shrink: Shrink = _with_pillow
    photos_in: str = ""  # the data folder, for a window; a browser asks the app's own address
    fonts: Collection[str] = ()  # the scripts that a browser can fetch a font for
    web_app: WebApp | None = None
    hosting: Hosting | None = None
    guest: str | None = None  # an invited device's id; its seat then stands in for `actor`
