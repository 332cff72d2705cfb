"""The working copy on which one action is played out.

A handler is given a `Play` and its action. It changes `play.game`, tells the events that happen,
and returns the action's label. `play.logged` is false in a forecast, where nobody reads the log.
"""

from companion.defence.play import DefencePlay, Ended
from companion.defence.purses import Paid, Reason
from companion.engine.errors import Refused, WrongPhase
from companion.engine.model import Changes
from companion.engine.money import Amount
from companion.engine.rules.events import Rolled
from companion.engine.rules.state import Result
from .events import Won
from .state import Creep, Game, Lane, Phase, Player, Tower
from .variants.standings import verdict, winners

_WHEN: dict[Phase, str] = {
    "setup": "in the set-up phase, between waves",
    "muster": "once the wave is known and before it starts",
    "enemy": "in the enemy turn",
    "defender": "in the defender turn",
}


class Play(DefencePlay[Game, Creep]):
    def require(self, doing: str, *phases: Phase) -> None:
        """Refuse to go on outside these phases. The refusal names only the first of them."""
        if self.game.phase not in phases:
            raise WrongPhase(f"You can {doing} only {_WHEN[phases[0]]}.")

    def put_tower(self, tower: Tower) -> None:
        self.set(towers={**self.game.towers, tower.id: tower})

    def lane(self, key: str) -> Lane:
        """Return the lane with this id, or refuse."""
        if key not in self.game.lanes:
            raise Refused("This game has no such lane.")
        return self.game.lanes[key]

    def change_lane(self, key: str, **changes: Changes[Lane]) -> None:
        lane = self.lane(key).replace(**changes)
        self.set(lanes={**self.game.lanes, key: lane})

    def player(self, key: str) -> Player:
        """Return the player with this id, or refuse."""
        if key not in self.game.players:
            raise Refused("This game has no such player.")
        return self.game.players[key]

    def pay(self, player: str, amount: Amount, reason: Reason) -> None:
        """Add points to a player's purse. A negative amount takes them out."""
        payee = self.player(player)
        if not amount:
            return
        purses = self.game.purses
        self.set(purses={**purses, payee.purse: purses[payee.purse] + amount})
        self.tell_paid(player, amount, reason)

    def tell_paid(self, player: str, amount: Amount, reason: Reason) -> None:
        """Log a payment. `pay` does this itself."""
        if not self.logged:
            return
        payee = self.player(player)
        paid = Paid(purse=payee.purse, amount=amount, reason=reason, unit="point")
        self.tell(paid.naming(player, payee.name) if len(self.game.purses) > 1 else paid)

    def throw(self, stream: str, *sides: int) -> tuple[int, ...]:
        """Have the app roll a die of each size from the named stream, and return the faces."""
        return tuple(self.face(stream, die) for die in sides)

    def roll_to_hit(self, purpose: str, need: int) -> bool:
        """Have the app roll a d6, and return whether it shows at least `need`."""
        face = self.face("combat", 6)
        if self.logged:
            self.tell(Rolled(purpose=purpose, faces=(face,), need=need))
        return face >= need

    def end(self, result: Result) -> None:
        """End the game, and name the winners if it was between people."""
        self.set(result=result)
        if names := winners(self.game):
            self.tell(Won(result=result, winners=names, verdict=verdict(self.game)))
        else:
            self.tell(Ended(result=result))
