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
from companion.ui.workshop.collections import delete_button, is_preset, pack_at
from companion.ui.workshop.entries import LibraryEntry, entries
from ...content.profiles import Profile, TowerProfile
from ...content.scenario import Pack
from ..profiles import pick_profile, search_words, stat_card

_PADDING = 12  # around a tree, in its panel


async def _set_branch(
    device: Device, pack_key: str, from_id: str, to_id: str, linked: bool
) -> None:
    """Add or cut the branch from one tower to another, save, and close the dialogs."""
    pack = pack_at(device, pack_key, Pack)
    tower = pack.towers[from_id]
    upgrades = [key for key in tower.upgrades if key != to_id]
    if linked:
        upgrades.append(to_id)
    changed = editing.put(pack, "towers", from_id, tower.replace(upgrades=tuple(upgrades)))
    await device.data_folder.library.save(changed, pack_key)
    device.dialogs.clear()


def _open_node(device: Device, pack_key: str, tower_id: str, parent_id: str | None) -> None:
    """Open a tower's card, with the ways to change its tree. A root has no `parent_id`."""
    pack = pack_at(device, pack_key, Pack)
    route = f"/workshop/{pack_key}/towers/{quote(tower_id, safe='')}"

    def add_branch(entry: LibraryEntry[Profile]) -> object:
        return _set_branch(device, pack_key, tower_id, entry.key, linked=True)

    def pick_upgrade() -> None:
        others = [entry for entry in entries(pack, ["towers"]) if entry.key != tower_id]
        pick_profile(device, "It can become", others, add_branch)

    def content() -> ft.Control:
        card = stat_card(pack.towers[tower_id], pack)
        if is_preset(pack_key):
            return column(card, note("Copy this preset to change its trees."))
        cut_row = None
        if parent_id:
            cut = partial(_set_branch, device, pack_key, parent_id, tower_id, linked=False)
            label = f"Cut the branch from {pack.towers[parent_id].name}"
            cut_row = row(button(label, cut, "bad", expand=True))
        delete = None
        if tower_id in pack.bases("towers"):  # it is in no list, so it has no other menu
            delete = delete_button(device, pack_key, "towers", tower_id)
        return column(
            card,
            button("Build an upgrade", partial(device.go, f"{route}/upgrade"), "solid"),
            button("Add a branch to another tower", pick_upgrade, "plain"),
            button("Edit this tower", partial(device.go, route), "plain"),
            cut_row,
            delete,
        )

    device.open("Upgrades", content, width=420)


def _roots(pack: Pack) -> list[LibraryEntry[Profile]]:
    """Return the towers that are no other tower's upgrade."""
    upgrades = {key for tower in pack.towers.values() for key in tower.upgrades}
    return [entry for entry in entries(pack, ["towers"]) if entry.key not in upgrades]


def _tree_panel(
    device: Device, pack_key: str, width: float, root: LibraryEntry[Profile]
) -> ft.Control:
    def towers() -> dict[str, TowerProfile]:
        return pack_at(device, pack_key, Pack).towers

    def node(tower_id: str, parent_id: str | None) -> ft.Control:
        tower = towers()[tower_id]
        captions = column(
            text(tower.name, size=13, bold=True, lines=2),
            note(f"costs {tower.cost}", size=11),
            gap=0,
            alignment=MIDDLE,
        )
        content = row(badge(tower.appearance, size=28), grow(captions), gap=6)
        open_node = partial(_open_node, device, pack_key, tower_id, parent_id)
        return card_button(content, open_node, padding=pad(5))

    def branch_label(parent_id: str, tower_id: str) -> str:
        price = towers()[parent_id].upgrade_price(towers()[tower_id])
        return f"+{price}"

    description = f"upgrades of {towers()[root.key].name}"
    drawing = tree(root.key, towers, node, branch_label, width - 2 * _PADDING, description)
    return panel(drawing, pad=ft.Padding(left=_PADDING, top=_PADDING, right=_PADDING, bottom=4))


def trees_tab(device: Device, pack_key: str, width: float) -> ft.Control:
    return column(
        note("Each branch shows the price of that upgrade. Tap a tower to grow or cut its tree."),
        search_list(
            partial(pack_at, device, pack_key, Pack),
            _roots,
            search_words,
            partial(_tree_panel, device, pack_key, width),
            empty="Build a tower first.",
        ),
    )
