"""An abacus that is slid freely: a tap moves one bead into or out of a cell, and a hold ten."""

from functools import partial

import flet as ft

from companion.engine.rules.abacus import RAINBOW, ROWS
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
    seat, way, name = selection.seat, selection.way, selection.game.players[player]
    frame = drawing.Frame(width, max(drawing.LEAST_HEIGHT, height - theme.TARGET - 4))
    beads = shared(lambda: seat.game.abacus(player))

    def cell(number: int, group: int) -> ft.Control:
        def held() -> int:
            return beads().at(number, group) if group else beads().free(number) or 0

        def shown() -> str:
            change = selection.changes.get(f"{player}/{number}/{group}")
            return f"{held()} ({signed(change)})" if change else str(held() or "")

        def slide(many: int) -> object:
            return seat.play(Slide(player=player, row=number, category=group, by=many * way()))

        def label() -> str:
            return f"{'Raise' if way() > 0 else 'Lower'} {name}'s row {number}, L{group}: {held()}"

        ink = theme.INK if group else theme.DIM
        figure = text(
            shown,
            frame.figure,
            ink,
            bold=bool(group),
            fitted=True,
            no_wrap=True,
            semantics_label="",
        )
        box = drawing.over_beads(frame, group, figure)
        if not group:
            return box
        keys = {"label": label, "meaning": way, "repeats": True, "fixed": True}
        return tappable(box, partial(slide, 1), hold=partial(slide, HOLD), **keys)  # type: ignore[arg-type]

    def rod(number: int, colour: str) -> ft.Control:
        return live(
            lambda: drawing.groups(beads(), number), lambda now: drawing.rod(frame, now, colour)
        )

    def line(number: int, colour: str) -> ft.Control:
        cells = (cell(number, group) for group in drawing.ALONG)
        return row(drawing.row_number(frame, number, colour), *cells, gap=0)

    def tab(label: str, picture: ft.IconData, by: int) -> ft.Control:
        return tab_button(
            label, lambda: way() == by, partial(way.set, by), picture=picture, width=96
        )

    title = text(name, 22, display=True, lines=1, expand=True)
    head = row(
        title, tab("Slide in", ft.Icons.ADD, 1), tab("Slide out", ft.Icons.REMOVE, -1), gap=4
    )
    drawn = drawing.in_frame(frame, map(rod, ROWS, RAINBOW), map(line, ROWS, RAINBOW))
    return column(head, scrolling(drawn), gap=4, width=width, height=height, tight=False)
