"""What has just happened: the dice, the working, and which beads to slide."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, NamedTuple

import flet as ft

from companion.engine.events import Corrected, Event, Noted
from companion.engine.orders import Instruction
from companion.session.open_game import OpenGame
from companion.ui import theme
from companion.ui.device import Make
from companion.ui.reactive.live import live
from companion.ui.table.orders import instruction_row
from companion.ui.widgets.dice import die
from companion.ui.widgets.labels import caps, note, text, titled
from companion.ui.widgets.layout import column, flow, group, panel, row, scrolling
from ...content.abacus import Cell
from ...rules import events
from ...rules.state import Game, Strength
from ..beads import swatch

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


def _order(event: Event, order: Instruction, size: float) -> ft.Control:
    if not isinstance(event, events.Slid):
        return instruction_row(order, size - 2, False)
    mark = ft.Semantics(
        content=swatch(str(event.row), event.colour, size + 5), exclude_semantics=True
    )
    return row(mark, text(order.text, size, bold=True, expand=True), gap=6)


def _netted(happened: Sequence[Event]) -> list[Event]:
    """Miniatures first, and then each abacus from the top, with one slide for each cell."""
    # A correction brings the app in line with the real abacus, so nothing is slid for it.
    slid = [e for e in happened if isinstance(e, events.Slid) and e.reason != "correction"]
    slides = {(e.player, Cell(e.row, e.category)): e for e in slid}
    changes = sorted(_changes(slid).items())
    others = [event for event in happened if not isinstance(event, events.Slid)]
    return [*others, *(slides[cell].replace(change=change) for cell, change in changes if change)]


def _rows(now: Latest, size: float) -> list[ft.Control]:
    orders = [(event, order) for event in _netted(now.events) if (order := event.instruction())]
    if now.undone:
        back = [_order(e, Instruction("warn", o.reverse), size) for e, o in orders if o.reverse]
        return [note(f"Undone: {now.undone}", size), *back]
    throws = [event for event in now.events if isinstance(event, events.Thrown)]
    rows = [_dice(thrown, size) for thrown in throws] if len(throws) <= _MOST_THROWS else []
    if any(isinstance(event, events.Took) and event.beads for event in now.events):
        rows = []  # the sum was read before the beads were picked
    elif dealt := next((event for event in now.events if isinstance(event, events.Dealt)), None):
        rows.append(_deal(dealt, size))
    rows += [_fight(event, size) for event in now.events if isinstance(event, events.Fought)]
    news = [e.line() for e in now.events if isinstance(e, _NEWS) and not e.instruction()]
    news += [e.line() for e in now.events if isinstance(e, events.SpellRolled) and not orders]
    hands = [_order(*pair, size) for pair in orders]
    said = [text(". ".join(news) + ".", size)] if news else []
    rows += [*hands, *said] if hands and rows else [*said, *hands]
    if not now.events:
        return [note("Set out the board and five units each. All beads start free.", size)]
    return rows or [note(f"{now.events[-1].line()}. Nothing to slide.", size)]


def orders_panel(
    recent: Callable[[], Latest], size: float, below: Make | None = None, **box: Any
) -> ft.Control:
    # A new list for each step, so that it starts at the top.
    def make(now: Latest) -> ft.Control:
        clear_of_the_bar = ft.Padding.only(right=10)
        rows = scrolling(
            ft.Container(
                column(*_rows(now, size), below and below(), gap=size / 3), padding=clear_of_the_bar
            )
        )
        rows.scroll = ft.ScrollMode.ALWAYS  # the bar is the sign that there is more
        return column(caps("At the table", theme.GOOD), rows, gap=5, expand=True)

    content = group(live(lambda: recent()._replace(marks={}), make), identifier="instructions")
    return panel(content, pad=ft.Padding(10, 10, 2, 6), border=theme.edge(theme.GOOD), **box)
