"""A collection's upgrade trees, drawn and edited."""

from functools import partial
from urllib.parse import quote

import flet as ft

from companion.engine.content import editing
from companion.ui.device import Device
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.labels import badge, note, text
from companion.ui.widgets.layout import MIDDLE, column, grow, pad, panel, row
from companion.ui.widgets.search_list import search_list
from companion.ui.widgets.tree import tree
from companion.ui.workshop.collections import is_preset, pack_at
from companion.ui.workshop.entries import Entry, entries
from ...content.profiles import Profile, TowerProfile
from ...content.scenario import Pack
from ..profiles import pick_profile, search_words, stat_card


def _open_node(device: Device, pack_key: str, key: str, parent: str | None) -> None:
    pack = pack_at(device, pack_key, Pack)
    route = f"/workshop/{pack_key}/towers/{quote(key, safe='')}"

    async def relink(origin: str, target: str, linked: bool) -> None:
        now = pack_at(device, pack_key, Pack)
        tower = now.towers[origin]
        kept = (*(k for k in tower.upgrades if k != target), *[target] * linked)
        await device.data_folder.library.save(
            editing.put(now, "towers", origin, tower.replace(upgrades=kept)), pack_key
        )
        device.dialogs.clear()

    def link() -> None:
        others = [entry for entry in entries(pack, ["towers"]) if entry.key != key]
        pick_profile(device, "It can become", others, lambda entry: relink(key, entry.key, True))

    def make() -> ft.Control:
        card = stat_card(pack.towers[key], pack)
        if is_preset(pack_key):
            return column(card, note("Copy this preset to change its trees."))
        cut = parent and button(
            f"Cut the branch from {pack.towers[parent].name}",
            partial(relink, parent, key, False),
            "bad",
            expand=True,
        )
        return column(
            card,
            button("Build an upgrade", partial(device.go, f"{route}/upgrade"), "solid"),
            button("Add a branch to another tower", link, "plain"),
            button("Edit this tower", partial(device.go, route), "plain"),
            row(cut) if cut else None,
        )

    device.open("Upgrades", make, 420)


def _roots(pack: Pack) -> list[Entry[Profile]]:
    reached = {key for tower in pack.towers.values() for key in tower.upgrades}
    return [entry for entry in entries(pack, ["towers"]) if entry.key not in reached]


def trees_tab(device: Device, pack_key: str, room: float) -> ft.Control:
    def towers() -> dict[str, TowerProfile]:
        return pack_at(device, pack_key, Pack).towers

    def node(key: str, parent: str | None) -> ft.Control:
        tower = towers()[key]
        words = column(
            text(tower.name, 13, bold=True, lines=2),
            note(f"costs {tower.cost}", 11),
            gap=0,
            alignment=MIDDLE,
        )
        content = row(badge(tower.appearance, 28), grow(words), gap=6)
        return card_button(
            content, partial(_open_node, device, pack_key, key, parent), padding=pad(5)
        )

    def price(parent: str, key: str) -> str:
        return f"+{towers()[parent].upgrade_price(towers()[key])}"

    def drawn(root: Entry[Profile]) -> ft.Control:
        what = f"upgrades of {towers()[root.key].name}"
        drawing = tree(root.key, towers, node, price, room - 24, what)
        return panel(drawing, pad=ft.Padding(12, 12, 12, 4))

    return column(
        note("Each branch shows the price of that upgrade. Tap a tower to grow or cut its tree."),
        search_list(
            partial(pack_at, device, pack_key, Pack),
            _roots,
            search_words,
            drawn,
            empty="Build a tower first.",
        ),
    )
