"""The dialog in which the game master renames the players and corrects their gold."""

import flet as ft

from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import ask_text, labelled, stepper
from companion.ui.widgets.layout import column, row
from ...rules import actions
from ...rules.state import Game


def _player_row(seat: Seat[Game], player_id: str) -> ft.Control:
    def name() -> str:
        return seat.game.players[player_id].name

    def save_name(typed: str) -> object:
        return seat.play(actions.RenamePlayer(player=player_id, name=typed))

    def rename() -> None:
        ask_text(seat.device, "Rename player", "Name", name(), save_name)

    def set_gold(gold: int) -> object:
        return seat.play(actions.CorrectCounter(counter="gold", value=gold, player=player_id))

    gold = stepper(
        seat.device, f"gold of {name()}", lambda: seat.game.players[player_id].gold, set_gold
    )
    edit = button("", rename, "bare", picture=ft.Icons.EDIT_OUTLINED, name=f"Rename {name()}")
    return labelled(name, row(edit, gold, gap=0))


def open_players(seat: Seat[Game]) -> None:
    def build() -> ft.Control:
        return column(*(_player_row(seat, player_id) for player_id in sorted(seat.game.players)))

    seat.device.open("Players and gold", build)
