"""Handing a file to the player, and taking one."""

import re
from collections.abc import Callable

import flet as ft

from companion.ui.reactive.live import current
from companion.ui.widgets.buttons import button


async def download(title: str, extension: str, data: bytes) -> None:
    name = re.sub(r"[^\w\- ]+", "", title).strip() or "companion"
    picker = ft.FilePicker()
    await picker.save_file(file_name=f"{name}.{extension}", src_bytes=data)


def file_button(
    label: str, picture: ft.IconData, take: Callable[[str, bytes], object]
) -> ft.Control:
    """Asks for a file, and gives its name and contents to `take`."""

    def picked(event: ft.FilePickerResultEvent) -> object:
        return event.files and take(event.files[0].name, event.files[0].bytes or b"")

    picker = ft.FilePicker(on_result=current().owner.handler(picked))
    control = button(label, lambda: None, picture=picture)
    assert isinstance(control.content, ft.Container)
    # Safari opens a picker only within the tap itself, not after a trip to Python and back.
    control.content.action = ft.PickFiles(
        picker, with_data=True, cancel_upload_on_window_blur=False
    )
    control.data = picker  # Flet drops a service that nothing refers to
    return control
