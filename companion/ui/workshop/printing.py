"""The Print dialog: choose the paper and the sheets, and get a PDF."""

from collections.abc import Collection
from functools import partial

import flet as ft

from companion.defence.waves import Wave
from companion.engine.content.packs import BasePack
from companion.engine.model import Frozen
from companion.engine.words import count
from companion.exchange import printing
from companion.ui.device import Device
from companion.ui.reactive.live import Var
from companion.ui.reactive.once import OneAtATime
from companion.ui.widgets.buttons import button, toggle
from companion.ui.widgets.forms import choice
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import column, in_rows, row
from companion.ui.workshop.files import download

_PAPERS = {"a4": "A4", "letter": "Letter"}


class _PrintDialog:
    """What is chosen in the Print dialog, and the making of its PDF."""

    def __init__(
        self,
        device: Device,
        pack: BasePack,
        rules: Frozen | None,
        wave: Wave | None,
        ticked: Collection[str],
    ) -> None:
        self.device = device
        self.pack = pack
        self.rules = rules
        self.wave = wave
        self.paper = Var("a4")
        # A wave, or a game's own rules, leave no scenario to choose.
        self.scenarios = {} if wave or rules else pack.scenarios
        self.scenario = Var(next(iter(self.scenarios), ""))
        # A wave has no map, and a game has only the one with which it began.
        self.table = None if wave or rules else device.preferences.table_size
        contents = printing.contents(
            device.games, pack, rules, wave, self.scenario(), table=self.table
        )
        self.offered = printing.sheets_in(contents)
        self.sheets = set(ticked) or self._usual_sheets()
        self.sending = OneAtATime(self._send)
        self.done = False  # the PDF has been sent, which closes the dialog

    def _usual_sheets(self) -> set[str]:
        """Return the sheets that are ticked to begin with: the likely ones, or else the first."""
        if self.wave:
            likely = {"waves"}
        elif self.rules:
            likely = {"cards", "reference"}
        else:
            likely = {"cards"}
        return likely.intersection(self.offered) or set(self.offered[:1])

    def _flip(self, sheet: str) -> None:
        self.sheets = self.sheets ^ {sheet}

    async def _send(self) -> None:
        # The choices are read at once, since they can be changed while the PDF is being made.
        sheets = self.sheets
        paper = self.paper()
        scenario = self.scenario()
        distances = self.device.preferences.distances
        photos = await self.device.data_folder.photos.read(self.pack.photos)

        def make_pdf() -> printing.Printed:
            printout = printing.contents(
                self.device.games, self.pack, self.rules, self.wave, scenario, distances, self.table
            )
            return printing.make_pdf(printout, sheets, paper, photos)

        self.device.refresh()  # so that the button says that it is busy
        printed = await self.device.services.background(make_pdf)
        title = f"{self.pack.name} wave" if self.wave else self.pack.name
        await download(title, "pdf", printed.pdf)
        self.done = True
        pages = f"The PDF has {count(printed.pages, 'page')}."
        self.device.say(" ".join([pages, *printed.warnings]))

    def _sheet_toggle(self, sheet: str) -> ft.Control:
        label = printing.SHEETS[sheet]
        flip = partial(self._flip, sheet)
        return toggle(label, lambda: sheet in self.sheets, flip, size=14, expand=True)

    def _scenario_row(self, key: str) -> ft.Control:
        name = self.scenarios[key].name
        pick = partial(self.scenario.set, key)
        return row(toggle(name, lambda: self.scenario() == key, pick, size=14, expand=True))

    def _scenario_choice(self) -> ft.Control | None:
        if len(self.scenarios) < 2:
            return None
        heading = "Map, waves and house rules of" if "waves" in self.offered else "House rules of"
        return column(text(heading, 16), *map(self._scenario_row, self.scenarios))

    def draw(self) -> ft.Control:
        sheet_rows = in_rows(map(self._sheet_toggle, self.offered), across=2)
        return column(
            column(text("Sheets", 16), *sheet_rows),
            self._scenario_choice(),
            choice("Paper", _PAPERS, self.paper, self.paper.set),
            note("Print at actual size (100%), so that the cards fit poker sleeves."),
            button(
                lambda: "Making the PDF…" if self.sending.busy else "Download PDF",
                self.sending.tap,
                "solid",
                picture=ft.Icons.DOWNLOAD,
                enabled=lambda: bool(self.sheets) and not self.sending.busy,
                height=54,
            ),
            gap=14,
        )


def open_print(
    device: Device,
    pack: BasePack,
    rules: Frozen | None = None,
    wave: Wave | None = None,
    ticked: Collection[str] = (),
) -> None:
    """Open the Print dialog. House `rules` go on the reference, and `wave` on the wave sheet.

    `ticked` names the sheets that are chosen to begin with, in place of the usual ones.
    """
    dialog = _PrintDialog(device, pack, rules, wave, ticked)
    device.open("Print", dialog.draw, width=480, while_=lambda: not dialog.done)
