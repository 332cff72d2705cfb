"""The working copy on which one Four-Phase action is played out."""

from companion.defence.play import DefencePlay
from companion.defence.purses import Paid, Reason
from companion.engine.errors import WrongPhase
from companion.engine.model import Changes
from companion.engine.rules.events import Throw, Thrown
from .state import MONSTER_STEPS, Building, Game, Monster, Player, Step

_WHEN: dict[tuple[Step, ...], str] = {
    ("building",): "in the Building phase",
    ("poison",): "while poison is rolled, as the Monsters phase begins",
    ("resistance",): "while resistance is rolled, in the Monsters phase",
    ("movement",): "while the monsters move",
    MONSTER_STEPS: "in the Monsters phase",
    ("combat",): "in the Combat phase",
}


def out_of_turn(game: Game, doing: str, *steps: Step) -> str:
    return "" if game.step in steps else f"{doing} only {_WHEN[steps]}."


class Play(DefencePlay[Game, Monster]):
    _throws: tuple[Throw, ...] = ()

    def require(self, doing: str, *steps: Step) -> None:
        if reason := out_of_turn(self.game, doing, *steps):
            raise WrongPhase(reason)

    def put_building(self, building: Building) -> None:
        self.set(buildings={**self.game.buildings, building.id: building})

    def change_player(self, key: str, **changes: Changes[Player]) -> None:
        self.set(players={**self.game.players, key: self.game.player(key).replace(**changes)})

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

    def throw(self, aim: str, need: int, low: bool = False) -> bool:
        """Whether one d6 succeeds. `tell_throws` logs it."""
        face = self.face("combat", 6)
        if self.logged:
            self._throws += (Throw(aim=aim, face=face, need=need, low=low),)
        return face <= need if low else face >= need

    def tell_throws(self, subject: str, verdict: str) -> None:
        if self.logged:
            self.tell(Thrown(subject=subject, throws=self._throws, verdict=verdict))
            self._throws = ()

    def set_lives(self, lives: int) -> None:
        before = self.game.lives
        self.set(lives=lives)
        if before and not lives:
            self.end("defeat")
