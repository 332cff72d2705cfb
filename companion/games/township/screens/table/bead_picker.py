"""Choosing the beads of a trade or a reward. The cells of the abacus are its keys."""

from functools import partial

import flet as ft

from companion.engine.words import count
from companion.ui import theme
from companion.ui.reactive.live import live
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.labels import icon, note, text, titled
from companion.ui.widgets.layout import flow, group, pad, row
from ...content.abacus import Beads
from ...rules.state import Reward, Take
from ..beads import swatch
from .selection import Selection


def _tally(selection: Selection) -> str:
    if not (question := selection.picking):
        return ""
    beads = f"{selection.total} of {count(question.beads, 'bead')}"
    if isinstance(question, Take):
        return f"{beads}, {len(selection.beads)} of {count(question.cells, 'cell')}"
    return beads


def _reset(selection: Selection) -> ft.Control:
    return button(
        lambda: "Clear" if selection.beads else "Suggest",
        lambda: selection.clear() if selection.beads else selection.propose(),
        size=14,
        width=84,
    )


def picker_bar(selection: Selection) -> ft.Control:
    words = titled(partial(_tally, selection), "A tap picks a bead.", 16, 14)
    bar = row(group(words, identifier="tally", expand=True), _reset(selection))
    return ft.Container(bar, padding=pad(8, 10))


def picker(selection: Selection, question: Take | Reward) -> list[ft.Control]:
    game, source = selection.game, selection.picking_from
    assert source

    def chip(some: Beads) -> ft.Control:
        content = row(
            swatch(str(some.row), game.colours[some.row - 1]),
            text(f"L{some.category} ×{some.count}", 15, bold=True),
            icon(ft.Icons.REMOVE_CIRCLE_OUTLINE, 16, theme.DIM),
            gap=4,
            tight=True,
        )
        name = f"Put back one of {some.count} in row {some.row}, L{some.category}"
        spoken = ft.Semantics(content=content, label=name, exclude_semantics=True)
        return card_button(
            spoken, partial(selection.put_back, some.cell), height=48, padding=pad(4)
        )

    def hint() -> str:
        whose = f"the abacus of {game.sides[source].name}"
        if selection.proposed and not selection.beads:
            return "Nothing fits. To make room, hold a cell of your own and release beads."
        if selection.proposed:
            offer = "the largest take" if isinstance(question, Take) else "a suggestion"
            return f"This is {offer}. To choose your own, tap cells on {whose}."
        return f"Each tap on {whose} picks one bead."

    show = button("Choose on the abacus", partial(setattr, selection, "tab", source), "info")
    tally = group(text(partial(_tally, selection), 16, bold=True), identifier="tally", expand=True)
    return [
        note(hint, 13.5, lines=3),
        row(tally, _reset(selection)),
        live(lambda: selection.beads, lambda now: flow(*map(chip, now), gap=4) if now else None),
        *[show] * (selection.device.layout == "phone"),
    ]
