"""The dialog that copies or deletes a profile."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import flet as ft

from companion.ui.device import Device
from companion.ui.widgets.buttons import button
from companion.ui.widgets.layout import column
from companion.ui.workshop.collections import delete_button, is_preset
from companion.ui.workshop.edits import clear_undo_offer
from companion.ui.workshop.entries import LibraryEntry


def copy_button(device: Device, entry: LibraryEntry[Any]) -> ft.Control:
    return button("Copy", partial(device.go, f"{entry.route}/copy"), "plain")


def open_profile_menu(
    device: Device, entry: LibraryEntry[Any], above: Callable[[], Sequence[ft.Control]]
) -> None:
    """Open a profile's menu. `above` makes its card and the buttons that copy it, above Delete."""
    preset = is_preset(entry.collection)

    def menu() -> ft.Control:
        if preset:
            return column(*above())
        return column(*above(), delete_button(device, entry.collection, entry.kind, entry.key))

    clear_undo_offer(device)
    device.open("Copy" if preset else "Copy or delete", menu, width=420)
