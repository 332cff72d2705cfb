"""A real game's next wave, so that others can be tried in its place."""

from functools import partial

from companion.defence.tuning import LIVES_TO_SPARE, ComingWave
from companion.engine.errors import Refused
from ..content.scenario import Pack, Scenario
from ..rules.state import Game


def coming_wave(game: Game) -> ComingWave:
    """Return the wave that is about to start, or raise `Refused` if none can be changed."""
    if game.result:
        raise Refused("The game is over.")
    if game.variant.commander:
        raise Refused(f"{game.variant.commander} picks the waves.")
    if game.phase not in ("setup", "muster"):
        raise Refused("A wave can be changed only before it starts.")
    if game.power is None:
        raise Refused("Finish building first: the first wave is shown after that.")
    lanes = [lane for lane in game.lanes.values() if not lane.out]
    # Every lane has the same wave, and needs miniatures of its own.
    free = {
        key: max(1, creep.models // len(lanes))
        for key, creep in game.roster.creeps.items()
        if creep.models
    }
    scenario = Scenario(name="Next wave").replace(
        scale=game.plan.scale,
        waves=game.plan.waves,
        wave_limit=game.plan.last_wave,
        towers=game.plan.towers,
        creeps=game.plan.creeps,
        rules=game.rules,
        variant=game.variant,
        map=game.map,
    )
    pack = Pack(name="Next wave").replace(towers=game.roster.towers, creeps=game.roster.creeps)
    return ComingWave(game.wave, lanes[0].queue, free, pack, scenario, partial(_with_wave, game))


def _with_wave(game: Game, creeps: tuple[str, ...]) -> Game:
    """Return the game with these creeps as its wave, and with lives or flags to spare."""
    lanes = {
        key: lane if lane.out else lane.replace(queue=creeps, lives=LIVES_TO_SPARE)
        for key, lane in game.lanes.items()
    }
    return game.replace(lanes=lanes)
