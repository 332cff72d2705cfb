"""One collection in the workshop: its towers, creeps, trees and scenarios."""

from functools import partial
from urllib.parse import quote

import flet as ft

from companion.core.model import clean_name
from companion.core.words import listed
from companion.games.point_buy import editing
from companion.games.point_buy.editing import Kind
from companion.ui.device import Device, Make
from companion.ui.foresight.grid import open_grid
from companion.ui.live import live, shared
from companion.ui.point_buy.blueprint import pack_at
from companion.ui.point_buy.profiles import Entry, entries, profile_row, search_words, stat_card
from companion.ui.point_buy.trees import trees_tab
from companion.ui.widgets.basics import column, flow, note, row, text
from companion.ui.widgets.buttons import button, card_button, icon_button, primary
from companion.ui.widgets.finder import finder, folded
from companion.ui.widgets.forms import ask_text
from companion.ui.widgets.pages import margin, page
from companion.ui.workshop.collections import copy_collection, is_preset, save_with_undo
from companion.ui.workshop.printing import open_print
from companion.ui.workshop.transfer import import_button, open_export

TABS = ("towers", "creeps", "trees", "scenarios")
_WIDTH = 1000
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
    used = listed([*users[:8], *[f"{len(users) - 8} more"] * (len(users) > 8)])

    async def delete() -> None:
        lost = f" {used} no longer use{'s' * (len(users) == 1)} it." if users else ""
        left = editing.delete(pack_at(device, home), kind, key)
        await save_with_undo(device, home, left, f"Deleted {profile.name}.{lost}")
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
            text(f"Used by {used}.") if users else None,
            None if is_preset(home) else button("Delete", delete, "bad"),
        )

    device.open("Copy or delete", make, 420)


def _profiles_tab(device: Device, home: str, kind: Kind) -> ft.Control:
    def entry_row(entry: Entry) -> ft.Control:
        edit = partial(device.go, profile_route(entry))
        more = partial(_open_profile, device, entry)
        return row(
            card_button(profile_row(entry.profile), edit, expand=True),
            icon_button(ft.Icons.MORE_VERT, f"Copy or delete {entry.profile.name}", more),
            gap=2,
        )

    return finder(
        partial(pack_at, device, home),
        lambda pack: entries(pack, [kind], home),
        search_words,
        entry_row,
        sorts=_SORTS,
        empty=f"No {kind} yet. Build one, or import a spreadsheet from the menu.",
    )


def _scenarios_tab(device: Device, home: str) -> ft.Control:
    async def delete(key: str) -> None:
        pack = pack_at(device, home)
        left = pack.but(scenarios={k: s for k, s in pack.scenarios.items() if k != key})
        await save_with_undo(device, home, left, f"Deleted {pack.scenarios[key].name}.")
        device.close()

    def entry(item: tuple[str, str, str]) -> ft.Control:
        key, name, description = item
        words = column(
            text(name, 16, bold=True, lines=2), note(description or "No description", 13), gap=0
        )
        tail = f"{home}/{quote(key, safe='')}"
        edit = partial(device.go, f"/workshop/{home}/scenarios/{quote(key, safe='')}")
        menu = partial(
            device.open, name, lambda: button("Delete", partial(delete, key), "bad"), 360
        )
        return row(
            card_button(words, edit, expand=True),
            button(
                "Play", partial(device.go, f"/new/point-buy/{tail}"), "gold", name=f"Play {name}"
            ),
            None if is_preset(home) else icon_button(ft.Icons.MORE_VERT, f"More for {name}", menu),
            gap=6,
        )

    return finder(
        partial(pack_at, device, home),
        lambda pack: [(key, s.name, s.description) for key, s in pack.scenarios.items()],
        lambda item: item[1],
        entry,
        empty="No scenarios yet. Play works without one; a scenario keeps a set-up for later.",
    )


def _open_menu(device: Device, home: str) -> None:
    library, pack = device.shelf.library, pack_at(device, home)

    async def rename(name: str) -> None:
        await library.save(pack_at(device, home).but(name=clean_name(name)), home)

    async def delete() -> None:
        last = pack_at(device, home)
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


def collection_screen(device: Device, home: str, first_tab: str) -> Make:
    pack_at(device, home)
    tab = first_tab

    def turn_to(name: str) -> None:
        nonlocal tab
        tab = name

    def tab_button(name: str) -> ft.Control:
        return button(
            name.capitalize(),
            partial(turn_to, name),
            lambda: "gold" if tab == name else "plain",
            selected=lambda: tab == name,
            size=14,
            expand=True,
        )

    def contents(name: str) -> ft.Control:
        if name == "trees":
            return trees_tab(device, home, device.width - 2 * margin(device, _WIDTH))
        if name == "scenarios":
            return _scenarios_tab(device, home)
        return _profiles_tab(device, home, "towers" if name == "towers" else "creeps")

    def next_step() -> tuple[str, str]:
        what = "towers" if tab == "trees" else tab
        verb = "New" if what == "scenarios" else "Build a"
        return f"{verb} {what.removesuffix('s')}", what

    def make() -> ft.Control:
        pack = shared(partial(pack_at, device, home))
        tools = flow(
            button(
                "Play", partial(device.go, f"/new/point-buy/{home}"), picture=ft.Icons.PLAY_ARROW
            ),
            button("Roll waves", partial(device.go, f"/workshop/{home}/roll")),
            button("Odds", lambda: open_grid(device, pack())),
            button("Print", lambda: open_print(device, pack())),
            icon_button(
                ft.Icons.MORE_HORIZ,
                "Import, export and more",
                partial(_open_menu, device, home),
                "outline",
            ),
            gap=6,
        )
        if is_preset(home):
            step = primary(
                "Copy, to make changes", lambda: copy_collection(device, pack()), expand=True
            )
        else:
            step = primary(
                lambda: next_step()[0],
                lambda: device.go(f"/workshop/{home}/new/{next_step()[1]}"),
                expand=True,
            )
        return page(
            device,
            lambda: pack().name,
            tools,
            row(*map(tab_button, TABS), gap=4),
            live(lambda: tab, contents),
            footer=row(step),
            back=partial(device.go, "/workshop"),
            most=_WIDTH,
        )

    return make
