"""A new game, from a roster and a scenario."""

from companion.core.dice import Dice
from companion.core.errors import BadInput
from companion.core.ruleset import Outcome
from companion.games.point_buy import agenda, waves
from companion.games.point_buy.play import Play
from companion.games.point_buy.profiles import Roster
from companion.games.point_buy.scenario import Scenario
from companion.games.point_buy.state import (
    LANE,
    PLAYER,
    PURSE,
    Game,
    Lane,
    Plan,
    Player,
    StartingRoll,
)


def make_plan(roster: Roster, scenario: Scenario) -> Plan:
    scenario.check(roster)
    towers = roster.towers if scenario.towers is None else dict.fromkeys(scenario.towers)
    creeps = roster.creeps if scenario.creeps is None else dict.fromkeys(scenario.creeps)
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
        creeps=tuple(creeps),
        scale=scenario.scale,
        waves=scenario.waves[: scenario.last_wave],
        last_wave=scenario.last_wave,
    )


def cheapest_tower(roster: Roster, plan: Plan) -> int:
    return min(roster.towers[key].cost for key in plan.towers if roster.towers[key].models != 0)


def new_game(roster: Roster, scenario: Scenario, *, seed: int, app_dice: bool) -> Outcome[Game]:
    plan = make_plan(roster, scenario)
    play = Play(
        Game(
            roster=Roster(towers=roster.towers, creeps=roster.creeps),
            plan=plan,
            rules=scenario.rules,
            dice=Dice(seed=seed, thrown={}),
            app_dice=app_dice,
            players={PLAYER: Player(name="Defender", purse=PURSE, lane=LANE)},
            purses={PURSE: 0},
            lanes={LANE: Lane(lives=scenario.lives, starting_lives=scenario.lives)},
        )
    )
    cheapest = cheapest_tower(roster, plan)
    if scenario.points_dice:
        play.set(agenda=(StartingRoll(dice=scenario.points_dice, bonus=cheapest),))
    else:
        play.pay(PLAYER, max(scenario.points, cheapest), "start")
    if scenario.rules.first_wave == "before-building":
        waves.draw(play)
    agenda.work_through(play)
    return play.outcome("Start game")
