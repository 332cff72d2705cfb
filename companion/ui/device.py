"""One browser tab: its screen, its dialogs and its messages. No error gets past it.

A tap changes only plain data: the game, or this device's `screen`, `dialogs` and `message`. A
refresh follows every tap, brings the controls into line with that data, and sends what changed.

Every tap goes through the tap guard (`reactive/guard.py`), which refuses one that may have been
meant for something else. An "offer" is a message with a button, such as Undo. A device's "seat" is
who it acts as: the game master, a player or the shared display.
"""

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
from companion.ui.reactive.live import (
    Changed,
    Live,
    Scope,
    Tap,
    await_if_needed,
    bind,
    current_scope,
    each,
    live,
)
from companion.ui.services import Services
from companion.ui.widgets.layout import column
from companion.ui.widgets.overlays import Message, dialog_frame, message_bar, rescue_screen

Build = Callable[[], ft.Control]  # builds a screen, a dialog or a part of one

_ABOVE_THE_BUTTONS = 132  # a message at this height clears those at the foot of a screen
_SCREEN_CHANGED = "The screen changed under that tap, so it did not count."
_SORRY = "Something went wrong, but your game is saved. The details are in the log file."
_MASTER_ONLY = "Only the game master can reach the library, the settings and other games."
_MESSAGE_SECONDS = 3.5  # a message stays this long, plus the time that it takes to read
_OFFER_LASTS_LONGER = 4  # multiplies those seconds for a message with a button
_LETTERS_READ_A_SECOND = 25

log = logging.getLogger(__name__)


class Screen(NamedTuple):
    """What a device shows at one address."""

    build: Build
    # In play, Space is the primary button, so no other button may take the keyboard.
    in_play: bool = False
    keys: Callable[[ft.KeyboardEvent], object] | None = None  # handles a key press
    arrive: Callable[[], object] | None = None  # called when it is shown, and on reconnecting
    leave: Callable[[], object] | None = None  # called when another screen replaces it
    undo: Tap | None = None  # offered if the screen cannot be drawn
    turned: Callable[[], bool] = lambda: False  # whether the player to act sits across the table
    # Gives the game's turn, phase and question. When they change, every tap means something new.
    moment: Callable[[], object] = lambda: None
    shape: Callable[[], object] = lambda: None  # when it changes, the screen is built anew
    # Gives how far down the screen a message floats, if the screen's foot must stay in sight.
    message_top: Callable[[], float] | None = None


class Dialog(NamedTuple):
    """A dialog that is open. `Device.open` explains its fields."""

    title: Live[str]
    build: Build
    width: int
    while_: Callable[[], object]
    keys: Callable[[ft.KeyboardEvent], object] | None = None
    turned: bool = False


class Device:
    """One browser tab or window. Screens reach the data, and speak to the user, through it."""

    def __init__(self, page: ft.Page, services: Services) -> None:
        self.page = page
        self.services = services
        self.screen = Screen(ft.Container)
        self.dialogs: list[Dialog] = []  # the last is on top
        self.message: Message | None = None
        self.connected = True
        self.awake = Awake()
        self.guard = TapGuard(self._say_refused)
        # The address that the app itself has asked for, until the browser gets there; else "".
        self.requested_route = ""
        self._last_cover: tuple[object, ...] = ()  # the screen, dialogs and offer last shown
        self._last_moment: object = None
        self._broken = False  # the rescue screen stands in for the screen
        self._rebuilds = 0  # raising it has the screen built anew
        self._scope = Scope(self)
        self._tasks: set[asyncio.Task[None]] = set()
        self._context = copy_context()
        self._mount()

    @property
    def actor(self) -> str:
        """This device's seat: GAME_MASTER, DISPLAY, a player's id, or NO_SEAT."""
        hosting = self.services.hosting
        guest = self.services.guest
        if hosting is None or guest is None:
            return self.services.actor
        if not hosting.is_open:
            return NO_SEAT
        return hosting.seat_of(guest) or NO_SEAT

    @property
    def is_master(self) -> bool:
        return self.actor == GAME_MASTER

    @property
    def data_folder(self) -> DataFolder:
        """The user's data, which only the game master may have.

        Every screen reaches the data through here, so none can forget to check the seat.
        """
        if not self.is_master:
            raise Forbidden(_MASTER_ONLY)
        return self.services.data_folder

    @property
    def games(self) -> Games:
        """The kinds of game that can be played."""
        return self.services.data_folder.definitions

    @property
    def hosting(self) -> Hosting:
        """The controls for joining, which only the game master may have."""
        if not (self.is_master and self.services.hosting):
            raise Forbidden("Only the game master can invite, seat or remove a device.")
        return self.services.hosting

    @property
    def preferences(self) -> Preferences:
        return self.services.data_folder.settings.preferences

    @property
    def width(self) -> float:
        """The page's width, or a tablet's until the browser has told it."""
        return self.page.width or 1180

    @property
    def height(self) -> float:
        """The page's height, or a tablet's until the browser has told it."""
        return self.page.height or 820

    @property
    def layout(self) -> Literal["phone", "upright", "wide"]:
        """The class of the page's width: a phone, an upright tablet, or anything wider."""
        width = self.width
        if width < 700:
            return "phone"
        if width < 1050:
            return "upright"
        return "wide"

    @property
    def on_its_side(self) -> bool:
        """Whether this is a phone in landscape."""
        return self.height < 500 and self.width > self.height

    @property
    def is_small(self) -> bool:
        """Whether this is a phone, either way up."""
        return self.layout == "phone" or self.on_its_side

    @property
    def in_play(self) -> bool:
        return self.screen.in_play

    @property
    def scale(self) -> float:
        """The chosen text size, as a multiple of the normal one."""
        return self.preferences.text_scale

    def photo_source(self, photo: str) -> str:
        """Return where the browser or the window finds a photo, or "" if it is missing."""
        if photo not in self.services.data_folder.photos:
            return ""
        return self.services.photos_in + photo_name(photo)

    def show(self, screen: Screen) -> None:
        """Replace the screen, and close every dialog."""
        if self.screen.leave:
            self.screen.leave()
        self.screen = screen
        self.dialogs = []
        self._broken = False
        if screen.in_play and self._offer():
            self.clear_message()  # it would cover the orders, and look like the game's own Undo
        if screen.arrive:
            screen.arrive()

    def show_afresh(self) -> None:
        """Show the same screen as if it had just been reached, with all its controls new."""
        self.show(self.screen)
        self._rebuilds += 1

    def go_away(self) -> None:
        """Drop the controls of a browser that has lost its connection.

        Flet sends a returning browser the whole page, and the browser hangs if that holds its old
        controls. They might also belong to a seat that it has lost meanwhile, so it gets new ones.
        """
        self.connected = False
        batch.forget(self.page)

    def come_back(self) -> None:
        """Build everything anew for a browser that has reconnected."""
        self.connected = True
        self._broken = False  # the lost connection may be all that kept the screen from being sent
        # The browser would never answer what the old wake lock and the old guard asked it.
        self.awake = Awake()
        self.guard = TapGuard(self._say_refused)
        self._close_finished_dialogs()
        self._mount_or_rescue()
        if self.screen.arrive:
            self.screen.arrive()

    async def go(self, route: str) -> None:
        """Go to another address. Only the game master may."""
        if not self.is_master:
            raise Forbidden(_MASTER_ONLY)
        self.requested_route = route
        await self.page.push_route(route)

    def open(
        self,
        title: Live[str],
        build: Build,
        width: int = 520,
        while_: Callable[[], object] = lambda: True,
        keys: Callable[[ft.KeyboardEvent], object] | None = None,
        turned: bool | None = None,
    ) -> None:
        """Open a dialog, which closes by itself once `while_()` is false.

        `keys` handles key presses while it is on top. A `turned` dialog faces the player across
        the table. With None, it faces the same way as whatever it covers.
        """
        if turned is None:
            turned = self.dialogs[-1].turned if self.dialogs else self.screen.turned()
        self.dialogs.append(Dialog(title, build, width, while_, keys, turned))

    def close(self) -> None:
        """Close the dialog that is on top, if there is one."""
        if self.dialogs:
            self.dialogs.pop()

    async def close_after(self, tap: Tap) -> None:
        """Run a tap, and then close the dialog. It stays open if the tap is refused."""
        await await_if_needed(tap())
        self.close()

    def say(self, text: str, button: str = "", tap: Tap | None = None) -> None:
        """Show a message for a while. With a `button` label and its `tap`, it is an offer."""
        message = Message(text, button, tap)
        self.message = message
        self.later(self._fade(message))

    async def _fade(self, message: Message) -> None:
        """Clear a message once there has been time to read it, unless another has replaced it."""
        seconds = _MESSAGE_SECONDS
        if message.tap:
            seconds *= _OFFER_LASTS_LONGER
        await asyncio.sleep(seconds + len(message.text) / _LETTERS_READ_A_SECOND)
        if self.message is message:
            self.clear_message()

    def _say_refused(self, wording_in_play: str) -> None:
        """Say that the tap guard has refused a tap. Outside play, a general wording is used."""
        self.say(wording_in_play if self.in_play else _SCREEN_CHANGED)

    def clear_message(self) -> None:
        self.message = None

    def _offer(self) -> Message | None:
        """Return the message that is showing, if it has a button."""
        if self.message and self.message.tap:
            return self.message
        return None

    def later(self, work: Coroutine[Any, Any, object]) -> None:
        """Do some work in the background, report any error, and then refresh."""
        # In this device's own context, although another device's tap may have led here.
        task = asyncio.create_task(self.run(lambda: work), context=self._context.copy())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def run(self, tap: Tap) -> None:
        """Run something without the tap guard, report any error, and then refresh."""
        await self._attempt(tap)
        self.refresh()

    async def _attempt(self, tap: Tap) -> None:
        try:
            with distances_in(self.preferences.distances):
                await await_if_needed(tap())
        except Exception as error:
            self.report(error)

    async def tap(self, target: Target, tap: Tap) -> None:
        """Run a tap if the tap guard lets it through, report any error, and then refresh."""
        message_before = self.message

        async def attempt() -> None:
            # A refusal was about the tap before this one. An offer waits for its answer.
            if not self._offer():
                self.clear_message()
            await self._attempt(tap)

        await self.guard.tap(target, attempt, self.refresh)
        if self.message is not message_before:  # the guard does not refresh after a refusal
            self.refresh()

    def handler(self, tap: Callable[[Any], object]) -> Any:
        """Return a Flet event handler that passes its event to `tap`, by way of `run`."""

        async def handle(event: Any) -> None:
            ft.context.disable_auto_update()  # it would compare the whole page again
            await self.run(lambda: tap(event))

        return handle

    def report(self, error: Exception) -> None:
        """Show an error that was written for the user. Log any other, and apologise."""
        if isinstance(error, CompanionError):
            self.say(str(error))
        else:
            log.error("Unexpected error on %s", self.page.route, exc_info=error)
            self.say(_SORRY)

    def refresh(self, by_another: bool = False) -> None:
        """Bring every control up to date, and send the browser what changed.

        `by_another` says that another device's tap is the cause.
        """
        if not self.connected:
            return
        changed: Changed = []
        self.guard.by_another = by_another
        try:
            self._close_finished_dialogs()
            self._tell_guard_of_changes()
            with distances_in(self.preferences.distances):
                self._scope.refresh(changed)
            batch.send(self.page, self.page.controls[0], changed)
        except Exception as error:
            # Flet refused a value halfway, so the browser's copy can no longer be patched.
            self.report(error)
            self.dialogs = []
            self._mount_or_rescue()
        if redraw := self.guard.end_refresh():
            self.later(redraw.wait_until_over(partial(batch.caught_up, self.page)))

    def _close_finished_dialogs(self) -> None:
        self.dialogs = [dialog for dialog in self.dialogs if dialog.while_()]

    def _tell_guard_of_changes(self) -> None:
        """Tell the guard if a screen, dialog or offer has come or gone, or the game moved on."""
        cover = (self.screen, self._rebuilds, *self.dialogs, self._offer())
        moment = self.screen.moment()
        if cover != self._last_cover:
            self.guard.cover_changed()
        if moment != self._last_moment:
            self.guard.moment_changed()
        self._last_cover = cover
        self._last_moment = moment

    def _mount_or_rescue(self) -> None:
        """Mount the screen, or the rescue screen if Flet will not take it."""
        try:
            self._mount()
        except Exception:
            self._broken = True
            self.dialogs = []
            self._mount()

    def _mount(self) -> None:
        """Build every control anew, and send the browser the whole page."""
        self._scope = Scope(self)
        with distances_in(self.preferences.distances):
            root = self._scope.build(self._root)
        self.page.controls = []
        self.page.update()
        self.page.controls = [root]
        self.page.update()

    def _root(self) -> ft.Control:
        """Build the three layers of the page: the screen, the dialogs and the message."""

        def has_dialog() -> bool:
            return bool(self.dialogs)

        screen = ft.Semantics(content=live(self._screen_depends_on, lambda _: self._draw_screen()))
        dialogs = each(ft.Stack(fit=ft.StackFit.EXPAND), lambda: self.dialogs, self._draw_dialog)
        message = live(self._floating_message, self._draw_message, left=0, right=0)
        bind(message, top=self._message_top, bottom=self._message_bottom)
        offer = live(self._docked_offer, self._draw_message, padding=ft.Padding(0, 4, 0, 8))
        whole_page: dict[str, Any] = {"left": 0, "top": 0, "right": 0, "bottom": 0}
        layers: list[ft.Control] = [
            ft.Container(bind(screen, exclude_semantics=has_dialog), **whole_page),
            # Even empty, this layer would swallow every touch meant for the screen under it.
            bind(ft.Container(dialogs, **whole_page), visible=has_dialog),
            # Taps pass through a message with no button, so that it is never in the way.
            bind(message, ignore_interactions=lambda: not self._offer()),
        ]
        page = column(ft.Stack(layers, expand=True), offer, gap=0, expand=True)
        return ft.SafeArea(ft.Container(page, bgcolor=theme.PAGE), expand=True)

    def _message_top(self) -> float | None:
        """Return how far down a message floats, or None if it floats near the foot."""
        if self.screen.message_top and not self.dialogs:
            return self.screen.message_top()
        return None

    def _message_bottom(self) -> float | None:
        return _ABOVE_THE_BUTTONS if self._message_top() is None else None

    def _docked_offer(self) -> Message | None:
        """Return the offer that has a row of its own under the screen, so as to cover no button.

        A table screen fills the page exactly, so in play an offer floats as any message does.
        """
        return None if self.in_play else self._offer()

    def _floating_message(self) -> Message | None:
        return None if self._docked_offer() else self.message

    def _screen_depends_on(self) -> tuple[object, ...]:
        """Return everything whose change has the screen built anew."""
        # Outside play the height is left out, so that a soft keyboard redraws nothing.
        height = self.height if self.in_play else None
        return (
            self.screen,
            self.screen.shape(),
            self._broken,
            self._rebuilds,
            self.width,
            height,
            self.preferences.text_size,
            self.preferences.distances,
        )

    def _draw_screen(self) -> ft.Control:
        if self._broken:
            return self._draw_rescue_screen()
        scope = current_scope()
        scope.focusable = not self.screen.in_play
        try:
            return self.screen.build()
        except Exception as error:
            scope.watchers.clear()  # those of the half-built screen
            self.report(error)
        return self._draw_rescue_screen()

    def _draw_rescue_screen(self) -> ft.Control:
        undo = self.screen.undo
        undo_and_retry = partial(self._undo_and_retry, undo) if undo else None
        return rescue_screen(self._retry, undo_and_retry, home=partial(self.go, "/"))

    def _retry(self) -> None:
        self._broken = False
        self._rebuilds += 1

    async def _undo_and_retry(self, undo: Tap) -> None:
        await await_if_needed(undo())
        self._retry()

    def _draw_dialog(self, dialog: Dialog) -> ft.Control:
        return dialog_frame(
            dialog.title,
            dialog.build,
            width=lambda: min(dialog.width, self.width - 16),  # leaves 8 at each side
            height=lambda: self.height - 32,  # leaves a margin above and below
            close=self.close,
            on_top=lambda: dialog is self.dialogs[-1],
            turned=dialog.turned,
        )

    def _draw_message(self, message: Message | None) -> ft.Control | None:
        if message is None:
            return None
        return message_bar(message, lambda: self.width, self.clear_message)
