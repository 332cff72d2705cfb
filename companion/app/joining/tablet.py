"""Use a tablet: the QR code that makes another device the game master."""

from functools import partial

import flet as ft

from companion.app.joining.invitation import invitation_view
from companion.engine.words import count
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.hosting import Invitation, Tablets
from companion.ui.reactive.live import live
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import column, flow, group

_WHO_GETS_IN = (
    "The code holds a key. Anyone on this network who has it is a game master, and can change or"
    " delete all your games. For players' phones, use Invite a device in a game's menu."
)
_CLOSED = "No tablet can get in. One that has scanned the code carries on when you open it again."
_KEY_CHANGED = (
    "The key is changed. Each tablet must scan the new code, and no invited device is a game"
    " master any more."
)


def tablet_button(device: Device) -> ft.Control | None:
    """Return the button that lets tablets in, or None unless this computer serves the app."""
    tablets = device.services.tablets
    if tablets is None:
        return None
    return button(
        "Use a tablet",
        partial(_open, device, tablets),
        lambda: "good" if tablets.is_open else "outline",
        picture=lambda: ft.Icons.WIFI if tablets.is_open else ft.Icons.TABLET_MAC,
    )


async def _open(device: Device, tablets: Tablets) -> None:
    await tablets.open()

    def body(is_open: bool) -> ft.Control:
        if is_open:
            return _while_open(device, tablets)
        reopen = button("Open to tablets", tablets.open, "solid", size=17, height=56)
        return column(text(_CLOSED, 16), reopen, gap=12)

    device.open("Use a tablet", lambda: live(lambda: tablets.is_open, body), width=640)


def _while_open(device: Device, tablets: Tablets) -> ft.Control:
    async def change_key() -> None:
        await tablets.change_key()
        device.say(_KEY_CHANGED)

    def who_is_in() -> str:
        if not tablets.connected:
            return "No tablet is connected yet."
        return f"Connected: {count(tablets.connected, 'tablet')}."

    return column(
        invitation_view(device, tablets.invitations, _directions),
        group(text(who_is_in, 16, bold=True), live_region=True),
        flow(
            button("Close to tablets", tablets.close, picture=ft.Icons.LOCK_OUTLINE),
            button("Change the key", change_key, picture=ft.Icons.KEY),
        ),
        gap=16,
    )


def _directions(invitation: Invitation) -> list[ft.Control]:
    return [
        text("On the same Wi-Fi, scan this with the tablet's camera. Leave this computer on.", 16),
        text(_WHO_GETS_IN, 15, theme.GOLD),
        note("With no camera, open", 14),
        group(text(invitation.link, 14), identifier="tablet-link"),
    ]
