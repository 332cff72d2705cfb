"""An abacus that is slid freely: a tap moves one bead into or out of a cell, and a hold ten."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.engine.rules.abacus import RAINBOW, ROWS, Abacus, Cell
from companion.engine.words import signed
from companion.ui import theme
from companion.ui.abacus import drawing
from companion.ui.reactive.live import live, shared
from companion.ui.table.step_tile import HOLD
from companion.ui.widgets.buttons import tab_button, tappable
from companion.ui.widgets.labels import text
from companion.ui.widgets.layout import column, row, scrolling
from ..rules.actions import Slide
from .selection import Selection


def abacus(selection: Selection, player: str, width: float, height: float) -> ft.Control:
    """Return a player's abacus, under the tabs that say which way a tap slides."""
    frame = drawing.Frame(width, max(drawing.LEAST_HEIGHT, height - theme.TARGET - 4))
    beads = shared(lambda: selection.game.abacus(player))
    direction = selection.slide_direction

    def rod(number: int, colour: str) -> ft.Control:
        return live(
            lambda: drawing.groups(beads(), number),
            lambda groups: drawing.rod(frame, groups, colour),
        )

    def cells_of(number: int, colour: str) -> ft.Control:
        cells = [
            _cell(selection, player, frame, beads, Cell(number, category))
            for category in drawing.ALONG
        ]
        return row(drawing.row_number(frame, number, colour), *cells, gap=0)

    def tab(label: str, picture: ft.IconData, by: int) -> ft.Control:
        choose = partial(direction.set, by)
        return tab_button(label, lambda: direction() == by, choose, picture=picture, width=96)

    title = text(selection.game.players[player], 22, display=True, lines=1, expand=True)
    head = row(
        title, tab("Slide in", ft.Icons.ADD, 1), tab("Slide out", ft.Icons.REMOVE, -1), gap=4
    )
    drawn = drawing.in_frame(frame, map(rod, ROWS, RAINBOW), map(cells_of, ROWS, RAINBOW))
    return column(head, scrolling(drawn), gap=4, width=width, height=height, tight=False)


def _cell(
    selection: Selection, player: str, frame: drawing.Frame, beads: Callable[[], Abacus], cell: Cell
) -> ft.Control:
    """Return the number over one cell's beads. That over a row's free beads takes no tap."""
    direction = selection.slide_direction
    is_free_beads = cell.category == drawing.FREE
    name = f"{selection.game.players[player]}'s row {cell.row}, L{cell.category}"

    def bead_count() -> int:
        if is_free_beads:
            return beads().free(cell.row) or 0
        return beads().at(cell.row, cell.category)

    def figure() -> str:
        if change := selection.changes.get(f"{player}/{cell.row}/{cell.category}"):
            return f"{bead_count()} ({signed(change)})"
        return str(bead_count()) if bead_count() else ""

    def slide(beads_to_slide: int) -> object:
        action = Slide(
            player=player, row=cell.row, category=cell.category, by=beads_to_slide * direction()
        )
        return selection.seat.play(action)

    def label() -> str:
        verb = "Raise" if direction() > 0 else "Lower"
        return f"{verb} {name}: {bead_count()}"

    number = text(
        figure,
        frame.figure,
        theme.DIM if is_free_beads else theme.INK,
        bold=not is_free_beads,
        fitted=True,
        no_wrap=True,
        semantics_label="",
    )
    box = drawing.over_beads(frame, cell.category, number)
    if is_free_beads:
        return box
    return tappable(
        box,
        partial(slide, 1),
        hold=partial(slide, HOLD),
        label=label,
        meaning=direction,
        repeats=True,
        fixed=True,
    )
