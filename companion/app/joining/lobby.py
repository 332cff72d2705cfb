"""What an invited device shows while it has no seat at a game."""

from functools import partial
from typing import Any

import flet as ft

from companion.session.open_game import DISPLAY, OpenGame
from companion.ui import theme
from companion.ui.device import Device, Screen
from companion.ui.reactive.live import each
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.labels import caps, icon, note, text
from companion.ui.widgets.layout import CENTRE, column, grow, pad, panel, row, scrolling
from companion.ui.widgets.pages import margin


def _notice(picture: ft.IconData, title: str, words: str) -> Screen:
    def make() -> ft.Control:
        content = column(
            icon(picture, 56, theme.GOLD),
            text(title, 24, bold=True, centred=True),
            note(words, 16, centred=True),
            gap=12,
        )
        return ft.Container(panel(content, pad=24, width=400), alignment=CENTRE, padding=12)

    return Screen(make)


def removed() -> Screen:
    return _notice(
        ft.Icons.PHONELINK_ERASE,
        "This device has been removed",
        "To join again, ask the game master for a new invitation.",
    )


def closed() -> Screen:
    return _notice(
        ft.Icons.LOCK_OUTLINE,
        "The game master has closed joining",
        "Your seat is kept. This page carries on when the game is opened again.",
    )


def no_game() -> Screen:
    return _notice(
        ft.Icons.HOURGLASS_EMPTY,
        "Waiting for a game",
        "The last one is no longer there. The game master can invite you to another.",
    )


def seat_choice(device: Device, open_game: OpenGame[Any]) -> Screen:
    hosting, me = device.services.hosting, device.services.guest
    if not (hosting and me):
        return no_game()

    def holder(seat: str) -> str:
        return ", ".join(guest.name for guest in hosting.guests() if guest.seat == seat)

    def option(seat: str, name: str, picture: ft.IconData, about: str) -> ft.Control:
        def taken() -> bool:
            return seat != DISPLAY and bool(holder(seat))

        words = column(
            text(name, 19, lambda: theme.DIM if taken() else theme.INK, bold=True, lines=2),
            note(lambda: f"Taken by {holder(seat)}" if taken() else about),
            gap=2,
        )
        mark = icon(
            lambda: ft.Icons.LOCK_OUTLINE if taken() else picture,
            32,
            lambda: theme.DIM if taken() else theme.GOLD,
        )
        claim = partial(hosting.claim, me, seat)
        return card_button(row(mark, grow(words), gap=14), claim, padding=14)

    def player(entry: tuple[str, str]) -> ft.Control:
        return option(*entry, ft.Icons.PERSON, "Play from this device")

    def make() -> ft.Control:
        name = next((guest.name for guest in hosting.guests() if guest.id == me), "")
        players = each(column(gap=10), lambda: list(open_game.players.items()), player)
        display = option(DISPLAY, "Display", ft.Icons.TV, "Show the game to the whole table")
        body = column(
            caps("Choose your seat", theme.GOLD),
            text(lambda: open_game.name, 28, bold=True, lines=3),
            note(open_game.definition.title, 16),
            ft.Container(height=4),
            # A television is hard to scroll past eight players.
            *((display, players) if device.width > device.height else (players, display)),
            note(f"This device is {name}. The game master can change its seat."),
            gap=10,
        )
        return scrolling(ft.Container(body, padding=pad(margin(device, 520), 32)))

    return Screen(
        make,
        arrive=lambda: open_game.listeners.add(device.refresh),
        leave=lambda: open_game.listeners.discard(device.refresh),
    )
