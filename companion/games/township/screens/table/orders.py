"""What has just happened: the dice, the working, and which beads to slide."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, NamedTuple

import flet as ft

from companion.engine.events import Corrected, Event, Noted
from companion.engine.orders import TASKS
from companion.session.open_game import OpenGame
from companion.ui import theme
from companion.ui.device import Make
from companion.ui.reactive.live import live
from companion.ui.table.orders import checklist, news_row
from companion.ui.table.seat import Seat
from companion.ui.widgets.dice import die
from companion.ui.widgets.labels import caps, note, text, titled
from companion.ui.widgets.layout import column, flow, group, panel, row, scrolling
from ...content.abacus import Cell
from ...rules import events
from ...rules.state import Game, Strength

_LOOK_BACK = 40
_MOST_THROWS = 3
_NEWS = (
    *(events.Took, events.TargetsSet, events.Manoeuvred, events.Positioned),
    *(events.Boosted, events.BattleEnded, events.Won),
)


class Latest(NamedTuple):
    events: tuple[Event, ...]
    marks: dict[tuple[str, Cell], int]
    undone: str = ""


def _changes(happened: Sequence[Event], sign: int = 1) -> dict[tuple[str, Cell], int]:
    changes: Counter[tuple[str, Cell]] = Counter()
    for event in happened:
        if isinstance(event, events.Slid):
            changes[event.player, Cell(event.row, event.category)] += sign * event.change
    return dict(changes)


def latest(open_game: OpenGame[Game]) -> Latest:
    if undone := open_game.just_undone:
        return Latest(tuple(undone.events), _changes(undone.events, -1), undone.label)
    # A note or a correction must not wipe orders that are not yet carried out.
    since: list[Event] = []
    for step in islice(open_game.history(), _LOOK_BACK):
        since += (happened := step.events)
        if not happened or not isinstance(happened[0], Noted | Corrected):
            return Latest(tuple(happened), _changes(since))
    return Latest((), _changes(since))


def _dice(thrown: events.Thrown, size: float) -> ft.Control:
    faces = [die(face, sides, size * 2.1) for sides, face in thrown.dice]
    if len(faces) > 5:
        return column(flow(*faces, gap=3), note(thrown.purpose, size - 2), gap=2)
    return row(
        *faces, ft.Container(width=2), note(thrown.purpose, size - 2, lines=2, expand=True), gap=3
    )


def _unbroken(strength: Strength, fought: events.Fought) -> str:
    return events.working(strength, fought.combat).replace(" ", "\N{NO-BREAK SPACE}")


def _fight(fought: events.Fought, size: float) -> ft.Control:
    if not fought.attack.beads:
        return text(fought.line(), size + 2, bold=True)
    bold = ft.TextStyle(weight=ft.FontWeight.BOLD)
    verb = ft.TextStyle(color=theme.GOOD if fought.killed else theme.BAD, weight=ft.FontWeight.BOLD)
    empty = fought.defence.row and not fought.defence.beads
    why = f" (no L2 in row {fought.defence.row})" if empty else ""
    spans = [
        ft.TextSpan(f"{fought.attack.name} "),
        ft.TextSpan(_unbroken(fought.attack, fought), bold),
        ft.TextSpan("\nbeats " if fought.killed else "\ndoes not beat ", verb),
        ft.TextSpan(f"{fought.defence.name} "),
        ft.TextSpan(_unbroken(fought.defence, fought), bold),
        ft.TextSpan(why),
    ]
    return ft.Text(spans=spans, size=size + 2, color=theme.INK, semantics_label=fought.line() + why)


def _deal(dealt: events.Dealt, size: float) -> ft.Control:
    who = "the proposer" if dealt.player == dealt.proposer else "the opponent"
    return titled(dealt.working, f"So {who} takes: {dealt.side}.", size + 2, size)


def _rows(now: Latest, size: float) -> list[ft.Control]:
    orders = [o for event in now.events if (o := event.instruction()) and o.tone not in TASKS]
    if now.undone:
        return [note(f"Undone: {now.undone}", size)]
    throws = [event for event in now.events if isinstance(event, events.Thrown)]
    rows = [_dice(thrown, size) for thrown in throws] if len(throws) <= _MOST_THROWS else []
    if any(isinstance(event, events.Took) and event.beads for event in now.events):
        rows = []  # the sum was read before the beads were picked
    elif dealt := next((event for event in now.events if isinstance(event, events.Dealt)), None):
        rows.append(_deal(dealt, size))
    rows += [_fight(event, size) for event in now.events if isinstance(event, events.Fought)]
    news = [e.line() for e in now.events if isinstance(e, _NEWS) and not e.instruction()]
    news += [e.line() for e in now.events if isinstance(e, events.SpellRolled) and not orders]
    hands = [news_row(order, False) for order in orders]
    said = [text(". ".join(news) + ".", size)] if news else []
    rows += [*hands, *said] if hands and rows else [*said, *hands]
    if not now.events:
        return [note("Set out the board and five units each. All beads start free.", size)]
    return rows or [note(f"{now.events[-1].line()}.", size)]


def orders_panel(
    seat: Seat[Game],
    recent: Callable[[], Latest],
    size: float,
    below: Make | None = None,
    **box: Any,
) -> ft.Control:
    # A new list for each step, so that it starts at the top.
    def make(now: Latest) -> ft.Control:
        clear_of_the_bar = ft.Padding.only(right=10)
        rows = scrolling(
            ft.Container(
                column(checklist(seat), *_rows(now, size), below and below(), gap=size / 3),
                padding=clear_of_the_bar,
            )
        )
        rows.scroll = ft.ScrollMode.ALWAYS  # the bar is the sign that there is more
        return column(caps("At the table", theme.GOOD), rows, gap=5, expand=True)

    content = group(live(lambda: recent()._replace(marks={}), make), identifier="orders")
    return panel(content, pad=ft.Padding(10, 10, 2, 6), border=theme.edge(theme.GOOD), **box)
