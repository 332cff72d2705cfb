"""Point-Buy positions, set up in one line."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

from companion.engine.ruleset import Outcome
from companion.exchange.presets import presets
from companion.games import RULESETS
from companion.games.point_buy.content.catalogue import WEAPONS
from companion.games.point_buy.content.profiles import CreepProfile, Roster, TowerProfile
from companion.games.point_buy.content.scenario import HouseRules, Scenario
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules.start import new_game
from companion.games.point_buy.rules.state import LANE, PURSE
from companion.session.data_folder import DataFolder
from companion.session.open_game import GAME_MASTER
from companion.storage.files import FileRecords

RULES = RULESETS["point-buy"]


def tower(options="", name="Tower", **more):
    words = options.split()
    weapons = [word for word in words if word.partition("=")[0] in WEAPONS]
    abilities = [word for word in words if word not in weapons]
    return TowerProfile(name=name, weapons=weapons, abilities=abilities, **more)


def creep(traits="", name="Creep", **more):
    return CreepProfile(name=name, traits=traits.split(), **more)


class BasePosition:
    """A game that keeps the events of its last action."""

    def __init__(self, opening):
        self.game, self.events = opening.state, opening.events
        self.rules = next(r for r in RULESETS.values() if r.state_type is type(self.game))

    def play(self, *actions):
        for action in actions:
            self.game, self.events, self.label = self.rules.apply(self.game, action)
        return self

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def orders(self):
        return [order.text for event in self.events if (order := event.instruction())]

    @property
    def opening(self):
        return Outcome(self.game, self.events, "Start game")


class Position(BasePosition):
    """Towers and creeps go by their numbers."""

    def tower(self, place=1):
        return self.game.towers_in_order()[place - 1]

    def creep(self, number=1):
        return next((c for c in self.game.creeps.values() if c.number == number), None)

    def ids(self, *numbers):
        return tuple(self.creep(number).id for number in numbers)

    def hit(self, tower=1, creep=1, weapon=None, caught=(), action=do.ReportHit, **choices):
        shooter = self.tower(tower)
        weapon = weapon or next(iter(self.game.profile_of(shooter).carried))
        target, caught = self.creep(creep).id, self.ids(*caught)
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
    def open_game(self):
        return {c.number: c.profile for c in self.game.creeps.values()}

    @property
    def health(self):
        return [c.health for c in self.game.creeps_in_order()]


def begin(towers=None, creeps=None, seed=1, app_dice=False, rules=None, **scenario):
    roster = Roster(
        towers={"pistol": tower("pistol")} if towers is None else towers,
        creeps={"grunt": creep()} if creeps is None else creeps,
    )
    rules = HouseRules(**{"first_wave": "before-building", **(rules or {})})
    scenario = Scenario(name="Test", rules=rules, **scenario)
    return Position(new_game(roster, scenario, seed=seed, app_dice=app_dice))


def fight(towers, creeps, also=None, phase="defender", queue=(), **more):
    """These towers and creeps on the table, numbered from 1, with no points in hand."""
    builds = {
        f"t{n}": tower(t, f"Tower {n}") if isinstance(t, str) else t
        for n, t in enumerate(towers, 1)
    }
    breeds = {f"c{n}": creep(c) if isinstance(c, str) else c for n, c in enumerate(creeps, 1)}
    at = begin(builds or None, {**breeds, **(also or {})}, **more)
    at.game = at.game.replace(
        phase=phase,
        turn=1,
        purses={PURSE: 0},
        lanes={LANE: at.game.lanes[LANE].replace(queue=tuple(queue))},
    )
    return at.play(
        *(do.AddTower(profile=key) for key in builds), *(do.AddCreep(profile=key) for key in breeds)
    )


def preset(pack, scenario, seed=1, app_dice=False, **changes):
    pack = presets()[pack]
    chosen = pack.scenarios[scenario].replace(**changes)
    return Position(new_game(pack, chosen, seed=seed, app_dice=app_dice))


async def start(data_folder, position, name="Test"):
    return await data_folder.start(position.rules.id, name, position.opening)


async def play(open_game, *actions):
    for action in actions:
        await open_game.play(
            action, actor=GAME_MASTER, action_id=uuid4().hex, seen=open_game.moment
        )


def in_thread(work):
    """Playwright keeps an event loop running in the test's own thread."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, work).result()


def save(folder, position, *actions, name="Test"):
    """Put a game in a data folder, and give its route."""

    async def write():
        open_game = await start(await DataFolder.open(FileRecords(folder)), position, name)
        await play(open_game, *actions)
        return f"/game/{open_game.id}"

    return in_thread(write())
