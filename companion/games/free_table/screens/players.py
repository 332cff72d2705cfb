"""What the Free table shows of each player in the Players dialog."""

from companion.engine.content.appearance import Appearance
from companion.engine.words import count
from companion.ui.table.players import PlayersDialog
from ..rules.state import Game
from .owners import seat_colour


class Players(PlayersDialog[Game]):
    """The dialog in which a Free table's players come and go."""

    def appearance(self, player: str) -> Appearance:
        return Appearance("meeple", seat_colour(self.seat.game, player))

    def about(self, player: str) -> str:
        game = self.seat.game
        own_counts = [own for own in game.all_counts if own.player == player]
        facts = [f"{own.counter.name} {game.value(own)}" for own in own_counts]
        if units := self.miniatures(player):
            facts.append(units)
        return ", ".join(facts)

    def welcome(self) -> str:
        if any(counter.each for counter in self.seat.game.table.counters):
            return "Their counters begin at the start."
        return ""

    def can_be_taken_over(self, player: str) -> bool:
        return player in self.seat.game.sitting_out

    def miniatures(self, player: str) -> str:
        units = self.seat.game.units_of(player)
        return count(len(units), "unit") if units else ""
