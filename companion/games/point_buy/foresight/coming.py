"""A real game's next wave, so that others can be tried in its place."""

from functools import partial

from companion.defence.shopping import BuysNothing
from companion.defence.tuning import LIVES_TO_SPARE, ComingWave
from ..content.scenario import Pack, Scenario
from ..rules.next_wave import next_wave, with_next_wave
from ..rules.state import Game
from .simulation import simulation


def coming_wave(game: Game) -> ComingWave:
    """Return the wave that is about to start, or raise `Refused` if none can be changed."""
    wave = next_wave(game)
    scenario = Scenario(name="Next wave").replace(
        waves=wave.stand_ins,
        towers=game.plan.towers,
        creeps=game.plan.creeps,
        rules=game.rules,
        variant=game.variant,
        map=game.map,
    )
    pack = Pack(name="Next wave").replace(towers=game.roster.towers, creeps=game.roster.creeps)
    simulated = partial(simulation, pack, scenario, shopper=BuysNothing())
    return ComingWave(wave, pack, scenario, simulated, partial(_with_wave, game))


def _with_wave(game: Game, creeps: tuple[str, ...]) -> Game:
    """Return the game with these creeps as its wave, and with lives or flags to spare."""
    lanes = {
        key: lane if lane.out else lane.replace(lives=LIVES_TO_SPARE)
        for key, lane in game.lanes.items()
    }
    return with_next_wave(game.replace(lanes=lanes), creeps)
