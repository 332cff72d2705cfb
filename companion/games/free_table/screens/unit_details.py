"""The dialog that a hold on a card opens: the unit's stat line, note, owner and statuses."""

from functools import partial

import flet as ft

from companion.engine import limits
from companion.engine.content.lending import PlainUnit
from companion.engine.rules.statuses import Status
from companion.ui.reactive.live import each
from companion.ui.widgets.buttons import button, icon_button
from companion.ui.widgets.forms import stepper
from companion.ui.widgets.labels import caps, note, text
from companion.ui.widgets.layout import column, flow, row
from ..rules import actions as do
from ..rules.ruleset import side_effects
from . import statuses
from .owners import has_owners, owner_choice
from .part_dialogs import Destination, edit_status, edit_unit
from .selection import Selection
from .unit_keys import status_key


def _countdown_row(selection: Selection, unit_id: str, name: str) -> ft.Control:
    """Return the stepper for the turns that one unit's status has left, and its delete key."""
    seat = selection.seat

    def status() -> Status:
        return next(own for own in seat.game.unit(unit_id).statuses if own.name == name)

    def change_turns(turns: int) -> object:
        return seat.play(do.SetCountdown(unit=unit_id, status=name, turns=turns))

    def take_off() -> object:
        return seat.play(do.SetStatus(units=(unit_id,), status=status(), on=False))

    def waits() -> bool:
        return status().turns > 0 and seat.game.unit(unit_id).waits_a_turn(status())

    turns = stepper(
        selection.device,
        f"turns of {name}",
        lambda: status().turns,
        change_turns,
        0,
        limits.MARKER_TURNS,
        shown=lambda turns: str(turns) if turns else "No end",
    )
    delete = icon_button(ft.Icons.DELETE_OUTLINE, f"Take off {name}", take_off)
    # The name has a line of its own, since on a phone the keys leave it no room.
    return column(
        text(name, 16),
        row(turns, delete, gap=0),
        note("It counts down from the next turn.", visible=waits),
        gap=0,
    )


def _open_new_status(selection: Selection, unit_ids: tuple[str, ...]) -> None:
    def giving(status: Status) -> do.SetStatus:
        return do.SetStatus(units=unit_ids, status=status, typed=True)

    destination = Destination[Status](
        save=lambda status: selection.send(giving(status)),
        side_effects=lambda status: side_effects(selection.game, giving(status)),
    )
    edit_status(selection.device, None, destination)


def _open_unit_editor(selection: Selection, unit_id: str) -> None:
    def changing(kind: PlainUnit) -> do.ChangeUnit:
        return do.ChangeUnit(unit=unit_id, to=kind)

    destination = Destination[PlainUnit](
        save=lambda kind: selection.send(changing(kind)),
        side_effects=lambda kind: side_effects(selection.game, changing(kind)),
    )
    edit_unit(selection.device, selection.game.unit(unit_id).kind, destination, draft_key=unit_id)


def _owners(selection: Selection, unit_ids: tuple[str, ...]) -> ft.Control:
    def owns_them_all(owner: str) -> bool:
        return all(selection.game.unit(key).owner == owner for key in unit_ids)

    def giving(owner: str) -> do.SetOwner:
        return do.SetOwner(units=unit_ids, owner=owner)

    def give(owner: str) -> object:
        return None if owns_them_all(owner) else selection.send(giving(owner))

    return owner_choice(selection.seat, owns_them_all, give, giving)


def open_details(selection: Selection, *unit_ids: str) -> None:
    """Open the owner and statuses of one unit or of several. One alone can be edited there too."""
    first_unit = selection.game.unit(unit_ids[0])
    is_alone = len(unit_ids) == 1

    def own_statuses() -> list[str]:
        if not is_alone:
            return []
        return [status.name for status in selection.game.unit(first_unit.id).statuses]

    def unit_note() -> str:
        return selection.game.unit(first_unit.id).kind.note if is_alone else ""

    def stat_line() -> str:
        return selection.game.unit(first_unit.id).kind.stats if is_alone else ""

    def content() -> ft.Control:
        edit = None
        if selection.master and is_alone:
            open_editor = partial(_open_unit_editor, selection, first_unit.id)
            edit = button("Change this unit", open_editor, picture=ft.Icons.EDIT_OUTLINED)
        key_of_status = partial(status_key, selection, lambda: unit_ids)
        new_status = partial(_open_new_status, selection, unit_ids)
        return column(
            text(stat_line, 18, bold=True, lines=3, visible=lambda: bool(stat_line())),
            note(unit_note, 15, visible=lambda: bool(unit_note())),
            edit,
            _owners(selection, unit_ids) if has_owners(selection.game) else None,
            caps("Statuses", size=14),
            each(flow(gap=6), partial(statuses.on_offer, selection), key_of_status),
            flow(button("New status", new_status, picture=ft.Icons.ADD)),
            each(column(), own_statuses, partial(_countdown_row, selection, first_unit.id)),
        )

    selection.open_about(unit_ids, content, 480)
