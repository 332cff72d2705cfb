"""What has happened, newest first."""

from functools import partial
from itertools import islice
from typing import Any

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import Var, each, when
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import titled
from companion.ui.widgets.layout import column, panel

_LOG_PAGE = 40


def open_log(seat: Seat[Any]) -> None:
    showing = Var(_LOG_PAGE)

    def entry(step: tuple[int, str, str]) -> ft.Control:
        _, label, lines = step
        return panel(titled(label, lines, 15, 14, gap=2), theme.CARD, 10)

    def steps() -> list[tuple[int, str, str]]:
        recent = enumerate(islice(seat.open_game.history(), showing()))
        return [(n, s.label, "\n".join(event.line() for event in s.events)) for n, s in recent]

    def make() -> ft.Control:
        older = partial(button, "Show older", lambda: showing.set(showing() + _LOG_PAGE))
        more = when(lambda: len(steps()) == showing(), older)
        return column(each(column(gap=6), steps, entry), more)

    seat.device.open("Log, newest first", make)
