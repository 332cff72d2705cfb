"""One abacus: ten rows by four categories, with the free beads beside them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.engine.words import signed
from companion.ui import theme
from companion.ui.reactive.live import live
from companion.ui.widgets.buttons import tappable
from companion.ui.widgets.labels import text
from companion.ui.widgets.layout import CENTRE, CENTRED, column, row
from ...content.abacus import CATEGORIES, ROWS, Cell
from ...rules.state import Take
from ..beads import beads, named_swatch
from . import details
from .selection import Selection

Marks = Callable[[], Mapping[tuple[str, Cell], int]]

HEAD = 16
_LABEL, _FREE = 48, 40
_HEADINGS = ("L1 Offence", "L2 Defence", "L3 Spell", "L4 Move")


class _Look(NamedTuple):
    held: int
    colour: str
    change: int
    picked: int  # what the open question would add, or take


def _face(look: _Look, width: float, height: float) -> ft.Control:
    tone: theme.Tone = "info" if look.picked else "solid"
    layers: list[ft.Control] = []
    if look.held:
        digits = 10 * len(str(look.held))
        string = beads(look.held, look.colour, width - 17 - digits, min(30, height - 20))
        number = text(str(look.held), 17, bold=True, lines=1)
        both = row(string, number, gap=0, alignment=ft.MainAxisAlignment.SPACE_BETWEEN)
        layers.append(ft.Container(both, left=7, right=7, top=6, bottom=2))
    if change := look.picked or look.change:
        words = signed(change) + "?" * bool(look.picked)
        fill, ink, _ = theme.LOOKS[tone]
        flag = ft.Container(
            text(words, 11, ink, bold=True),
            bgcolor=fill,
            border_radius=5,
            padding=ft.Padding(4, 0, 4, 0),
            border=theme.edge(theme.INFO) if look.picked else None,
            top=0,
            right=0,
        )
        layers.append(flag)
    edge = theme.edge(theme.INFO if look.picked else theme.GOLD, 2) if change else None
    inset = {"left": 1.5, "right": 1.5, "top": 1.5, "bottom": 1.5}
    tray = ft.Container(bgcolor=theme.CARD, border=edge, border_radius=9, **inset)  # type: ignore[arg-type]
    return ft.Stack([tray, *layers], width=width, height=height)


def _cell(
    selection: Selection, marks: Marks, player: str, cell: Cell, size: tuple[float, float]
) -> ft.Control:
    def look() -> _Look:
        game, picked = selection.game, 0
        if selection.picking_from == player:
            picked = selection.picked(cell) * (-1 if isinstance(game.question, Take) else 1)
        held = game.sides[player].abacus.at(*cell)
        return _Look(held, game.colours[cell.row - 1], marks().get((player, cell), 0), picked)

    def make(now: _Look) -> ft.Control:
        spoken = f"{details.cell_name(selection.game, player, cell)}: {now.held}"
        spoken += f", changed by {signed(now.change)}" * bool(now.change)
        spoken += f", {abs(now.picked)} picked" * bool(now.picked)
        return ft.Semantics(content=_face(now, *size), label=spoken, exclude_semantics=True)

    def tap() -> None:
        if selection.picking_from == player:
            selection.pick_bead(cell)
        else:
            details.open_cell(selection, player, cell)

    box = live(look, make, width=size[0], height=size[1], border_radius=9)
    hold = partial(details.open_cell, selection, player, cell)
    return tappable(box, tap, hold=hold, identifier=f"cell-{player}-{cell.row}-{cell.category}")


def _free(number: int, free: int | None, colour: str) -> ft.Control:
    said = "any" if free is None else str(free)
    content = column(
        beads(free or 0, colour, _FREE - 8, 9),
        text(said, 13, theme.DIM, semantics_label=f"{said} free in row {number}"),
        gap=2,
        horizontal_alignment=CENTRED,
    )
    return ft.Container(content, alignment=CENTRE)


def abacus(
    selection: Selection, marks: Marks, player: str, width: float, pitch: float
) -> ft.Control:
    """`pitch` is the height of a row."""
    across = (width - _LABEL - _FREE) / len(CATEGORIES)

    def line(number: int) -> ft.Control:
        def colour() -> str:
            return selection.game.colours[number - 1]

        label = live(colour, partial(named_swatch, number), width=_LABEL, height=pitch)
        label.alignment = CENTRE
        free = live(
            lambda: (selection.game.sides[player].abacus.free(number), colour()),
            lambda now: _free(number, *now),
            width=_FREE,
            height=pitch,
        )
        cells = (
            _cell(selection, marks, player, Cell(number, c), (across, pitch)) for c in CATEGORIES
        )
        recolour = partial(details.open_colour, selection, number)
        return row(tappable(label, recolour), *cells, free, gap=0)

    def heading(words: str, room: float) -> ft.Control:
        return text(words, min(12, across / 5.7), theme.DIM, lines=1, centred=True, width=room)

    headings = (heading(words, across) for words in _HEADINGS)
    head = row(heading("Row", _LABEL), *headings, heading("Free", _FREE), gap=0, height=HEAD)
    return column(head, *map(line, ROWS), gap=0)
