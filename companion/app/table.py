"""The screen of an open game."""

from functools import partial
from typing import Any

import flet as ft

from companion.app.game_menu import open_menu
from companion.session.open_game import OpenGame
from companion.ui.device import Device, Screen
from companion.ui.game_screens import screens_of
from companion.ui.table.frame import framed
from companion.ui.table.seat import Seat, keep_awake, let_sleep


def take_seat(device: Device, open_game: OpenGame[Any]) -> Screen:
    seat = Seat(device, open_game)
    view = screens_of(open_game.definition).table(seat)
    make = partial(framed, view, partial(open_menu, view))

    def arrive() -> None:
        open_game.listeners.add(seat.follow)
        view.selection.arrive()
        if device.is_master and (notice := open_game.journal.notice):
            device.say(notice, "I see", lambda: setattr(open_game.journal, "notice", ""))
        keep_awake(device)

    def leave() -> None:
        open_game.listeners.discard(seat.follow)
        let_sleep(device)

    def keys(event: ft.KeyboardEvent) -> object:
        key, command = event.key.upper(), event.ctrl or event.meta
        if command and key in ("Z", "Y"):
            return seat.redo() if key == "Y" or event.shift else seat.undo()
        return seat.primary() if key in (" ", "SPACE") and not command else None

    def moment() -> object:
        return open_game.moment, seat.game.app_dice

    return Screen(make, True, keys, arrive, leave, seat.undo, view.turned, moment, view.shape)
