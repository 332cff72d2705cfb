"""The dialog that copies or deletes a profile."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import flet as ft

from companion.engine import editing
from companion.engine.words import listed
from companion.ui.device import Device
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import text
from companion.ui.widgets.layout import column
from companion.ui.workshop.collections import collection, is_preset, save_deletion
from companion.ui.workshop.entries import Entry


def copy_button(device: Device, entry: Entry[Any]) -> ft.Control:
    return button("Copy", partial(device.go, f"{entry.route}/copy"), "plain")


def open_profile_menu(
    device: Device, entry: Entry[Any], above: Callable[[], Sequence[ft.Control]]
) -> None:
    """`above` makes its card, and the buttons that copy it."""
    pack_key, preset = entry.collection, is_preset(entry.collection)
    users = editing.users(collection(device, pack_key), entry.kind, entry.key)
    named = listed([*users[:8], *[f"{len(users) - 8} more"] * (len(users) > 8)]) if users else ""

    async def delete() -> None:
        left = editing.delete(collection(device, pack_key), entry.kind, entry.key)
        lost = f" {named} no longer use{'s' * (len(users) == 1)} it." if users else ""
        await save_deletion(device, pack_key, left, f"Deleted {entry.profile.name}.{lost}")

    def make() -> ft.Control:
        return column(
            *above(),
            text(f"Used by {named}.") if users else None,
            None if preset else button("Delete", delete, "bad"),
        )

    device.open("Copy" if preset else "Copy or delete", make, 420)
