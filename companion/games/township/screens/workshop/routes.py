"""Township's part of the workshop: factions and scenarios."""

import flet as ft

from companion.engine.errors import BadInput
from companion.engine.numbering import unused_name
from companion.ui.device import Build, Device
from companion.ui.widgets.layout import column
from companion.ui.workshop.collections import delete_button, is_preset, own_alias, pack_at
from companion.ui.workshop.declaration import Workshop
from companion.ui.workshop.edits import clear_undo_offer
from companion.ui.workshop.entries import LibraryEntry
from companion.ui.workshop.profile_menu import copy_button
from companion.ui.workshop.scenario_editor import ScenarioEditor
from companion.ui.workshop.scenario_parts import about
from ...content.factions import ROLES, Faction
from ...content.scenario import Pack, Scenario
from .. import scenario_form as form
from ..factions import faction_row
from .faction_editor import faction_screen


def _searchable_text(entry: LibraryEntry[Faction]) -> str:
    return " ".join([entry.profile.name, *(entry.profile.unit(role).name for role in ROLES)])


def _open_menu(device: Device, entry: LibraryEntry[Faction]) -> None:
    def content() -> ft.Control:
        if is_preset(entry.collection):
            return column(copy_button(device, entry))
        delete = delete_button(device, entry.collection, entry.kind, entry.key)
        return column(copy_button(device, entry), delete)

    clear_undo_offer(device)
    device.open(entry.profile.name, content, width=360)


def _faction_editor(device: Device, pack_key: str, rest: list[str]) -> Build | None:
    """Return the faction editor that an address names, or None if it names none.

    `rest` is the parts of the address that follow the pack's key.
    """
    if pack_key == own_alias(device, Pack) or rest == ["new", "factions"]:
        return faction_screen(device, pack_key, "", Faction.standard("New faction"))
    factions = pack_at(device, pack_key, Pack).factions
    match rest:
        case ["factions", key, *_] if key not in factions:
            raise BadInput("That faction is not in this collection.")
        case ["factions", key]:
            return faction_screen(device, pack_key, key, factions[key])
        case ["factions", key, "copy"]:
            name = unused_name(factions[key].name, {other.name for other in factions.values()})
            return faction_screen(device, pack_key, "", factions[key].replace(name=name))
    return None


def _scenario_editor(device: Device, pack_key: str, key: str) -> Build:
    blank = Scenario(name="New scenario")
    draft = ScenarioEditor(
        device, pack_key, key, Pack, blank, lambda pack, scenario: scenario.check(pack)
    )
    return lambda: draft.page(
        [about(draft, form.kills(draft)), form.factions(draft)],
        [form.abacuses(draft), form.house_rules(draft)],
        forecasts=False,
    )


WORKSHOP = Workshop[Faction](
    pack_type=Pack,
    kinds=Pack.kinds,
    shortcuts={"factions": "knight-banner"},
    shortcut_label="Make a {}",
    new_label="New {}",
    when_empty="A game needs two.",
    row=lambda entry: faction_row(entry.profile),
    words=_searchable_text,
    menu=_open_menu,
    editor=_faction_editor,
    scenario_editor=_scenario_editor,
)
