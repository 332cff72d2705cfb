"""What has happened, newest first."""

from itertools import islice
from typing import Any, NamedTuple

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import Var, each, when
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import titled
from companion.ui.widgets.layout import column, panel

_LOG_PAGE = 40  # steps


class _LogEntry(NamedTuple):
    place: int  # it tells apart two steps that read the same
    label: str
    lines: str


def _entry_card(entry: _LogEntry) -> ft.Control:
    return panel(titled(entry.label, entry.lines, size=15, small=14, gap=2), theme.CARD, 10)


def open_log(seat: Seat[Any]) -> None:
    """Open the log of the game's steps, which shows a page more on request."""
    showing = Var(_LOG_PAGE)

    def entries() -> list[_LogEntry]:
        recent = islice(seat.open_game.history(), showing())
        return [
            _LogEntry(place, step.label, "\n".join(event.line() for event in step.events))
            for place, step in enumerate(recent)
        ]

    def older_button() -> ft.Control:
        return button("Show older", lambda: showing.set(showing() + _LOG_PAGE))

    def log() -> ft.Control:
        older = when(lambda: len(entries()) == showing(), older_button)
        return column(each(column(gap=6), entries, _entry_card), older)

    seat.device.open("Log, newest first", log)
