"""Keeps a device that is not the game master's on the one screen that its seat allows.

The router listens to the seats and to the game. Whenever anything that decides the screen changes,
it blanks the device at once and has the shell follow the route again. For a guest, that leads back
to `seat_device`, which shows the right screen.
"""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any
from urllib.parse import quote, unquote

import flet as ft

from companion.app.joining import lobby
from companion.app.joining.display import display_screen
from companion.app.table import take_seat
from companion.engine.errors import CompanionError
from companion.session.open_game import DISPLAY, OpenGame
from companion.ui.device import Device, Screen


class GuestRouter:
    """Routes one device. A game master's has one too, since that seat can be taken away."""

    def __init__(
        self, device: Device, follow_route: Callable[[], Coroutine[Any, Any, None]]
    ) -> None:
        self._device = device
        self._follow_route = follow_route
        self._hosting = device.services.hosting
        self._guest = device.services.guest
        self._watched_game: OpenGame[Any] | None = None
        self._last_situation = self._situation()
        self._has_screen = False  # whether the screen for that situation is showing
        if self._hosting:
            self._hosting.listeners.add(self._seats_changed)

    def leave(self) -> None:
        """Stop listening, since the device has closed."""
        self._watch(None)
        if self._hosting:
            self._hosting.listeners.discard(self._seats_changed)

    async def seat_device(self) -> None:
        """Show the game to which the device was invited, whatever address it asked for."""
        device = self._device
        game_id = self._game_id()
        open_game = None
        with suppress(CompanionError):
            open_game = await device.services.data_folder.game(game_id)
        if device.is_master or game_id != self._game_id():
            return  # overtaken by another change of seats
        if not self._has_screen:
            watches_another = self._watched_game and self._watched_game.id != game_id
            # A game that has been deleted is still watched, as it may be brought back.
            if open_game or watches_another:
                self._watch(open_game)
            self._last_situation = self._situation()
            self._has_screen = True
            device.show(self._screen(open_game))
        if device.connected and unquote(device.page.route) != f"/game/{game_id}":
            device.requested_route = f"/game/{quote(game_id)}"
            device.later(device.page.push_route(device.requested_route))

    def _game_id(self) -> str:
        """Return the id of the game that guests join, or else the first this device opened."""
        if self._hosting and self._guest:
            return self._hosting.game
        if self._watched_game:
            return self._watched_game.id
        return unquote(self._device.page.route.split("/")[-1])

    def _is_removed(self) -> bool:
        if not (self._hosting and self._guest):
            return False
        return self._hosting.seat_of(self._guest) is None

    def _is_joining_closed(self) -> bool:
        return self._hosting is not None and not self._hosting.is_open

    def _situation(self) -> tuple[object, ...]:
        """Return all that decides which screen is shown, to be compared with what it was."""
        actor = self._device.actor
        if self._device.is_master:
            return (actor,)
        at_game = None
        if self._watched_game:
            game = self._watched_game
            at_game = (game.closed, actor in game.players, actor in game.sitting_out)
        return actor, self._game_id(), self._is_joining_closed(), self._is_removed(), at_game

    def _screen(self, open_game: OpenGame[Any] | None) -> Screen:
        device = self._device
        if self._is_removed():
            return lobby.removed()
        if self._is_joining_closed():
            return lobby.closed()
        if not open_game:
            return lobby.no_game()
        if device.actor == DISPLAY:
            return display_screen(device, open_game)
        if device.actor in open_game.sitting_out:
            return lobby.sitting_out(device, open_game)
        if device.actor in open_game.players:
            return take_seat(device, open_game)
        return lobby.seat_choice(device, open_game)

    def _watch(self, open_game: OpenGame[Any] | None) -> None:
        """Listen to this game in place of the last, or with None to no game."""
        if self._watched_game:
            self._watched_game.listeners.discard(self._reroute_if_needed)
        self._watched_game = open_game
        if open_game:
            open_game.listeners.add(self._reroute_if_needed)

    def _seats_changed(self) -> None:
        is_waiting_for_game = self._has_screen and not self._watched_game
        if is_waiting_for_game and not self._device.is_master:
            self._last_situation = ()  # equals no situation, so the game is looked for again
        self._reroute_if_needed()
        self._device.refresh()

    def _reroute_if_needed(self) -> None:
        situation = self._situation()
        if situation == self._last_situation:
            return
        self._last_situation = situation
        self._has_screen = False
        # Blank the device at once, so that no button of the old seat can be tapped in between.
        device = self._device
        device.clear_message()  # a message can hold a button too
        device.show(Screen(ft.Container))
        device.refresh()
        device.later(self._follow_route())
