"""Choosing the beads of a trade or a reward, by tapping the cells of an abacus."""

from functools import partial

import flet as ft

from companion.engine.rules.abacus import Cell
from companion.engine.words import count
from companion.ui import theme
from companion.ui.abacus.beads import swatch
from companion.ui.reactive.live import bind, each, live
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.labels import icon, note, text, titled
from companion.ui.widgets.layout import flow, group, grow, pad, row
from ...rules.state import Take
from .selection import Selection


def _tally(selection: Selection) -> str:
    """Return how much of the allowance is picked, or "" if no beads are being picked."""
    question = selection.picking
    if not question:
        return ""
    beads = f"{selection.bead_total} of {count(question.beads, 'bead')}"
    if isinstance(question, Take) and question.cells < question.beads:
        return f"{beads}, {len(selection.beads)} of {count(question.cells, 'cell')}"
    return beads


def _reset_button(selection: Selection) -> ft.Control:
    """Return the button that clears the beads or, if there are none, brings back the proposal."""
    return button(
        lambda: "Clear" if selection.beads else "Suggest",
        selection.clear_or_suggest,
        size=14,
        width=76 * selection.device.scale,
    )


def picker_bar(selection: Selection) -> ft.Control:
    """Return the tally for a small screen, where it goes under the abacus that is tapped."""
    tally = titled(partial(_tally, selection), "A tap picks a bead.", size=16, small=14)
    bar = row(group(tally, identifier="tally", expand=True), _reset_button(selection))
    return ft.Container(bar, padding=pad(8, 2))


def _picked_chip(selection: Selection, cell: Cell) -> ft.Control:
    """Return a chip that counts the beads picked from a cell. A tap puts one back."""

    def spoken() -> str:
        return f"Put back one of {selection.picked(cell)} in row {cell.row}, L{cell.category}"

    content = row(
        live(lambda: selection.game.colours[cell.row - 1], partial(swatch, str(cell.row))),
        text(lambda: f"L{cell.category} ×{selection.picked(cell)}", 15, bold=True),
        icon(ft.Icons.REMOVE_CIRCLE_OUTLINE, 16, theme.DIM),
        gap=4,
        tight=True,
    )
    labelled = bind(ft.Semantics(content=content, exclude_semantics=True), label=spoken)
    tap = partial(selection.put_back, cell)
    return card_button(labelled, tap, height=48, padding=pad(4), repeats=True)


def _hint(selection: Selection, source_name: str) -> str:
    if selection.chosen is not None:
        return f"Each tap on the abacus of {source_name} picks one bead."
    if not selection.beads:
        return "Nothing fits. To make room, hold a cell of your own and release beads."
    how_to_choose = f"To choose your own, tap cells on the abacus of {source_name}."
    if isinstance(selection.game.question, Take):
        return f"This is the largest take. {how_to_choose}"
    return f"We suggest spreading them, since in a fight a die picks the row. {how_to_choose}"


def picker(selection: Selection, _width: float) -> list[ft.Control]:
    """Return the tally, a chip for each picked cell, and a hint on how to pick others."""
    source = selection.picking_from
    assert source
    tally = group(text(partial(_tally, selection), 16, bold=True), identifier="tally", expand=True)
    parts: list[ft.Control] = [row(tally, _reset_button(selection))]
    if selection.device.is_small:
        show_abacus = button("Choose on the abacus", partial(selection.show_tab, source), "info")
        parts.append(row(grow(show_abacus)))
    chips = each(
        flow(gap=4),
        lambda: [beads.cell for beads in selection.beads],
        partial(_picked_chip, selection),
    )
    hint = note(partial(_hint, selection, selection.game.sides[source].name), lines=4)
    return [*parts, chips, hint]
