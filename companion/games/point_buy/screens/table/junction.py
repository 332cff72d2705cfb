"""Choosing the path of a creep that has reached the junction."""

from functools import partial

import flet as ft

from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column, row
from ...rules import actions
from ...rules.state import Game
from ...rules.variants import paths
from .selection import Selection


async def reach_junction(selection: Selection, creep_id: str) -> None:
    """Roll for the path with app dice, or else ask what people rolled or the commander chose."""
    game = selection.game
    if game.app_dice and not game.variant.commander:
        await selection.report_move(actions.TakePath(creep=creep_id, path=None))
        return
    selection.ask(
        f"Path of {game.called(game.unit(creep_id))}",
        partial(_path_buttons, selection, creep_id),
        while_=lambda: _awaits_path(selection.game, creep_id),
    )


def _awaits_path(game: Game, creep_id: str) -> bool:
    return creep_id in game.creeps and paths.undecided(game, game.creeps[creep_id])


def _path_buttons(selection: Selection, creep_id: str) -> ft.Control:
    variant = selection.game.variant
    sides, faces_by_path = paths.die_table(len(variant.paths))

    instruction = (
        f"Choose a path, or roll a d{sides}." if variant.commander else f"Roll a d{sides}."
    )
    highest_face_in_use = faces_by_path[-1][-1]
    if highest_face_in_use < sides:
        instruction += f" Roll again on a {sides}."

    rows = []
    for path, faces in zip(variant.paths, faces_by_path, strict=True):
        rolled = f"{faces[0]}–{faces[-1]}" if len(faces) > 1 else str(faces[0])
        take = partial(selection.report_move, actions.TakePath(creep=creep_id, path=path.name))
        rows.append(row(button(f"{rolled}: {path.name}", take, "plain", size=17, expand=True)))

    roll = partial(selection.report_move, actions.TakePath(creep=creep_id, path=None))
    return column(
        note(instruction, size=15),
        *rows,
        row(button("Roll for me", roll, picture=ft.Icons.CASINO, expand=True)),
    )
