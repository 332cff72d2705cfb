"""Picking units, in a game or for a template: one from any collection, or a whole warband."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.engine.content.lending import Lender, PlainUnit
from companion.engine.content.miniatures import references
from companion.engine.content.packs import BasePack
from companion.engine.words import tallied
from companion.exchange.presets import presets
from companion.ui.device import Device
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column
from companion.ui.widgets.profiles import ListedProfile, listed_row
from companion.ui.widgets.search_list import search_list
from companion.ui.workshop.collections import collections, shoebox
from ..content.table import Pack, Table
from .part_rows import listed

BRING = "Bring a warband"


def _packs_to_borrow_from(device: Device) -> list[BasePack]:
    """Return the packs that this device may take units from, in the order to list them.

    A player's device has only the presets. The game master's has My miniatures, then the rest of
    the library, and then the presets.
    """
    if not device.is_master:
        return list(presets(device.games).values())
    library_and_presets = collections(device)
    # My miniatures is one collection for each tower defence. Its key is "" until it exists.
    miniatures_keys = [key for key in shoebox(device).keys.values() if key]
    my_miniatures = {key: library_and_presets[key] for key in miniatures_keys}
    return list((my_miniatures | library_and_presets).values())


def _offered(device: Device, table: Table) -> dict[PlainUnit, str]:
    """Return the units that can be added, each with the name of where it comes from.

    The table's own come first. The rest are other games' profiles, without their rules: a pack
    that can give its profiles in that form is a `Lender`.
    """
    offered = dict.fromkeys((*table.roster, *table.starting_units), "This table")
    # One of the user's miniatures has a profile in each tower defence. Only the first is listed.
    listed_miniatures: set[str] = set()
    for pack in _packs_to_borrow_from(device):
        if not isinstance(pack, Lender):
            continue
        miniature_ids = {reference.key: reference.miniature for reference in references(pack)}
        for key, unit in pack.plain_units():
            is_listed_already = key in miniature_ids and miniature_ids[key] in listed_miniatures
            if not is_listed_already:
                offered.setdefault(unit, pack.name)
        listed_miniatures.update(miniature_ids.values())
    return offered


def unit_list(device: Device, table: Table, pick: Callable[[PlainUnit], object]) -> ft.Control:
    """Return the list, with its search, of every unit that can be added to a table."""
    offered = _offered(device, table)
    order = {unit: at for at, unit in enumerate(offered)}

    def entry(unit: PlainUnit) -> ft.Control:
        return card_button(listed_row(listed(unit, offered[unit])), partial(pick, unit))

    return search_list(
        lambda: offered,
        list,
        lambda unit: f"{unit.name} {offered[unit]}",
        entry,
        sorts={"": order.get},
    )


class _KeptWarband(NamedTuple):
    title: str
    template: str  # the name of the one that keeps it
    units: tuple[PlainUnit, ...]


def _kept_warbands(device: Device) -> Iterator[_KeptWarband]:
    """Yield the warbands of every template that this device may take units from."""
    for pack in _packs_to_borrow_from(device):
        if not isinstance(pack, Pack):
            continue
        for table in pack.scenarios.values():
            for owner in table.owners:
                if units := table.warband(owner):
                    yield _KeptWarband(table.warband_title(owner), table.name, units)


def open_warbands(
    device: Device, about: str, bring: Callable[[tuple[PlainUnit, ...]], object]
) -> None:
    """Open the list of the templates' warbands. `about` says what picking one does."""
    warbands = dict.fromkeys(_kept_warbands(device))
    order = {warband: at for at, warband in enumerate(warbands)}

    def summary(warband: _KeptWarband) -> str:
        return f"{warband.template} · {tallied(unit.name for unit in warband.units)}"

    def entry(warband: _KeptWarband) -> ft.Control:
        leader = warband.units[0]
        line = ListedProfile(warband.title, warband.title, summary(warband), leader.appearance)
        pick = partial(device.close_after, partial(bring, warband.units))
        return card_button(listed_row(line), pick)

    def build() -> ft.Control:
        entries = search_list(
            lambda: warbands,
            list,
            lambda warband: f"{warband.title} {summary(warband)}",
            entry,
            sorts={"": order.get},
        )
        return column(note(about, 15), entries)

    device.open(BRING, build)
