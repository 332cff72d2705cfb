"""Asking the screen to stay on while a game is shown."""

from companion.ui.device import Device


def keep_awake(device: Device) -> None:
    async def ask() -> None:
        if not await device.awake.keep(True) and device.connected and not device.message:
            device.say(
                "This browser will not keep the screen awake. If it sleeps, nothing is lost."
            )

    if device.preferences.keep_awake:
        device.later(ask())


def let_sleep(device: Device) -> None:
    if device.connected:
        device.later(device.awake.keep(False))
