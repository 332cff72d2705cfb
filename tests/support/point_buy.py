"""Point-Buy positions, set up in one line."""

from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.point_buy.content.catalogue import WEAPONS
from companion.games.point_buy.content.profiles import CreepProfile, TowerProfile
from companion.games.point_buy.content.roster import Roster
from companion.games.point_buy.content.scenario import HouseRules, Scenario
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules.start import new_game
from companion.games.point_buy.rules.state import LANE
from tests.support.saved_games import BasePosition

PURSE = "purse-1"

RULES = GAMES["point-buy"].rules


def tower(options="", name="Tower", **more):
    """Return a tower's profile from its weapons and abilities, such as "pistol=2 poison"."""
    words = options.split()
    weapons = [word for word in words if word.partition("=")[0] in WEAPONS]
    abilities = [word for word in words if word not in weapons]
    return TowerProfile(name=name, weapons=weapons, abilities=abilities, **more)


def creep(traits="", name="Creep", **more):
    """Return a creep's profile from its traits, such as "armour extra-health=2"."""
    return CreepProfile(name=name, traits=traits.split(), **more)


class Position(BasePosition):
    """A game in which towers and creeps go by their numbers."""

    def tower(self, place=1):
        return self.game.towers_in_order()[place - 1]

    def creep(self, number=1):
        return next((c for c in self.game.creeps.values() if c.number == number), None)

    def ids(self, *numbers):
        return tuple(self.creep(number).id for number in numbers)

    def hit(self, tower=1, creep=1, weapon=None, caught=(), action=do.ReportHit, **choices):
        """Have a tower hit a creep, with its first weapon unless another is named."""
        shooter = self.tower(tower)
        weapon = weapon or next(iter(self.game.profile_of(shooter).carried))
        target = self.creep(creep).id
        caught = self.ids(*caught)
        return self.play(
            action(tower=shooter.id, weapon=weapon, target=target, caught=caught, **choices)
        )

    def mark(self, number, aura):
        return self.play(do.MarkAura(creep=self.creep(number).id, aura=aura, inside=True))

    def next_round(self):
        return self.play(do.EndTurn(), do.EndEnemyTurn())

    @property
    def points(self):
        return self.game.purses[PURSE]

    @property
    def lives(self):
        return self.game.lanes[LANE].lives

    @property
    def queue(self):
        return self.game.lanes[LANE].queue

    @property
    def table(self):
        """The profile of each creep, by its number."""
        return {c.number: c.profile for c in self.game.creeps.values()}

    @property
    def health(self):
        return [c.health for c in self.game.units_in_order()]


def begin(towers=None, creeps=None, seed=1, app_dice=False, rules=None, **scenario):
    """Return a new game whose first wave is known, by default of a pistol and a grunt."""
    roster = Roster(
        towers={"pistol": tower("pistol")} if towers is None else towers,
        creeps={"grunt": creep()} if creeps is None else creeps,
    )
    rules = HouseRules(**{"first_wave": "before-building", **(rules or {})})
    scenario = Scenario(name="Test", rules=rules, **scenario)
    return Position(new_game(roster, scenario, seed=seed, app_dice=app_dice))


def fight(towers, creeps, also=None, phase="defender", queue=(), **more):
    """Return these towers and creeps on the table, numbered from 1, with no points in hand.

    Each is a profile, or the words for one. `also` has further creeps' profiles, by id.
    """
    tower_profiles = {}
    for number, given in enumerate(towers, 1):
        is_words = isinstance(given, str)
        tower_profiles[f"t{number}"] = tower(given, f"Tower {number}") if is_words else given
    creep_profiles = {}
    for number, given in enumerate(creeps, 1):
        creep_profiles[f"c{number}"] = creep(given) if isinstance(given, str) else given
    at = begin(tower_profiles or None, {**creep_profiles, **(also or {})}, **more)
    at.game = at.game.replace(
        phase=phase,
        turn=1,
        purses={PURSE: 0},
        lanes={LANE: at.game.lanes[LANE].replace(queue=tuple(queue))},
    )
    return at.play(
        *(do.AddTower(profile=key) for key in tower_profiles),
        *(do.AddCreep(profile=key) for key in creep_profiles),
    )


def preset(pack, scenario, seed=1, app_dice=False, **changes):
    pack = presets(GAMES)[pack]
    chosen = pack.scenarios[scenario].replace(**changes)
    return Position(new_game(pack, chosen, seed=seed, app_dice=app_dice))


def three_small_waves(seed=1, app_dice=False):
    """Return a short game of Greenskin Tide that has poison, a split, an explosion and stealth."""
    scenario = Scenario(
        name="Three Small Waves",
        points=70,
        waves=(
            ("goblin", "goblin", "goblin"),
            ("orc", "goblin", "wolf-rider", "goblin"),
            ("slime", "powder-keg", "goblin", "sneak"),
        ),
        towers=("militia", "archer", "venom-archer", "ranger", "apprentice", "fire-mage"),
        creeps=("goblin", "orc", "wolf-rider", "sneak", "slime", "powder-keg"),
        rules=HouseRules(first_wave="before-building"),
    )
    pack = presets(GAMES)["greenskin-tide"]
    return Position(new_game(pack, scenario, seed=seed, app_dice=app_dice))
