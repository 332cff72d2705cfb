"""Handing a file to the player, and taking one."""

import unicodedata
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import flet as ft

from companion.engine import limits
from companion.engine.errors import CompanionError, OverLimit, Refused
from companion.storage.errors import SaveFailed
from companion.ui import theme, transfers
from companion.ui.device import Device
from companion.ui.reactive.live import current_scope
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import icon, note, text
from companion.ui.widgets.layout import TOP, column, row

TOO_LARGE = b"\0too large"  # what index.html sends in place of a file that is too large


def _suits_a_file_name(character: str) -> bool:
    is_letter_mark_or_number = unicodedata.category(character).startswith(("L", "M", "N"))
    return is_letter_mark_or_number or character in "_- "


async def download(title: str, extension: str, data: bytes) -> None:
    """Hand the player a file, named with as much of `title` as is safe in a file's name."""
    name = "".join(filter(_suits_a_file_name, title)).strip() or "companion"
    picker = ft.FilePicker()
    await picker.save_file(file_name=f"{name}.{extension}", src_bytes=transfers.outgoing(data))


def file_button(
    label: str,
    picture: ft.IconData,
    take: Callable[[str, bytes], object],
    most: int = limits.UPLOAD_BYTES,
    what: str = "file",
    **picking: Any,
) -> ft.Control:
    """Return a button that asks for a file, and gives its name and contents to `take`.

    A file of over `most` bytes is refused, and called `what`. `picking` goes to `ft.PickFiles`.
    """

    def picked(event: ft.FilePickerResultEvent) -> object:
        if not event.files:
            return None
        name = event.files[0].name
        data = transfers.incoming(event.files[0].bytes or b"")
        if data is None:
            return None
        if data == TOO_LARGE or len(data) > most:
            megabytes = most // 2**20
            raise OverLimit(f"{name} is too large: Companion reads no {what} over {megabytes} MB.")
        return take(name, data)

    picker = ft.FilePicker(on_result=current_scope().owner.handler(picked))

    def keep_picker_alive() -> None:
        # A phone drops its connection behind the camera, and comes back to new buttons.
        ft.context.page.session.store.set("picker", picker)

    control = button(label, keep_picker_alive, picture=picture)
    assert isinstance(control.content, ft.Container)
    # Safari opens a picker only within the tap itself, not after a trip to Python and back.
    control.content.action = ft.PickFiles(
        picker, with_data=True, cancel_upload_on_window_blur=False, **picking
    )
    control.data = picker  # Flet drops a service that nothing refers to
    return control


def remarks(sentences: Sequence[str]) -> list[ft.Control]:
    """Return a row for each sentence, with an information mark beside it."""
    return [
        row(
            icon(ft.Icons.INFO_OUTLINE, 20, theme.GOLD),
            text(sentence, 14, expand=True),
            vertical_alignment=TOP,
        )
        for sentence in sentences
    ]


def explaining(
    device: Device, take: Callable[[str, bytes], Awaitable[None]]
) -> Callable[[str, bytes], Awaitable[None]]:
    """Wrap `take`, which is given a file's name and contents, so that problems open in a dialog.

    A message would fade, and such problems take a while to put right.
    """

    async def attempt(name: str, data: bytes) -> None:
        try:
            await take(name, data)
        except (SaveFailed, Refused):  # the file is not at fault
            raise
        except CompanionError as error:
            problems = str(error).splitlines()
            device.open(
                "This file cannot be used",
                lambda: column(*remarks(problems), note("Nothing has changed."), gap=12),
            )

    return attempt
