"""Point-Buy's part of the workshop."""

from collections.abc import Callable
from functools import partial
from typing import cast

import flet as ft

from companion.ui.device import Build, Device
from companion.ui.foresight.grid import open_grid
from companion.ui.rolling.screen import collection_roll_screen
from companion.ui.widgets.buttons import button
from companion.ui.widgets.layout import row
from companion.ui.widgets.pages import margin
from companion.ui.workshop.collection_page import WIDTH, Tab
from companion.ui.workshop.collections import collection, pack_at
from companion.ui.workshop.declaration import Workshop
from companion.ui.workshop.entries import LibraryEntry
from companion.ui.workshop.profile_menu import open_profile_menu
from ...content import builder
from ...content.profiles import Profile, TowerProfile, price_of
from ...content.scenario import Pack
from ..profiles import profile_row, search_words, stat_card
from .builder import builder_screen
from .profile_draft import ProfileDraft, blank
from .scenario_editor import scenario_screen
from .trees import trees_tab

_LONGEST_STEM = 76  # characters of a tower's name kept in its upgrade's, to leave room for " II"


def _menu(device: Device, entry: LibraryEntry[Profile]) -> None:
    """Open a profile's menu, under its stat card and the ways of copying it."""
    pack = pack_at(device, entry.collection, Pack)

    def copy_button(how: str, label: str) -> ft.Control:
        return button(label, partial(device.go, f"{entry.route}/{how}"), "plain", expand=True)

    def above() -> list[ft.Control]:
        return [
            stat_card(entry.profile, pack),
            row(copy_button("copy", "Copy"), copy_button("smaller", "Copy as smaller")),
            row(copy_button("larger", "Copy as larger"), copy_button("titan", "Copy as titan")),
        ]

    open_profile_menu(device, entry, above)


def _draft(device: Device, pack_key: str, kind: str, key: str, how: str) -> ProfileDraft:
    """Return the draft for a profile. `how` says how it is copied, and is "" to edit it."""
    draft = ProfileDraft.of(device, pack_key, kind, key, copy=bool(how))
    profile = draft.profile
    if how and how != "upgrade" and isinstance(profile, TowerProfile):
        # A copy stands for other miniatures, so it neither keeps one nor leads to any that do.
        profile = profile.relinked(dict.fromkeys(draft.pack.bases(kind)))
        profile = profile.replace(same_miniature=False)
        draft.profile = profile
    if how in ("smaller", "larger", "titan"):
        draft.profile = builder.resized(profile, cast(builder.Size, how))
    elif how == "upgrade" and isinstance(profile, TowerProfile):
        name = f"{profile.name[:_LONGEST_STEM].rstrip()} II"
        draft.profile = profile.replace(name=name, upgrades=(), stated_cost=None)
        draft.parent = key
    draft.name = draft.profile.name
    return draft


def _editor(device: Device, pack_key: str, rest: list[str]) -> Build | None:
    """Return the screen that the rest of a route leads to, or None if it is not one of these."""
    match rest:
        case ["new", kind, *for_game] if kind in Pack.kinds:
            draft = ProfileDraft.new(device, pack_key, kind, blank(kind))
            draft.game = for_game[0] if for_game else ""
            return builder_screen(draft)
        case [kind, key, *how] if kind in Pack.kinds:
            draft = _draft(device, pack_key, kind, key, how="".join(how))
            return builder_screen(draft)
        case ["roll"]:
            return collection_roll_screen(device, pack_key)
    return None


def _tabs(device: Device, pack_key: str) -> dict[str, Tab]:
    """Return the tabs that a collection has besides its lists of profiles."""

    def trees() -> ft.Control:
        return trees_tab(device, pack_key, device.width - 2 * margin(device, WIDTH))

    return {"trees": Tab(trees, "Build a tower", "towers")}


def _tools(device: Device, pack_key: str) -> dict[str, Callable[[], object]]:
    return {
        "Roll waves": partial(device.go, f"/workshop/{pack_key}/roll"),
        "Odds": lambda: open_grid(device, collection(device, pack_key)),
    }


WORKSHOP = Workshop[Profile](
    pack_type=Pack,
    kinds=Pack.kinds,
    shortcuts={"towers": "stone-tower", "creeps": "goblin-head"},
    when_empty="Build one, or import a spreadsheet from the menu.",
    row=lambda entry: profile_row(entry.profile, entry.title),
    words=search_words,
    price=price_of,
    menu=_menu,
    editor=_editor,
    scenario_editor=scenario_screen,
    tabs=_tabs,
    tools=_tools,
)
