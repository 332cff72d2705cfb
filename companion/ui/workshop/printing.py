"""The Print dialog: choose the paper and the sheets, and get a PDF."""

from functools import partial

import flet as ft

from companion.defence.waves import Wave
from companion.engine.content.packs import BasePack
from companion.engine.model import Frozen
from companion.engine.words import count
from companion.exchange import printing
from companion.ui.device import Device
from companion.ui.reactive.once import OneAtATime
from companion.ui.widgets.buttons import button, toggle
from companion.ui.widgets.forms import choice
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import column, in_rows, row
from companion.ui.workshop.files import download

_PAPERS = {"a4": "A4", "letter": "Letter"}


class _Order:
    def __init__(
        self, device: Device, pack: BasePack, rules: Frozen | None, wave: Wave | None
    ) -> None:
        self.device, self.pack, self.rules, self.wave = device, pack, rules, wave
        self.paper = "a4"
        self.sheets = {"waves"} if wave else {"cards", "reference"} if rules else {"cards"}
        self.scenarios = {} if wave or rules else pack.scenarios
        self.scenario = next(iter(self.scenarios), "")
        contents = printing.contents(device.games, pack, rules, wave, self.scenario)
        self.offered = [key for key in printing.SHEETS if getattr(contents, key)]
        self.sheets = self.sheets & {*self.offered} or {*self.offered[:1]}
        self.sending, self.done = OneAtATime(self._send), False

    def flip(self, sheet: str) -> None:
        self.sheets = self.sheets ^ {sheet}

    async def _send(self) -> None:
        sheets, paper, scenario = self.sheets, self.paper, self.scenario
        distances = self.device.preferences.distances
        photos = await self.device.data_folder.photos.read(self.pack.photos)

        def make() -> printing.Printed:
            printout = printing.contents(
                self.device.games, self.pack, self.rules, self.wave, scenario, distances
            )
            return printing.make_pdf(printout, sheets, paper, photos)

        self.device.refresh()
        printed = await self.device.services.background(make)
        await download(self.pack.name + " wave" * bool(self.wave), "pdf", printed.pdf)
        self.done = True
        self.device.say(
            " ".join((f"The PDF has {count(printed.pages, 'page')}.", *printed.warnings))
        )


def open_print(
    device: Device, pack: BasePack, rules: Frozen | None = None, wave: Wave | None = None
) -> None:
    """`rules` are the house rules for the reference, and `wave` goes on the wave sheet."""
    order = _Order(device, pack, rules, wave)

    def sheet(key: str) -> ft.Control:
        chosen = partial(order.flip, key)
        return toggle(
            printing.SHEETS[key], lambda: key in order.sheets, chosen, size=14, expand=True
        )

    def scenario(key: str) -> ft.Control:
        name, pick = order.scenarios[key].name, partial(setattr, order, "scenario", key)
        return row(toggle(name, lambda: order.scenario == key, pick, size=14, expand=True))

    def make() -> ft.Control:
        keys = order.offered
        pairs = in_rows(map(sheet, keys), 2)
        whose = text("Waves and house rules of" if "waves" in keys else "House rules of", 16)
        return column(
            column(text("Sheets", 16), *pairs),
            column(whose, *map(scenario, order.scenarios)) if len(order.scenarios) > 1 else None,
            choice("Paper", _PAPERS, lambda: order.paper, partial(setattr, order, "paper")),
            note("Print at actual size (100%), so that the cards fit poker sleeves."),
            button(
                lambda: "Making the PDF…" if order.sending.busy else "Download PDF",
                order.sending.tap,
                "solid",
                picture=ft.Icons.DOWNLOAD,
                enabled=lambda: bool(order.sheets) and not order.sending.busy,
                height=54,
            ),
            gap=14,
        )

    device.open("Print", make, 480, while_=lambda: not order.done)
