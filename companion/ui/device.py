"""One browser tab: its screen, its dialogs and its messages. No error gets past it."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextvars import copy_context
from functools import partial
from typing import Any, Literal, NamedTuple

import flet as ft

from companion.engine.definition import Games
from companion.engine.distances import distances_in
from companion.engine.errors import CompanionError
from companion.session.data_folder import DataFolder
from companion.session.open_game import GAME_MASTER, Forbidden
from companion.storage.photos import photo_name
from companion.storage.settings import Preferences
from companion.ui import theme
from companion.ui.awake import Awake
from companion.ui.hosting import NO_SEAT, Hosting
from companion.ui.reactive import batch
from companion.ui.reactive.guard import TapGuard, Target
from companion.ui.reactive.live import Changed, Live, Scope, Tap, bind, current, each, finish, live
from companion.ui.services import Services
from companion.ui.widgets.overlays import Message, dialog_frame, message_bar, rescue_screen

Make = Callable[[], ft.Control]

_SCREEN_CHANGED = "The screen changed under that tap, so it did not count."
_SORRY = "Something went wrong, but your game is saved. The details are in the log file."
_MASTER_ONLY = "Only the game master can reach the library, the settings and other games."
_MESSAGE_SECONDS = 3.5

log = logging.getLogger(__name__)


class Screen(NamedTuple):
    make: Make
    # In play, Space is the primary button, so no other button may take the keyboard.
    in_play: bool = False
    keys: Callable[[ft.KeyboardEvent], object] | None = None
    arrive: Callable[[], object] | None = None  # also after each reconnection
    leave: Callable[[], object] | None = None
    undo: Tap | None = None  # offered if the screen cannot be drawn
    turned: Callable[[], bool] = bool  # whether the player who is to act sits across the table
    moment: Callable[[], object] = bool  # when it changes, so has the meaning of every control
    shape: Callable[[], object] = bool  # when it changes, the screen is built anew


class Dialog(NamedTuple):
    title: Live[str]
    make: Make
    width: int
    while_: Callable[[], object]
    keys: Callable[[ft.KeyboardEvent], object] | None = None
    turned: bool = False  # to face the player across the table


class Device:
    def __init__(self, page: ft.Page, services: Services) -> None:
        self.page, self.services = page, services
        self.screen = Screen(ft.Container)
        self.dialogs: list[Dialog] = []
        self.message: Message | None = None
        self.connected = True
        self.awake = Awake()
        self.guard = TapGuard(self._say_refused)
        self.route = ""  # that the app itself last went to
        self._shown: tuple[object, object] = ((), None)
        self._broken = False
        self._redraws = 0
        self._scope = Scope(self)
        self._tasks: set[asyncio.Task[None]] = set()
        self._context = copy_context()
        self._mount()

    @property
    def actor(self) -> str:
        """This device's seat, as it is now."""
        hosting, guest = self.services.hosting, self.services.guest
        if hosting is None or guest is None:
            return self.services.actor
        return (hosting.is_open and hosting.seat_of(guest)) or NO_SEAT

    @property
    def is_master(self) -> bool:
        return self.actor == GAME_MASTER

    @property
    def data_folder(self) -> DataFolder:
        """Every screen reaches the data through here, so none can forget to check the seat."""
        if not self.is_master:
            raise Forbidden(_MASTER_ONLY)
        return self.services.data_folder

    @property
    def games(self) -> Games:
        return self.services.data_folder.definitions

    @property
    def hosting(self) -> Hosting:
        if not (self.is_master and self.services.hosting):
            raise Forbidden("Only the game master can invite, seat or remove a device.")
        return self.services.hosting

    @property
    def preferences(self) -> Preferences:
        return self.services.data_folder.settings.preferences

    @property
    def width(self) -> float:
        return self.page.width or 1180

    @property
    def height(self) -> float:
        return self.page.height or 820

    @property
    def layout(self) -> Literal["phone", "upright", "wide"]:
        return "phone" if self.width < 700 else "upright" if self.width < 1050 else "wide"

    @property
    def on_its_side(self) -> bool:
        """A phone, in landscape."""
        return self.height < 500 and self.width > self.height

    @property
    def is_small(self) -> bool:
        """A phone, either way up."""
        return self.layout == "phone" or self.on_its_side

    @property
    def in_play(self) -> bool:
        return self.screen.in_play

    @property
    def scale(self) -> float:
        return self.preferences.text_scale

    def photo_source(self, photo: str) -> str:
        """Where the browser or the window finds it; empty if it is missing."""
        held = photo in self.services.data_folder.photos
        return self.services.photos_in + photo_name(photo) if held else ""

    def show(self, screen: Screen) -> None:
        if self.screen.leave:
            self.screen.leave()
        self.screen, self.dialogs, self._broken = screen, [], False
        if screen.arrive:
            screen.arrive()

    def go_away(self) -> None:
        """Flet sends a returning browser the whole page, and its own old controls hang it.

        They might also belong to a seat that it has lost meanwhile, so it comes back to new ones.
        """
        self.connected = False
        batch.forget(self.page)

    def come_back(self) -> None:
        self.connected = True
        # The browser no longer answers for the old ones.
        self.awake, self.guard = Awake(), TapGuard(self._say_refused)
        self.dialogs = [dialog for dialog in self.dialogs if dialog.while_()]
        self._mount_or_rescue()
        if self.screen.arrive:
            self.screen.arrive()

    async def go(self, route: str) -> None:
        if not self.is_master:
            raise Forbidden(_MASTER_ONLY)
        self.route = route
        await self.page.push_route(route)

    def open(
        self,
        title: Live[str],
        make: Make,
        width: int = 520,
        while_: Callable[[], object] = lambda: True,
        keys: Callable[[ft.KeyboardEvent], object] | None = None,
        turned: bool | None = None,
    ) -> None:
        """A dialog, which closes by itself once `while_()` is false."""
        if turned is None:
            turned = self.dialogs[-1].turned if self.dialogs else self.screen.turned()
        self.dialogs.append(Dialog(title, make, width, while_, keys, turned))

    def close(self) -> None:
        del self.dialogs[-1:]

    async def close_after(self, tap: Tap) -> None:
        """The dialog stays open if the tap is refused."""
        await finish(tap())
        self.close()

    def say(self, text: str, button: str = "", tap: Tap | None = None) -> None:
        self.message = message = Message(text, button, tap)

        async def fade() -> None:
            await asyncio.sleep(_MESSAGE_SECONDS * (4 if tap else 1) + len(text) / 25)
            if self.message is message:
                self.message = None

        self.later(fade())

    def _say_refused(self, in_a_game: str) -> None:
        self.say(in_a_game if self.in_play else _SCREEN_CHANGED)

    def clear_message(self) -> None:
        self.message = None

    def later(self, work: Coroutine[Any, Any, object]) -> None:
        # In this device's own context, although another device's tap may have led here.
        task = asyncio.create_task(self.run(lambda: work), context=self._context.copy())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def run(self, tap: Tap) -> None:
        await self._attempt(tap)
        self.refresh()

    async def _attempt(self, tap: Tap) -> None:
        try:
            with distances_in(self.preferences.distances):
                await finish(tap())
        except Exception as error:
            self.report(error)

    async def tap(self, target: Target, tap: Tap) -> None:
        said = self.message

        async def attempt() -> None:
            # A refusal was about the tap before this one. An offer waits for its answer.
            if self.message and not self.message.tap:
                self.clear_message()
            await self._attempt(tap)

        await self.guard.tap(target, attempt, self.refresh)
        if self.message is not said:
            self.refresh()

    def handler(self, tap: Callable[[Any], object]) -> Any:
        async def handle(event: Any) -> None:
            ft.context.disable_auto_update()  # it would compare the whole page again
            await self.run(lambda: tap(event))

        return handle

    def report(self, error: Exception) -> None:
        if not isinstance(error, CompanionError):
            log.error("Unexpected error on %s", self.page.route, exc_info=error)
        self.say(str(error) if isinstance(error, CompanionError) else _SORRY)

    def refresh(self, by_another: bool = False) -> None:
        if not self.connected:
            return
        changed: Changed = []
        self.guard.by_another = by_another
        try:
            self.dialogs = [dialog for dialog in self.dialogs if dialog.while_()]
            self._compare_with_shown()
            with distances_in(self.preferences.distances):
                self._scope.refresh(changed)
            batch.send(self.page, self.page.controls[0], changed)
        except Exception as error:
            # Flet refused a value halfway, so the browser's copy can no longer be patched.
            self.report(error)
            self.dialogs = []
            self._mount_or_rescue()
        if redraw := self.guard.sent():
            self.later(self.guard.see_through(redraw, partial(batch.caught_up, self.page)))

    def _compare_with_shown(self) -> None:
        offer = self.message if self.message and self.message.tap else None
        cover, moment = (self.screen, *self.dialogs, offer), self.screen.moment()
        if cover != self._shown[0]:
            self.guard.cover_changed()
        if moment != self._shown[1]:
            self.guard.moment_changed()
        self._shown = cover, moment

    def _mount_or_rescue(self) -> None:
        try:
            self._mount()
        except Exception:
            self._broken, self.dialogs = True, []
            self._mount()

    def _mount(self) -> None:
        self._scope = Scope(self)
        with distances_in(self.preferences.distances):
            root = self._scope.build(self._root)
        self.page.controls = []
        self.page.update()
        self.page.controls = [root]
        self.page.update()

    def _root(self) -> ft.Control:
        def drawn_for() -> tuple[object, ...]:
            # Outside play the height is left out, so that a soft keyboard redraws nothing.
            height = self.screen.in_play and self.height
            reading = self.preferences.text_size, self.preferences.distances
            shape = self.screen.shape(), self.width, height, reading
            return self.screen, self._broken, self._redraws, shape

        def frame(dialog: Dialog) -> ft.Control:
            def size() -> tuple[float, float]:
                return min(dialog.width, self.width - 16), self.height - 32

            return dialog_frame(
                dialog.title,
                dialog.make,
                size,
                self.close,
                lambda: dialog is self.dialogs[-1],
                dialog.turned,
            )

        fill: dict[str, Any] = {"left": 0, "top": 0, "right": 0, "bottom": 0}
        screen = ft.Semantics(content=live(drawn_for, lambda _: self._draw_screen()))
        dialogs = each(ft.Stack(fit=ft.StackFit.EXPAND), lambda: self.dialogs, frame)
        message = live(
            lambda: self.message,
            lambda said: message_bar(said, self.width, self.clear_message) if said else None,
            left=0,
            bottom=132,
            right=0,
        )
        layers: list[ft.Control] = [
            ft.Container(bind(screen, exclude_semantics=lambda: bool(self.dialogs)), **fill),
            # Even empty, this layer would swallow every touch meant for the screen under it.
            bind(ft.Container(dialogs, **fill), visible=lambda: bool(self.dialogs)),
            # Taps pass through a message with no button, so that it is never in the way.
            bind(message, ignore_interactions=lambda: not (self.message and self.message.tap)),
        ]
        return ft.SafeArea(ft.Container(ft.Stack(layers), bgcolor=theme.PAGE), expand=True)

    def _draw_screen(self) -> ft.Control:
        scope = current()
        if not self._broken:
            try:
                scope.focusable = not self.screen.in_play
                return self.screen.make()
            except Exception as error:
                scope.watchers.clear()
                self.report(error)

        async def retry(first: Tap | None = None) -> None:
            await finish(first and first())
            self._broken = False
            self._redraws += 1

        undo = self.screen.undo
        return rescue_screen(retry, undo and (lambda: retry(undo)), lambda: self.go("/"))
