"""Township's part of the workshop: factions and scenarios."""

from functools import partial
from urllib.parse import quote

import flet as ft

from companion.engine.errors import BadInput
from companion.engine.model import checked
from companion.engine.numbering import free_id, unused_name
from companion.games.township.content.factions import ROLES, Faction
from companion.games.township.content.scenario import Pack, Scenario
from companion.games.township.screens import scenario_form as form
from companion.games.township.screens.factions import FactionForm, faction_row
from companion.ui.device import Device, Make
from companion.ui.widgets.basics import column, panel, row
from companion.ui.widgets.buttons import button, card_button, primary
from companion.ui.widgets.pages import page
from companion.ui.widgets.search_list import search_list
from companion.ui.workshop.collection_page import Tab, collection_page, profile_line, scenarios_tab
from companion.ui.workshop.collections import (
    OWN,
    PRESET,
    collection,
    collections,
    is_preset,
    save_with_undo,
    unused_title,
)
from companion.ui.workshop.routes import Workshop
from companion.ui.workshop.scenario_parts import Draft, ScenarioPage, about

_OWN = f"{OWN}-township"
_OWN_NAME = "My factions"

Entry = tuple[str, str, Faction]  # the collection's key, and the faction's


def _pack(device: Device, home: str) -> Pack:
    pack = collection(device, home)
    assert isinstance(pack, Pack)
    return pack


def _home_for_new(device: Device) -> tuple[str, Pack]:
    """It starts with the published factions, so that a new one has an opponent."""
    for key, pack in device.data_folder.library.packs.items():
        if isinstance(pack, Pack) and pack.name == _OWN_NAME:
            return key, pack
    return "", Pack(name=_OWN_NAME, factions=_pack(device, f"{PRESET}township").factions)


def _faction_screen(device: Device, home: str, key: str, start: Faction) -> Make:
    typing, saving = FactionForm(start), False

    async def write() -> str:
        faction = typing.faction()
        at, pack = _home_for_new(device) if home == _OWN else (home, _pack(device, home))
        factions = {**pack.factions, key or free_id(faction.name, pack.factions): faction}
        if is_preset(at):
            at, pack = "", pack.replace(name=unused_title(device, pack.name))
        return await device.data_folder.library.save(checked(pack, factions=factions), at)

    async def save() -> None:
        nonlocal saving
        if saving:  # a double tap must not make two factions
            return
        saving = True
        try:
            await device.go(f"/workshop/{await write()}")
        except Exception:
            saving = False
            raise

    label = "Save in a copy of this preset" if is_preset(home) else "Save faction"
    return lambda: page(
        device,
        "Edit a faction" if key else "New faction",
        panel(typing.make(device.layout == "phone"), pad=16),
        footer=row(primary(label, save, expand=True)),
        back=partial(device.go, "/workshop" if home == _OWN else f"/workshop/{home}"),
    )


def _route(entry: Entry) -> str:
    return f"/workshop/{entry[0]}/factions/{quote(entry[1], safe='')}"


def _entries(home: str, pack: object) -> list[Entry]:
    return [(home, *item) for item in pack.factions.items()] if isinstance(pack, Pack) else []


def _words(entry: Entry) -> str:
    return " ".join([entry[2].name, *(entry[2].unit(role).name for role in ROLES)])


def _more(device: Device, entry: Entry) -> None:
    home, key, faction = entry

    async def delete() -> None:
        pack = _pack(device, home)
        left = pack.without(key)
        too = ", and the scenarios that it plays in" * (len(left.scenarios) < len(pack.scenarios))
        await save_with_undo(device, home, left, f"Deleted {faction.name}{too}.")
        device.close()

    def make() -> ft.Control:
        copy = button("Copy", partial(device.go, f"{_route(entry)}/copy"), "plain")
        return column(copy, None if is_preset(home) else button("Delete", delete, "bad"))

    device.open(faction.name, make, 360)


def _factions_tab(device: Device, home: str) -> ft.Control:
    def line(entry: Entry) -> ft.Control:
        edit, more = partial(device.go, _route(entry)), partial(_more, device, entry)
        return profile_line(faction_row(entry[2]), entry[2].name, edit, more)

    empty = "No factions yet. A game needs two."
    return search_list(
        partial(_pack, device, home), partial(_entries, home), _words, line, empty=empty
    )


def _scenario_screen(device: Device, home: str, key: str) -> Make:
    pack = _pack(device, home)
    if key and key not in pack.scenarios:
        raise BadInput("That scenario is not in this collection.")
    draft = Draft(device, pack, pack.scenarios.get(key) or Scenario(name="New scenario"))
    editor = ScenarioPage(draft, home, key, lambda now, scenario: scenario.sides(now.factions))
    return lambda: editor.make(
        [about(draft, form.kills(draft)), form.factions(draft)],
        [form.abacuses(draft), form.house_rules(draft)],
        forecasts=False,
    )


def _screen(device: Device, home: str, rest: list[str]) -> Make:
    if home == _OWN or rest == ["new", "factions"]:
        return _faction_screen(device, home, "", Faction.standard("New faction"))
    factions = _pack(device, home).factions
    match rest:
        case ["new", "scenarios"]:
            return _scenario_screen(device, home, "")
        case ["scenarios", key]:
            return _scenario_screen(device, home, key)
        case ["factions", key, *_] if key not in factions:
            raise BadInput("That faction is not in this collection.")
        case ["factions", key]:
            return _faction_screen(device, home, key, factions[key])
        case ["factions", key, "copy"]:
            name = unused_name(factions[key].name, {other.name for other in factions.values()})
            return _faction_screen(device, home, "", factions[key].replace(name=name))
    tabs = {
        "factions": Tab(partial(_factions_tab, device, home), "New faction", "factions"),
        "scenarios": scenarios_tab(device, home),
    }
    return collection_page(device, home, tabs, "".join(rest[:1]), {})


def _shortcuts(device: Device) -> list[ft.Control]:
    go = partial(device.go, f"/workshop/{_OWN}/new/factions")
    return [button("Make a faction", go, "solid", picture=ft.Icons.FLAG, height=56, expand=True)]


def _search(device: Device) -> ft.Control:
    def every(_: object) -> list[Entry]:
        return [e for item in collections(device).items() for e in _entries(*item)]

    return search_list(
        lambda: device.data_folder.library.packs,
        every,
        _words,
        lambda entry: card_button(faction_row(entry[2]), partial(device.go, _route(entry))),
        label="Search every collection",
        only_when_asked=True,
    )


WORKSHOP = Workshop(_shortcuts, _search, _screen)
