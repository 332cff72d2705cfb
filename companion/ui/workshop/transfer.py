import flet as ft

from companion.core.packs import BasePack
from companion.ui.device import Device
from companion.ui.widgets.buttons import button


def import_button(device: Device, into: str | None) -> ft.Control:
    return button("Import a file", lambda: None)


def open_export(device: Device, pack: BasePack) -> None: ...
