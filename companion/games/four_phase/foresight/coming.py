"""A real game's next wave, so that others can be tried in its place."""

from functools import partial

from companion.defence.shopping import BuysNothing
from companion.defence.tuning import LIVES_TO_SPARE, ComingWave
from ..content.profiles import KINDS
from ..content.scenario import Pack, Scenario
from ..rules.next_wave import next_wave, with_next_wave
from ..rules.state import Game
from .simulation import simulation


def coming_wave(game: Game) -> ComingWave:
    """Return the wave that is to be placed next, or raise `Refused` if there is none."""
    wave = next_wave(game)
    scenario = Scenario(name="Next wave").replace(
        waves=wave.stand_ins,
        rules=game.rules,
        map=game.map,
        **{str(kind): game.plan.profiles[kind] for kind in KINDS},
    )
    pack = Pack(name="Next wave").replace(**dict(game.roster))
    simulated = partial(simulation, pack, scenario, shopper=BuysNothing())
    return ComingWave(wave, pack, scenario, simulated, partial(_with_wave, game))


def _with_wave(game: Game, monsters: tuple[str, ...]) -> Game:
    """Return the game with these monsters as its next wave, and with lives to spare."""
    safe = game.replace(lives=LIVES_TO_SPARE, starting_lives=LIVES_TO_SPARE)
    return with_next_wave(safe, monsters)
