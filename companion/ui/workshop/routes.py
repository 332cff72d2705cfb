"""The routes under /workshop/<collection>, and the shortcuts into them."""

from functools import partial
from typing import Any

import flet as ft

from companion.engine.content.packs import singular
from companion.ui.device import Build, Device
from companion.ui.widgets.buttons import button
from companion.ui.workshop.collection_page import collection_page, scenarios_tab
from companion.ui.workshop.collections import collection, own_alias
from companion.ui.workshop.declaration import Workshop
from companion.ui.workshop.profile_lists import profiles_tab


def workshop_screen(
    device: Device, workshop: Workshop[Any], pack_key: str, address_parts: list[str]
) -> Build:
    """Return an editor, or the collection at a tab, for the address /workshop/<pack_key>/...

    `address_parts` are the parts of the address after the collection's key.
    """
    if editor := workshop.editor(device, pack_key, address_parts):
        return editor
    match address_parts:
        case ["new", "scenarios"]:
            return workshop.scenario_editor(device, pack_key, "")
        case ["scenarios", key]:
            return workshop.scenario_editor(device, pack_key, key)
    tabs = {kind: profiles_tab(device, workshop, pack_key, kind) for kind in workshop.kinds}
    tabs.update(workshop.tabs(device, pack_key))
    tabs["scenarios"] = scenarios_tab(device, pack_key)
    tools = workshop.tools(device, pack_key)
    if address_parts:
        first_tab = address_parts[0]
    else:
        pack = collection(device, pack_key)
        kinds_with_profiles = (kind for kind in workshop.kinds if pack.of(kind))
        first_tab = next(kinds_with_profiles, "")
    return collection_page(device, pack_key, tabs, first_tab, tools)


def shortcuts(
    device: Device, workshop: Workshop[Any], tail: str = "", expand: bool = True
) -> list[ft.Control]:
    """Return the buttons that make a profile in the game's own collection.

    `tail` is added to the end of each one's route.
    """
    own = own_alias(device, workshop.pack_type)
    return [
        button(
            workshop.shortcut_label.format(singular(kind)),
            partial(device.go, f"/workshop/{own}/new/{kind}{tail}"),
            "solid",
            picture=picture,
            height=56,
            expand=expand,
        )
        for kind, picture in workshop.shortcuts.items()
    ]
