"""Whose game this device shows: its own player's, or any that the game master turns to."""

from companion.ui.table.seat import Seat
from companion.ui.table.selection import BaseSelection
from ...rules.marks import Marks
from ...rules.state import COMMANDER, PLAYER, Game, Lane, Player
from ...rules.variants.seats import is_left_to_allies


class Viewpoint(BaseSelection[Game, Marks]):
    """The part of the selection that says whose purse, lane and towers are on show."""

    def __init__(self, seat: Seat[Game]) -> None:
        super().__init__(seat)
        self.turned_to = PLAYER  # counts only on the game master's device

    @property
    def acting(self) -> str:
        """The seat for which taps are meant. It may be the commander's."""
        if self.seat.player:
            return self.seat.player
        is_seated = self.turned_to == COMMANDER or self.turned_to in self.game.players
        return self.turned_to if is_seated else PLAYER  # a joining may have been undone

    @property
    def commanding(self) -> bool:
        """Whether taps are meant for the enemy commander."""
        return self.acting == COMMANDER

    @property
    def player_id(self) -> str:
        """The defender on show. A commander has no purse, and watches the first defender's."""
        return self.acting if self.acting in self.game.players else PLAYER

    @property
    def player(self) -> Player:
        return self.game.players[self.player_id]

    @property
    def lane(self) -> Lane:
        return self.game.lanes[self.player.lane]

    def owns(self, tower_id: str) -> bool:
        """Return whether the tower is this seat's. Every tower is the game master's."""
        return self.master or self.seat.player == self.game.tower(tower_id).owner

    def may_fire(self, tower_id: str) -> bool:
        """Return whether this device's seat may shoot with the tower."""
        if self.owns(tower_id):
            return True
        return not self.commanding and is_left_to_allies(self.game, self.game.tower(tower_id))
