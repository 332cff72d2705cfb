"""The routes under /workshop/<collection>, and the shortcuts into them."""

from functools import partial
from typing import Any

import flet as ft

from companion.engine.content.packs import singular
from companion.ui.device import Device, Make
from companion.ui.widgets.buttons import button
from companion.ui.workshop.collection_page import collection_page, scenarios_tab
from companion.ui.workshop.collections import collection, own_alias
from companion.ui.workshop.declaration import Workshop
from companion.ui.workshop.profile_lists import profiles_tab


def workshop_screen(
    device: Device, workshop: Workshop[Any], pack_key: str, rest: list[str]
) -> Make:
    if editor := workshop.editor(device, pack_key, rest):
        return editor
    match rest:
        case ["new", "scenarios"]:
            return workshop.scenario_editor(device, pack_key, "")
        case ["scenarios", key]:
            return workshop.scenario_editor(device, pack_key, key)
    tabs = {
        **{kind: profiles_tab(device, workshop, pack_key, kind) for kind in workshop.kinds},
        **workshop.tabs(device, pack_key),
        "scenarios": scenarios_tab(device, pack_key),
    }
    tools = workshop.tools(device, pack_key)
    filled = (kind for kind in workshop.kinds if collection(device, pack_key).of(kind))
    return collection_page(device, pack_key, tabs, rest[0] if rest else next(filled, ""), tools)


def shortcuts(
    device: Device, workshop: Workshop[Any], tail: str = "", expand: bool = True
) -> list[ft.Control]:
    """Each makes a profile in the game's own collection. `tail` ends its route."""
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
