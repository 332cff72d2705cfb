"""The two ways in for a list: a file, and a dialog to paste it into."""

from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from companion.engine.errors import BadInput
from companion.ui.device import Device
from companion.ui.drafts import DialogDraftKeeper
from companion.ui.reactive.live import Tap, Var
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import focused, text_field
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column
from companion.ui.widgets.overlays import pinned
from companion.ui.workshop.files import file_button

# Takes a list's name, its contents (text if it was pasted), and what to call once it is imported.
Take = Callable[[str, bytes | str, Tap], Awaitable[None]]

_LONGEST_PASTE = 500_000  # characters
_WHAT_TO_PASTE = (
    "An army list, lines such as “12x Goblin” or “Ogre : 4”, or cells copied from a spreadsheet."
)


def list_buttons(device: Device, take: Take) -> list[ft.Control]:
    """Return the buttons that import a file and a pasted list."""

    def take_file(name: str, data: bytes) -> object:
        return take(name, data, lambda: None)

    paste = partial(_open_pasting, device, take)
    return [
        file_button("Import a file", ft.Icons.FILE_OPEN_OUTLINED, take_file),
        button("Paste a list", paste, picture=ft.Icons.CONTENT_PASTE),
    ]


def _open_pasting(device: Device, take: Take) -> None:
    """Ask for a list. It is kept until it is imported, so that it can be put right."""
    typed = Var("")
    draft = DialogDraftKeeper(device, "list", text=typed)

    async def preview() -> None:
        if len(typed()) > _LONGEST_PASTE:
            raise BadInput("That is too long to paste. Import it as a file.")
        await take("Pasted list", typed(), draft.finish)

    def form() -> ft.Control:
        field = text_field("One miniature a line", typed, typed.set, most=_LONGEST_PASTE + 1)
        field.multiline = True
        field.min_lines = 6
        field.max_lines = 10
        return column(
            draft.notice(),
            note(_WHAT_TO_PASTE, 14),
            focused(device, field),
            pinned(button("Preview", preview, "solid", size=17, height=54), needs=520),
            gap=12,
        )

    device.open("Paste a list", form)
