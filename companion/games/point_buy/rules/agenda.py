"""Works through an action's consequences, stopping at each question that only people can answer."""

from typing import TypeVar

from companion.engine.errors import Refused, WrongPhase
from companion.engine.rules.events import Noted, Rolled
from companion.engine.words import count
from ..content.catalogue import CREEP_STUN_NEED
from . import actions, purses, turns
from .combat import arrivals, damage, lives
from .play import Play
from .state import Children, CreepStun, EnemyTurnEnds, Explosion, Question, RoundEnds, StartingRoll

Asked = TypeVar("Asked", bound=Question)


def work_through(play: Play) -> None:
    while play.game.agenda and not _needs_people(play):
        step, *rest = play.game.agenda
        play.set(agenda=tuple(rest))
        match step:
            case StartingRoll():
                _pay_starting_roll(play, step, play.throw("points", *[6] * step.dice))
            case Explosion():
                damage.explode(play, step, [])
            case CreepStun():
                # Rolling first spares the question on a miss.
                aimed = turns.in_reach(play.game, step)
                if aimed and play.roll_to_hit(f"Stun by {step.creep}", CREEP_STUN_NEED):
                    play.set(agenda=(step.replace(hit=True), *rest))
            case Children():
                arrivals.place_children(play, step)
            case EnemyTurnEnds():
                turns.begin_defender_turn(play)
            case RoundEnds():
                turns.end_round(play, step)
    lives.settle(play)
    turns.roll_headings(play)


def _needs_people(play: Play) -> bool:
    game = play.game
    match game.question:
        case StartingRoll():
            return not game.app_dice
        case Explosion(lane=lane):
            return any(game.one_map(lane, creep.lane) for creep in game.creeps.values())
        case CreepStun(hit=hit) as attack:
            return bool(turns.in_reach(game, attack)) and (hit or not game.app_dice)
    return False


def _take(play: Play, kind: type[Asked]) -> Asked:
    question = play.game.question
    if not isinstance(question, kind):
        raise WrongPhase("That question is not open.")
    play.set(agenda=play.game.agenda[1:])
    return question


def _pay_starting_roll(play: Play, step: StartingRoll, faces: tuple[int, ...]) -> None:
    play.tell(Rolled(purpose="Starting points", faces=faces))
    purses.pay_start(play, sum(faces), bonus=step.bonus)


def report_starting_roll(play: Play, action: actions.ReportStartingRoll) -> str:
    step = _take(play, StartingRoll)
    faces = action.faces + play.throw(
        "points", *[6] * action.finish * (step.dice - len(action.faces))
    )
    if len(faces) != step.dice or not all(1 <= face <= 6 for face in faces):
        raise Refused(f"That needs {count(step.dice, 'die', 'dice')}, each from 1 to 6.")
    _pay_starting_roll(play, step, faces)
    return "Roll starting points"


def report_explosion(play: Play, action: actions.ReportExplosion) -> str:
    explosion = _take(play, Explosion)
    damage.explode(play, explosion, damage.on_map(play.game, explosion.lane, action.caught))
    return f"Explosion of {explosion.creep}"


def report_creep_stun(play: Play, action: actions.ReportCreepStun) -> str:
    stun = _take(play, CreepStun)
    if action.tower is None:
        play.tell(Noted(text=f"{stun.creep} stunned no tower"))
    elif not play.game.reaches(play.game.tower(action.tower), stun.lane):
        raise Refused(f"That tower is not on the same map as {stun.creep}.")
    else:
        turns.stun(play, play.game.tower(action.tower), stun.creep)
    return f"Stun by {stun.creep}"
