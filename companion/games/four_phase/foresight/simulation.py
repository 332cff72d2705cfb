"""A Four-Phase scenario, made ready to be played many times."""

from companion.defence.forecasting import LENGTHS, Course, Playing, Simulation
from companion.defence.shopping import Shopper
from companion.engine.distances import distance
from companion.engine.words import count
from ..content.profiles import BUILDINGS
from ..content.scenario import Pack, Scenario
from ..rules.start import new_game
from ..rules.state import Game
from .buyer import buyer_for
from .player import FILE_GAP, Player


def course(scenario: Scenario) -> Course:
    """Return a lane for the scenario's players, as long as the route on its map if it has one."""
    lane = Course(players=len(scenario.players))
    if scenario.terrain:
        _, longest = LENGTHS
        return lane.replace(length=min(longest, scenario.terrain.route_inches))
    return lane


def simulation(
    pack: Pack, scenario: Scenario, course: Course, shopper: Shopper[Game] | None = None
) -> Simulation:
    """Return the scenario as a simulation. A `shopper` takes the place of the usual buyer."""
    waves = scenario.last_wave or course.horizon
    bounded = scenario.replace(wave_limit=waves)
    names = [str(number) for number in range(1, course.players + 1)]

    def start(seed: int) -> Game:
        return new_game(pack, bounded, seed=seed, app_dice=True, players=names).state

    sample = start(0)
    buyer = shopper or buyer_for(sample, course, waves)

    def play(seed: int) -> Playing:
        return Player(start(seed), course, buyer).play()

    if scenario.last_wave:
        goal = f"to hold all {count(waves, 'wave')}"
    else:
        goal = f"to hold the first {count(waves, 'wave')}"
    if course.players > 1:
        goal = f"{goal} with {course.players} players"
    assumptions = [
        "The automatic player builds in an order that seems best against this scenario's monsters,"
        " replaces broken gates, and never sells. It shoots the monster nearest the exit, but"
        " poisons or slows one that is not yet affected.",
        f"A wave starts in single file, {distance(FILE_GAP)} apart, and"
        " splash reaches along the lane."
        " Traps and gates stand in the middle, where every monster meets them.",
        "Waves overlap, so a lost life is put down to the wave that brought the monster.",
    ]
    on_sale = (pack.of(kind)[key].name for kind in BUILDINGS for key in sample.plan.profiles[kind])
    return Simulation(
        play=play,
        waves=waves,
        goal=goal,
        towers=list(dict.fromkeys(on_sale)),
        assumptions=assumptions,
        endless=not scenario.last_wave,
        creep_word="monster",
    )
