"""People come and go: what Four-Phase adds to the rules that both defences share."""

from collections.abc import Sequence

from companion.defence.player_changes import PlayerChanges
from companion.defence.purses import Reason
from companion.engine.money import Amount
from ..content.profiles import BuildingKind
from .calculations import spare_miniatures
from .heroes import HEROES
from .play import Play
from .state import Game, Player


class FourPhasePlayerChanges(PlayerChanges[Game, Play]):
    structure_word = "building"
    heroes = HEROES

    def money(self, game: Game, player: str) -> Amount:
        return game.players[player].gold

    def lowest_price(self, game: Game) -> int:
        """Return the price of the cheapest tower that could be built, or else of such a trap."""
        return min(_prices(game, "towers") or _prices(game, "traps"), default=0)

    def add_player(self, play: Play, key: str, name: str) -> None:
        play.set(players={**play.game.players, key: Player(name=name)})

    def set_name(self, play: Play, key: str, name: str) -> None:
        play.change_player(key, name=name)

    def pay(self, play: Play, player: str, amount: Amount, reason: Reason) -> None:
        play.pay(player, int(amount), reason)  # gold is never split

    def give_structures(self, play: Play, keys: Sequence[str], receiver: str) -> None:
        # Poison needs no change: `damage.wound` credits its building's present owner.
        for key in keys:
            play.put_building(play.game.buildings[key].replace(owner=receiver))

    def clear_table(self, play: Play) -> None:
        players = {key: player.replace(gold=0) for key, player in play.game.players.items()}
        play.set(players=players, buildings={})


def _prices(game: Game, kind: BuildingKind) -> list[int]:
    """Return the prices of the buildings of a kind that are on sale and have a spare miniature."""
    spare = [key for key in game.plan.profiles[kind] if spare_miniatures(game, kind, key) != 0]
    return [game.roster.of(kind)[key].price for key in spare]


PLAYER_CHANGES = FourPhasePlayerChanges()
