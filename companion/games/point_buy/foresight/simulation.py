"""A Point-Buy scenario, made ready to be played many times."""

from companion.defence.forecasting import Course, Playing, Simulation
from companion.defence.shopping import Shopper
from companion.engine.words import count
from ..content.scenario import Pack, Scenario
from ..rules.start import new_game
from ..rules.state import Game
from .buyer import Buyer, on_offer
from .player import Player


def simulation(
    pack: Pack, scenario: Scenario, course: Course, shopper: Shopper[Game] | None = None
) -> Simulation:
    """Return the scenario as a simulation. A `shopper` takes the place of the usual buyer."""
    sample = new_game(pack, scenario, seed=0, app_dice=True).state
    waves = scenario.last_wave or course.horizon
    buyer = shopper or Buyer(sample, course, waves)

    def play(seed: int) -> Playing:
        if sample.dice.thrown:
            game = new_game(pack, scenario, seed=seed, app_dice=True).state
        else:  # an opening with no roll is the same for every seed
            game = sample.replace(dice=sample.dice.replace(seed=seed))
        return Player(game, course, buyer, waves).play()

    names = dict.fromkeys(pack.towers[key].name for key in on_offer(sample))
    return Simulation(
        play=play,
        waves=waves,
        goal=_goal(scenario, waves),
        towers=list(names),
        assumptions=_assumptions(scenario),
        endless=not scenario.last_wave,
        lives_word="flags" if scenario.variant.goal == "flags" else "lives",
    )


def _goal(scenario: Scenario, waves: int) -> str:
    """Return what a win is, in words that follow "The chance"."""
    if scenario.variant.rivals:
        return f"that anyone is still standing at the end, or after {count(waves, 'wave')}"
    if scenario.last_wave:
        return f"to hold all {count(waves, 'wave')}"
    return f"to hold the first {count(waves, 'wave')}"


def _assumptions(scenario: Scenario) -> list[str]:
    variant = scenario.variant
    assumptions = [
        "The automatic player buys and upgrades in an order that seems best against this"
        " scenario's creeps, and never sells. It shoots the creep nearest the objective that it can"
        " hurt.",
        "Blasts, explosions and auras reach along the lane. Towers in one group share buffs.",
    ]
    if scenario.rules.heading == "random":
        assumptions.append("A random move counts only for how far it goes along the lane.")
    if variant.goal == "flags":
        assumptions.append("A flag's carrier runs back along the lane, and is shot first.")
    if variant.paths:
        assumptions.append("Every path runs past the same towers, so real paths are harder.")
    if variant.commander:
        assumptions.append("The waves are rolled. A commander who picks them will do better.")
    if variant.lanes != "shared":
        assumptions.append("Each player has a lane, and no tower reaches another's.")
    if variant.sending:
        assumptions.append("Nobody buys creeps for a rival.")
    return assumptions
