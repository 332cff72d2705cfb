"""Township positions, set up in a line, and random play.

Beads are given as a dict of counts by (row, category). `light` and `fiends` are each side's.
"""

import random
from collections.abc import Mapping

from companion.engine.rules.abacus import Beads
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.township.content.factions import ROLES
from companion.games.township.content.scenario import SWITCHES, HouseRules, Scenario
from companion.games.township.rules import actions as do
from companion.games.township.rules.start import new_game
from tests.support.legal import legal_actions
from tests.support.saved_games import BasePosition

RULES = GAMES["township"].rules
PACK = presets(GAMES)["township"]
LIGHT = "one"
FIENDS = "two"


def bead_counts(game, player):
    """Return the beads of a player's cells that are not empty, by (row, category)."""
    return {tuple(entry.cell): entry.count for entry in game.sides[player].abacus.filled_cells()}


class Town(BasePosition):
    """A game of Township that a test plays on. Further keywords are house rules."""

    def __init__(self, pack=PACK, kills=4, seed=1, app_dice=False, **rules):
        scenario = Scenario(name="Test", kills=kills, rules=HouseRules(**rules))
        super().__init__(new_game(pack, scenario, seed=seed, app_dice=app_dice))

    def give(self, player, cells: Mapping):
        """Set these cells of a player's abacus, given as beads by (row, category)."""
        side = self.game.sides[player]
        abacus = side.abacus
        for cell, beads in cells.items():
            abacus = abacus.slid(*cell, beads - abacus.at(*cell))
        self.game = self.game.replace(
            sides={**self.game.sides, player: side.replace(abacus=abacus)}
        )
        return self

    def cells(self, player):
        return bead_counts(self.game, player)

    def past_income(self):
        """Skip this turn's income, so that a test's own numbers stand."""
        assert self.game.phase == "income"
        self.game = self.game.replace(phase="battle" if self.game.battle else "mission")
        return self

    def next_turn(self):
        """End this turn of a battle, and skip the next one's income."""
        return self.play(do.EndTurn()).past_income()

    @property
    def lines(self):
        """The log's lines for the latest events."""
        return [event.line() for event in self.events]


def at_income(light=(), fiends=(), **more):
    """Return a game in which Light is about to roll the first turn's income."""
    town = Town(**more).play(do.ChooseFirst(player=LIGHT))
    return town.give(LIGHT, dict(light)).give(FIENDS, dict(fiends))


def at_mission(light=(), fiends=(), **more):
    """Return a game in which Light is about to choose the first mission."""
    return at_income(light, fiends, **more).past_income()


def in_battle(light=(), fiends=(), **more):
    """Return a game in which Light has just started a battle."""
    return at_mission(light, fiends, **more).play(do.StartBattle())


def beads(cells):
    """Return counts by (row, category) as the beads of an action."""
    return tuple(
        Beads(row=row, category=category, count=count) for (row, category), count in cells.items()
    )


def random_town(seed):
    """Return a seeded source of chance, and a new game with house rules drawn from it."""
    chance = random.Random(seed)
    rules = {switch.field: chance.choice(list(switch.choices)) for switch in SWITCHES}
    rules |= {
        "row_beads": chance.choice([2, 10, 10, "unlimited"]),
        "starting_rolls": chance.choice([0, 3, 12]),
    }
    return chance, Town(kills=chance.choice([4, 5]), seed=seed, app_dice=seed % 2 == 0, **rules)


def random_move(chance, game):
    """Return a legal action. Each kind is equally likely, so that attacks crowd nothing out."""
    legal = legal_actions(game)
    kind = chance.choice(list(dict.fromkeys(type(action) for action in legal)))
    return chance.choice([action for action in legal if type(action) is kind])


def random_meddling(chance):
    """Return a correction, a release or a real roll, which the rules may well refuse."""
    player = chance.choice([LIGHT, FIENDS])
    unit = chance.choice(ROLES)
    number = chance.randint
    cell = {"player": player, "row": number(0, 11), "category": number(0, 5)}
    faces = tuple(number(0, 7) for _ in range(number(1, 4)))
    some_beads = beads({(number(1, 10), number(1, 4)): number(-1, 4) for _ in range(2)})
    stat = chance.choice(["attack", "defence"])
    yes = chance.random() < 0.6
    return chance.choice(
        [
            do.Release(**cell, count=number(-1, 3)),
            do.CorrectCell(**cell, value=number(-1, 12)),
            do.CorrectKills(player=player, value=number(-1, 3)),
            do.CorrectLife(player=player, unit=unit, alive=yes),
            do.CorrectBoost(player=player, unit=unit, stat=stat, boosted=yes),
            do.CorrectTurn(value=number(0, 30)),
            do.CorrectActive(player=player),
            do.NotePosition(player=player, unit=unit, position=number(0, 21)),
            do.BreakOff(player=chance.choice([None, player])),
            do.ColourRow(row=number(0, 11), colour="wood"),
            do.SitAcross(player=chance.choice([None, player])),
            do.RollIncome(faces=faces),
            do.Attack(unit=unit, target=chance.choice(ROLES), faces=faces[:2]),
            do.TakeBeads(beads=some_beads),
            do.PlaceReward(beads=some_beads),
        ]
    )
