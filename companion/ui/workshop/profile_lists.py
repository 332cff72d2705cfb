"""Searching a game's profiles: in one collection's tab, or in the whole library."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from companion.engine.content.packs import singular
from companion.engine.words import for_search
from companion.ui.device import Device
from companion.ui.widgets.buttons import card_button, icon_button
from companion.ui.widgets.layout import row
from companion.ui.widgets.search_list import search_list
from companion.ui.workshop.collection_page import Tab
from companion.ui.workshop.collections import collection
from companion.ui.workshop.declaration import Workshop
from companion.ui.workshop.entries import LibraryEntry, T, entries, library_entries


def _sorts(price: Callable[[T], int]) -> dict[str, Callable[[LibraryEntry[Any]], object]]:
    """Return the orders that a list can be sorted in, by their labels."""
    return {
        "By name": lambda entry: for_search(entry.profile.name),
        "Cheapest": lambda entry: price(entry.profile),
        "Dearest": lambda entry: -price(entry.profile),
    }


def profiles_tab(device: Device, workshop: Workshop[Any], pack_key: str, kind: str) -> Tab:
    """Return the tab that lists a collection's profiles of one kind."""

    def profile_row(entry: LibraryEntry[Any]) -> ft.Control:
        edit = partial(device.go, entry.route)
        menu = partial(workshop.menu, device, entry)
        dots = icon_button(ft.Icons.MORE_VERT, f"Copy or delete {entry.profile.name}", menu)
        return row(card_button(workshop.row(entry), edit, expand=True), dots, gap=2)

    def profile_list() -> ft.Control:
        return search_list(
            partial(collection, device, pack_key),
            lambda pack: entries(pack, [kind], pack_key),
            workshop.words,
            profile_row,
            sorts=_sorts(workshop.price) if workshop.price else None,
            empty=f"No {kind} yet. {workshop.when_empty}",
        )

    return Tab(profile_list, new=workshop.new_label.format(singular(kind)), adds=kind)


def library_search(device: Device, workshop: Workshop[Any]) -> ft.Control:
    """Return the search over one game's profiles in every collection."""
    return search_list(
        lambda: device.data_folder.library.packs,
        lambda _: library_entries(device, workshop.pack_type),
        workshop.words,
        lambda entry: card_button(workshop.row(entry), partial(device.go, entry.route)),
        label="Search every collection",
        only_when_asked=True,
    )
