"""The debrief dialog: charts, totals and exports, during a game or after it."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

import flet as ft

from companion.analysis.debrief import Debrief, best_tower, debrief
from companion.engine.debriefing import Cell, Listing
from companion.engine.words import count
from companion.exchange import debriefs
from companion.session.open_game import OpenGame
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.foresight.charts import bar, card, in_columns, line_chart, lines_of, tiles
from companion.ui.reactive.live import live
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column, row
from companion.ui.workshop.files import download

_MOST_BARS = 12
_EXPORTS: dict[str, dict[str, Callable[[Debrief], bytes]]] = {
    "summary": {"csv": debriefs.summary_csv, "md": debriefs.summary_markdown},
    "log": {"csv": debriefs.log_csv, "md": debriefs.log_markdown},
}
_FORMATS = {"csv": "CSV", "md": "Markdown"}


def debrief_button(device: Device, open_game: OpenGame[Any]) -> ft.Control:
    return button("Debrief", partial(open_debrief, device, open_game), picture=ft.Icons.INSIGHTS)


def best_line(open_game: OpenGame[Any], word: str = "tower") -> str:
    """For the result of a tower defence; nothing if no tower has a kill."""
    events = [event for step in reversed(list(open_game.history())) for event in step.events]
    best = best_tower(open_game.definition, open_game.state, events)
    return f"Best {word}: {best[0]}, with {count(best[1], 'kill')}." if best else ""


def open_debrief(device: Device, open_game: OpenGame[Any]) -> None:
    """It is of the game as it stood, and offers to catch up once play has gone on."""
    story: Debrief | None = None
    read_at = 0

    async def read() -> None:
        nonlocal story, read_at
        story, read_at = None, open_game.played
        try:
            story = await debrief(open_game.definition, open_game.journal)
        except Exception:
            device.dialogs = [other for other in device.dialogs if other is not dialog]
            raise

    def catch_up(behind: bool) -> ft.Control | None:
        return button("The game has changed. Update", read, "gold") if behind else None

    def body(_: object) -> ft.Control:
        if story is None:
            return note("Reading the journal…", 16)
        return column(
            live(lambda: read_at != open_game.played, catch_up),
            _story(device, story),
            gap=10,
        )

    device.open(
        f"Debrief: {open_game.name}", lambda: live(lambda: (id(story), device.layout), body), 1040
    )
    dialog = device.dialogs[-1]
    device.later(read())


def _story(device: Device, story: Debrief) -> ft.Control:
    marks = {
        at: after.mark
        for at, (before, after) in enumerate(pairwise(story.readings), 1)
        if after.mark != before.mark
    }
    charts = [
        card(
            title,
            line_chart(
                lines_of(lines, theme.BAD if title in story.at_stake else theme.GOLD),
                marks,
                story.axis,
            ),
        )
        for title, lines in story.charts.items()
    ]
    phone = device.layout == "phone"
    return column(
        note(f"{story.game}. {story.progress}.", 15),
        tiles(story.figures, 2 if phone else 6 if device.layout == "wide" else 3),
        in_columns([*charts, *map(_listing, story.listings), _exports(device, story)], 2 - phone),
        gap=10,
    )


def _size(cell: Cell) -> float:
    return 0 if isinstance(cell, str) else float(cell)


def _listing(listing: Listing) -> ft.Control:
    most = max((_size(cells[1]) for cells in listing.rows), default=0) or 1
    colour = theme.GOOD if listing.tone == "good" else theme.BAD

    def figures(cells: Any) -> str:
        pairs = zip(listing.header[1:], cells[1:], strict=True)
        return ", ".join(f"{name} {cell}" for name, cell in pairs).capitalize()

    bars = [bar(str(r[0]), figures(r), _size(r[1]) / most, colour) for r in listing.rows]
    rest = len(bars) - _MOST_BARS
    return card(
        listing.title,
        *bars[:_MOST_BARS] or [note(listing.empty)],
        note(f"The exported summary has {rest:,} more.", 13) if rest > 0 else None,
    )


def _exports(device: Device, story: Debrief) -> ft.Control:
    async def send(what: str, extension: str) -> None:
        data = await device.services.background(partial(_EXPORTS[what][extension], story))
        await download(f"{story.name} {what}", extension, data)

    def offer(what: str, extension: str) -> ft.Control:
        label = f"{what.capitalize()} as {_FORMATS[extension]}"
        tap = partial(send, what, extension)
        return button(label, tap, picture=ft.Icons.DOWNLOAD, size=14, expand=True)

    return card("Export", *(row(*(offer(what, e) for e in _FORMATS)) for what in _EXPORTS))
