"""What to do on the table now, and the log of what has happened."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

import flet as ft

from companion.core.events import Instruction, Rolled, Tone
from companion.table import Table
from companion.ui import theme
from companion.ui.live import each, live, when
from companion.ui.play.seat import Seat
from companion.ui.widgets.basics import (
    TOP,
    caps,
    column,
    icon,
    note,
    panel,
    row,
    scrolling,
    text,
)
from companion.ui.widgets.buttons import button
from companion.ui.widgets.dice import roll_result

Advice = Callable[[], Sequence[Instruction]]

_MARKS: dict[Tone, tuple[ft.IconData, str]] = {
    "place": (ft.Icons.ADD_CIRCLE, theme.GOOD),
    "remove": (ft.Icons.REMOVE_CIRCLE, theme.BAD),
    "mark": (ft.Icons.LABEL, theme.INFO),
    "note": (ft.Icons.ARROW_RIGHT_ALT, theme.DIM),
    "warn": (ft.Icons.WARNING, theme.GOLD),
}
_MOST_SHOWN = 30
_LOG_PAGE = 40


def _latest(table: Table[Any]) -> list[Instruction | Rolled]:
    if undone := table.just_undone:
        orders = (event.instruction() for event in reversed(undone.events))
        back = [Instruction("warn", order.reverse) for order in orders if order and order.reverse]
        return [*back, Instruction("note", "Undone", undone.label)]
    events = next(table.history()).events
    orders = (order for event in events if (order := event.instruction()))
    # Handling a miniature comes before news that needs no hands.
    rolls = [event for event in events if isinstance(event, Rolled)]
    return [*rolls, *sorted(orders, key=lambda order: {"mark": 1, "note": 2}.get(order.tone, 0))]


def _instruction(order: Instruction, size: float, roomy: bool) -> ft.Control:
    picture, colour = _MARKS[order.tone]
    hands_on = order.tone in ("place", "remove")
    words = text(order.text, size + 2 if hands_on else size - 1, bold=hands_on, expand=True)
    if order.detail:
        style = ft.TextStyle(size=13, color=theme.DIM, weight=ft.FontWeight.NORMAL)
        words.spans = [ft.TextSpan(("\n" if roomy else "  ") + order.detail, style)]
    return row(icon(picture, size + 4, colour), words, vertical_alignment=TOP, gap=6)


def at_the_table(seat: Seat[Any], advice: Advice, titled: bool, **box: Any) -> ft.Control:
    """`advice` comes first: it is about what is to be done next."""
    size = 13 if seat.device.layout == "phone" else 16

    def make(items: tuple[Instruction | Rolled, ...]) -> ft.Control:
        rows = [
            roll_result(item, size)
            if isinstance(item, Rolled)
            else _instruction(item, size, titled)
            for item in items[:_MOST_SHOWN]
        ]
        if len(items) > _MOST_SHOWN:
            rows.append(note(f"and {len(items) - _MOST_SHOWN} more, in the log"))
        return column(*rows or [note("Nothing to place or remove.")], gap=8 if titled else 4)

    orders = scrolling(live(lambda: (*advice(), *_latest(seat.table)), make))
    orders.scroll = ft.ScrollMode.ALWAYS  # the bar is the sign that there is more
    spoken = ft.Semantics(content=orders, container=True, identifier="instructions", expand=True)
    content = column(caps("At the table", theme.GOOD) if titled else None, spoken, expand=True)
    return panel(content, pad=12 if titled else 8, border=theme.edge(theme.GOOD), **box)


def log_panel(seat: Seat[Any], **box: Any) -> ft.Control:
    def recent() -> str:
        steps = islice(seat.table.history(), 10)
        lines = (event.line() for step in steps for event in reversed(step.events))
        return "\n".join(islice(lines, 10))

    lines = note(recent, 13, style=ft.TextStyle(height=1.45))
    return panel(column(caps("Log"), scrolling(lines), gap=4, expand=True), **box)


def open_log(seat: Seat[Any]) -> None:
    showing = _LOG_PAGE

    def older() -> None:
        nonlocal showing
        showing += _LOG_PAGE

    def entry(step: tuple[int, str, str]) -> ft.Control:
        _, label, lines = step
        return panel(column(text(label, bold=True), note(lines), gap=2), theme.CARD, 10)

    def steps() -> list[tuple[int, str, str]]:
        recent = enumerate(islice(seat.table.history(), showing))
        return [(n, s.label, "\n".join(event.line() for event in s.events)) for n, s in recent]

    def make() -> ft.Control:
        more = when(lambda: len(steps()) == showing, lambda: button("Show older", older))
        return column(each(column(gap=6), steps, entry), more)

    seat.device.open("Log, newest first", make)
