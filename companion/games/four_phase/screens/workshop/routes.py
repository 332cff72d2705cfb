"""Four-Phase's part of the workshop."""

from collections.abc import Callable
from functools import partial

from companion.ui.device import Build, Device
from companion.ui.foresight.grid import open_grid
from companion.ui.rolling.screen import collection_roll_screen
from companion.ui.widgets.profiles import listed_row
from companion.ui.workshop.collections import collection
from companion.ui.workshop.declaration import Workshop
from companion.ui.workshop.entries import LibraryEntry
from companion.ui.workshop.profile_menu import copy_button, open_profile_menu
from ...content.editing import blank
from ...content.profiles import BUILDINGS, Profile
from ...content.scenario import Pack
from ..scenario_form import scenario_screen
from ..wording import listed, worth
from .editor import editor_screen
from .profile_draft import ProfileDraft, stat_card


def _menu(device: Device, entry: LibraryEntry[Profile]) -> None:
    """Open a profile's menu, under its stat card and the button that copies it."""
    open_profile_menu(device, entry, lambda: [stat_card(entry.profile), copy_button(device, entry)])


def _editor(device: Device, pack_key: str, rest: list[str]) -> Build | None:
    """Return the screen that the rest of a route leads to, or None if it is not one of these."""
    match rest:
        case ["new", "monsters" | "towers" | "traps" | "gates" as kind]:
            return editor_screen(ProfileDraft.new(device, pack_key, kind, blank(kind)))
        case ["monsters" | "towers" | "traps" | "gates" as kind, key, *copy_suffix]:
            return editor_screen(
                ProfileDraft.of(device, pack_key, kind, key, copy=bool(copy_suffix))
            )
        case ["roll"]:
            return collection_roll_screen(device, pack_key)
    return None


def _tools(device: Device, pack_key: str) -> dict[str, Callable[[], object]]:
    return {
        "Roll waves": partial(device.go, f"/workshop/{pack_key}/roll"),
        "Odds": lambda: open_grid(device, collection(device, pack_key)),
    }


WORKSHOP = Workshop[Profile](
    pack_type=Pack,
    kinds=(*BUILDINGS, "monsters"),
    shortcuts={"towers": "stone-tower", "monsters": "goblin-head"},
    when_empty="Build one with the button below.",
    row=lambda entry: listed_row(listed(entry.key, entry.profile)),
    words=lambda entry: listed(entry.key, entry.profile).search_text,
    price=worth,
    menu=_menu,
    editor=_editor,
    scenario_editor=scenario_screen,
    tools=_tools,
)
