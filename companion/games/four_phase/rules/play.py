"""The working copy on which one Four-Phase action is played out."""

from companion.defence.play import DefencePlay
from companion.defence.purses import Paid, Reason
from companion.engine.errors import WrongPhase
from companion.engine.events import Throw
from companion.engine.model import Changes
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
    def require(self, doing: str, *steps: Step) -> None:
        if reason := out_of_turn(self.game, doing, *steps):
            raise WrongPhase(reason)

    def put_building(self, building: Building) -> None:
        self.set(buildings={**self.game.buildings, building.id: building})

    def change_player(self, key: str, **changes: Changes[Player]) -> None:
        self.set(players={**self.game.players, key: self.game.player(key).replace(**changes)})

    def pay(self, player: str, amount: int, reason: Reason) -> None:
        if amount:
            holder, several = self.game.player(player), len(self.game.players) > 1
            self.change_player(player, gold=holder.gold + amount)
            paid = Paid(purse=player, amount=amount, reason=reason, unit="gold")
            self.tell(paid.naming(player, holder.name) if several else paid)

    def throw(self, aim: str, need: int, low: bool = False) -> Throw:
        return Throw(aim=aim, face=self.face("combat", 6), need=need, low=low)

    def set_lives(self, lives: int) -> None:
        before = self.game.lives
        self.set(lives=lives)
        if before and not lives:
            self.end("defeat")
