"""The abacus in play. Each cell can be tapped, to pick its beads or to correct it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.engine.rules.abacus import ROWS, Cell
from companion.engine.words import signed
from companion.ui import theme
from companion.ui.abacus.drawing import (
    ALONG,
    FREE,
    Frame,
    groups,
    in_frame,
    over_beads,
    rod,
    row_number,
)
from companion.ui.reactive.live import bind, live, shared
from companion.ui.widgets.buttons import tappable
from companion.ui.widgets.labels import text
from companion.ui.widgets.layout import row
from ...rules.state import Take
from . import details
from .selection import Selection

Changes = Callable[[], Mapping[tuple[str, Cell], int]]


class _Look(NamedTuple):
    words: str
    spoken: str
    ink: str
    ringed: bool


def _cell(
    selection: Selection, changes: Changes, player: str, cell: Cell, frame: Frame
) -> ft.Control:
    def picking() -> bool:
        return selection.picking_from == player

    def work_out() -> _Look:
        game = selection.game
        held, change = game.sides[player].abacus.at(*cell), changes().get((player, cell), 0)
        picked = selection.picked(cell) if picking() else 0
        spoken = f"{details.cell_name(game, player, cell)}: {held}"
        spoken += f", changed by {signed(change)}" * bool(change)
        if picked:
            after = signed(-picked if isinstance(game.question, Take) else picked)
            return _Look(f"{held} {after}?", f"{spoken}, {picked} picked", theme.INFO, True)
        if change:
            return _Look(f"{held} ({signed(change)})", spoken, theme.GOLD, True)
        return _Look(str(held or ""), spoken, theme.INK, False)

    look = shared(work_out)
    figure = text(
        lambda: look().words,
        lambda: 14 if look().ringed else frame.figure,
        lambda: look().ink,
        bold=True,
        fitted=True,
        no_wrap=True,
        style=ft.TextStyle(height=1.1),
        semantics_label="",
    )
    figure.overflow = ft.TextOverflow.VISIBLE
    box = bind(
        over_beads(frame, cell.category, figure),
        border=lambda: theme.edge(look().ink, 1.5) if look().ringed else None,
    )
    correct = partial(details.open_cell, selection, player, cell)
    return tappable(
        box,
        lambda: selection.pick_bead(cell) if picking() else correct(),
        hold=correct,
        label=lambda: look().spoken,
        meaning=picking,
        repeats=picking,
        fixed=True,
        identifier=f"cell-{player}-{cell.row}-{cell.category}",
    )


def abacus(selection: Selection, changes: Changes, player: str, frame: Frame) -> ft.Control:
    def colour(number: int) -> str:
        return selection.game.colours[number - 1]

    def beads(number: int) -> ft.Control:
        return live(
            lambda: (groups(selection.game.sides[player].abacus, number), colour(number)),
            lambda now: rod(frame, *now),
        )

    def free(number: int) -> ft.Control:
        def left() -> str:
            beads = selection.game.sides[player].abacus.free(number)
            return "any" if beads is None else str(beads)

        figure = text(
            left,
            14,
            theme.DIM,
            fitted=True,
            semantics_label=lambda: f"{left()} free in row {number}",
        )
        return over_beads(frame, FREE, figure)

    def line(number: int) -> ft.Control:
        def mark(now: str) -> ft.Control:
            name = selection.game.row_name(number)
            bead = row_number(frame, number, now)
            return ft.Semantics(content=bead, label=name, exclude_semantics=True)

        recolour = partial(details.open_colour, selection, player, number)
        label = tappable(live(partial(colour, number), mark), recolour)
        parts = (
            _cell(selection, changes, player, Cell(number, group), frame) if group else free(number)
            for group in ALONG
        )
        return row(label, *parts, gap=0)

    return in_frame(frame, map(beads, ROWS), map(line, ROWS))
