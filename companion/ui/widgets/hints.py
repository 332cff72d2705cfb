"""Short hints for a newcomer. Each stays until it is dismissed."""

from typing import Literal

import flet as ft

from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import when
from companion.ui.widgets.buttons import icon_button
from companion.ui.widgets.labels import icon, text
from companion.ui.widgets.layout import panel, row

HintId = Literal["workshop"]

HINTS: dict[HintId, str] = {
    "workshop": "The quickest start is to copy a preset, and rename its profiles after your own"
    " miniatures.",
}


def hint(device: Device, key: HintId) -> ft.Control:
    """Return a hint, which is shown only to the game master, and only until it is dismissed."""

    def dismiss() -> object:
        hints_read = [*device.preferences.hints_read, key]
        return device.data_folder.settings.change("hints_read", hints_read)

    def is_due() -> bool:
        return device.is_master and key not in device.preferences.hints_read

    def build() -> ft.Control:
        look = theme.LOOKS["info"]
        content = row(
            icon(ft.Icons.LIGHTBULB_OUTLINE, 20, look.ink),
            text(HINTS[key], 13, look.ink, expand=True),
            icon_button(ft.Icons.CLOSE, "Dismiss this hint", dismiss, "info"),
        )
        return panel(content, look.fill, ft.Padding(10, 4, 2, 4))

    return when(is_due, build)
