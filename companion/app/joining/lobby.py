"""What an invited device shows while it has no seat at a game, or sits out."""

from functools import partial
from typing import Any

import flet as ft

from companion.engine.rules.player_changes import ReturnToGame
from companion.session.open_game import DISPLAY, OpenGame
from companion.ui import theme
from companion.ui.device import Build, Device, Screen
from companion.ui.hosting import NO_SEAT, Hosting
from companion.ui.reactive.live import each
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.labels import caps, icon, note, text
from companion.ui.widgets.layout import CENTRE, column, grow, pad, panel, row, scrolling
from companion.ui.widgets.pages import margin

_SEAT_GONE = "Your seat is no longer in this game. Choose another, or wait for it to come back."


def _notice(picture: ft.IconData, title: str, message: str, way_on: Build | None = None) -> Screen:
    """Return a screen that says something, above any button that `way_on` builds."""

    def build() -> ft.Control:
        content = column(
            icon(picture, 56, theme.GOLD),
            text(title, 24, bold=True, centred=True),
            note(message, 16, centred=True),
            way_on() if way_on else None,
            gap=12,
        )
        return ft.Container(panel(content, pad=24, width=400), alignment=CENTRE, padding=12)

    return Screen(build)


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


def sitting_out(device: Device, open_game: OpenGame[Any]) -> Screen:
    """Return the screen of a player who sits out, from which they can only return."""
    come_back = partial(Seat(device, open_game).play, ReturnToGame(player=device.actor))
    return _notice(
        ft.Icons.PAUSE_CIRCLE_OUTLINE,
        "You are sitting out",
        "Your seat is kept, and the game goes on without you.",
        way_on=lambda: button("Return", come_back, "solid"),
    )


def _seat_card(
    hosting: Hosting, guest_id: str, seat: str, name: str, picture: ft.IconData, about: str
) -> ft.Control:
    """Draw a seat that this guest can claim with a tap, unless another has taken it."""

    def holders() -> str:
        return ", ".join(guest.name for guest in hosting.guests() if guest.seat == seat)

    def is_taken() -> bool:
        return seat != DISPLAY and bool(holders())  # there may be any number of displays

    caption = column(
        text(name, 19, lambda: theme.DIM if is_taken() else theme.INK, bold=True, lines=2),
        note(lambda: f"Taken by {holders()}" if is_taken() else about),
        gap=2,
    )
    symbol = icon(
        lambda: ft.Icons.LOCK_OUTLINE if is_taken() else picture,
        size=32,
        colour=lambda: theme.DIM if is_taken() else theme.GOLD,
    )
    claim = partial(hosting.claim, guest_id, seat)
    return card_button(row(symbol, grow(caption), gap=14), claim, padding=14)


def seat_choice(device: Device, open_game: OpenGame[Any]) -> Screen:
    """Return the screen on which a guest chooses to be a player or the display."""
    hosting = device.services.hosting
    guest_id = device.services.guest
    if not (hosting and guest_id):
        return no_game()
    seat_card = partial(_seat_card, hosting, guest_id)

    def player_card(player: tuple[str, str]) -> ft.Control:
        seat, name = player
        return seat_card(seat, name, ft.Icons.PERSON, "Play from this device")

    def build() -> ft.Control:
        own_name = next((guest.name for guest in hosting.guests() if guest.id == guest_id), "")
        players = each(column(gap=10), lambda: list(open_game.players.items()), player_card)
        display = seat_card(DISPLAY, "Display", ft.Icons.TV, "Show the game to the whole table")
        if device.width > device.height:  # a television is hard to scroll past eight players
            seats = [display, players]
        else:
            seats = [players, display]
        body = column(
            caps("Choose your seat", theme.GOLD),
            text(lambda: open_game.name, 28, bold=True, lines=3),
            note(open_game.definition.title, 16),
            text(_SEAT_GONE, 16, theme.GOLD) if device.actor != NO_SEAT else None,
            ft.Container(height=4),
            *seats,
            note(f"This device is {own_name}. The game master can change its seat."),
            gap=10,
        )
        return scrolling(ft.Container(body, padding=pad(margin(device, most=520), 32)))

    return Screen(
        build,
        arrive=lambda: open_game.listeners.add(device.refresh),
        leave=lambda: open_game.listeners.discard(device.refresh),
    )
