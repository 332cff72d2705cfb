"""A Point-Buy scenario, made ready to be played many times."""

from companion.defence.forecasting import Course, PlayingOn, Position, Simulation, goal_of_holding
from companion.defence.ground.board import FILE_GAP
from companion.defence.shopping import Shopper
from companion.engine.distances import distance
from companion.engine.rules.actions import SwitchDice
from companion.engine.rules.dice import Dice
from companion.engine.words import count
from ..content.scenario import Pack, Scenario
from ..content.variant import Variant
from ..rules import waves as wave_rules
from ..rules.play import Play
from ..rules.ruleset import RULES
from ..rules.start import new_game
from ..rules.state import Game, Plan
from .buyer import buyer_for, on_offer
from .player import Player, opening


def simulation(
    pack: Pack, scenario: Scenario, course: Course, shopper: Shopper[Game] | None = None
) -> Simulation:
    """Return the scenario as a simulation. A `shopper` takes the place of the usual buyer."""
    sample = new_game(pack, scenario, seed=0, app_dice=True).state
    waves = scenario.last_wave or course.horizon
    ground = course.ground()
    buyer = shopper or buyer_for(sample, ground, waves)

    def begin(seed: int) -> Position:
        if sample.dice.thrown:
            game = new_game(pack, scenario, seed=seed, app_dice=True).state
        else:  # an opening with no roll is the same for every seed
            game = sample.replace(dice=sample.dice.replace(seed=seed))
        return opening(game, ground)

    def adopt(game: Game, seed: int) -> Position:
        game = game.replace(plan=sample.plan, dice=Dice(seed=seed, thrown={}))
        if not game.app_dice:  # the rules then make any starting roll that is still due
            game = RULES.apply(game, SwitchDice(app_dice=True), logged=False).state
        return opening(game, ground)

    def play_on(position: Position, last_wave: int) -> PlayingOn:
        position = position._replace(game=_with_plan(position.game, sample.plan))
        return Player(position, buyer).play(min(last_wave, waves))

    names = dict.fromkeys(pack.towers[key].name for key in on_offer(sample))
    return Simulation(
        begin=begin,
        adopt=adopt,
        play_on=play_on,
        waves=waves,
        goal=_goal(scenario, waves),
        towers=list(names),
        assumptions=_assumptions(scenario, on_map=bool(course.map)),
        endless=not scenario.last_wave,
        lives_word="flags" if scenario.variant.goal == "flags" else "lives",
    )


def _with_plan(game: Game, plan: Plan) -> Game:
    """Return a game that is between waves with another plan, and the coming wave drawn from it."""
    if game.plan is plan:
        return game
    coming = slice(game.wave - 1, game.wave)
    is_stale = game.power is not None and game.plan.waves[coming] != plan.waves[coming]
    play = Play(game.replace(plan=plan))
    if is_stale and not game.result:
        wave_rules.draw(play)
    return play.game


def _goal(scenario: Scenario, waves: int) -> str:
    """Return what a win is, in words that follow "The chance"."""
    if scenario.variant.rivals:
        return f"that anyone is still standing at the end, or after {count(waves, 'wave')}"
    return goal_of_holding(waves, endless=not scenario.last_wave)


def _assumptions(scenario: Scenario, on_map: bool) -> list[str]:
    variant = scenario.variant
    assumptions = [
        "The automatic player buys and upgrades in an order that seems best against this"
        " scenario's creeps, with other favourites from game to game, and never sells. It shoots"
        " the creep nearest the exit that it can hurt."
    ]
    if scenario.rules.entry == "groups":
        assumptions.append(f"A group enters in single file, {distance(FILE_GAP)} apart.")
    if scenario.rules.heading == "random":
        assumptions.append("A random move counts only for how far it goes along the route.")
    if variant.goal == "flags":
        assumptions.append("A flag's carrier is shot first.")
    if variant.commander:
        assumptions.append("The waves are rolled. A commander who picks them will do better.")
    if variant.sending:
        assumptions.append("Nobody buys creeps for a rival.")
    if not on_map:
        return assumptions + _lane_assumptions(variant)
    if variant.lanes == "ends":
        assumptions.append("A tower shoots a rival's creeps when it has none of its own to shoot.")
    return assumptions


def _lane_assumptions(variant: Variant) -> list[str]:
    """Return what a straight lane leaves out of these variants."""
    assumptions = [
        "Blasts, explosions and auras reach along the lane. Towers in one group share buffs."
    ]
    if variant.goal == "flags":
        assumptions.append("A flag's carrier runs back along the lane.")
    if variant.paths:
        assumptions.append("Every path runs past the same towers, so real paths are harder.")
    if variant.lanes != "shared":
        assumptions.append("Each player has a lane, and no tower reaches another's.")
    return assumptions
