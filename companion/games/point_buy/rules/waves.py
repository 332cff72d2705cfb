"""Each wave, from drawing it to its end."""

from companion.defence.next_wave import forget_name
from companion.engine import limits
from companion.engine.errors import WrongPhase
from . import actions
from .combat.arrivals import owned_only
from .events import WaveCleared, WaveDrawn
from .play import Play
from .state import LANE
from .variants import flags, standings


def draw(play: Play, again: bool = False) -> None:
    """Fill the queues with the wave, or wait for a commander to pick it.

    With `again` the app rolls it in any case, and a preset wave keeps its power.
    """
    game = play.game
    plan = game.plan
    preset = plan.waves[game.wave - 1] if game.wave <= len(plan.waves) else ()
    if preset:
        power = sum(game.roster.creeps[key].value for key in preset)
    else:
        power = plan.scale * game.wave
    power = min(power, limits.WAVE_POWER)  # an endless game levels off here
    play.set(power=power)
    if game.variant.commander and not again:
        play.set(picking=True)
        play.change_lane(LANE, queue=())
    elif preset and not again:
        announce(play, owned_only(play, preset))
    else:
        announce(play, _roll(play, power))


def _roll(play: Play, power: int) -> tuple[str, ...]:
    game = play.game
    candidates = game.roster.candidates(game.plan.creeps)
    fit = game.rules.miniatures == "fit"
    if fit:  # every lane needs its own miniatures
        lanes_in_play = [lane for lane in game.lanes.values() if not lane.out]
        lanes = max(1, len(lanes_in_play))
        candidates = [
            candidate.restocked(lambda _, owned: _for_each_lane(owned, lanes))
            for candidate in candidates
        ]
    return play.roll_wave(candidates, power, fit=fit)


def _for_each_lane(owned: int, lanes: int) -> int:
    """Return one lane's share of some miniatures: at least one, if any is owned."""
    if not owned:
        return 0
    return max(1, owned // lanes)


def announce(play: Play, queue: tuple[str, ...], picked: bool = False) -> None:
    """Make this the wave of every lane that is still in the game."""
    game = play.game
    play.set(picking=False)
    for key, lane in game.lanes.items():
        if not lane.out:
            play.change_lane(key, queue=queue)
    profiles = [game.roster.creeps[key] for key in queue]
    play.tell(
        WaveDrawn(
            wave=game.wave,
            power=game.power or 0,
            total=sum(profile.value for profile in profiles),
            creeps=tuple(profile.name for profile in profiles),
            picked=picked,
        )
    )


def reveal(play: Play, _: actions.RevealWave) -> str:
    if play.game.power is not None:
        raise WrongPhase("This wave is already known.")
    draw(play)
    play.set(phase="muster")
    return "Finish building"


def require_known(play: Play, doing: str) -> None:
    """Refuse to go on unless the wave is known and has not started."""
    play.require(doing, "muster", "setup")
    if play.game.power is None:
        raise WrongPhase("Finish building first: the first wave is rolled after that.")


def roll_again(play: Play, _: actions.RollWaveAgain) -> str:
    require_known(play, "roll a wave again")
    wave = play.game.wave
    label = f"Roll wave {wave}" if play.game.picking else f"Roll wave {wave} again"
    draw(play, again=True)
    forget_name(play, wave)
    return label


def finish(play: Play) -> None:
    """End a wave that has been cleared, and prepare the next one or end the game."""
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
