"""Quit, which stops the server for every device."""

from functools import partial

import flet as ft

from companion.session.open_game import Forbidden
from companion.ui.device import Device
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import text
from companion.ui.widgets.layout import column, row

_WHAT_HAPPENS = (
    "Everything is saved. Companion closes on every device, until you start it again on the"
    " computer."
)


def _quit(device: Device) -> None:
    if not (device.is_master and device.services.quit):
        raise Forbidden("Only the game master can quit Companion.")
    device.services.quit()


def _ask(device: Device) -> None:
    def build() -> ft.Control:
        stay = button("Keep it open", device.close, expand=True)
        leave = button("Quit Companion", partial(_quit, device), "solid", expand=True)
        return column(text(_WHAT_HAPPENS, 16), row(stay, leave), gap=16)

    device.open("Quit Companion?", build, width=440)


def quit_button(device: Device) -> ft.Control | None:
    """Return the button that asks whether to quit, or None where there is no server to stop."""
    if device.services.quit is None:
        return None
    return button("Quit", partial(_ask, device), picture=ft.Icons.POWER_SETTINGS_NEW)
