"""One collection in the workshop: its towers, creeps, trees and scenarios."""

from functools import partial
from urllib.parse import quote

import flet as ft

from companion.games.point_buy.content import editing
from companion.games.point_buy.content.editing import Kind
from companion.games.point_buy.screens.profiles import (
    Entry,
    entries,
    profile_row,
    search_words,
    stat_card,
)
from companion.games.point_buy.screens.workshop.profile_draft import pack_at
from companion.games.point_buy.screens.workshop.trees import trees_tab
from companion.ui.device import Device, Make
from companion.ui.foresight.grid import open_grid
from companion.ui.reactive.live import Tap
from companion.ui.widgets.basics import column, row, text
from companion.ui.widgets.buttons import button
from companion.ui.widgets.pages import margin
from companion.ui.widgets.search_list import folded, search_list
from companion.ui.workshop.collection_page import (
    WIDTH,
    Tab,
    collection_page,
    deleted,
    profile_line,
    scenarios_tab,
    used_by,
)
from companion.ui.workshop.collections import is_preset, save_with_undo

_SORTS = {
    "By name": lambda entry: folded(entry.profile.name),
    "Cheapest": lambda entry: editing.price(entry.profile),
    "Dearest": lambda entry: -editing.price(entry.profile),
}


def profile_route(entry: Entry) -> str:
    return f"/workshop/{entry.collection}/{entry.kind}/{quote(entry.key, safe='')}"


def _open_profile(device: Device, entry: Entry) -> None:
    home, _, kind, key, profile = entry
    pack = pack_at(device, home)
    users = editing.users(pack, kind, key)

    async def delete() -> None:
        left = editing.delete(pack_at(device, home), kind, key)
        await save_with_undo(device, home, left, deleted(profile.name, users))
        device.close()

    def copy(how: str, label: str) -> ft.Control:
        return button(
            label, partial(device.go, f"{profile_route(entry)}/{how}"), "plain", expand=True
        )

    def make() -> ft.Control:
        known = editing.profiles(pack, kind)
        return column(
            stat_card(profile, {link: known[link].name for link in editing.links(profile)}),
            row(copy("copy", "Copy"), copy("smaller", "Copy as smaller")),
            row(copy("larger", "Copy as larger"), copy("titan", "Copy as titan")),
            text(f"Used by {used_by(users)}.") if users else None,
            None if is_preset(home) else button("Delete", delete, "bad"),
        )

    device.open("Copy" if is_preset(home) else "Copy or delete", make, 420)


def _profiles_tab(device: Device, home: str, kind: Kind) -> ft.Control:
    def entry_row(entry: Entry) -> ft.Control:
        edit = partial(device.go, profile_route(entry))
        more = partial(_open_profile, device, entry)
        return profile_line(profile_row(entry.profile), entry.profile.name, edit, more)

    return search_list(
        partial(pack_at, device, home),
        lambda pack: entries(pack, [kind], home),
        search_words,
        entry_row,
        sorts=_SORTS,
        empty=f"No {kind} yet. Build one, or import a spreadsheet from the menu.",
    )


def collection_screen(device: Device, home: str, first_tab: str) -> Make:
    def trees() -> ft.Control:
        return trees_tab(device, home, device.width - 2 * margin(device, WIDTH))

    tools: dict[str, Tap] = {
        "Roll waves": partial(device.go, f"/workshop/{home}/roll"),
        "Odds": lambda: open_grid(device, pack_at(device, home)),
    }
    tabs = {
        "towers": Tab(partial(_profiles_tab, device, home, "towers"), "Build a tower", "towers"),
        "creeps": Tab(partial(_profiles_tab, device, home, "creeps"), "Build a creep", "creeps"),
        "trees": Tab(trees, "Build a tower", "towers"),
        "scenarios": scenarios_tab(device, home),
    }
    return collection_page(device, home, tabs, first_tab, tools)
