"""A creep has reached the junction."""

from functools import partial

import flet as ft

from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column, row
from ...rules import actions
from ...rules.state import Game
from ...rules.variants import paths


def reach_junction(seat: Seat[Game], creep: str) -> object:
    """App dice roll at once. Otherwise people roll, or a commander chooses."""
    game = seat.game

    def take(path: str | None) -> object:
        return seat.play(actions.TakePath(creep=creep, path=path))

    if game.app_dice and not game.variant.commander:
        return take(None)
    sides, table = paths.die_table(len(game.variant.paths))

    def way(name: str, faces: range) -> ft.Control:
        rolled = f"{faces[0]}–{faces[-1]}" if len(faces) > 1 else str(faces[0])
        return row(button(f"{rolled}: {name}", partial(take, name), "plain", size=17, expand=True))

    def make() -> ft.Control:
        again = f" Roll again on a {sides}." * (table[-1][-1] < sides)
        how = "Choose a path, or roll" if game.variant.commander else "Roll"
        ways = zip((path.name for path in game.variant.paths), table, strict=True)
        return column(
            note(f"{how} a d{sides}.{again}", 15),
            *(way(*pair) for pair in ways),
            row(button("Roll for me", partial(take, None), picture=ft.Icons.CASINO, expand=True)),
        )

    def undecided() -> bool:
        there = seat.game.phase == "enemy" and creep in seat.game.creeps
        return there and paths.undecided(seat.game, seat.game.creeps[creep])

    seat.device.open(f"Path of {game.called(game.unit(creep))}", make, 420, while_=undecided)
    return None
