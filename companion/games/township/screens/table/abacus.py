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

# Gives the beads that the latest step added to each player's cells; negative if it took them.
GetChanges = Callable[[], Mapping[tuple[str, Cell], int]]


class _CellLook(NamedTuple):
    shown: str  # the figure over the beads
    spoken: str  # for a screen reader
    ink: str
    ringed: bool  # it has a border, since its beads are picked or have just moved


def _cell_look(selection: Selection, changes: GetChanges, player: str, cell: Cell) -> _CellLook:
    """Return how a cell looks: its beads, and any that are picked or have just moved."""
    game = selection.game
    beads = game.sides[player].abacus.at(*cell)
    change = changes().get((player, cell), 0)
    picked = selection.picked(cell) if selection.picking_from == player else 0
    spoken = f"{details.cell_name(game, player, cell)}: {beads}"
    if change:
        spoken += f", changed by {signed(change)}"
    if picked:
        shown = f"{picked} of {beads}" if isinstance(game.question, Take) else f"add {picked}"
        return _CellLook(shown, f"{spoken}, {picked} picked", theme.INFO, ringed=True)
    if change:
        return _CellLook(f"{beads} ({signed(change)})", spoken, theme.GOLD, ringed=True)
    return _CellLook(str(beads) if beads else "", spoken, theme.INK, ringed=False)


def _cell(
    selection: Selection, changes: GetChanges, player: str, cell: Cell, frame: Frame
) -> ft.Control:
    """Return a cell. A tap picks a bead while beads are being picked, and otherwise opens it."""

    def is_picking() -> bool:
        return selection.picking_from == player

    look = shared(partial(_cell_look, selection, changes, player, cell))
    figure = text(
        lambda: look().shown,
        size=lambda: 14 if look().ringed else frame.figure,
        colour=lambda: look().ink,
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
    open_cell = partial(details.open_cell, selection, player, cell)
    return tappable(
        box,
        lambda: selection.pick_bead(cell) if is_picking() else open_cell(),
        hold=open_cell,
        label=lambda: look().spoken,
        meaning=is_picking,
        repeats=is_picking,
        fixed=True,
        identifier=f"cell-{player}-{cell.row}-{cell.category}",
    )


def _live_rod(selection: Selection, player: str, number: int, frame: Frame) -> ft.Control:
    def counts_and_colour() -> tuple[tuple[int, ...], str]:
        game = selection.game
        return groups(game.sides[player].abacus, number), game.colours[number - 1]

    return live(counts_and_colour, lambda look: rod(frame, *look))


def _free_count(selection: Selection, player: str, number: int, frame: Frame) -> ft.Control:
    def free() -> str:
        beads = selection.game.sides[player].abacus.free(number)
        return "any" if beads is None else str(beads)

    figure = text(
        free, 14, theme.DIM, fitted=True, semantics_label=lambda: f"{free()} free in row {number}"
    )
    return over_beads(frame, FREE, figure)


def _row_label(selection: Selection, player: str, number: int, frame: Frame) -> ft.Control:
    """Return a row's numbered bead, which is tapped to change the row's colour."""

    def numbered_bead(colour: str) -> ft.Control:
        name = selection.game.row_name(number)
        bead = row_number(frame, number, colour)
        return ft.Semantics(content=bead, label=name, exclude_semantics=True)

    label = live(lambda: selection.game.colours[number - 1], numbered_bead)
    return tappable(label, partial(details.open_colour, selection, player, number))


def abacus(selection: Selection, changes: GetChanges, player: str, frame: Frame) -> ft.Control:
    """Return a player's abacus, which follows the game."""
    rods = [_live_rod(selection, player, number, frame) for number in ROWS]
    rows = []
    for number in ROWS:
        parts = [_row_label(selection, player, number, frame)]
        for group in ALONG:
            if group == FREE:
                parts.append(_free_count(selection, player, number, frame))
            else:
                parts.append(_cell(selection, changes, player, Cell(number, group), frame))
        rows.append(row(*parts, gap=0))
    return in_frame(frame, rods, rows)
