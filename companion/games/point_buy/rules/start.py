"""A new game, from a roster and a scenario."""

from companion.engine import limits
from companion.engine.errors import BadInput
from companion.engine.model import checked
from companion.engine.rules.dice import Dice
from companion.engine.rules.state import Outcome
from ..content.profiles import Roster
from ..content.scenario import Pack, Scenario
from . import agenda, purses, waves
from .play import Play
from .state import Game, Lane, Plan, Player, StartingRoll


def make_plan(roster: Roster, scenario: Scenario) -> Plan:
    scenario.check(roster)
    towers = roster.towers if scenario.towers is None else dict.fromkeys(scenario.towers)
    creeps = scenario.rolled_from(roster, lambda key: roster.creeps[key].models != 0)
    for kind, models in (
        ("tower", [roster.towers[key].models for key in towers]),
        ("creep", [roster.creeps[key].models for key in creeps]),
    ):
        if not models:
            raise BadInput(f"The roster has no {kind}s. A game needs at least one.")
        if all(owned == 0 for owned in models):
            raise BadInput(f"No {kind} in the roster has a miniature. A game needs at least one.")
    return Plan(
        towers=tuple(towers),
        creeps=creeps,
        scale=scenario.scale,
        waves=scenario.waves[: scenario.last_wave],
        last_wave=scenario.last_wave,
    )


def cheapest_tower(roster: Roster, plan: Plan) -> int:
    return min(roster.towers[key].cost for key in plan.towers if roster.towers[key].models != 0)


def new_game(roster: Roster, scenario: Scenario, *, seed: int, app_dice: bool) -> Outcome[Game]:
    plan = make_plan(roster, scenario)
    variant = checked(scenario.variant)
    players = {
        f"player-{n}": Player(
            name=name, purse=f"purse-{n}", lane=f"lane-{1 if variant.lanes == 'shared' else n}"
        )
        for n, name in enumerate(variant.players, 1)
    }
    lane = Lane(lives=scenario.lives, starting_lives=scenario.lives)
    play = Play(
        Game(
            roster=Roster(towers=roster.towers, creeps=roster.creeps),
            plan=plan,
            rules=scenario.rules,
            dice=Dice(seed=seed, thrown={}),
            app_dice=app_dice,
            variant=variant,
            players=players,
            purses={player.purse: 0 for player in players.values()},
            lanes={player.lane: lane for player in players.values()},
        )
    )
    cheapest = cheapest_tower(roster, plan)
    if scenario.points_dice:
        play.set(agenda=(StartingRoll(dice=scenario.points_dice, bonus=cheapest),))
    else:
        purses.pay_start(play, scenario.points, least=cheapest)
    if scenario.rules.first_wave == "before-building":
        waves.draw(play)
    agenda.work_through(play)
    return play.outcome("Start game")


def pack_of(game: Game, name: str) -> Pack:
    """A game's profiles, waves and house rules, to print from. They were checked at its start."""
    name, plan = name[: limits.NAME_LENGTH], game.plan
    scenario = Scenario(name=name, waves=plan.waves, creeps=plan.creeps, rules=game.rules)
    roster = game.roster
    return Pack(name=name).replace(
        towers=roster.towers, creeps=roster.creeps, scenarios={"game": scenario}
    )
