"""What to do on the table now, and the log of what has happened."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import Any

import flet as ft

from companion.defence.purses import Paid
from companion.engine.events import Corrected, Noted, Rolled, Thrown
from companion.engine.orders import Instruction
from companion.session.open_game import OpenGame
from companion.ui import theme
from companion.ui.reactive.live import Var, each, live, shared, when
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button
from companion.ui.widgets.dice import roll_result, thrown_result
from companion.ui.widgets.labels import caps, icon, note, text, titled
from companion.ui.widgets.layout import TOP, column, group, panel, row, scrolling

Item = Instruction | Rolled | Thrown
Advice = Callable[[], Sequence[Instruction]]

_MARKS: dict[str, tuple[ft.IconData, str]] = {
    "place": (ft.Icons.ADD_CIRCLE, theme.GOOD),
    "remove": (ft.Icons.REMOVE_CIRCLE, theme.BAD),
    "mark": (ft.Icons.LABEL, theme.INFO),
    "note": (ft.Icons.ARROW_RIGHT_ALT, theme.DIM),
    "warn": (ft.Icons.WARNING, theme.GOLD),
}
_MOST_SHOWN = 30
_LOG_PAGE = _LOOK_BACK = 40
_ASIDES = (Noted, Corrected, Paid)


def _latest(open_game: OpenGame[Any]) -> list[Item]:
    if undone := open_game.just_undone:
        orders = (event.instruction() for event in reversed(undone.events))
        back = [Instruction("warn", order.reverse) for order in orders if order and order.reverse]
        return [*back, Instruction("note", "Undone", undone.label)]
    # Marking an aura or correcting a number must not wipe orders that are not yet carried out.
    steps = islice(open_game.history(), _LOOK_BACK)
    step = next((s for s in steps if not all(isinstance(e, _ASIDES) for e in s.events)), None)
    events = [event for part in reversed(step.parts) for event in part] if step else []
    orders = (order for event in events if (order := event.instruction()))
    rolls = [event for event in events if isinstance(event, Rolled)]
    # Handling a miniature comes before news that needs no hands.
    ordered = sorted(orders, key=lambda order: {"mark": 1, "note": 2}.get(order.tone, 0))
    # A volley's dice can fill the box, so they come after what needs hands, and replace the news.
    thrown = [event for event in events if isinstance(event, Thrown)]
    return [*rolls, *(o for o in ordered if not (thrown and o.tone == "note")), *thrown]


def _merged(items: Sequence[Item]) -> list[Item]:
    """For a small box: one line for all that is removed, and one for each spot to place at."""
    merged: dict[object, Item] = {}
    for index, item in enumerate(items):
        if not isinstance(item, Instruction) or item.tone not in ("place", "remove"):
            merged[index] = item
            continue
        detail = item.detail if item.tone == "place" else ""
        first = merged.setdefault((item.tone, detail), item)
        if first is not item and isinstance(first, Instruction):
            both = f"{first.text}, {item.subject or item.text}"
            merged[item.tone, detail] = first._replace(text=both, detail=detail)
    return list(merged.values())


def instruction_row(order: Instruction, size: float, roomy: bool) -> ft.Control:
    picture, colour = _MARKS[order.tone]
    hands_on = order.tone in ("place", "remove")
    words = text(order.text, size + 2 if hands_on else size - 1, bold=hands_on, expand=True)
    if order.detail:
        style = ft.TextStyle(size=13, color=theme.DIM, weight=ft.FontWeight.NORMAL)
        words.spans = [ft.TextSpan(("\n" if roomy else "  ") + order.detail, style)]
    return row(icon(picture, size + 4, colour), words, vertical_alignment=TOP, gap=6)


def _item(item: Item, size: float, roomy: bool) -> ft.Control:
    if isinstance(item, Instruction):
        return instruction_row(item, size, roomy)
    return roll_result(item, size) if isinstance(item, Rolled) else thrown_result(item, roomy)


def _orders(items: Sequence[Item], size: float, roomy: bool) -> ft.Control:
    rows = [_item(item, size, roomy) for item in items[:_MOST_SHOWN]]
    if len(items) > _MOST_SHOWN:
        rows.append(note(f"and {len(items) - _MOST_SHOWN} more, in the log"))
    return column(*rows or [note("Nothing to place or remove.")], gap=8 if roomy else 3)


def at_the_table(seat: Seat[Any], advice: Advice, roomy: bool, **box: Any) -> ft.Control:
    """`advice` is about what is to be done next. Warnings go first, and the rest of it last."""
    size = 13 if seat.device.layout == "phone" else 16

    def gather() -> tuple[Item, ...]:
        advised = advice()
        warnings = [order for order in advised if order.tone == "warn"]
        return *warnings, *_latest(seat.open_game), *(o for o in advised if o not in warnings)

    def in_full() -> None:
        seat.device.open("At the table", lambda: live(gather, lambda now: _orders(now, 16, True)))

    items = shared(gather)
    orders = scrolling(
        live(items, lambda now: _orders(now if roomy else _merged(now), size, roomy))
    )
    orders.scroll = ft.ScrollMode.ALWAYS  # the bar is the sign that there is more
    spoken = group(orders, identifier="instructions", expand=True)
    if roomy:
        content: ft.Control = column(caps("At the table", theme.GOOD), spoken, expand=True)
    else:
        more = when(
            lambda: len(items()) > 2,
            lambda: button(lambda: f"All {len(items())}", in_full, "good", size=13, width=52),
        )
        content = row(spoken, more, gap=4, vertical_alignment=TOP)
    return panel(content, pad=12 if roomy else 8, border=theme.edge(theme.GOOD), **box)


def log_panel(seat: Seat[Any], **box: Any) -> ft.Control:
    def recent() -> str:
        steps = islice(seat.open_game.history(), 10)
        lines = (event.line() for step in steps for event in reversed(step.events))
        return "\n".join(islice(lines, 10))

    lines = note(recent, 13, style=ft.TextStyle(height=1.45))
    return panel(column(caps("Log"), scrolling(lines), gap=4, expand=True), **box)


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
