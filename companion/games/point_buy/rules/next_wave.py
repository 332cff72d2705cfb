"""Making the wave that is about to start gentler or fiercer."""

from collections import Counter

from companion.defence.next_wave import ChangeWave, Matchup, NextWave, accept_change
from companion.engine.errors import Refused, WrongPhase
from .play import Play
from .state import Game


def next_wave(game: Game) -> NextWave:
    """Return the wave that is about to start, or raise `Refused` if none can be changed."""
    lanes = [lane for _, lane in sorted(game.lanes.items()) if not lane.out]
    if game.result or not lanes:
        raise Refused("The game is over.")
    if game.variant.commander:
        raise Refused(f"{game.variant.commander} picks the waves.")
    if game.phase not in ("setup", "muster"):
        raise WrongPhase("A wave can be changed only before it starts.")
    if game.power is None:
        raise WrongPhase("Finish building first: the first wave is rolled after that.")
    taken = Counter(creep.profile for creep in game.creeps.values())
    taken.update(key for lane in lanes for key in lane.sent)
    # Every lane gets the same wave, and needs miniatures of its own.
    free = {
        key: max(0, creep.models - taken[key]) // len(lanes)
        for key, creep in game.roster.creeps.items()
        if creep.models
    }
    towers = tuple(sorted((tower.id, tower.profile, 1) for tower in game.towers.values()))
    matchup = Matchup(number=game.wave, creeps=lanes[0].queue, towers=towers)
    candidates = {creep.id: creep for creep in game.roster.candidates(game.roster.creeps)}
    return NextWave(matchup, game.plan, candidates, free)


def with_next_wave(game: Game, creeps: tuple[str, ...]) -> Game:
    """Return the game with these creeps as the wave of every lane that is still in it."""
    lanes = {
        key: lane if lane.out else lane.replace(queue=creeps) for key, lane in game.lanes.items()
    }
    return game.replace(lanes=lanes)


def change_wave(play: Play, action: ChangeWave) -> str:
    wave = next_wave(play.game)
    label = accept_change(play, wave, action)
    play.set(power=wave.power_of(action.creeps))
    play.game = with_next_wave(play.game, action.creeps)
    return label
