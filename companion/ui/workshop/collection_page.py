"""One collection of any game: its tabs, its scenarios and its menu."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

import flet as ft

from companion.engine.model import checked, clean_name
from companion.engine.words import listed
from companion.ui.device import Device, Make
from companion.ui.reactive.live import Tap, live, shared
from companion.ui.widgets.basics import column, note, row, text
from companion.ui.widgets.buttons import button, card_button, icon_button, primary, tab_row
from companion.ui.widgets.forms import ask_text
from companion.ui.widgets.pages import page
from companion.ui.widgets.search_list import search_list
from companion.ui.workshop.collections import (
    collection,
    copy_collection,
    is_preset,
    save_with_undo,
)
from companion.ui.workshop.printing import open_print
from companion.ui.workshop.transfer import import_button, open_export

WIDTH = 1000


class Tab(NamedTuple):
    make: Make
    new: str  # the primary button's label
    adds: str  # it leads to /workshop/<collection>/new/<this>


def used_by(users: Sequence[str]) -> str:
    return listed([*users[:8], *[f"{len(users) - 8} more"] * (len(users) > 8)])


def deleted(name: str, users: Sequence[str]) -> str:
    lost = f" {used_by(users)} no longer use{'s' * (len(users) == 1)} it." if users else ""
    return f"Deleted {name}.{lost}"


def profile_line(content: ft.Control, name: str, edit: Tap, more: Tap) -> ft.Control:
    dots = icon_button(ft.Icons.MORE_VERT, f"Copy or delete {name}", more)
    return row(card_button(content, edit, expand=True), dots, gap=2)


def scenarios_tab(device: Device, home: str) -> Tab:
    async def delete(key: str) -> None:
        pack = collection(device, home)
        left = dict(pack.list_scenarios())
        gone = left.pop(key)
        await save_with_undo(device, home, checked(pack, scenarios=left), f"Deleted {gone.name}.")
        device.close()

    def entry(item: tuple[str, str, str]) -> ft.Control:
        key, name, description = item
        words = column(
            text(name, 16, bold=True, lines=2), note(description or "No description", 13), gap=0
        )
        game, tail = collection(device, home).game, quote(key, safe="")
        edit = partial(device.go, f"/workshop/{home}/scenarios/{tail}")
        play = partial(device.go, f"/new/{game}/{home}/{tail}")
        menu = partial(
            device.open, name, lambda: button("Delete", partial(delete, key), "bad"), 360
        )
        return row(
            card_button(words, edit, expand=True),
            button("Play", play, "gold", name=f"Play {name}"),
            None if is_preset(home) else icon_button(ft.Icons.MORE_VERT, f"More for {name}", menu),
            gap=6,
        )

    def make() -> ft.Control:
        return search_list(
            partial(collection, device, home),
            lambda pack: [(key, s.name, s.description) for key, s in pack.list_scenarios().items()],
            lambda item: item[1],
            entry,
            empty="No scenarios yet. Play works without one; a scenario keeps a set-up for later.",
        )

    return Tab(make, "New scenario", "scenarios")


def open_collection_menu(device: Device, home: str) -> None:
    library, pack = device.data_folder.library, collection(device, home)

    async def rename(name: str) -> None:
        await library.save(collection(device, home).replace(name=clean_name(name)), home)

    async def delete() -> None:
        last = collection(device, home)
        device.show(device.screen._replace(make=ft.Container))  # it has nothing left to draw
        try:
            await library.delete(home)
            device.say(f"Deleted {last.name}.", "Undo delete", partial(library.save, last, home))
        finally:
            await device.go("/workshop")

    def make() -> ft.Control:
        own = [
            import_button(device, home),
            button("Rename", partial(ask_text, device, "Rename", "Name", pack.name, rename)),
            button("Delete this collection", delete, "bad"),
        ]
        return column(
            button("Export", partial(open_export, device, pack), picture=ft.Icons.DOWNLOAD),
            button("Copy this collection", partial(copy_collection, device, pack)),
            *(() if is_preset(home) else own),
        )

    device.open("Collection", make, 380)


def collection_page(
    device: Device,
    home: str,
    tabs: Mapping[str, Tab],
    first: str,
    tools: Mapping[str, Tap],
) -> Make:
    game = collection(device, home).game
    tab = first if first in tabs else next(iter(tabs))

    def turn_to(name: str) -> None:
        nonlocal tab
        tab = name

    def make() -> ft.Control:
        pack = shared(partial(collection, device, home))
        menu = partial(open_collection_menu, device, home)
        phone = device.layout == "phone"
        play = partial(device.go, f"/new/{game}/{home}")
        chores: dict[str, Tap] = {"Play": play, **tools}
        chores["Print"] = lambda: open_print(device, pack())
        above = row(
            *(button(label, tap, size=14, expand=phone) for label, tap in chores.items()),
            icon_button(ft.Icons.MORE_HORIZ, "Import, export and more", menu, "outline"),
            gap=6,
        )
        if is_preset(home):
            step = primary(
                "Copy, to make changes", lambda: copy_collection(device, pack()), expand=True
            )
        else:
            step = primary(
                lambda: tabs[tab].new,
                lambda: device.go(f"/workshop/{home}/new/{tabs[tab].adds}"),
                expand=True,
            )
        size = 12 if phone and len(tabs) > 4 else 14
        return page(
            device,
            lambda: pack().name,
            above,
            tab_row({name: name.capitalize() for name in tabs}, lambda: tab, turn_to, size),
            live(lambda: tab, lambda name: tabs[name].make()),
            footer=row(step),
            back=partial(device.go, "/workshop"),
            most=WIDTH,
        )

    return make
