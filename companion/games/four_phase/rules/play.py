"""The working copy on which one Four-Phase action is played out."""

from collections.abc import Iterable
from typing import Any, Literal

from companion.engine.errors import WrongPhase
from companion.engine.events import Ended, Paid, Throw
from companion.engine.model import Changes
from companion.engine.play import BasePlay
from companion.games.four_phase.rules.state import (
    MONSTER_STEPS,
    Building,
    Game,
    Monster,
    Player,
    Step,
)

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


class Play(BasePlay[Game]):
    def require(self, doing: str, *steps: Step) -> None:
        if reason := out_of_turn(self.game, doing, *steps):
            raise WrongPhase(reason)

    def next_serial(self) -> int:
        self.set(made=self.game.made + 1)
        return self.game.made

    def put_monster(self, monster: Monster) -> None:
        self.set(monsters={**self.game.monsters, monster.id: monster})

    def put_building(self, building: Building) -> None:
        self.set(buildings={**self.game.buildings, building.id: building})

    def take_off(self, monster: Monster) -> None:
        left = {key: other for key, other in self.game.monsters.items() if key != monster.id}
        self.set(monsters=left, freed=(*self.game.freed, monster.number))

    def chosen(self, keys: Iterable[str]) -> list[Monster]:
        """Each once, in the order of their numbers."""
        return sorted(map(self.game.monster, set(keys)), key=lambda monster: monster.number)

    def change_player(self, key: str, **changes: Changes[Player]) -> None:
        self.set(players={**self.game.players, key: self.game.player(key).replace(**changes)})

    def pay(self, player: str, amount: int, reason: Any) -> None:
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

    def end(self, result: Literal["victory", "defeat"]) -> None:
        self.set(result=result)
        self.tell(Ended(result=result))
