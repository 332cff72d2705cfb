"""Each wave, from drawing it to its end."""

from functools import partial

from companion.core import limits
from companion.core.errors import Refused, WrongPhase
from companion.core.events import Noted
from companion.core.waves import roll_wave
from companion.games.point_buy import actions
from companion.games.point_buy.arrivals import owned_only
from companion.games.point_buy.events import WaveCleared, WaveDrawn
from companion.games.point_buy.play import Play


def draw(play: Play, again: bool = False) -> None:
    """Fill the queues. Rolling a preset wave again keeps its power."""
    game, plan = play.game, play.game.plan
    preset = plan.waves[game.wave - 1] if game.wave <= len(plan.waves) else ()
    power = sum(game.roster.creeps[key].value for key in preset) or plan.scale * game.wave
    power = min(power, limits.WAVE_POWER)  # an endless game levels off here
    if preset and not again:
        queue = owned_only(play, preset)
    else:
        roller, fit = game.dice.rolling(), game.rules.miniatures == "fit"
        candidates = game.roster.candidates(plan.creeps)
        wave = roll_wave(candidates, power, partial(roller.roll, "waves"), fit=fit)
        queue = tuple(creep.id for creep in wave.creeps)
        play.set(dice=roller.at_rest())
    play.set(power=power)
    for lane in game.lanes:
        play.change_lane(lane, queue=queue)
    breeds = [game.roster.creeps[key] for key in queue]
    total, names = sum(b.value for b in breeds), tuple(b.name for b in breeds)
    play.tell(WaveDrawn(wave=game.wave, power=power, total=total, creeps=names))


def reveal(play: Play, _: actions.RevealWave) -> str:
    if play.game.power is not None:
        raise WrongPhase("This wave is already known.")
    draw(play)
    play.set(phase="muster")
    return "Finish building"


def require_known(play: Play, doing: str) -> None:
    play.require(doing, "muster", "setup")
    if play.game.power is None:
        raise WrongPhase("Finish building first: the first wave is rolled after that.")


def roll_again(play: Play, _: actions.RollWaveAgain) -> str:
    require_known(play, "roll a wave again")
    draw(play, again=True)
    return f"Roll wave {play.game.wave} again"


def finish(play: Play) -> None:
    game = play.game
    play.tell(WaveCleared(wave=game.wave))
    if game.plan.last_wave is None or game.wave < game.plan.last_wave:
        _prepare_next(play)
    else:
        play.set(phase="over", freed=())
        play.end("victory" if all(lane.lives for lane in game.lanes.values()) else "defeat")


def _prepare_next(play: Play) -> None:
    play.set(phase="setup", wave=play.game.wave + 1, turn=0, freed=())
    draw(play)


def play_on(play: Play, _: actions.PlayOn) -> str:
    if not play.game.result:
        raise Refused("The game is still going.")
    play.set(result=None)
    play.tell(Noted(text="Playing on"))
    if play.game.phase == "over":
        play.set(plan=play.game.plan.but(last_wave=None))
        _prepare_next(play)
    return "Play on"
