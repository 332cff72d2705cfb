"""Four-Phase positions, set up in one line, and seeded random play."""

import random

from companion.defence.markers import SetMarker
from companion.defence.next_wave import ChangeWave
from companion.engine.rules.actions import SwitchDice
from companion.engine.rules.dice import Dice, Roller
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.four_phase.content.profiles import (
    BUILDINGS,
    EFFECTS,
    GateProfile,
    MonsterProfile,
    Roster,
    TowerProfile,
    TrapProfile,
)
from companion.games.four_phase.content.scenario import SWITCHES, HouseRules, Scenario
from companion.games.four_phase.rules import actions as do
from companion.games.four_phase.rules.start import new_game
from tests.support.legal import legal_actions
from tests.support.legal.player_changes import change_of_players
from tests.support.saved_games import BasePosition

RULES = GAMES["four-phase"].rules
VALLEY = presets(GAMES)["valley-road"]
KINDS = {TowerProfile: "towers", TrapProfile: "traps", GateProfile: "gates"}


def monster(name="Monster", **stats):
    return MonsterProfile(name=name, **stats)


def tower(name="Tower", **stats):
    return TowerProfile(name=name, **stats)


def trap(name="Trap", **stats):
    return TrapProfile(name=name, **stats)


def gate(name="Gate", **stats):
    return GateProfile(name=name, **stats)


class Position(BasePosition):
    """A game under test. Buildings go by the order of building, and monsters by number."""

    def building(self, place=1):
        return self.game.buildings_in_order()[place - 1]

    def monster(self, number=1):
        """Return the monster with this number, or None if it is not on the table."""
        return next((m for m in self.game.monsters.values() if m.number == number), None)

    def ids(self, *numbers):
        return tuple(self.monster(number).id for number in numbers)

    def until(self, step):
        """Move on to the next time that this step comes."""
        for _ in range(8):
            if self.play(do.MoveOn()).game.step == step:
                return self
        raise AssertionError(f"{step} does not come")

    def wound(self, by=1, at=1, **more):
        """Report that building `by` wounded monster `at`."""
        target = self.monster(at).id
        return self.play(do.ReportWound(building=self.building(by).id, monster=target, **more))

    def affect(self, by=1, at=1):
        """Report that the effect of building `by` landed on monster `at`."""
        target = self.monster(at).id
        return self.play(do.ReportEffect(building=self.building(by).id, monster=target))

    def roll(self, by=1, at=(1,), **more):
        """Have the app roll for building `by`, at the monsters numbered in `at`."""
        return self.play(
            do.RollAttack(building=self.building(by).id, targets=self.ids(*at), **more)
        )

    def mark(self, effect, amount=1, at=1):
        """Put an effect on monster `at` by a correction. An amount of 0 takes it off."""
        return self.play(
            do.CorrectMarker(monster=self.monster(at).id, effect=effect, amount=amount)
        )

    def loaded(self, *faces):
        """Switch to app dice, with a seed whose next throws show these faces."""
        for seed in range(1_000_000):
            roller = Roller(seed)
            if all(roller.roll("combat", 6) == face for face in faces):
                self.game = self.game.replace(dice=Dice(seed=seed, thrown={}), app_dice=True)
                return self
        raise AssertionError("no such seed")

    @property
    def gold(self):
        return [player.gold for _, player in sorted(self.game.players.items())]

    @property
    def wounds(self):
        return [unit.wounds for unit in self.game.units_in_order()]


def begin(buildings=(), monsters=(), players=1, rules=None, app_dice=False, **scenario):
    """Start a game with these profiles, whose ids are b1, b2 and m1, m2 and so on.

    Every wave is one of each monster. A tower with the id "spare" is always on sale.
    """
    on_sale = {"towers": {"spare": tower()}, "traps": {}, "gates": {}}
    for number, building in enumerate(buildings, 1):
        on_sale[KINDS[type(building)]][f"b{number}"] = building
    breeds = {f"m{n}": breed for n, breed in enumerate(monsters or [monster()], 1)}
    roster = Roster(monsters=breeds, **on_sale)
    scenario.setdefault("waves", [tuple(breeds)] * 9)
    plan = Scenario(name="Test", rules=HouseRules(**rules or {}), **scenario)
    names = [f"Player {n + 1}" for n in range(players)]
    return Position(new_game(roster, plan, seed=1, app_dice=app_dice, players=names))


def fight(buildings, monsters, step="combat", **more):
    """Return a game at this step, with these on the table, numbered from 1, and no gold in hand."""
    at = begin(buildings, monsters, gold=0, income=0, **more)
    for number, building in enumerate(buildings, 1):
        at.play(do.AddBuilding(among=KINDS[type(building)], profile=f"b{number}"))
    has_tower = any(isinstance(building, TowerProfile) for building in buildings)
    if step == "combat" and not has_tower:
        # Combat is passed over with no tower, so one stands there until it has begun.
        at.play(do.AddBuilding(among="towers", profile="spare")).until(step)
        return at.play(do.RemoveBuilding(building=at.building(len(buildings) + 1).id))
    return at if step == "building" else at.until(step)


def preset(scenario, seed=1, app_dice=False, players=("Player 1",), **changes):
    """Start a scenario of the Valley Road pack, with any changes to it."""
    chosen = VALLEY.scenarios[scenario].replace(**changes)
    return Position(new_game(VALLEY, chosen, seed=seed, app_dice=app_dice, players=players))


def random_start(seed):
    """Return a seeded source of chance, and a game with random settings and house rules."""
    chance = random.Random(seed)
    rules = {switch.field: chance.choice(list(switch.choices)) for switch in SWITCHES}
    at = preset(
        "the-horde",
        seed=seed,
        app_dice=chance.random() < 0.5,
        players=[f"P{n}" for n in range(chance.choice([1, 2, 8]))],
        lives=chance.choice([1, 5, 30]),
        gold=chance.choice([50, 300]),
        scale=chance.choice([1, 5, 14]),
        wave_limit=chance.choice([1, 3, None]),
        waves=chance.choice([(), (), (tuple(chance.choices(sorted(VALLEY.monsters), k=6)),)]),
        wave_names=(),
        monsters=None,
        rules=HouseRules(**rules, interval=chance.choice([1, 2, 3])),
    )
    return chance, at


def _weight(action_type):
    """Return how often to choose this type of action, so that games have plenty of fighting."""
    rare = (SwitchDice, ChangeWave, do.Sell, do.ReportLeaks, do.RollWaveAgain, do.SpendTrap)
    if action_type in rare:
        return 1
    return 4 if action_type is do.MoveOn else 10


def legal_move(chance, game):
    by_type = {}
    for action in legal_actions(game):
        by_type.setdefault(type(action), []).append(action)
    weights = [_weight(action_type) for action_type in by_type]
    (chosen_type,) = chance.choices(list(by_type), weights)
    return chance.choice(by_type[chosen_type])


def wild_move(chance, game):
    """Return a random action that is well formed, but often not allowed."""
    pick = chance.choice
    number = chance.randint(-1, 4)
    unit = pick([*sorted(game.monsters), "gone"])
    built = pick([*sorted(game.buildings), "gone"])
    player = pick([*sorted(game.players), "?"])
    among = pick(BUILDINGS)
    breed = pick([*sorted(game.roster.monsters), "?"])
    design = pick([*sorted(game.roster.of(among)), "?"])
    counter = pick(["lives", "gold", "wave", "turn", "counter"])
    return pick(
        [
            do.CorrectCounter(counter=counter, value=number, player=player),
            do.CorrectMonster(monster=unit, stat=pick(["wounds", "number"]), value=number),
            do.CorrectMarker(monster=unit, effect=pick(EFFECTS), amount=number),
            do.CorrectBuilding(building=built, stat=pick(["level", "wounds"]), value=number),
            do.CorrectBuilding(building=built, stat="xp", value=number * 9),
            do.CorrectOwner(building=built, player=player),
            do.Reload(building=built),
            do.RenameBuilding(building=built, name=pick(["=1+1", " "])),
            do.EditWave(coming=(breed,) * number),
            do.AddMonster(profile=breed),
            do.RemoveMonster(monster=unit),
            do.AddBuilding(among=among, profile=design, player=player),
            do.RemoveBuilding(building=built),
            do.Buy(among=among, profile=design, player=player),
            pick([do.BuyLevel, do.Sell, do.SpendTrap])(building=built),
            do.RollAttack(building=built, targets=(unit,) * number),
            pick([do.ReportWound, do.ReportEffect])(building=built, monster=unit),
            do.ReportSplash(caught=(unit,)),
            do.ReportPoison(monster=unit),
            do.ShakeOff(monster=unit, effect=pick(EFFECTS)),
            do.AttackGate(gate=built, monster=unit),
            do.ReportLeaks(monsters=(unit,) * number),
            do.PlayOn(),
            SetMarker(on=pick([unit, built]), name="Hexed", turns=pick([number, None])),
        ]
    )


def any_move(chance, game):
    if chance.random() < 0.06:
        return change_of_players(chance, game)
    if chance.random() < 0.3:
        return wild_move(chance, game)
    return legal_move(chance, game)
