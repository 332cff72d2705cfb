"""How the last wave went."""

from collections.abc import Callable
from itertools import islice, takewhile
from typing import Any

import flet as ft

from companion.engine.rules.events import Event
from companion.ui import theme
from companion.ui.reactive.live import live
from companion.ui.table.seat import Seat
from companion.ui.widgets.labels import art, note, text
from companion.ui.widgets.layout import CENTRED, TOP, column, group, panel, row


def wave_report(
    seat: Seat[Any], title: Callable[[], str], is_end: Callable[[Event], bool]
) -> ft.Control:
    """Of all that happened between the last two events that end a wave. With no title, nothing."""
    open_game = seat.open_game

    def make(heading: str) -> ft.Control | None:
        if not heading:
            return None
        newest_first = (event for step in open_game.history() for event in reversed(step.events))
        if not any(map(is_end, newest_first)):
            return None
        tally = open_game.definition.tally()
        tally.add(seat.game, list(takewhile(lambda event: not is_end(event), newest_first))[::-1])
        figures = [
            column(
                text(str(value), 24, display=True, lines=1),
                note(label, centred=True),
                gap=0,
                horizontal_alignment=CENTRED,
                expand=True,
            )
            for label, value in islice(tally.figures(seat.game).items(), 4)
        ]
        head = row(
            art("checked-shield", 26, theme.GOLD), text(heading, 18, display=True, expand=True)
        )
        content = column(head, row(*figures, gap=4, vertical_alignment=TOP), gap=4)
        return group(panel(content, pad=10), identifier="wave-report")

    return live(title, make)
