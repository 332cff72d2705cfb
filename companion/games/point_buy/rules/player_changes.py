"""People come and go: what Point-Buy adds to the rules that both defences share.

The variant's `players` are kept in step with the game's, since colours, the map's labels and a
simulation of the next wave all read them.
"""

from collections.abc import Sequence

from companion.defence.player_changes import PlayerChanges
from companion.defence.purses import Reason
from companion.defence.towers import Source
from companion.engine.money import Amount
from . import purses, towers
from .combat.auras import drop_stale_marks
from .heroes import HEROES
from .play import Play
from .state import (
    COMMANDER,
    LANE,
    Creep,
    Explosion,
    Game,
    Player,
    StartingPoints,
    StartingRoll,
    Step,
)
from .variants import seats


class PointBuyPlayerChanges(PlayerChanges[Game, Play]):
    structure_word = "tower"
    heroes = HEROES

    def seats(self, game: Game) -> dict[str, str]:
        return seats.players(game)

    def money(self, game: Game, player: str) -> Amount:
        return game.purses[game.players[player].purse]

    def lowest_price(self, game: Game) -> int:
        spare = [key for key in game.plan.towers if towers.spare_miniatures(game, key) != 0]
        return min((game.roster.towers[key].cost for key in spare), default=0)

    def newcomers_share(self, game: Game) -> int:
        if isinstance(game.question, StartingRoll):
            return 0  # they get their share of the roll, as everyone does
        return super().newcomers_share(game)

    def why_sides_are_fixed(self, game: Game) -> str:
        if len(game.lanes) == 1:
            return ""
        return (
            "Each rival has a lane on the table, so nobody can be added and no tower can change"
            " sides. A newcomer can take over a seat."
        )

    def add_player(self, play: Play, key: str, name: str) -> None:
        game = play.game
        player = Player(name=name, purse=f"purse-{len(game.players) + 1}", lane=LANE)
        play.set(purses={**game.purses, player.purse: 0})
        _put_player(play, key, player)

    def set_name(self, play: Play, key: str, name: str) -> None:
        if key == COMMANDER:
            play.set(variant=play.game.variant.replace(commander=name))
        else:
            _put_player(play, key, play.player(key).replace(name=name))

    def pay(self, play: Play, player: str, amount: Amount, reason: Reason) -> None:
        play.pay(player, amount, reason)

    def give_structures(self, play: Play, keys: Sequence[str], receiver: str) -> None:
        for key in keys:
            play.put_tower(play.game.towers[key].replace(owner=receiver))
        game = play.game
        for creep in game.units_in_order():
            play.put_units(_with_present_owners(game, creep))
        play.set(agenda=tuple(_step_with_present_owner(game, step) for step in game.agenda))
        drop_stale_marks(play)  # among rivals, buffs help only their owner's towers

    def clear_table(self, play: Play) -> None:
        play.set(purses=dict.fromkeys(play.game.purses, 0), towers={})

    def pay_start_again(self, play: Play, start: Game, each_had: Amount) -> None:
        if isinstance(start.question, StartingRoll):
            return
        points = start.starting_points
        if points is None:  # the game has no record of them, but its purses add up to them
            sharers = len(start.players) if start.variant.lanes == "shared" else 1
            points = StartingPoints(total=int(each_had * sharers), least=self.lowest_price(start))
        purses.pay_start(play, points.total, points.bonus, points.least)


def _put_player(play: Play, key: str, player: Player) -> None:
    players = {**play.game.players, key: player}
    names = tuple(players[player_id].name for player_id in sorted(players))
    play.set(players=players, variant=play.game.variant.replace(players=names))


def _with_present_owner(game: Game, source: Source) -> Source:
    """Return a source with its tower's present owner. That of a sold tower stays as it is."""
    tower = game.towers.get(source.tower or "")
    return source.replace(owner=tower.owner) if tower else source


def _with_present_owners(game: Game, creep: Creep) -> Creep:
    """Return a creep whose statuses pay the present owners of the towers that dealt them."""
    statuses = {
        key: held.replace(source=_with_present_owner(game, held.source))
        for key, held in creep.statuses.items()
    }
    return creep.replace(statuses=statuses)


def _step_with_present_owner(game: Game, step: Step) -> Step:
    if isinstance(step, Explosion):
        return step.replace(source=_with_present_owner(game, step.source))
    return step


PLAYER_CHANGES = PointBuyPlayerChanges()
