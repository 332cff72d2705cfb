"""One collection of any game: its tabs, its scenarios and its menu."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

import flet as ft

from companion.engine.library.history import Edit
from companion.engine.library.reach import Subject
from companion.ui.device import Device, Make
from companion.ui.reactive.live import Tap, Var, live, shared
from companion.ui.widgets.buttons import button, card_button, icon_button, primary, tab_row
from companion.ui.widgets.forms import ask_text
from companion.ui.widgets.labels import titled
from companion.ui.widgets.layout import column, row
from companion.ui.widgets.pages import page
from companion.ui.widgets.search_list import search_list
from companion.ui.workshop.collections import (
    collection,
    copy_collection,
    delete_button,
    is_preset,
    shoebox,
    typed_title,
)
from companion.ui.workshop.edits import carry_out, name_reach_first, recent_changes_button
from companion.ui.workshop.exporting import open_export, share
from companion.ui.workshop.importing import import_buttons
from companion.ui.workshop.printing import open_print

WIDTH = 1000
_TAB_WIDTH = 82


class Tab(NamedTuple):
    make: Make
    new: str  # the primary button's label
    adds: str  # it leads to /workshop/<collection>/new/<this>


def scenarios_tab(device: Device, pack_key: str) -> Tab:
    def entry(item: tuple[str, str, str]) -> ft.Control:
        key, name, description = item
        words = titled(name, description or "No description")
        game, tail = collection(device, pack_key).game, quote(key, safe="")
        edit = partial(device.go, f"/workshop/{pack_key}/scenarios/{tail}")
        play = partial(device.go, f"/new/{game}/{pack_key}/{tail}")
        delete = partial(delete_button, device, pack_key, "scenarios", key)
        menu = partial(device.open, name, delete, 360)
        return row(
            card_button(words, edit, expand=True),
            button("Play", play, "gold", name=f"Play {name}"),
            None
            if is_preset(pack_key)
            else icon_button(ft.Icons.MORE_VERT, f"More for {name}", menu),
            gap=6,
        )

    def make() -> ft.Control:
        return search_list(
            partial(collection, device, pack_key),
            lambda pack: [(key, s.name, s.description) for key, s in pack.scenarios.items()],
            lambda item: item[1],
            entry,
            empty="No scenarios yet. Play works without one; a scenario keeps a set-up for later.",
        )

    return Tab(make, "New scenario", "scenarios")


def open_collection_menu(device: Device, pack_key: str) -> None:
    library, pack = device.data_folder.library, collection(device, pack_key)

    async def rename(name: str) -> None:
        await library.save(
            collection(device, pack_key).replace(name=typed_title(device, name, pack_key)), pack_key
        )

    async def copy() -> None:
        await copy_collection(device, collection(device, pack_key))

    async def delete() -> None:
        edit = Edit(
            f"Deleted {collection(device, pack_key).name}.",
            lambda contents: contents.without_packs([pack_key]),
            Subject(pack_key),
            undoable=True,
            losses=shoebox(device).lost_with(pack_key),
        )
        go_ahead = partial(carry_out, device, edit, "Undo delete")
        await name_reach_first(device, edit, "Delete anyway", go_ahead)

    def make() -> ft.Control:
        own = [
            *import_buttons(device, pack_key),
            button("Rename", partial(ask_text, device, "Rename", "Name", pack.name, rename)),
            button("Delete this collection", delete, "bad"),
        ]
        return column(
            button("Share", partial(share, device, pack), picture=ft.Icons.SHARE),
            button("Export", partial(open_export, device, pack), picture=ft.Icons.DOWNLOAD),
            button("Copy this collection", copy),
            *(() if is_preset(pack_key) else own),
        )

    device.open("Collection", make, 380)


def collection_page(
    device: Device, pack_key: str, tabs: Mapping[str, Tab], first: str, tools: Mapping[str, Tap]
) -> Make:
    game = collection(device, pack_key).game
    tab = Var(first if first in tabs else next(iter(tabs)))

    def make() -> ft.Control:
        pack = shared(partial(collection, device, pack_key))
        menu = partial(open_collection_menu, device, pack_key)
        phone = device.layout == "phone"
        play = partial(device.go, f"/new/{game}/{pack_key}")
        buttons: dict[str, Tap] = {"Play": play, **tools}
        buttons["Print"] = lambda: open_print(device, pack())
        above = row(
            *(button(label, tap, size=14, expand=phone) for label, tap in buttons.items()),
            icon_button(ft.Icons.MORE_HORIZ, "Import, export and more", menu, "outline"),
            gap=6,
        )
        if is_preset(pack_key):
            step = primary(
                "Copy, to make changes", lambda: copy_collection(device, pack()), expand=True
            )
        else:
            step = primary(
                lambda: tabs[tab()].new,
                lambda: device.go(f"/workshop/{pack_key}/new/{tabs[tab()].adds}"),
                expand=True,
            )
        # Two rows, where one would break a word.
        fits = (device.width - 20) / len(tabs) >= _TAB_WIDTH * device.preferences.text_scale
        names = list(tabs)
        halves = [names] if fits else [names[: len(names) // 2], names[len(names) // 2 :]]
        rows = (
            tab_row({name: name.capitalize() for name in half}, tab, tab.set) for half in halves
        )
        return page(
            device,
            lambda: pack().name,
            above,
            column(*rows, gap=4),
            live(tab, lambda name: tabs[name].make()),
            footer=row(step),
            back=partial(device.go, "/workshop"),
            most=WIDTH,
            tool=recent_changes_button(device),
        )

    return make
