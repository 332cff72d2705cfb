"""Keeps a device that is not the game master's on the one screen that its seat allows."""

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
    def __init__(self, device: Device, follow_route: Callable[[], Coroutine[Any, Any, None]]):
        self._device, self._follow_route = device, follow_route
        self._hosting, self._guest = device.services.hosting, device.services.guest
        self._open_game: OpenGame[Any] | None = None
        self._place, self._seated = self._where(), False
        if self._hosting:
            self._hosting.listeners.add(self._seats_changed)

    def leave(self) -> None:
        self._watch(None)
        if self._hosting:
            self._hosting.listeners.discard(self._seats_changed)

    async def seat_device(self) -> None:
        """Whatever address it asks for, it gets the game to which it was invited."""
        device, game, open_game = self._device, self._game(), None
        with suppress(CompanionError):
            open_game = await device.services.data_folder.game(game)
        if device.is_master or game != self._game():
            return  # overtaken by another change of seats
        if not self._seated:
            if open_game or (self._open_game and self._open_game.id != game):
                self._watch(open_game)  # a deleted game is still watched, as it may be brought back
            self._place, self._seated = self._where(), True
            device.show(self._screen(open_game))
        if device.connected and unquote(device.page.route) != f"/game/{game}":
            device.route = f"/game/{quote(game)}"
            device.later(device.page.push_route(device.route))

    def _game(self) -> str:
        if self._hosting and self._guest:
            return self._hosting.game
        return (
            self._open_game.id
            if self._open_game
            else unquote(self._device.page.route.split("/")[-1])
        )

    def _is_removed(self) -> bool:
        return bool(self._hosting and self._guest and self._hosting.seat_of(self._guest) is None)

    def _where(self) -> tuple[object, ...]:
        """All that decides which screen is shown."""
        actor, open_game = self._device.actor, self._open_game
        if self._device.is_master:
            return (actor,)
        is_open = self._hosting and self._hosting.is_open
        there = open_game and (open_game.closed, actor in open_game.players)
        return actor, self._game(), is_open, self._is_removed(), there

    def _screen(self, open_game: OpenGame[Any] | None) -> Screen:
        device = self._device
        if self._is_removed():
            return lobby.removed()
        if self._hosting and not self._hosting.is_open:
            return lobby.closed()
        if not open_game:
            return lobby.no_game()
        if device.actor == DISPLAY:
            return display_screen(device, open_game)
        if device.actor in open_game.players:
            return take_seat(device, open_game)
        return lobby.seat_choice(device, open_game)

    def _watch(self, open_game: OpenGame[Any] | None) -> None:
        if self._open_game:
            self._open_game.listeners.discard(self._check)
        self._open_game = open_game
        if open_game:
            open_game.listeners.add(self._check)

    def _seats_changed(self) -> None:
        if self._seated and not self._open_game and not self._device.is_master:
            self._place = ()  # look for the game again
        self._check()
        self._device.refresh()

    def _check(self) -> None:
        device = self._device
        if (place := self._where()) != self._place:
            # At once, so that no button of the old seat can be tapped in between.
            self._place, self._seated = place, False
            device.clear_message()  # a message can hold a button too
            device.show(Screen(ft.Container))
            device.refresh()
            device.later(self._follow_route())
