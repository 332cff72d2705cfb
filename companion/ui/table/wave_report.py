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


def _last_wave(seat: Seat[Any], is_end: Callable[[Event], bool]) -> list[Event] | None:
    """Return the last finished wave's events, oldest first, or None if no wave has ended.

    `is_end` says whether an event ends a wave.
    """
    steps = seat.open_game.history()
    newest_first = (event for step in steps for event in reversed(step.events))
    for event in newest_first:
        if is_end(event):
            # The iterator goes on from here, back to the end of the wave before.
            during = list(takewhile(lambda earlier: not is_end(earlier), newest_first))
            return list(reversed(during))
    return None


def _figure(label: str, value: object) -> ft.Control:
    return column(
        text(str(value), 24, display=True, lines=1),
        note(label, centred=True),
        gap=0,
        horizontal_alignment=CENTRED,
        expand=True,
    )


def wave_report(
    seat: Seat[Any], title: Callable[[], str], is_end: Callable[[Event], bool]
) -> ft.Control:
    """Show the first four figures of the last wave's tally, or nothing while `title()` is ""."""

    def report(heading: str) -> ft.Control | None:
        if not heading:
            return None
        events = _last_wave(seat, is_end)
        if events is None:
            return None
        tally = seat.open_game.definition.tally()
        tally.add(seat.game, events)
        first_four = islice(tally.figures(seat.game).items(), 4)
        figures = [_figure(label, value) for label, value in first_four]
        head = row(
            art("checked-shield", 26, theme.GOLD), text(heading, 18, display=True, expand=True)
        )
        content = column(head, row(*figures, gap=4, vertical_alignment=TOP), gap=4)
        return group(panel(content, pad=10), identifier="wave-report")

    return live(title, report)
