"""Choosing the beads of a trade or a reward. The cells of the abacus are its keys."""

from functools import partial

import flet as ft

from companion.engine.rules.abacus import Cell
from companion.engine.words import count
from companion.ui import theme
from companion.ui.abacus.beads import swatch
from companion.ui.reactive.live import bind, each
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.labels import icon, note, text, titled
from companion.ui.widgets.layout import flow, group, grow, pad, row
from ...rules.state import Take
from .selection import Selection


def _tally(selection: Selection) -> str:
    if not (question := selection.picking):
        return ""
    beads = f"{selection.total} of {count(question.beads, 'bead')}"
    if isinstance(question, Take):
        return f"{beads}, {len(selection.beads)} of {count(question.cells, 'cell')}"
    return beads


def _reset(selection: Selection) -> ft.Control:
    """Clears the beads, or goes back to the app's proposal."""
    return button(
        lambda: "Clear" if selection.beads else "Suggest",
        selection.clear_or_suggest,
        size=14,
        width=76 * selection.device.scale,
    )


def picker_bar(selection: Selection) -> ft.Control:
    words = titled(partial(_tally, selection), "A tap picks a bead.", 16, 14)
    bar = row(group(words, identifier="tally", expand=True), _reset(selection))
    return ft.Container(bar, padding=pad(8, 2))


def picker(selection: Selection, _: float) -> list[ft.Control]:
    game, source, device = selection.game, selection.picking_from, selection.device
    assert source

    def chip(cell: Cell) -> ft.Control:
        content = row(
            swatch(str(cell.row), game.colours[cell.row - 1]),
            text(lambda: f"L{cell.category} ×{selection.picked(cell)}", 15, bold=True),
            icon(ft.Icons.REMOVE_CIRCLE_OUTLINE, 16, theme.DIM),
            gap=4,
            tight=True,
        )
        spoken = bind(
            ft.Semantics(content=content, exclude_semantics=True),
            label=lambda: (
                f"Put back one of {selection.picked(cell)} in row {cell.row}, L{cell.category}"
            ),
        )
        tap = partial(selection.put_back, cell)
        return card_button(spoken, tap, height=48, padding=pad(4), repeats=True)

    def hint() -> str:
        whose = f"the abacus of {game.sides[source].name}"
        if selection.chosen is not None:
            return f"Each tap on {whose} picks one bead."
        if not selection.beads:
            return "Nothing fits. To make room, hold a cell of your own and release beads."
        offer = "the largest take" if isinstance(game.question, Take) else "a suggestion"
        return f"This is {offer}. To choose your own, tap cells on {whose}."

    show = button("Choose on the abacus", partial(selection.pick, "tab", source), "info")
    tally = group(text(partial(_tally, selection), 16, bold=True), identifier="tally", expand=True)
    return [
        row(tally, _reset(selection)),
        *[row(grow(show))] * device.is_small,
        each(flow(gap=4), lambda: [some.cell for some in selection.beads], chip),
        note(hint, lines=3),
    ]
