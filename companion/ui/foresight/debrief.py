"""The debrief dialog: charts, totals and exports, during a game or after it."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import flet as ft

from companion.analysis.debrief import Debrief, best_tower, debrief
from companion.engine.debriefing import Cell, DebriefTable
from companion.engine.words import count
from companion.exchange import debriefs
from companion.session.open_game import OpenGame
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.foresight.charts import bar, card, in_columns, line_chart, lines_of, tiles
from companion.ui.poster.dialog import poster_button
from companion.ui.reactive.live import live, when
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column, row
from companion.ui.workshop.files import download

_MOST_BARS = 12


class _Export(NamedTuple):
    label: str
    contents: str  # "summary" or "log", which ends the file's name
    extension: str
    write: Callable[[Debrief], bytes]


_SUMMARY_EXPORTS = (
    _Export("Summary as CSV", "summary", "csv", debriefs.summary_csv),
    _Export("Summary as Markdown", "summary", "md", debriefs.summary_markdown),
)
_LOG_EXPORTS = (
    _Export("Log as CSV", "log", "csv", debriefs.log_csv),
    _Export("Log as Markdown", "log", "md", debriefs.log_markdown),
)


def debrief_button(device: Device, open_game: OpenGame[Any]) -> ft.Control:
    return button("Debrief", partial(open_debrief, device, open_game), picture=ft.Icons.INSIGHTS)


def best_tower_sentence(open_game: OpenGame[Any], word: str = "tower") -> str:
    """Return the sentence that names a defence's best tower, or "" if no tower has a kill.

    `word` is what this game calls a tower.
    """
    oldest_first = reversed(list(open_game.history()))
    events = [event for step in oldest_first for event in step.events]
    best = best_tower(open_game.definition, open_game.state, events)
    if not best:
        return ""
    name, kills = best
    return f"Best {word}: {name}, with {count(kills, 'kill')}."


class _DebriefDialog:
    """One open debrief, which reads the journal in the background and then shows it."""

    def __init__(self, device: Device, open_game: OpenGame[Any]) -> None:
        self._device = device
        self._open_game = open_game
        self._story: Debrief | None = None  # None while the journal is being read
        self._read_at = 0  # the journal line of the last action that had been played by then
        self._dialog: object = None

    def open(self) -> None:
        device = self._device
        device.open(f"Debrief: {self._open_game.name}", self._body, width=1040)
        self._dialog = device.dialogs[-1]
        device.later(self._read())

    async def _read(self) -> None:
        """Read the journal as it stands. If that fails, close the dialog."""
        device = self._device
        self._story = None
        self._read_at = self._open_game.played
        try:
            self._story = await debrief(self._open_game.definition, self._open_game.journal)
        except Exception:
            device.dialogs = [dialog for dialog in device.dialogs if dialog is not self._dialog]
            raise

    def _body(self) -> ft.Control:
        return live(lambda: (id(self._story), self._device.layout), lambda _: self._contents())

    def _contents(self) -> ft.Control:
        if self._story is None:
            return note("Reading the journal…", 16)
        update = when(
            lambda: self._read_at != self._open_game.played,
            lambda: button("The game has changed. Update", self._read, "gold"),
        )
        return column(update, _draw_story(self._device, self._open_game, self._story), gap=10)


def open_debrief(device: Device, open_game: OpenGame[Any]) -> None:
    """Open the debrief of the game as it stands. It offers to catch up once play has gone on."""
    _DebriefDialog(device, open_game).open()


def _chart_cards(story: Debrief) -> list[ft.Control]:
    marks = {
        place: after.mark
        for place, (before, after) in enumerate(pairwise(story.readings), 1)
        if after.mark != before.mark
    }
    cards = []
    for title, values in story.charts.items():
        colour = theme.BAD if title in story.at_stake else theme.GOLD
        cards.append(card(title, line_chart(lines_of(values, colour), marks, story.axis)))
    return cards


def _draw_story(device: Device, open_game: OpenGame[Any], story: Debrief) -> ft.Control:
    if device.layout == "phone":
        tiles_across = 2
        columns = 1
    else:
        tiles_across = 6 if device.layout == "wide" else 3
        columns = 2
    export = _export_card(device, open_game, story)
    cards = [*_chart_cards(story), *map(_listing_card, story.listings), export]
    return column(
        note(f"{story.game}. {story.progress}.", 15),
        tiles(story.figures, tiles_across),
        in_columns(cards, columns),
        gap=10,
    )


def _bar_length(cells: Sequence[Cell]) -> float:
    """Return the number in a row's second cell, or 0 if that holds text."""
    return 0 if isinstance(cells[1], str) else float(cells[1])


def _listing_card(listing: DebriefTable) -> ft.Control:
    longest = max(map(_bar_length, listing.rows), default=0) or 1
    colour = theme.GOOD if listing.tone == "good" else theme.BAD

    def row_bar(cells: Sequence[Cell]) -> ft.Control:
        name, *values = cells
        headed = zip(listing.header[1:], values, strict=True)
        figures = ", ".join(f"{heading} {value}" for heading, value in headed)
        return bar(str(name), figures.capitalize(), _bar_length(cells) / longest, colour)

    if not listing.rows:
        return card(listing.title, note(listing.empty))
    left_out = len(listing.rows) - _MOST_BARS
    return card(
        listing.title,
        *map(row_bar, listing.rows[:_MOST_BARS]),
        note(f"The exported summary has {left_out:,} more.", 13) if left_out > 0 else None,
    )


def _export_card(device: Device, open_game: OpenGame[Any], story: Debrief) -> ft.Control:
    async def send(export: _Export) -> None:
        data = await device.services.background(partial(export.write, story))
        await download(f"{story.name} {export.contents}", export.extension, data)

    def export_button(export: _Export) -> ft.Control:
        tap = partial(send, export)
        return button(export.label, tap, picture=ft.Icons.DOWNLOAD, size=14, expand=True)

    summaries = row(*map(export_button, _SUMMARY_EXPORTS))
    logs = row(*map(export_button, _LOG_EXPORTS))
    return card("Export", summaries, logs, poster_button(device, open_game))
