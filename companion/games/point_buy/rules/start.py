"""A new game, from a roster and a scenario."""

from collections.abc import Sequence

from companion.engine import limits
from companion.engine.errors import BadInput
from companion.engine.model import checked
from companion.engine.rules.dice import Dice
from companion.engine.rules.state import Outcome
from ..content.profiles import Profile
from ..content.roster import Roster
from ..content.scenario import Pack, Scenario
from ..content.variant import Variant
from . import agenda, purses, waves
from .heroes import HEROES
from .play import Play
from .state import LANE, Game, Lane, Plan, Player, StartingRoll


def make_plan(roster: Roster, scenario: Scenario) -> Plan:
    """Return what a scenario takes from a roster, or raise `BadInput` if that makes no game."""
    scenario.check(roster)
    towers = scenario.for_sale(roster)
    creeps = scenario.rolled_from(roster, lambda key: roster.creeps[key].models != 0)
    _require_a_miniature("tower", [roster.towers[key] for key in towers])
    _require_a_miniature("creep", [roster.creeps[key] for key in creeps])
    return Plan(
        towers=tuple(towers),
        creeps=creeps,
        scale=scenario.scale,
        waves=scenario.waves[: scenario.last_wave],
        wave_names=scenario.wave_names[: scenario.last_wave],
        last_wave=scenario.last_wave,
    )


def _require_a_miniature(kind: str, profiles: Sequence[Profile]) -> None:
    if not profiles:
        raise BadInput(f"The roster has no {kind}s. A game needs at least one.")
    if all(profile.models == 0 for profile in profiles):
        raise BadInput(f"No {kind} in the roster has a miniature. A game needs at least one.")


def cheapest_tower(roster: Roster, plan: Plan) -> int:
    """Return the cost of the cheapest tower on sale of which a miniature is owned."""
    on_sale = [roster.towers[key] for key in plan.towers]
    return min(tower.cost for tower in on_sale if tower.models != 0)


def _players(variant: Variant) -> dict[str, Player]:
    players = {}
    for seat, name in enumerate(variant.players, 1):
        lane = LANE if variant.lanes == "shared" else f"lane-{seat}"
        players[f"player-{seat}"] = Player(name=name, purse=f"purse-{seat}", lane=lane)
    return players


def new_game(roster: Roster, scenario: Scenario, *, seed: int, app_dice: bool) -> Outcome[Game]:
    """Return a game in its first set-up phase, with its starting points paid or asked for."""
    plan = make_plan(roster, scenario)
    variant = checked(scenario.variant)
    players = _players(variant)
    lane = Lane(lives=scenario.lives, starting_lives=scenario.lives)
    game = Game(
        roster=scenario.roster_in_play(roster),
        plan=plan,
        rules=scenario.rules,
        dice=Dice(seed=seed, thrown={}),
        app_dice=app_dice,
        variant=variant,
        map=scenario.map,
        players=players,
        purses={player.purse: 0 for player in players.values()},
        lanes={player.lane: lane for player in players.values()},
    )
    play = Play(game)
    cheapest = cheapest_tower(roster, plan)
    if scenario.points_dice:
        play.set(agenda=(StartingRoll(dice=scenario.points_dice, bonus=cheapest),))
    else:
        purses.pay_start(play, scenario.points, least=cheapest)
    if scenario.heroes:
        HEROES.start(play, scenario.heroes)
    if scenario.rules.first_wave == "before-building":
        waves.draw(play)
    agenda.work_through(play)
    return play.outcome("Start game")


def begin(
    roster: Roster, scenario: Scenario, players: Sequence[str], seed: int, app_dice: bool
) -> Outcome[Game]:
    """Return a new game for these players, which records who takes part."""
    variant = scenario.variant.changed(players=tuple(players))
    opening = new_game(roster, scenario.replace(variant=variant), seed=seed, app_dice=app_dice)
    return opening._replace(state=HEROES.with_register(opening.state))


def pack_of(game: Game, name: str) -> Pack:
    """Return a game's profiles, waves, map and house rules as a pack, to print from.

    They were checked at the game's start, so they are not validated again.
    """
    name = name[: limits.NAME_LENGTH]
    scenario = Scenario(
        name=name,
        waves=game.plan.waves,
        wave_names=game.plan.wave_names,
        creeps=game.plan.creeps,
        rules=game.rules,
        variant=game.variant,
        map=game.map,
    )
    return Pack(name=name).replace(
        towers=game.roster.towers, creeps=game.roster.creeps, scenarios={"game": scenario}
    )
