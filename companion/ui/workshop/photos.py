"""Taking, choosing and removing a profile's photo."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from companion.engine import limits
from companion.engine.content.appearance import Appearance
from companion.exchange import pictures
from companion.storage.photos import photo_id
from companion.ui.device import Device
from companion.ui.reactive.live import finish, live, when
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import badge
from companion.ui.widgets.layout import TOP, flow, grow, row
from companion.ui.workshop.files import explaining, file_button

# app/assets/camera.js knows this made-up kind of file.
_CAMERA = {"file_type": ft.FilePickerFileType.CUSTOM, "allowed_extensions": ["camera"]}
_PICTURES = {"file_type": ft.FilePickerFileType.IMAGE}


def photo_row(
    device: Device, appearance: Callable[[], Appearance], pick: Callable[[str], object]
) -> ft.Control:
    async def change(key: str, said: str) -> None:
        was = appearance().photo
        await finish(pick(key))
        if was not in ("", key):
            device.say(said, "Undo", partial(pick, was))

    async def take(name: str, data: bytes) -> None:
        jpeg = await pictures.to_photo(name, data, device.services.shrink)
        await device.data_folder.add_photos({photo_id(jpeg): jpeg})
        await change(photo_id(jpeg), "The photo is replaced.")

    def source(label: str, picture: ft.IconData, picking: dict[str, Any]) -> ft.Control:
        taking = explaining(device, take)
        return file_button(label, picture, taking, limits.PHOTO_BYTES, "photo", **picking)

    def remove() -> ft.Control:
        tap = partial(change, "", "The photo is removed.")
        return button("Remove the photo", tap, picture=ft.Icons.DELETE_OUTLINE)

    page = device.page
    has_camera = page.web and page.platform and page.platform.is_mobile()
    buttons = flow(
        source("Take a photo", ft.Icons.PHOTO_CAMERA_OUTLINED, _CAMERA) if has_camera else None,
        source("Choose a photo", ft.Icons.IMAGE_OUTLINED, _PICTURES),
        when(lambda: appearance().photo, remove),
    )
    shown = live(appearance, lambda now: badge(now, 72 if device.width < 360 else 104))
    return row(shown, grow(buttons), gap=12, vertical_alignment=TOP)
