"""Each wave, from drawing it to its end."""

from companion.engine import limits
from companion.engine.errors import WrongPhase
from . import actions
from .combat.arrivals import owned_only
from .events import WaveCleared, WaveDrawn
from .play import Play
from .state import LANE
from .variants import flags, standings


def draw(play: Play, again: bool = False) -> None:
    """Fill the queues. Rolling a preset wave again keeps its power."""
    game, plan = play.game, play.game.plan
    preset = plan.waves[game.wave - 1] if game.wave <= len(plan.waves) else ()
    power = sum(game.roster.creeps[key].value for key in preset) or plan.scale * game.wave
    power = min(power, limits.WAVE_POWER)  # an endless game levels off here
    play.set(power=power)
    if game.variant.commander and not again:
        play.set(picking=True)
        play.change_lane(LANE, queue=())
    elif preset and not again:
        announce(play, owned_only(play, preset))
    else:
        fit = game.rules.miniatures == "fit"
        candidates = game.roster.candidates(plan.creeps)
        if fit:  # every lane needs its own miniatures
            lanes = max(1, sum(not lane.out for lane in game.lanes.values()))
            candidates = [c.restocked(lambda _, n: n and max(1, n // lanes)) for c in candidates]
        announce(play, play.roll_wave(candidates, power, fit))


def announce(play: Play, queue: tuple[str, ...], picked: bool = False) -> None:
    """Every lane meets the same wave."""
    game = play.game
    play.set(picking=False)
    for key, lane in game.lanes.items():
        if not lane.out:
            play.change_lane(key, queue=queue)
    profiles = [game.roster.creeps[key] for key in queue]
    total, names = sum(b.value for b in profiles), tuple(b.name for b in profiles)
    play.tell(
        WaveDrawn(wave=game.wave, power=game.power or 0, total=total, creeps=names, picked=picked)
    )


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
    label = f"Roll wave {play.game.wave}" + " again" * (not play.game.picking)
    draw(play, again=True)
    return label


def finish(play: Play) -> None:
    game = play.game
    play.tell(WaveCleared(wave=game.wave))
    flags.return_home(play)
    if game.plan.last_wave is None or game.wave < game.plan.last_wave:
        _prepare_next(play)
    else:
        play.set(phase="over", freed=())
        play.end("victory" if any(lane.lives for lane in game.lanes.values()) else "defeat")


def _prepare_next(play: Play) -> None:
    play.set(phase="setup", wave=play.game.wave + 1, turn=0, freed=())
    draw(play)


def play_on(play: Play, _: actions.PlayOn) -> str:
    play.play_on(standings.verdict(play.game))
    for key, lane in play.game.lanes.items():
        if lane.out:
            play.change_lane(key, out=False)
    if play.game.phase == "over":
        play.set(plan=play.game.plan.replace(last_wave=None))
        _prepare_next(play)
    return "Play on"
