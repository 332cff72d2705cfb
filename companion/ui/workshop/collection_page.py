"""One collection of any game: its tabs, its scenarios and its menu."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

import flet as ft

from companion.engine.content.packs import BasePack
from companion.engine.library.history import Edit
from companion.engine.library.reach import Subject
from companion.ui.device import Build, Device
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
from companion.ui.workshop.edits import apply_edit, name_reach_first, recent_changes_button
from companion.ui.workshop.exporting import open_export, share
from companion.ui.workshop.importing import import_buttons
from companion.ui.workshop.printing import open_print

WIDTH = 1000
_TAB_WIDTH = 82  # the least in which a tab's name fits


class Tab(NamedTuple):
    """One tab of a collection, and the button that adds to it."""

    build: Build
    new: str  # the primary button's label
    adds: str  # the kind that the button adds, as in /workshop/<collection>/new/<kind>


class _ListedScenario(NamedTuple):
    key: str
    name: str
    description: str


def _listed_scenarios(pack: BasePack) -> list[_ListedScenario]:
    return [
        _ListedScenario(key, scenario.name, scenario.description)
        for key, scenario in pack.scenarios.items()
    ]


def _scenario_row(device: Device, pack_key: str, scenario: _ListedScenario) -> ft.Control:
    game = collection(device, pack_key).game
    quoted_key = quote(scenario.key, safe="")
    edit = partial(device.go, f"/workshop/{pack_key}/scenarios/{quoted_key}")
    play = partial(device.go, f"/new/{game}/{pack_key}/{quoted_key}")
    details = titled(scenario.name, scenario.description or "No description")
    controls = [
        card_button(details, edit, expand=True),
        button("Play", play, "gold", name=f"Play {scenario.name}"),
    ]
    if not is_preset(pack_key):
        menu = partial(delete_button, device, pack_key, "scenarios", scenario.key)
        open_menu = partial(device.open, scenario.name, menu, width=360)
        controls.append(icon_button(ft.Icons.MORE_VERT, f"More for {scenario.name}", open_menu))
    return row(*controls, gap=6)


def scenarios_tab(device: Device, pack_key: str) -> Tab:
    def scenario_list() -> ft.Control:
        return search_list(
            partial(collection, device, pack_key),
            _listed_scenarios,
            lambda scenario: scenario.name,
            partial(_scenario_row, device, pack_key),
            empty="No scenarios yet. Play works without one; a scenario keeps a set-up for later.",
        )

    return Tab(scenario_list, new="New scenario", adds="scenarios")


async def _rename(device: Device, pack_key: str, typed: str) -> None:
    pack = collection(device, pack_key)
    renamed = pack.replace(name=typed_title(device, typed, pack_key))
    await device.data_folder.library.save(renamed, pack_key)


async def _copy(device: Device, pack_key: str) -> None:
    await copy_collection(device, collection(device, pack_key))


async def _delete(device: Device, pack_key: str) -> None:
    edit = Edit(
        f"Deleted {collection(device, pack_key).name}.",
        lambda contents: contents.without_packs([pack_key]),
        Subject(pack_key),
        undoable=True,
        losses=shoebox(device).lost_with(pack_key),
    )
    go_ahead = partial(apply_edit, device, edit, "Undo delete")
    await name_reach_first(device, edit, "Delete anyway", go_ahead)


def open_collection_menu(device: Device, pack_key: str) -> None:
    """Open a collection's menu. A preset's has only what leaves it unchanged."""
    pack = collection(device, pack_key)

    def ask_name() -> None:
        ask_text(device, "Rename", "Name", pack.name, partial(_rename, device, pack_key))

    def menu() -> ft.Control:
        buttons: list[ft.Control] = [
            button("Share", partial(share, device, pack), picture=ft.Icons.SHARE),
            button("Export", partial(open_export, device, pack), picture=ft.Icons.DOWNLOAD),
            button("Copy this collection", partial(_copy, device, pack_key)),
        ]
        if not is_preset(pack_key):
            buttons += [
                *import_buttons(device, pack_key),
                button("Rename", ask_name),
                button("Delete this collection", partial(_delete, device, pack_key), "bad"),
            ]
        return column(*buttons)

    device.open("Collection", menu, width=380)


def _tool_row(device: Device, pack_key: str, tools: Mapping[str, Tap]) -> ft.Control:
    """Show Play, the game's own tools, Print and the way to the menu."""
    taps: dict[str, Tap] = {
        "Play": partial(device.go, f"/new/{collection(device, pack_key).game}/{pack_key}"),
        **tools,
        "Print": lambda: open_print(device, collection(device, pack_key)),
    }
    phone = device.layout == "phone"
    buttons = [button(label, tap, size=14, expand=phone) for label, tap in taps.items()]
    open_menu = partial(open_collection_menu, device, pack_key)
    more = icon_button(ft.Icons.MORE_HORIZ, "Import, export and more", open_menu, "outline")
    return row(*buttons, more, gap=6)


def _tab_rows(device: Device, names: list[str], open_tab: Var[str]) -> ft.Control:
    """Show the tabs in one row, or in two where one would break a word."""

    def one_row(in_row: list[str]) -> ft.Control:
        return tab_row({name: name.capitalize() for name in in_row}, open_tab, open_tab.set)

    room_for_each = (device.width - 20) / len(names)
    if room_for_each >= _TAB_WIDTH * device.preferences.text_scale:
        return column(one_row(names), gap=4)
    half = len(names) // 2
    return column(one_row(names[:half]), one_row(names[half:]), gap=4)


def _primary_button(device: Device, pack_key: str, tab: Callable[[], Tab]) -> ft.Control:
    """Return the button that adds to the open tab, or for a preset the one that copies it."""
    if is_preset(pack_key):
        return primary("Copy, to make changes", partial(_copy, device, pack_key), expand=True)
    return primary(
        lambda: tab().new,
        lambda: device.go(f"/workshop/{pack_key}/new/{tab().adds}"),
        expand=True,
    )


def collection_page(
    device: Device, pack_key: str, tabs: Mapping[str, Tab], first_tab: str, tools: Mapping[str, Tap]
) -> Build:
    """Return a collection's screen, open at `first_tab`, or at its first if it has no such tab."""
    collection(device, pack_key)  # this refuses a collection that is not there
    names = list(tabs)
    open_tab = Var(first_tab if first_tab in tabs else names[0])

    def screen() -> ft.Control:
        pack = shared(partial(collection, device, pack_key))
        return page(
            device,
            lambda: pack().name,
            _tool_row(device, pack_key, tools),
            _tab_rows(device, names, open_tab),
            live(open_tab, lambda name: tabs[name].build()),
            footer=row(_primary_button(device, pack_key, lambda: tabs[open_tab()])),
            back=partial(device.go, "/workshop"),
            most=WIDTH,
            tool=recent_changes_button(device),
        )

    return screen
