"""Whose game this device shows: its own player's, or any that the game master turns to."""

from companion.engine.actions import Action
from companion.games.point_buy.rules.state import COMMANDER, PLAYER, Game, Lane, Player
from companion.ui.table.seat import Seat


class Viewpoint:
    def __init__(self, seat: Seat[Game]) -> None:
        self.seat = seat
        self.turned_to = PLAYER

    @property
    def master(self) -> bool:
        return self.seat.player is None

    @property
    def acting(self) -> str:
        """The seat for which taps are meant. It may be the commander's."""
        return self.seat.player or self.turned_to

    @property
    def commanding(self) -> bool:
        return self.acting == COMMANDER

    @property
    def player_id(self) -> str:
        """A commander has no purse, and watches the first defender's."""
        return self.acting if self.acting in self.seat.game.players else PLAYER

    @property
    def player(self) -> Player:
        return self.seat.game.players[self.player_id]

    @property
    def lane(self) -> Lane:
        return self.seat.game.lanes[self.player.lane]

    def owns(self, tower: str) -> bool:
        return self.seat.player in (None, self.seat.game.tower(tower).owner)

    def forbids(self, action: Action) -> str:
        """For leaving out what would be refused. The open game is what enforces a seat."""
        return self.seat.open_game.forbids(action, self.seat.device.actor)
