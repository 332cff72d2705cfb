"""The part of a template's form in which each player's warband is entered."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.engine.content.lending import PlainUnit
from companion.engine.words import count, tallied
from companion.ui.device import Device
from companion.ui.reactive.live import Var, each
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.forms import labelled, stepper
from companion.ui.widgets.labels import badge, note, text
from companion.ui.widgets.layout import column, grow, row
from companion.ui.widgets.overlays import pinned
from companion.ui.widgets.profiles import listed_row
from ..content.table import MOST_IN_A_WARBAND, NOBODY, Table
from .part_dialogs import Destination, edit_unit
from .part_rows import listed
from .picking import BRING, open_warbands, unit_list

_MOST_PORTRAITS = 4  # on a warband's row


class _Row(NamedTuple):
    owner: int
    title: str
    units: tuple[PlainUnit, ...]


class WarbandsForm:
    """A row for each owner, which opens their warband. `table` and `change` are `TableForm`'s."""

    def __init__(
        self, device: Device, table: Callable[[], Table], change: Callable[..., object]
    ) -> None:
        self._device = device
        self._table = table
        self._change = change

    def build(self) -> ft.Control:
        return each(column(gap=6), self._rows, self._row)

    def _rows(self) -> list[_Row]:
        """List the warbands. A table for one player offers none until its units are activated."""
        table = self._table()
        if not table.units:
            return []
        offers_empty_ones = len(table.players) > 1 or table.activations
        rows = []
        for owner in table.owners:
            units = table.warband(owner)
            if units or (offers_empty_ones and owner != NOBODY):
                rows.append(_Row(owner, table.warband_title(owner), units))
        return rows

    def _row(self, warband: _Row) -> ft.Control:
        names = tallied(unit.name for unit in warband.units) or "No units yet"
        caption = column(text(warband.title, 16, bold=True, lines=1), note(names, lines=2), gap=1)
        portraits = [badge(unit.appearance, 30) for unit in warband.units[:_MOST_PORTRAITS]]
        content = row(grow(caption), *portraits, gap=3)
        return card_button(content, partial(self._open, warband.owner))

    def _units(self, owner: int) -> tuple[PlainUnit, ...]:
        return self._table().warband(owner)

    def _put(self, owner: int, units: Sequence[PlainUnit]) -> object:
        # The table's own name may be half typed, so the warband is checked under another.
        table = self._table().replace(name="Unnamed")
        return self._change(warbands=table.with_warband(owner, units).warbands)

    def _open(self, owner: int) -> None:
        """Open the list of one owner's units."""

        def entry(place_and_unit: tuple[int, PlainUnit]) -> ft.Control:
            place, unit = place_and_unit
            return card_button(listed_row(listed(unit)), partial(self._edit, owner, place))

        def build() -> ft.Control:
            buttons = row(
                button(BRING, partial(self._bring, owner), expand=True),
                button("Add units", partial(self._add, owner), picture=ft.Icons.ADD, expand=True),
            )
            units = each(column(gap=6), lambda: list(enumerate(self._units(owner))), entry)
            return column(units, pinned(buttons, needs=300 + 70 * len(self._units(owner))))

        self._device.open(self._table().warband_title(owner), build, 480)

    def _edit(self, owner: int, place: int) -> None:
        def replace_with(*new: PlainUnit) -> object:
            units = self._units(owner)
            return self._put(owner, (*units[:place], *new, *units[place + 1 :]))

        destination = Destination[PlainUnit](replace_with, lambda _: (), delete=replace_with)
        unit = self._units(owner)[place]
        edit_unit(self._device, unit, destination, draft_key=f"{owner}/{place}/{unit.name}")

    def _add(self, owner: int) -> None:
        device = self._device
        copies = Var(1)

        def add(unit: PlainUnit) -> object:
            units = [*self._units(owner), *[unit] * copies()]
            return device.close_after(partial(self._put, owner, units))

        def type_a_name() -> None:
            edit_unit(device, None, Destination[PlainUnit](add, lambda _: ()))

        def build() -> ft.Control:
            how_many = stepper(device, "how many", copies, copies.set, 1, MOST_IN_A_WARBAND)
            return column(
                labelled("How many", how_many),
                button("Type a name", type_a_name, picture=ft.Icons.EDIT_OUTLINED),
                unit_list(device, self._table(), add),
            )

        device.open("Add units", build)

    def _bring(self, owner: int) -> None:
        about = "Pick one that a template keeps."
        if units := self._units(owner):
            about = (
                f"The one that you pick takes the place of the {count(len(units), 'unit')} here."
            )
        open_warbands(self._device, about, partial(self._put, owner))
