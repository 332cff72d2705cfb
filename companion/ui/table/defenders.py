"""The Players dialog of a tower defence."""

from typing import Any, Generic

import flet as ft

from companion.defence.player_changes import Game, PlayerChanges, structures_of
from companion.engine.money import in_units
from companion.engine.words import count
from companion.ui.table.players import PlayersDialog
from companion.ui.table.seat import Seat
from companion.ui.widgets.forms import labelled, stepper


class DefendersDialog(PlayersDialog[Game], Generic[Game]):
    """The dialog, with all that a defence's `PlayerChanges` can answer."""

    def __init__(self, seat: Seat[Game], rules: PlayerChanges[Game, Any]) -> None:
        super().__init__(seat)
        self._rules = rules

    def correct_money(self, player: str, amount: int) -> object:
        """Play the correction that sets a purse."""
        raise NotImplementedError

    def counters(self, player: str) -> ft.Control | None:
        if not self.is_a_player(player):
            return None
        word = "gold" if self._rules.money_unit == "gold" else "points"
        money_stepper = stepper(
            self.device,
            f"{word} of {self.seat.open_game.players[player]}",
            lambda: int(self._rules.money(self.seat.game, player)),
            lambda amount: self.correct_money(player, amount),
        )
        return labelled(word.capitalize(), money_stepper)

    def welcome(self) -> str:
        game = self.seat.game
        amount = in_units(self._rules.newcomers_purse(game), self._rules.money_unit)
        if game.heroes and game.heroes.waiting:
            return f"They start with {amount}, less the worth of any hero that they bring."
        return f"They start with {amount}."

    def terms_of_take_over(self, player: str) -> str:
        terms = super().terms_of_take_over(player)
        register = self.seat.game.heroes
        if register and register.waiting and self.is_a_player(player):
            return f"{terms} If they bring a hero, its worth is taken from that purse."
        return terms

    def why_nobody_joins(self) -> str:
        return self._rules.why_nobody_joins(self.seat.game)

    def is_a_player(self, seat_id: str) -> bool:
        return seat_id in self._rules.defenders(self.seat.game)

    def can_be_taken_over(self, player: str) -> bool:
        return bool(self.why_nobody_joins()) or not self.is_a_player(player)

    def _can_hand_over(self, player: str) -> bool:
        return self.is_a_player(player) and not self._rules.why_sides_are_fixed(self.seat.game)

    def miniatures(self, player: str) -> str:
        owned = structures_of(self.seat.game, player)
        if not (owned and self._can_hand_over(player)):
            return ""
        return count(len(owned), self._rules.structure_word)

    def purse(self, player: str) -> str:
        if not self._can_hand_over(player):
            return ""
        money = self._rules.money(self.seat.game, player)
        return in_units(money, self._rules.money_unit) if money else ""
