"""Taking a photo in a native build, whose file picker cannot open the camera as a browser's can."""

from collections.abc import Awaitable, Callable

import flet as ft

from companion.engine.errors import Refused
from companion.ui.device import Device
from companion.ui.reactive.live import Var
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import CENTRE, column

_NO_CAMERA = "The camera did not start. Allow Companion to use it, or tap Choose a photo."


def open_viewfinder(device: Device, take: Callable[[str, bytes], Awaitable[None]]) -> None:
    """Show what the camera sees. `take` is given a name for the picture, and its contents."""
    import flet_camera  # only a phone's or a tablet's build has it

    def build() -> ft.Control:
        camera = flet_camera.Camera()
        is_ready = Var(False)

        async def start() -> None:
            try:
                lenses = await camera.get_available_cameras()
                back = flet_camera.CameraLensDirection.BACK
                lens = next((lens for lens in lenses if lens.lens_direction == back), lenses[0])
                await camera.initialize(lens, flet_camera.ResolutionPreset.HIGH, enable_audio=False)
            except (IndexError, RuntimeError, TimeoutError):  # there is none, or it is not allowed
                device.close()
                raise Refused(_NO_CAMERA) from None
            is_ready.set(True)

        async def shoot() -> None:
            picture = await camera.take_picture()
            device.close()
            await take("The photo", picture)

        device.later(start())
        return column(
            ft.Container(camera, height=min(360, device.height / 2), alignment=CENTRE),
            note("Keep the miniature in the middle."),
            button("Take it", shoot, "solid", enabled=is_ready, size=17, height=56),
            gap=12,
        )

    device.open("Take a photo", build, width=480)
