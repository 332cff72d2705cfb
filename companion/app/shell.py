"""Routes. The address names the game, so a reload or a restart returns to it."""

from functools import partial
from urllib.parse import unquote

import flet as ft

from companion.app.bin import bin_screen
from companion.app.home import home_screen
from companion.app.joining.display import display_screen
from companion.app.joining.guest_router import GuestRouter
from companion.app.miniatures.screen import miniatures_screen
from companion.app.reference import reference_screen
from companion.app.rolling.screen import roll_screen
from companion.app.settings import apply_theme, settings_screen
from companion.app.table import take_seat
from companion.app.workshop import overview_screen
from companion.engine.errors import CompanionError
from companion.ui import theme
from companion.ui.device import Device, Screen
from companion.ui.game_screens import screens_of
from companion.ui.reactive import batch
from companion.ui.reactive.live import Var
from companion.ui.services import Services
from companion.ui.workshop.collections import game_at
from companion.ui.workshop.routes import workshop_screen


async def _screen_for(device: Device, route: str) -> Screen:
    match [unquote(part) for part in route.partition("?")[0].strip("/").split("/")]:
        case ["display", game_id]:
            open_game = await device.data_folder.game(game_id)
            return display_screen(device, open_game)
        case ["game", game_id]:
            open_game = await device.data_folder.game(game_id)
            return take_seat(device, open_game)
        case ["new", game, *wanted] if game in device.games:
            return Screen(screens_of(device.games[game]).setup(device, wanted))
        case ["workshop"]:
            return Screen(overview_screen(device))
        case ["workshop", key, *rest]:
            workshop = screens_of(device.games[game_at(device, key)]).workshop
            return Screen(workshop_screen(device, workshop, key, rest))
        case ["rules", game] if game in device.games:
            return Screen(partial(reference_screen, device, device.games[game].reference))
        case ["roll"]:
            return Screen(roll_screen(device))
        case ["miniatures"]:
            return Screen(miniatures_screen(device))
        case ["bin"]:
            return await bin_screen(device)
        case ["settings"]:
            return Screen(partial(settings_screen, device))
    return Screen(home_screen(device))


async def open_device(page: ft.Page, services: Services) -> Device:
    page.title, page.padding = "Companion", 0
    page.theme, page.dark_theme = theme.theme(dark=False), theme.theme(dark=True)
    page.bgcolor = theme.PAGE
    apply_theme(page, services.data_folder.settings.preferences)
    device = Device(page, services)

    shown = Var("")

    async def route_changed() -> None:
        """The browser's Back closes a dialog before it leaves a screen."""
        asked, device.route = unquote(device.route) == unquote(page.route), ""
        if device.dialogs and not asked and page.route != shown():
            device.close()
            await page.push_route(shown())
        elif asked or page.route != shown():
            await follow_route()

    async def follow_route() -> None:
        shown.set(page.route)
        if not device.is_master:
            await router.seat_device()
            return
        route = page.route
        try:
            screen = await _screen_for(device, route)
        except CompanionError as error:
            device.report(error)
            screen = Screen(home_screen(device))
            device.later(device.go("/"))
        if page.route == route and device.is_master:  # else this route has been overtaken
            device.show(screen)

    router = GuestRouter(device, follow_route)

    def key(event: ft.KeyboardEvent) -> object:
        if not device.dialogs:
            return device.screen.keys and device.screen.keys(event)
        if event.key == "Escape":
            device.close()
        elif keys := device.dialogs[-1].keys:
            return keys(event)
        return None

    def come_back() -> None:
        if page.route != shown():  # a bookmark or a typed address, and not Back
            device.dialogs.clear()
        device.come_back()

    def follow_library() -> None:
        if device.is_master and not (device.in_play or device.guard.taps_under_way):
            device.refresh(by_another=True)

    def close() -> None:
        services.data_folder.library.listeners.discard(follow_library)
        router.leave()
        device.show(Screen(ft.Container))

    async def missed() -> None:
        await device.run(device.guard.missed)

    services.data_folder.library.listeners.add(follow_library)
    batch.on_missed_tap(page, missed)
    page.on_route_change = device.handler(lambda _: route_changed())
    page.on_resize = device.handler(lambda _: None)
    page.on_keyboard_event = device.handler(key)
    page.on_connect = device.handler(lambda _: come_back())
    page.on_disconnect = device.handler(lambda _: device.go_away())
    page.on_close = device.handler(lambda _: close())
    page.update()
    await device.run(follow_route)
    return device
