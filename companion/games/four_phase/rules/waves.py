"""Drawing the next wave, placing it, and the end of the last.

To draw a wave is to choose its monsters, from the scenario's list or by rolling. They are kept in
`Game.coming` until they are placed on the table.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from companion.defence.next_wave import forget_name
from companion.defence.waves import Candidate
from companion.engine import limits
from companion.engine.errors import Refused
from companion.engine.rules.events import Noted
from companion.engine.words import tallied
from . import actions
from .events import Entered, WaveDrawn
from .play import Play
from .state import Game, Monster


class Arrivals(NamedTuple):
    """The coming monsters' profile ids, by what would become of them if they were placed now."""

    entering: list[str]
    waiting: list[str]  # for a miniature, or for room on the table
    left_out: list[str]  # no miniature is owned


def arrivals(game: Game) -> Arrivals:
    """Divide the coming monsters by whether there is a miniature for each, as the table stands."""
    entering: list[str] = []
    waiting = []
    left_out = []
    room = limits.CREEPS_ON_TABLE - len(game.monsters)
    in_use = Counter(monster.profile for monster in game.monsters.values())
    for key in game.coming:
        owned = game.roster.monsters[key].models
        has_miniature = owned is None or in_use[key] < owned
        if owned == 0:
            left_out.append(key)
        elif has_miniature and len(entering) < room:
            entering.append(key)
            in_use[key] += 1
        else:
            waiting.append(key)
    return Arrivals(entering, waiting, left_out)


def draw(play: Play, *, again: bool = False, waiting: Sequence[str] = ()) -> tuple[str, ...]:
    """Return the profile ids of the wave after the last one placed, or () if there is none.

    With `again`, even a set wave is rolled, and keeps its power. `waiting` are the monsters from
    earlier waves that will come with it.
    """
    game = play.game
    if not game.more_waves:
        return ()
    number = game.wave + 1
    wave = game.plan.waves[number - 1] if number <= len(game.plan.waves) else ()
    power = game.roster.power(wave) if wave else game.plan.scale * number
    power = min(power, limits.WAVE_POWER)
    if again or not wave:
        candidates = game.roster.candidates(game.plan.profiles["monsters"])
        if game.rules.miniatures == "fit":
            candidates, power = _from_free_miniatures(game, candidates, power, waiting)
        wave = play.roll_wave(candidates, power, fit=True)
    names = tuple(game.roster.monsters[key].name for key in wave)
    play.tell(WaveDrawn(wave=number, power=power, total=game.roster.power(wave), monsters=names))
    return wave


def _from_free_miniatures(
    game: Game, owned: list[Candidate], power: int, waiting: Sequence[str]
) -> tuple[list[Candidate], int]:
    """Return the free miniatures to roll the next wave from, and the power to roll it for.

    No monster enters between one wave and the next, so a miniature that is free now will be free
    then, however long the route is and however the players do.
    """
    taken = Counter(monster.profile for monster in game.monsters.values()) + Counter(waiting)

    def not_taken(key: str, models: int) -> int:
        return max(0, models - taken[key])

    restocked = [candidate.restocked(not_taken) for candidate in owned]
    free = [candidate for candidate in restocked if candidate.models != 0]
    if not free:
        # A wave is never empty, so it is the one monster that is worth least.
        return owned, min(candidate.value for candidate in owned if candidate.models != 0)
    if any(candidate.models is None for candidate in free):
        return free, power
    spare_power = sum(candidate.value * candidate.models for candidate in free if candidate.models)
    if game.wave + 1 != game.plan.last_wave:
        # The wave after will be rolled while this one is on the table, so half is kept for it.
        weakest = min(candidate.value for candidate in free)
        spare_power = max(spare_power // 2, weakest)
    return free, min(power, spare_power)


def place(play: Play, profiles: Sequence[str]) -> None:
    """Put a monster of each of these profiles on the table."""
    game = play.game
    serial = game.made  # the last serial number that an id was given
    placed = []
    for key, number in zip(profiles, game.free_numbers(), strict=False):
        profile = game.roster.monsters[key]
        serial += 1
        monster = Monster(
            id=f"monster-{serial}",
            number=number,
            profile=key,
            wounds=profile.wounds,
        )
        placed.append(monster)
        play.tell(Entered(monster=game.who(monster)))
    play.set(made=serial)
    play.put_units(*placed)


def place_next(play: Play) -> None:
    """Place the coming wave and draw the next, which any monster that must wait will join."""
    game = play.game
    profiles = game.roster.monsters
    entering, waiting, left_out = arrivals(game)
    place(play, entering)
    if left_out:
        names = tallied(profiles[key].name for key in left_out)
        play.tell(Noted(text=f"Left out, with no miniature: {names}"))
    # A monster whose miniatures are not counted waits only for room on the table.
    short_of_miniatures = [key for key in waiting if profiles[key].models]
    if short_of_miniatures:
        names = tallied(profiles[key].name for key in short_of_miniatures)
        play.tell(Noted(text=f"Waiting for a miniature, until the next wave: {names}"))
    if game.more_waves:
        play.set(wave=game.wave + 1)
    play.set(coming=tuple(waiting), held_over=len(waiting))
    draw_next(play)


def draw_next(play: Play, *, again: bool = False) -> None:
    """Draw the coming wave, behind any monsters that are held over from earlier ones."""
    waiting = play.game.coming[: play.game.held_over]
    coming = waiting + draw(play, again=again, waiting=waiting)
    play.set(coming=coming[: limits.WAVE_POWER])


def roll_again(play: Play, _: actions.RollWaveAgain) -> str:
    if not play.game.more_waves:
        raise Refused("The last wave has been placed.")
    draw_next(play, again=True)
    forget_name(play, play.game.wave + 1)
    return f"Roll wave {play.game.wave + 1} again"


def cleared(game: Game) -> bool:
    """Return whether no monster is on the table, and none is to come."""
    return not (game.monsters or game.coming or game.more_waves)


def play_on(play: Play, _: actions.PlayOn) -> str:
    """Go on after the game's end. If every wave has been cleared, waves come without end."""
    play.play_on()
    if cleared(play.game):
        play.set(plan=play.game.plan.replace(last_wave=None))
        play.set(coming=draw(play))
    return "Play on"
