"""Making the wave that is to be placed next gentler or fiercer."""

from collections import Counter

from companion.defence.next_wave import ChangeWave, Matchup, NextWave, accept_change
from companion.engine.errors import Refused
from .play import Play
from .state import Game


def next_wave(game: Game) -> NextWave:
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
    standing = [(each.id, each.profile, each.level) for each in game.buildings.values()]
    matchup = Matchup(
        number=game.wave + 1, creeps=game.coming[game.held_over :], towers=tuple(sorted(standing))
    )
    candidates = {monster.id: monster for monster in game.roster.candidates(game.roster.monsters)}
    return NextWave(matchup, game.plan, candidates, free)


def with_next_wave(game: Game, monsters: tuple[str, ...]) -> Game:
    """Return the game with these monsters as its next wave, behind any that are held over."""
    return game.replace(coming=game.coming[: game.held_over] + monsters)


def change_wave(play: Play, action: ChangeWave) -> str:
    label = accept_change(play, next_wave(play.game), action)
    play.game = with_next_wave(play.game, action.creeps)
    return label
