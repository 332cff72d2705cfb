"""A small game of each defence for Ada and Bo, and the same few moves in either."""

from companion.engine.rules.player_changes import RenamePlayer
from companion.games.four_phase.rules import actions as four_phase_do
from companion.games.point_buy.content.variant import Variant
from companion.games.point_buy.rules import actions as point_buy_do
from tests.support import four_phase, point_buy

ADA, BO = "player-1", "player-2"


class PointBuy:
    """Ada and Bo have 50 points each. A tower costs 15, and kills with one hit for 1 point."""

    two_things = "1 tower and 35 points"
    each_of_three = 100 // 3
    adas_credit = "Ada had this seat, for 1 kill and 1 bounty."
    buy = point_buy_do.BuyTower(profile="pistol", player=ADA)
    lose = point_buy_do.CorrectCounter(counter="lives", value=0)
    to_battle = (point_buy_do.StartWave(), point_buy_do.EndEnemyTurn())

    def begin(self):
        towers = {"pistol": point_buy.tower("pistol=1")}
        return point_buy.begin(towers, points=100, variant=Variant(players=("Ada", "Bo")))

    def purses(self, game):
        return [game.purses[player.purse] for _, player in sorted(game.players.items())]

    def set_purse(self, player, amount):
        return point_buy_do.CorrectCounter(counter="points", value=amount, player=player)

    def hit(self, game):
        tower = min(game.towers)
        return point_buy_do.ReportHit(tower=tower, weapon="pistol", target=min(game.creeps))

    def next_battle(self):
        return point_buy_do.EndTurn(), point_buy_do.EndEnemyTurn()

    def sell(self, game):
        return point_buy_do.SellTower(tower=min(game.towers))


class FourPhase:
    """The same, in gold."""

    two_things = "1 building and 35 gold"
    each_of_three = 50
    adas_credit = "Ada: 1 kill, 1 gold."
    buy = four_phase_do.Buy(among="towers", profile="b1", player=ADA)
    lose = four_phase_do.CorrectCounter(counter="lives", value=0)
    to_battle = (four_phase_do.MoveOn(), four_phase_do.MoveOn())

    def begin(self):
        monsters = [four_phase.monster(wounds=1, gold=1)] * 3
        at = four_phase.begin(
            [four_phase.tower(price=15, attacks=3)], monsters, players=2, gold=50, towers=("b1",)
        )
        return at.play(RenamePlayer(player=ADA, name="Ada"), RenamePlayer(player=BO, name="Bo"))

    def purses(self, game):
        return [player.gold for _, player in sorted(game.players.items())]

    def set_purse(self, player, amount):
        return four_phase_do.CorrectCounter(counter="gold", value=amount, player=player)

    def hit(self, game):
        return four_phase_do.ReportWound(building=min(game.buildings), monster=min(game.monsters))

    def next_battle(self):
        return ()  # the tower has attacks left

    def sell(self, game):
        return four_phase_do.Sell(building=min(game.buildings))
