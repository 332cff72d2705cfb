"""Drawing the next wave, placing it, and the end of the last."""

from collections.abc import Sequence
from functools import partial

from companion.defence.waves import roll_wave
from companion.engine import limits
from companion.engine.errors import Refused
from companion.engine.events import Noted
from companion.engine.numbering import lowest_free
from companion.games.four_phase.rules import actions
from companion.games.four_phase.rules.events import Entered, WaveDrawn
from companion.games.four_phase.rules.play import Play
from companion.games.four_phase.rules.state import Game, Monster


def draw(play: Play, again: bool = False) -> tuple[str, ...]:
    """The wave after the last one placed, if any. Rolling a set wave again keeps its power."""
    game, plan, number = play.game, play.game.plan, play.game.wave + 1
    if not game.more_waves:
        return ()
    wave = plan.waves[number - 1] if number <= len(plan.waves) else ()
    power = min(game.roster.power(wave) or plan.scale * number, limits.WAVE_POWER)
    if again or not wave:
        roller, candidates = game.dice.rolling(), game.roster.candidates(plan.profiles["monsters"])
        rolled = roll_wave(candidates, power, partial(roller.roll, "waves"))
        wave = tuple(monster.id for monster in rolled.creeps)
        play.set(dice=roller.at_rest())
    names = tuple(game.roster.monsters[key].name for key in wave)
    play.tell(WaveDrawn(wave=number, power=power, total=game.roster.power(wave), monsters=names))
    return wave


def place(play: Play, profiles: Sequence[str]) -> None:
    game = play.game
    monsters, made = dict(game.monsters), game.made
    taken = {*game.freed, *(monster.number for monster in monsters.values())}
    for profile in profiles:
        made, number = made + 1, lowest_free(taken)
        taken.add(number)
        wounds = game.roster.monsters[profile].wounds
        monster = Monster(id=f"monster-{made}", number=number, profile=profile, wounds=wounds)
        if game.step == "movement":
            monster = monster.replace(pace=game.profile_of(monster).move)
        monsters[monster.id] = monster
        play.tell(Entered(monster=game.who(monster)))
    play.set(monsters=monsters, made=made)


def place_next(play: Play) -> None:
    """Any for which the table has no room come with the wave after."""
    game = play.game
    room = limits.CREEPS_ON_TABLE - len(game.monsters)
    place(play, game.coming[:room])
    play.set(wave=game.wave + game.more_waves)
    play.set(coming=(*game.coming[room:], *draw(play))[: limits.WAVE_POWER])


def roll_again(play: Play, _: actions.RollWaveAgain) -> str:
    if not play.game.more_waves:
        raise Refused("The last wave has been placed.")
    play.set(coming=draw(play, again=True))
    return f"Roll wave {play.game.wave + 1} again"


def cleared(game: Game) -> bool:
    return not (game.monsters or game.coming or game.more_waves)


def play_on(play: Play, _: actions.PlayOn) -> str:
    if not play.game.result:
        raise Refused("The game is still going.")
    play.set(result=None)
    play.tell(Noted(text="Playing on"))
    if cleared(play.game):
        play.set(plan=play.game.plan.replace(last_wave=None))
        play.set(coming=draw(play))
    return "Play on"
