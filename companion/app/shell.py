"""Chooses a device's screen by its address, and connects the device to its page's events.

The address names the game, so a reload or a restart returns to it.
"""

from functools import partial
from urllib.parse import unquote

import flet as ft

from companion.app.bin import bin_screen
from companion.app.campaigns.routes import screen_under_campaigns
from companion.app.home import home_screen
from companion.app.joining.display import display_screen
from companion.app.joining.guest_router import GuestRouter
from companion.app.miniatures.screen import miniatures_screen
from companion.app.reference import reference_screen
from companion.app.settings import apply_theme, settings_screen
from companion.app.table import take_seat
from companion.app.workshop import overview_screen
from companion.engine.errors import CompanionError
from companion.ui import theme
from companion.ui.device import Device, Screen
from companion.ui.game_screens import screens_of
from companion.ui.reactive import batch
from companion.ui.rolling.screen import roll_screen
from companion.ui.services import Services
from companion.ui.workshop.collections import game_at
from companion.ui.workshop.routes import workshop_screen


async def _screen_for(device: Device, route: str) -> Screen:
    """Return the game master's screen at an address. An unknown one leads to Home."""
    path = route.partition("?")[0].strip("/")
    match [unquote(part) for part in path.split("/")]:
        case ["display", game_id]:
            open_game = await device.data_folder.game(game_id)
            return display_screen(device, open_game)
        case ["game", game_id]:
            open_game = await device.data_folder.game(game_id)
            return take_seat(device, open_game)
        case ["new", game, *address_parts] if game in device.games:
            screens = screens_of(device.games[game])
            return Screen(screens.setup(device, address_parts))
        case ["workshop"]:
            return Screen(overview_screen(device))
        case ["workshop", key, *address_parts]:
            screens = screens_of(device.games[game_at(device, key)])
            return Screen(workshop_screen(device, screens.workshop, key, address_parts))
        case ["rules", game] if game in device.games:
            return Screen(partial(reference_screen, device, device.games[game].reference))
        case ["campaigns", *address_parts]:
            return await screen_under_campaigns(device, address_parts)
        case ["roll"]:
            return Screen(roll_screen(device))
        case ["miniatures"]:
            return Screen(miniatures_screen(device))
        case ["bin"]:
            return await bin_screen(device)
        case ["settings"]:
            return Screen(partial(settings_screen, device))
    return Screen(home_screen(device))


class _Shell:
    """Handles the events of one device's page."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._page = device.page
        self._library = device.services.data_folder.library
        self._shown_route = ""
        self._guest_router = GuestRouter(device, self.follow_route)

    def listen(self) -> None:
        """Subscribe to the page's events, and to changes in the library."""
        device = self._device
        page = self._page
        self._library.listeners.add(self._library_changed)
        batch.on_missed_tap(page, lambda: device.run(device.guard.missed))
        page.on_route_change = device.handler(lambda _: self._route_changed())
        page.on_resize = device.handler(lambda _: None)  # the refresh that follows is all it needs
        page.on_keyboard_event = device.handler(self._key_pressed)
        page.on_connect = device.handler(lambda _: self._reconnected())
        page.on_disconnect = device.handler(lambda _: device.go_away())
        page.on_close = device.handler(lambda _: self._closed())

    async def follow_route(self) -> None:
        """Show the screen at the page's address, or for a guest the one that its seat allows."""
        device = self._device
        route = self._page.route
        self._shown_route = route
        if not device.is_master:
            await self._guest_router.seat_device()
            return
        try:
            screen = await _screen_for(device, route)
        except CompanionError as error:
            device.report(error)
            screen = Screen(home_screen(device))
            device.later(device.go("/"))
        # The address or the seat may have changed while a game was being read.
        if self._page.route == route and device.is_master:
            device.show(screen)

    async def _route_changed(self) -> None:
        """Follow a new address, except that the browser's Back first closes a dialog."""
        device = self._device
        app_asked_for_it = unquote(device.requested_route) == unquote(self._page.route)
        device.requested_route = ""
        if app_asked_for_it:
            await self.follow_route()
        elif self._page.route != self._shown_route:
            if device.dialogs:
                device.close()
                await self._page.push_route(self._shown_route)
            else:
                await self.follow_route()

    def _key_pressed(self, event: ft.KeyboardEvent) -> object:
        """Pass a key to the topmost dialog, or else to the screen. Escape closes a dialog."""
        device = self._device
        if device.dialogs and event.key == "Escape":
            device.close()
            return None
        on_top = device.dialogs[-1] if device.dialogs else device.screen
        if on_top.keys is None:
            return None
        return on_top.keys(event)

    def _reconnected(self) -> None:
        if self._page.route != self._shown_route:  # a bookmark or a typed address, and not Back
            self._device.dialogs.clear()
        self._device.come_back()

    def _library_changed(self) -> None:
        """Show another device's edit. After one of its own taps, a device refreshes anyway."""
        device = self._device
        can_show_library = device.is_master and not device.in_play
        if can_show_library and not device.guard.taps_under_way:
            device.refresh(by_another=True)

    def _closed(self) -> None:
        self._library.listeners.discard(self._library_changed)
        self._guest_router.leave()
        self._device.show(Screen(ft.Container))  # so that the last screen stops listening


async def open_device(page: ft.Page, services: Services) -> Device:
    """Start the app on a new page, at the page's address."""
    page.title = "Companion"
    page.padding = 0
    page.theme = theme.theme(dark=False)
    page.dark_theme = theme.theme(dark=True)
    page.bgcolor = theme.PAGE
    apply_theme(page, services.data_folder.settings.preferences)
    device = Device(page, services)
    shell = _Shell(device)
    shell.listen()
    page.update()
    await device.run(shell.follow_route)
    batch.answer_echoes(page)  # last, so that an answer also says that the first screen was sent
    return device
