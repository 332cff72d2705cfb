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
from companion.ui.reactive.live import await_if_needed, live, when
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import badge
from companion.ui.widgets.layout import TOP, flow, grow, row
from companion.ui.workshop.files import explaining, file_button
from companion.ui.workshop.viewfinder import open_viewfinder

# app/assets/camera.js knows this made-up kind of file.
_CAMERA = {"file_type": ft.FilePickerFileType.CUSTOM, "allowed_extensions": ["camera"]}
_PICTURES = {"file_type": ft.FilePickerFileType.IMAGE}


def _has_camera(device: Device) -> bool:
    """Say whether this is a phone or a tablet."""
    platform = device.page.platform
    return device.services.is_handheld or (platform is not None and platform.is_mobile())


def photo_row(
    device: Device, appearance: Callable[[], Appearance], pick: Callable[[str], object]
) -> ft.Control:
    """Show a portrait beside its photo buttons. `pick` takes a photo's id, or "" for none."""

    async def change(new_photo: str, message: str) -> None:
        old_photo = appearance().photo
        await await_if_needed(pick(new_photo))
        if old_photo and old_photo != new_photo:
            device.say(message, "Undo", partial(pick, old_photo))

    async def take_file(name: str, data: bytes) -> None:
        jpeg = await pictures.to_photo(name, data, device.services.shrink)
        photo = photo_id(jpeg)
        await device.data_folder.add_photos({photo: jpeg})
        await change(photo, "The photo is replaced.")

    def photo_button(label: str, picture: ft.IconData, picking: dict[str, Any]) -> ft.Control:
        take = explaining(device, take_file)
        return file_button(label, picture, take, most=limits.PHOTO_BYTES, what="photo", **picking)

    def remove_button() -> ft.Control:
        remove = partial(change, "", "The photo is removed.")
        return button("Remove the photo", remove, picture=ft.Icons.DELETE_OUTLINE)

    def camera_button() -> ft.Control:
        if device.page.web:
            return photo_button("Take a photo", ft.Icons.PHOTO_CAMERA_OUTLINED, _CAMERA)
        take = partial(open_viewfinder, device, explaining(device, take_file))
        return button("Take a photo", take, picture=ft.Icons.PHOTO_CAMERA_OUTLINED)

    buttons = flow(
        camera_button() if _has_camera(device) else None,
        photo_button("Choose a photo", ft.Icons.IMAGE_OUTLINED, _PICTURES),
        when(lambda: appearance().photo, remove_button),
    )
    portrait = live(appearance, lambda look: badge(look, 72 if device.width < 360 else 104))
    return row(portrait, grow(buttons), gap=12, vertical_alignment=TOP)
