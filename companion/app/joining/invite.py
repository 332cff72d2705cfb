"""The game master's view of joining: the invitation, and who has joined."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any
from urllib.parse import quote

import flet as ft

from companion.app.joining.invitation import invitation_view
from companion.defence.play import evening_of
from companion.session.open_game import DISPLAY, GAME_MASTER, OpenGame
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.hosting import NO_SEAT, Guest, Hosting, Invitation
from companion.ui.reactive.live import each, live, when
from companion.ui.widgets.buttons import button, icon_button, toggle
from companion.ui.widgets.labels import caps, icon, note, text
from companion.ui.widgets.layout import column, flow, group, grow, panel, row

_LOCKS_ITSELF_OUT = (
    "This device joined by invitation. Only the computer that runs Companion can let it back in."
)


def _has_guests_elsewhere(hosting: Hosting, game: str) -> bool:
    """Return whether opening this game would take a device, present or away, out of another."""
    if hosting.game == game:
        return False
    return any(guest.connected or guest.seat != NO_SEAT for guest in hosting.guests())


async def open_invite(device: Device, open_game: OpenGame[Any]) -> None:
    """Open the dialog, and open joining too unless that would take devices from another game."""
    hosting = device.hosting
    if not _has_guests_elsewhere(hosting, open_game.id):
        await hosting.open(open_game.id)

    def guests_are_here() -> bool:
        return hosting.game == open_game.id

    def depends_on() -> object:
        return hosting.is_open, guests_are_here()

    def body() -> ft.Control:
        if not guests_are_here():
            message = _where_guests_are(device, open_game)
            return _offer_to_open(device, open_game, message, "Bring them to this game")
        if not hosting.is_open:
            message = "Joining is closed. Devices that have joined keep their seats for next time."
            return _offer_to_open(device, open_game, message, "Open joining")
        invitation = invitation_view(device, hosting.invitations, _directions)
        return column(invitation, _guests(device, open_game), _actions(device, open_game), gap=16)

    device.open("Invite a device", lambda: live(depends_on, lambda _: body()), width=640)


def _where_guests_are(device: Device, open_game: OpenGame[Any]) -> str:
    """Say which other game has the joined devices, and what bringing them to this one would do."""
    listings = device.data_folder.games()
    theirs = next((game for game in listings if game.id == device.hosting.game), None)
    name = theirs.name if theirs and theirs.name else "a game that has been deleted"
    evening = evening_of(open_game.state)
    if theirs and evening and theirs.campaign == evening.campaign:
        seats = "each player who is in this evening keeps their seat"
    else:
        seats = "the players give up those seats and choose again"
    return f"The joined devices are at {name}. If you bring them here, {seats}."


def _offer_to_open(
    device: Device, open_game: OpenGame[Any], message: str, label: str
) -> ft.Control:
    """Draw a message, over a button that opens joining at this game."""
    offer = button(label, lambda: device.hosting.open(open_game.id), "solid", size=17, height=56)
    close = when(lambda: device.hosting.is_open, partial(_close_button, device))
    return column(text(message, 16), offer, close, gap=12)


def _close_button(device: Device) -> ft.Control:
    """Return Close joining. It asks first on a device that would shut itself out."""

    async def close() -> None:
        await device.hosting.close()

    async def tap() -> None:
        if device.services.guest:
            _confirm(device, "Close joining?", _LOCKS_ITSELF_OUT, "Close it", close)
        else:
            await close()

    return button("Close joining", tap, picture=ft.Icons.LOCK_OUTLINE)


def _actions(device: Device, open_game: OpenGame[Any]) -> ft.Control:
    show_display = partial(device.go, f"/display/{quote(open_game.id)}")
    display_button = button("Show the display here", show_display, picture=ft.Icons.TV)
    return flow(_close_button(device), display_button)


def _directions(invitation: Invitation) -> list[ft.Control]:
    """Return the lines that tell a player how to join."""
    spaced = ft.TextStyle(letter_spacing=4)
    return [
        note("On the same Wi-Fi, scan this. Or open", 15),
        group(text(invitation.address, 26, bold=True), identifier="address"),
        note("in a browser, and type", 15),
        group(text(invitation.code, 36, theme.GOLD, bold=True, style=spaced), identifier="code"),
    ]


def _seat_names(open_game: OpenGame[Any]) -> dict[str, str]:
    """Return the name of every seat, by its id."""
    return {**open_game.players, DISPLAY: "Display", GAME_MASTER: "Game master"}


def _guests(device: Device, open_game: OpenGame[Any]) -> ft.Control:
    hosting = device.hosting
    return column(
        caps("Devices"),
        when(lambda: not hosting.guests(), lambda: note("None has joined yet.", 15)),
        each(column(gap=6), hosting.guests, partial(_guest_row, device, open_game)),
    )


def _guest_row(device: Device, open_game: OpenGame[Any], guest: Guest) -> ft.Control:
    def seat_name() -> str:
        return _seat_names(open_game).get(guest.seat, "Choosing a seat")

    if guest.id == device.services.guest:
        presence = "this device"
    elif guest.connected:
        presence = "connected"
    else:
        presence = "away"
    if guest.connected:
        signal = icon(ft.Icons.WIFI, 22, theme.GOOD)
    else:
        signal = icon(ft.Icons.WIFI_OFF, 22, theme.DIM)
    caption = column(
        text(seat_name, 16, bold=True, lines=1), note(f"{guest.name}, {presence}"), gap=0
    )
    choose_seat = partial(_open_seats, device, open_game, guest)
    remove = partial(_confirm_removal, device, guest)
    content = row(
        signal,
        grow(group(caption)),
        button("Seat", choose_seat, name=f"Seat {guest.name}"),
        icon_button(ft.Icons.PERSON_REMOVE_OUTLINED, f"Remove {guest.name}", remove),
    )
    return panel(content, theme.CARD, ft.Padding(12, 6, 4, 6))


def _open_seats(device: Device, open_game: OpenGame[Any], guest: Guest) -> None:
    """Open the dialog in which the game master gives a guest a seat."""

    def give(seat: str) -> object:
        return device.close_after(lambda: device.hosting.assign(guest.id, seat))

    def build() -> ft.Control:
        seats = [
            toggle(name, chosen=seat == guest.seat, tap=partial(give, seat))
            for seat, name in _seat_names(open_game).items()
        ]
        warning = "A game master's device reaches every game, the library and the settings."
        return column(*seats, note(warning))

    device.open(
        f"Seat {guest.name}", build, width=400, while_=lambda: device.hosting.game == open_game.id
    )


def _confirm_removal(device: Device, guest: Guest) -> None:
    async def remove() -> None:
        await device.hosting.remove(guest.id)

    if guest.id == device.services.guest:
        warning = _LOCKS_ITSELF_OUT
    else:
        warning = "It loses its seat, and the invitation changes. The other devices play on."
    _confirm(device, f"Remove {guest.name}?", warning, "Remove it", remove)


def _confirm(
    device: Device, title: str, warning: str, label: str, act: Callable[[], Awaitable[None]]
) -> None:
    """Open a dialog with a warning, and a red button that does `act`."""

    def build() -> ft.Control:
        confirm = button(label, partial(device.close_after, act), "bad")
        return column(note(warning, 15), confirm, gap=12)

    device.open(title, build, width=400)
