"""The working copy on which one Four-Phase action is played out."""

from companion.defence.play import DefencePlay
from companion.defence.purses import Paid, Reason
from companion.engine.errors import WrongPhase
from companion.engine.model import Changes
from companion.engine.rules.events import Throw, Thrown
from .state import Building, Game, Monster, Player, Step


class Play(DefencePlay[Game, Monster]):
    """A game of Four-Phase in the middle of an action, with the changes that handlers share."""

    _throws: tuple[Throw, ...] = ()  # rolled, and not yet logged

    def require_step(self, step: Step, refusal: str) -> None:
        """Refuse the action, with this message, unless the game is in this step."""
        if self.game.step != step:
            raise WrongPhase(refusal)

    def put_building(self, building: Building) -> None:
        """Add a building, or replace the one that has its id."""
        self.set(buildings={**self.game.buildings, building.id: building})

    def change_player(self, key: str, **changes: Changes[Player]) -> None:
        player = self.game.player(key).replace(**changes)
        self.set(players={**self.game.players, key: player})

    def pay(self, player: str, amount: int, reason: Reason) -> None:
        """Give a player gold, or take it if the amount is negative."""
        if amount:
            self.change_player(player, gold=self.game.player(player).gold + amount)
            self.tell_paid(player, amount, reason)

    def tell_paid(self, player: str, amount: int, reason: Reason) -> None:
        """Log a payment. `pay` does this itself."""
        if not self.logged:
            return
        paid = Paid(purse=player, amount=amount, reason=reason, unit="gold")
        if len(self.game.players) > 1:
            paid = paid.naming(player, self.game.player(player).name)
        self.tell(paid)

    def throw(self, aim: str, need: int, *, low: bool = False) -> bool:
        """Roll one d6, and return whether it succeeds. `tell_throws` logs it.

        It must show `need` or more, or with `low`, `need` or less. `aim` tells the log what the
        roll is for, such as "to hit".
        """
        face = self.face("combat", 6)
        if self.logged:
            self._throws += (Throw(aim=aim, face=face, need=need, low=low),)
        return face <= need if low else face >= need

    def tell_throws(self, subject: str, verdict: str) -> None:
        """Log, as one event, the dice thrown since this was last called."""
        if self.logged:
            self.tell(Thrown(subject=subject, throws=self._throws, verdict=verdict))
            self._throws = ()

    def set_lives(self, lives: int) -> None:
        """Set the lives, and end the game in defeat if that takes the last one."""
        before = self.game.lives
        self.set(lives=lives)
        if before and not lives:
            self.end("defeat")
