"""The game master's view of joining: the invitation, and who has joined."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any
from urllib.parse import quote

import flet as ft

from companion.session.open_game import DISPLAY, GAME_MASTER, OpenGame
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.hosting import NO_SEAT, Guest, Hosting, Invitation
from companion.ui.reactive.live import Var, each, live, when
from companion.ui.widgets.buttons import button, icon_button, toggle
from companion.ui.widgets.labels import caps, icon, note, text
from companion.ui.widgets.layout import MIDDLE, TOP, column, flow, group, grow, panel, row

_LOCAL = (
    "Only this computer can reach that address: it is on no local network, or Companion was"
    " started with --host."
)
_OWN = "This device joined by invitation. Only the computer that runs Companion can let it back in."


def _has_guests_elsewhere(hosting: Hosting, game: str) -> bool:
    """Say whether opening this game would take a device, present or away, out of another."""
    if hosting.game == game:
        return False
    return any(guest.connected or guest.seat != NO_SEAT for guest in hosting.guests())


async def open_invite(device: Device, open_game: OpenGame[Any]) -> None:
    hosting = device.hosting
    if not _has_guests_elsewhere(hosting, open_game.id):
        await hosting.open(open_game.id)

    def body(state: tuple[bool, bool, str]) -> ft.Control:
        is_open, is_here, _ = state
        if not is_here:
            name = next((g.name for g in device.data_folder.games() if g.id == hosting.game), "")
            words = (
                f"The joined devices are at {name or 'a game that has been deleted'}."
                " If you bring them here, the players give up those seats and choose again."
            )
            return _offer(device, open_game, words, "Bring them to this game")
        if not is_open:
            words = "Joining is closed. Devices that have joined keep their seats for next time."
            return _offer(device, open_game, words, "Open joining")
        return column(
            _invitation(device), _guests(device, open_game), _actions(device, open_game), gap=16
        )

    def make() -> ft.Control:
        return live(lambda: (hosting.is_open, hosting.game == open_game.id, device.layout), body)

    device.open("Invite a device", make, 640)


def _offer(device: Device, open_game: OpenGame[Any], words: str, label: str) -> ft.Control:
    bring = button(label, lambda: device.hosting.open(open_game.id), "solid", size=17, height=56)
    close = when(lambda: device.hosting.is_open, partial(_close, device))
    return column(text(words, 16), bring, close, gap=12)


def _close(device: Device) -> ft.Control:
    def tap() -> object:
        if not device.services.guest:
            return device.hosting.close()
        _confirm(device, "Close joining?", _OWN, "Close it", lambda: device.hosting.close())
        return None

    return button("Close joining", tap, picture=ft.Icons.LOCK_OUTLINE)


def _actions(device: Device, open_game: OpenGame[Any]) -> ft.Control:
    show = partial(device.go, f"/display/{quote(open_game.id)}")
    return flow(_close(device), button("Show the display here", show, picture=ft.Icons.TV))


def _invitation(device: Device) -> ft.Control:
    hosting, turned = device.hosting, Var(0)

    def chosen() -> tuple[Invitation, bool] | None:
        every = hosting.invitations()
        return (every[turned() % len(every)], len(every) > 1) if every else None

    def make(choice: tuple[Invitation, bool] | None) -> ft.Control | None:
        if not choice:
            return None
        invitation, several = choice
        code = ft.Image(
            hosting.qr_code(invitation.link),
            width=232,
            height=232,
            border_radius=12,
            semantics_label="QR code of the invitation",
        )
        spaced = ft.TextStyle(letter_spacing=4)
        words = column(
            note("On the same Wi-Fi, scan this. Or open", 15),
            group(text(invitation.address, 26, bold=True), identifier="address"),
            note("in a browser, and type", 15),
            group(
                text(invitation.code, 36, theme.GOLD, bold=True, style=spaced), identifier="code"
            ),
            text(_LOCAL, 14, theme.BAD) if invitation.local else None,
            note("Allow Companion through the firewall if asked. Plain http is not private.", 13),
            button("Try another address", lambda: turned.set(turned() + 1), size=14)
            if several
            else None,
            gap=6,
        )
        if device.layout == "phone":
            return column(row(code, alignment=MIDDLE), words, gap=12)
        return row(code, grow(words), gap=20, vertical_alignment=TOP)

    return live(chosen, make)


def _seats(open_game: OpenGame[Any]) -> dict[str, str]:
    return {**open_game.players, DISPLAY: "Display", GAME_MASTER: "Game master"}


def _guests(device: Device, open_game: OpenGame[Any]) -> ft.Control:
    def line(guest: Guest) -> ft.Control:
        def seat() -> str:
            return _seats(open_game).get(guest.seat, "Choosing a seat")

        state = "connected" if guest.connected else "away"
        state = "this device" if guest.id == device.services.guest else state
        picture = ft.Icons.WIFI if guest.connected else ft.Icons.WIFI_OFF
        words = column(text(seat, 16, bold=True, lines=1), note(f"{guest.name}, {state}"), gap=0)
        content = row(
            icon(picture, 22, theme.GOOD if guest.connected else theme.DIM),
            grow(group(words)),
            button(
                "Seat", partial(_open_seats, device, open_game, guest), name=f"Seat {guest.name}"
            ),
            icon_button(
                ft.Icons.PERSON_REMOVE_OUTLINED,
                f"Remove {guest.name}",
                partial(_confirm_removal, device, guest),
            ),
        )
        return panel(content, theme.CARD, ft.Padding(12, 6, 4, 6))

    hosting = device.hosting
    return column(
        caps("Devices"),
        when(lambda: not hosting.guests(), lambda: note("None has joined yet.", 15)),
        each(column(gap=6), hosting.guests, line),
    )


def _open_seats(device: Device, open_game: OpenGame[Any], guest: Guest) -> None:
    def give(seat: str) -> object:
        return device.close_after(lambda: device.hosting.assign(guest.id, seat))

    def make() -> ft.Control:
        seats = (
            toggle(name, seat == guest.seat, partial(give, seat))
            for seat, name in _seats(open_game).items()
        )
        warning = "A game master's device reaches every game, the library and the settings."
        return column(*seats, note(warning))

    device.open(f"Seat {guest.name}", make, 400, lambda: device.hosting.game == open_game.id)


def _confirm_removal(device: Device, guest: Guest) -> None:
    words = "It loses its seat, and the invitation changes. The other devices play on."
    words = _OWN if guest.id == device.services.guest else words
    _confirm(
        device, f"Remove {guest.name}?", words, "Remove it", lambda: device.hosting.remove(guest.id)
    )


def _confirm(
    device: Device, title: str, words: str, label: str, act: Callable[[], Awaitable[None]]
) -> None:
    tap = partial(device.close_after, act)
    device.open(title, lambda: column(note(words, 15), button(label, tap, "bad"), gap=12), 400)
