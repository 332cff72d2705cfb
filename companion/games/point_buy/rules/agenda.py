"""Working through an action's consequences.

A handler puts whatever follows from its action on the game's agenda. After every action the steps
are taken from the front, and each may add more. That stops at a question which only people can
answer, such as which creeps an explosion caught. The answer is an action too, which takes the
question off the agenda and so sets the rest going again.
"""

from typing import TypeVar

from companion.engine.errors import Refused, WrongPhase
from companion.engine.rules.events import Noted, Rolled
from companion.engine.words import count
from ..content.catalogue import CREEP_STUN_NEED
from . import actions, purses, turns
from .combat import arrivals, attacks, damage, lives
from .play import Play
from .state import (
    Children,
    CreepStun,
    EnemyTurnEnds,
    Explosion,
    Game,
    Question,
    RoundEnds,
    StartingRoll,
)

Asked = TypeVar("Asked", bound=Question)


def work_through(play: Play) -> None:
    """Carry out the agenda as far as the next open question, and settle what that leaves."""
    while play.game.agenda and not _needs_people(play.game):
        step = play.game.agenda[0]
        play.set(agenda=play.game.agenda[1:])
        match step:
            case StartingRoll():
                _pay_starting_roll(play, step, _roll_for_points(play, step.dice))
            case Explosion():
                damage.explode(play, step, caught=[])
            case CreepStun():
                _roll_stun(play, step)
            case Children():
                arrivals.place_children(play, step)
            case EnemyTurnEnds():
                turns.begin_defender_turn(play)
                if step.shot:
                    attacks.make_declared_shot(play, step.shot)
            case RoundEnds():
                turns.end_round(play, step.release)
    lives.settle(play)
    turns.roll_headings(play)


def _needs_people(game: Game) -> bool:
    """Return whether the first step of the agenda is one that the app cannot settle by itself."""
    question = game.question
    match question:
        case StartingRoll():
            return not game.app_dice
        case Explosion():
            return any(game.one_map(question.lane, creep.lane) for creep in game.creeps.values())
        case CreepStun():
            app_rolls_first = game.app_dice and not question.hit
            return not app_rolls_first and bool(turns.in_reach(game, question))
    return False


def _roll_stun(play: Play, stun: CreepStun) -> None:
    """Roll a creep's stun, and ask which tower it reaches only if it hits."""
    if not turns.in_reach(play.game, stun):
        return
    if play.roll_to_hit(f"Stun by {stun.creep}", CREEP_STUN_NEED):
        play.set(agenda=(stun.replace(hit=True), *play.game.agenda))


def _take_question(play: Play, kind: type[Asked]) -> Asked:
    """Take the open question off the agenda and return it, or refuse if it is of another kind."""
    question = play.game.question
    if not isinstance(question, kind):
        raise WrongPhase("That question is not open.")
    play.set(agenda=play.game.agenda[1:])
    return question


def _roll_for_points(play: Play, dice: int) -> tuple[int, ...]:
    return tuple(play.face("points", 6) for _ in range(dice))


def _pay_starting_roll(play: Play, step: StartingRoll, faces: tuple[int, ...]) -> None:
    play.tell(Rolled(purpose="Starting points", faces=faces))
    purses.pay_start(play, sum(faces), bonus=step.bonus)


def report_starting_roll(play: Play, action: actions.ReportStartingRoll) -> str:
    step = _take_question(play, StartingRoll)
    faces = action.faces
    if action.finish:
        faces += _roll_for_points(play, step.dice - len(faces))
    if len(faces) != step.dice or not all(1 <= face <= 6 for face in faces):
        raise Refused(f"That needs {count(step.dice, 'die', 'dice')}, each from 1 to 6.")
    _pay_starting_roll(play, step, faces)
    return "Roll starting points"


def report_explosion(play: Play, action: actions.ReportExplosion) -> str:
    explosion = _take_question(play, Explosion)
    caught = damage.on_map(play.game, explosion.lane, action.caught)
    damage.explode(play, explosion, caught)
    return f"Explosion of {explosion.creep}"


def report_creep_stun(play: Play, action: actions.ReportCreepStun) -> str:
    stun = _take_question(play, CreepStun)
    if action.tower is None:
        play.tell(Noted(text=f"{stun.creep} stunned no tower"))
    else:
        tower = play.game.tower(action.tower)
        if not play.game.reaches(tower, stun.lane):
            raise Refused(f"That tower is not on the same map as {stun.creep}.")
        turns.stun(play, tower, by=stun.creep)
    return f"Stun by {stun.creep}"
