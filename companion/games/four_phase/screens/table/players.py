"""What Four-Phase shows of each player in the Players dialog."""

from companion.defence.player_changes import structures_of
from companion.defence.seat_holders import earnings
from companion.engine.words import count
from companion.ui.table.defenders import DefendersDialog
from companion.ui.table.seat import Seat
from ...rules import actions
from ...rules.player_changes import PLAYER_CHANGES
from ...rules.state import Game


class Players(DefendersDialog[Game]):
    def __init__(self, seat: Seat[Game]) -> None:
        super().__init__(seat, PLAYER_CHANGES)

    def about(self, player: str) -> str:
        game = self.seat.game
        figures = game.players[player]
        buildings = count(len(structures_of(game, player)), "building")
        own, *_ = earnings(game, player, figures)
        return f"{figures.gold} gold · {buildings} · {count(own.kills, 'kill')}"

    def correct_money(self, player: str, amount: int) -> object:
        return self.seat.play(actions.CorrectCounter(counter="gold", value=amount, player=player))
