"""Asking how big the user's table is. The answer is a setting, so it is asked only once."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.defence.maps.geometry import Size
from companion.defence.maps.model import LARGEST_TABLE, TABLE_SIDES, size_text
from companion.engine.distances import distance
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.widgets.buttons import button, tab_button
from companion.ui.widgets.forms import labelled, stepper
from companion.ui.widgets.labels import text
from companion.ui.widgets.layout import column, in_rows, panel, row
from companion.ui.widgets.overlays import pinned

QUESTION = "How big is your table?"

_COMMON_SIZES = ((24, 24), (36, 24), (36, 36), (48, 36), (48, 48), (72, 48))


class TableSize:
    """The controls that set the table's size. `changed` is called once a new one is stored."""

    def __init__(self, device: Device, changed: Callable[[], object] = lambda: None) -> None:
        self._device = device
        self._changed = changed

    def _size(self) -> Size:
        return self._device.preferences.table_size

    async def _store(self, size: Size) -> None:
        await self._device.data_folder.settings.change("table", size)
        self._changed()

    async def _set_width(self, inches: int) -> None:
        await self._store((inches, self._size()[1]))

    async def _set_depth(self, inches: int) -> None:
        await self._store((self._size()[0], inches))

    def _common_sizes(self) -> ft.Control:
        def option(size: Size) -> ft.Control:
            def is_chosen() -> bool:
                return self._device.preferences.table == size

            return tab_button(size_text(size), is_chosen, partial(self._store, size), expand=True)

        has_long_labels = self._device.preferences.distances != "inches"
        across = 2 if has_long_labels and self._device.layout == "phone" else 3
        return column(*in_rows(map(option, _COMMON_SIZES), across, gap=6), gap=6)

    def _steppers(self) -> ft.Control:
        side = partial(stepper, self._device, least=TABLE_SIDES[0], shown=distance)
        widest, deepest = LARGEST_TABLE
        width = side("table width", lambda: self._size()[0], self._set_width, most=widest)
        depth = side("table depth", lambda: self._size()[1], self._set_depth, most=deepest)
        return column(labelled("Width", width), labelled("Depth", depth))

    async def _done(self) -> None:
        """Close the dialog. The size that it shows is the answer, even if it was left alone."""
        await self._device.close_after(partial(self._store, self._size()))

    def _dialog(self) -> ft.Control:
        done = button("Done", self._done, "solid")
        return column(self._common_sizes(), self._steppers(), pinned(done, needs=400), gap=12)

    def open(self) -> None:
        """Open the dialog in which any size can be set."""
        self._device.open(QUESTION, self._dialog, width=440)

    def question(self) -> ft.Control:
        """Return the card that asks, to be shown until there is an answer."""
        another = button("Other", self.open, name="Another size of table", size=14)
        heading = row(text(QUESTION, 17, bold=True, expand=True), another)
        contents = column(heading, self._common_sizes(), gap=6)
        return panel(contents, theme.CARD, border=theme.edge(theme.GOLD))

    def setting(self) -> ft.Control:
        """Return a row with the size, and the button that changes it."""
        change = button("Change", self.open, name="Change the size of your table")
        return labelled(lambda: f"Your table: {size_text(self._size())}", change)
