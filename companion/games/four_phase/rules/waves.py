"""Drawing the next wave, placing it, and the end of the last."""

from collections import Counter
from collections.abc import Sequence

from companion.engine import limits
from companion.engine.errors import Refused
from companion.engine.events import Noted
from companion.engine.words import tallied
from . import actions
from .events import Entered, WaveDrawn
from .play import Play
from .state import Game, Monster


def draw(play: Play, again: bool = False) -> tuple[str, ...]:
    """The wave after the last one placed, if any. Rolling a set wave again keeps its power."""
    game, plan, number = play.game, play.game.plan, play.game.wave + 1
    if not game.more_waves:
        return ()
    wave = plan.waves[number - 1] if number <= len(plan.waves) else ()
    power = min(game.roster.power(wave) or plan.scale * number, limits.WAVE_POWER)
    if again or not wave:
        wave = play.roll_wave(game.roster.candidates(plan.profiles["monsters"]), power, fit=True)
    names = tuple(game.roster.monsters[key].name for key in wave)
    play.tell(WaveDrawn(wave=number, power=power, total=game.roster.power(wave), monsters=names))
    return wave


def place(play: Play, profiles: Sequence[str]) -> None:
    game, placed = play.game, []
    for key, number in zip(profiles, game.free_numbers(), strict=False):
        profile = game.roster.monsters[key]
        monster = Monster(
            id=f"monster-{play.next_serial()}",
            number=number,
            profile=key,
            wounds=profile.wounds,
            pace=profile.move if game.step == "movement" else None,
        )
        placed.append(monster)
        play.tell(Entered(monster=game.who(monster)))
    play.put_units(*placed)


def place_next(play: Play) -> None:
    """Any for which there is no room, or no miniature free, come with the wave after."""
    game, entering, waiting = play.game, list[str](), list[str]()
    room = limits.CREEPS_ON_TABLE - len(game.monsters)
    in_use, profiles = Counter(m.profile for m in game.monsters.values()), game.roster.monsters
    for key in game.coming:
        owned = profiles[key].models
        if len(entering) < room and (owned is None or in_use[key] < owned):
            entering.append(key)
            in_use[key] += 1
        elif owned != 0:
            waiting.append(key)
    place(play, entering)
    if lacking := tallied(profiles[k].name for k in game.coming if profiles[k].models == 0):
        play.tell(Noted(text=f"Left out, with no miniature: {lacking}"))
    if held := tallied(profiles[k].name for k in waiting if profiles[k].models):
        play.tell(Noted(text=f"Waiting for a miniature, until the next wave: {held}"))
    play.set(wave=game.wave + game.more_waves)
    play.set(coming=(*waiting, *draw(play))[: limits.WAVE_POWER])


def roll_again(play: Play, _: actions.RollWaveAgain) -> str:
    if not play.game.more_waves:
        raise Refused("The last wave has been placed.")
    play.set(coming=draw(play, again=True))
    return f"Roll wave {play.game.wave + 1} again"


def cleared(game: Game) -> bool:
    return not (game.monsters or game.coming or game.more_waves)


def play_on(play: Play, _: actions.PlayOn) -> str:
    play.play_on()
    if cleared(play.game):
        play.set(plan=play.game.plan.replace(last_wave=None))
        play.set(coming=draw(play))
    return "Play on"
