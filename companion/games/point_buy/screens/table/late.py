"""The dialog for what is remembered late, even once the turn is over or the creep is dead."""

from functools import partial

import flet as ft

from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import badge, caps, note, text
from companion.ui.widgets.layout import column, flow, row
from ...rules import actions, calculations, hindsight
from ...rules.state import Creep, Game
from ...rules.variants import flags, seats
from ..wording import creep_appearance
from .selection import Selection

LATE_MENU_ITEM = "Remembered late"


def _reports(then: Game, creep: Creep) -> dict[str, actions.LateReport]:
    """Return what could have been reported of a creep in that enemy's half, by label."""
    if creep.loses_turn:
        return {}
    arrival = actions.ReportLeaks(creeps=(creep.id,))
    label = "Reached a flag" if flags.errand(then, creep) == "take" else "Got through"
    reports: dict[str, actions.LateReport] = {label: arrival}
    if flags.has_a_choice(then, creep):
        reports["Reached a dropped flag"] = arrival.replace(dropped=(creep.id,))
    if calculations.due_units(then, creep) and not creep.holding:
        reports["Kept its units"] = actions.HoldBack(creep=creep.id, hold=True)
    return reports


def _creep_row(selection: Selection, then: Game, creep: Creep) -> ft.Control | None:
    async def report_late(report: actions.LateReport) -> None:
        await selection.send(hindsight.late_report(then, report))

    player = selection.seat.player
    buttons = [
        button(
            label,
            partial(report_late, report),
            name=f"{label} in turn {then.turn}, #{creep.number}",
        )
        for label, report in _reports(then, creep).items()
        if player is None or not seats.forbids(then, report, player)
    ]
    if not buttons:
        return None
    name = text(then.called(creep), 16, bold=True, lines=1, width=130)
    return flow(row(badge(creep_appearance(then, creep), 36), name, tight=True), *buttons, gap=6)


def open_late_reports(selection: Selection) -> None:
    """List the creeps that moved in the latest turns. The list closes when the game changes."""
    open_game = selection.seat.open_game
    played = open_game.played
    halves = hindsight.closed_halves(open_game.past())

    def turn(then: Game) -> ft.Control:
        rows = [_creep_row(selection, then, creep) for creep in then.units_in_order()]
        return column(caps(f"Wave {then.wave}, turn {then.turn}"), *rows, gap=6)

    def content() -> ft.Control:
        if not halves:
            return note("No creep has finished a move yet.", size=15)
        promise = note("The game goes on as if you had said so in time.", size=15)
        return column(promise, *(turn(then) for then in halves), gap=14)

    selection.device.open(LATE_MENU_ITEM, content, while_=lambda: open_game.played == played)
