"""Games with heroes, in either defence."""

from companion.defence.campaign.evening import Evening
from companion.defence.campaign.hero import Hero
from companion.defence.campaign.hero_events import KeepHero
from companion.engine.rules.player_changes import JoinGame
from companion.games.four_phase.content.profiles import Level
from companion.games.four_phase.definition import GAME as FOUR_PHASE
from companion.games.four_phase.rules import actions as four_phase_actions
from companion.games.point_buy.definition import GAME as POINT_BUY
from companion.games.point_buy.rules import actions as point_buy_actions
from tests.support import four_phase, point_buy
from tests.support.saved_games import BasePosition

ADA, BO, CY = "player-1", "player-2", "player-3"
EVENING = Evening(campaign="month", number=2, out_of=4, title="The Ford", story="They return.")


class Defence:
    """Either defence, with an "archer" for 20 (of which two are owned) and a "cannon" for 45."""

    def begin(self, *heroes, players=("Ada", "Bo"), **settings):
        """Return the start of a campaign's game, in which each player has 100 to spend."""
        scenario = self.scenario(heroes, players, **settings)
        opening = self.game.begin(self.pack, scenario, players, 1, False)
        return BasePosition(opening._replace(state=opening.state.replace(evening=EVENING)))

    def with_tower(self, at, key, **changes):
        """Change a tower directly, in place of playing the turns that would do it."""
        towers = {**at.game.structures, key: at.game.structures[key].replace(**changes)}
        at.game = at.game.replace(**{self.towers_field: towers})
        return at

    def build(self, at, profile, player, kills=0):
        """Buy a tower that then has so many kills, and return its id."""
        at.play(self.buy(profile, player))
        key = max(at.game.structures.values(), key=lambda tower: tower.number).id
        self.with_tower(at, key, kills=kills)
        return key

    def kept(self, at):
        """Return the hero that each participant keeps, by their name."""
        return {each.name: each.hero for each in self.game.heroes.participants(at.game)}


class PointBuy(Defence):
    game = POINT_BUY
    towers_field = "towers"
    pack = POINT_BUY.pack_type(
        name="Heroes",
        towers={
            "archer": point_buy.tower(
                "rifle", "Archer", stated_cost=20, models=2, upgrades=("veteran",)
            ),
            "veteran": point_buy.tower(
                "rifle", "Veteran", stated_cost=30, same_miniature=True, upgrades=("elite",)
            ),
            "elite": point_buy.tower("rifle rifle", "Elite", stated_cost=50, same_miniature=True),
            "cannon": point_buy.tower("rifle rifle rifle", "Cannon", stated_cost=45),
        },
        creeps={"orc": point_buy.creep(name="Orc")},
    )

    def scenario(self, heroes, players, **settings):
        scenario = self.game.scenario_type(
            **{"name": "Evening", "points": 100 * len(players), "wave_limit": 2, **settings},
            heroes=heroes,
        )
        return self.game.tuning.prepared(scenario, players)

    def money(self, at):
        return [at.game.purses[player.purse] for _, player in sorted(at.game.players.items())]

    def buy(self, profile, player):
        return point_buy_actions.BuyTower(profile=profile, player=player)

    def sell(self, key):
        return point_buy_actions.SellTower(tower=key)

    def remove(self, key):
        return point_buy_actions.RemoveTower(tower=key)

    def rename(self, key, name):
        return point_buy_actions.RenameTower(tower=key, name=name)

    def play_on(self):
        return point_buy_actions.PlayOn()


class FourPhase(Defence):
    game = FOUR_PHASE
    towers_field = "buildings"
    pack = FOUR_PHASE.pack_type(
        name="Heroes",
        towers={
            "archer": four_phase.tower(
                "Archer", price=20, models=2, levels=(Level(xp=4, range=2), Level(xp=6, attacks=1))
            ),
            "cannon": four_phase.tower("Cannon", price=45, attacks=3),
        },
        traps={"pit": four_phase.trap("Pit")},
        monsters={"orc": four_phase.monster("Orc")},
    )

    def scenario(self, heroes, players, **settings):
        usual = {"name": "Evening", "gold": 100, "wave_limit": 2, "rules": {"selling": "half"}}
        return self.game.scenario_type(**usual | settings, heroes=heroes, players=players)

    def money(self, at):
        return [player.gold for _, player in sorted(at.game.players.items())]

    def buy(self, profile, player):
        among = "traps" if profile in self.pack.traps else "towers"
        return four_phase_actions.Buy(among=among, profile=profile, player=player)

    def sell(self, key):
        return four_phase_actions.Sell(building=key)

    def remove(self, key):
        return four_phase_actions.RemoveBuilding(building=key)

    def rename(self, key, name):
        return four_phase_actions.RenameBuilding(building=key, name=name)

    def play_on(self):
        return four_phase_actions.PlayOn()


DEFENCES = {"point-buy": PointBuy(), "four-phase": FourPhase()}


def hero(player="Ada", profile="archer", name="Old Faithful", **more):
    return Hero(name=name, player=player, profile=profile, **more)


def lost(at):
    """End a game in defeat, with no play."""
    at.game = at.game.replace(result="defeat")
    return at


def campaign_moves(game_id):
    """Return (before, action, outcome) for the moves that only a campaign's game has."""
    at = DEFENCES[game_id].begin(hero("Ada", "cannon"), hero("Cy"))
    keep = KeepHero(player=ADA, tower=first_tower(at).id, name="Hawk")
    tried = [(at.game, JoinGame(name="Cy")), (lost(at).game, keep)]
    return [(before, action, at.rules.apply(before, action)) for before, action in tried]


def first_tower(at):
    return min(at.game.structures.values(), key=lambda tower: tower.number)
