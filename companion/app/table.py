"""The screen of an open game."""

from functools import partial
from typing import Any

import flet as ft

from companion.app.campaigns.story import is_at_start, open_story
from companion.app.game_menu import open_menu
from companion.defence.play import evening_of
from companion.session.open_game import OpenGame
from companion.ui.device import Device, Screen
from companion.ui.game_screens import screens_of
from companion.ui.table.frame import body_top, framed
from companion.ui.table.seat import Seat, keep_awake, let_sleep


def _key_pressed(seat: Seat[Any], event: ft.KeyboardEvent) -> object:
    """Undo on Ctrl+Z, redo on Ctrl+Y or Ctrl+Shift+Z, and tap the gold button on Space."""
    key = event.key.upper()
    if event.ctrl or event.meta:
        if key == "Z":
            return seat.redo() if event.shift else seat.undo()
        if key == "Y":
            return seat.redo()
    elif key in (" ", "SPACE"):
        return seat.primary()
    return None


def take_seat(device: Device, open_game: OpenGame[Any]) -> Screen:
    """Return the screen on which this device plays the game."""
    seat = Seat(device, open_game)
    view = screens_of(open_game.definition).table(seat)
    unread_evening = evening_of(open_game.state)

    def dismiss_notice() -> None:
        open_game.journal.notice = ""

    def arrive() -> None:
        nonlocal unread_evening
        open_game.listeners.add(seat.follow)
        view.selection.arrive()
        if unread_evening and is_at_start(open_game):
            open_story(device, open_game, unread_evening)
        unread_evening = None  # a device arrives again each time that it reconnects
        if device.is_master and open_game.journal.notice:
            device.say(open_game.journal.notice, button="I see", tap=dismiss_notice)
        keep_awake(device)

    def leave() -> None:
        open_game.listeners.discard(seat.follow)
        let_sleep(device)

    return Screen(
        partial(framed, view, partial(open_menu, view)),
        in_play=True,
        keys=partial(_key_pressed, seat),
        arrive=arrive,
        leave=leave,
        undo=seat.undo,
        turned=view.turned,
        moment=lambda: (open_game.moment, seat.game.app_dice),
        shape=view.shape,
        message_top=partial(body_top, device),  # clear of the orders, which are at the foot
    )
