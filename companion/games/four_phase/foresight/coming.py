"""A real game's next wave, so that others can be tried in its place."""

from collections import Counter
from functools import partial

from companion.defence.tuning import LIVES_TO_SPARE, ComingWave
from companion.engine.errors import Refused
from ..content.profiles import KINDS
from ..content.scenario import Pack, Scenario
from ..rules.state import Game


def coming_wave(game: Game) -> ComingWave:
    """Return the wave that is to be placed next, or raise `Refused` if there is none.

    Monsters that are held over from earlier waves are no part of it.
    """
    if game.result:
        raise Refused("The game is over.")
    if not game.more_waves:
        raise Refused("The last wave has been placed.")
    # No monster enters before this wave does, so a miniature that is free now will be free then.
    taken = Counter(monster.profile for monster in game.monsters.values())
    taken.update(game.coming[: game.held_over])
    free = {
        key: max(0, monster.models - taken[key])
        for key, monster in game.roster.monsters.items()
        if monster.models
    }
    scenario = Scenario(name="Next wave").replace(
        players=tuple(game.players[key].name for key in sorted(game.players)),
        income=game.plan.income,
        scale=game.plan.scale,
        waves=game.plan.waves,
        wave_limit=game.plan.last_wave,
        rules=game.rules,
        map=game.map,
        **{str(kind): game.plan.profiles[kind] for kind in KINDS},
    )
    pack = Pack(name="Next wave").replace(**dict(game.roster))
    wave = game.coming[game.held_over :]
    return ComingWave(game.wave + 1, wave, free, pack, scenario, partial(_with_wave, game))


def _with_wave(game: Game, monsters: tuple[str, ...]) -> Game:
    """Return the game with these monsters as its next wave, and with lives to spare."""
    coming = game.coming[: game.held_over] + monsters
    return game.replace(coming=coming, lives=LIVES_TO_SPARE, starting_lives=LIVES_TO_SPARE)
