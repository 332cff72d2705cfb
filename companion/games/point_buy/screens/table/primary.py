"""What the primary button says and does: answer the question, confirm the marks, or move on."""

from collections import Counter
from typing import NamedTuple

from companion.engine.rules.actions import Action, SwitchDice
from companion.engine.words import count, listed
from ...content.statuses import ticking_names
from ...rules import actions
from ...rules.marks import Marks
from ...rules.preview import Preview
from ...rules.state import CreepStun, Explosion, Game, StartingRoll
from ...rules.turns import next_step
from ...rules.variants import flags
from ..wording import points_picked


class Step(NamedTuple):
    """What the primary button says, and the action that it sends."""

    label: str
    action: Action


def primary_step(game: Game, marks: Marks, preview: Preview, seat: str | None) -> Step:
    """Return the next step of a seat with these marks. `seat` is None for the game master."""
    if answer := _answer(game, marks):
        return answer
    if game.picking:
        wave = tuple(pick.profile for pick in marks.picks)
        label = f"Send wave {game.wave}: {points_picked(game, wave)}"
        return Step(label, actions.PickWave(queue=wave))
    if game.phase in ("enemy", "defender"):
        return _in_a_turn(game, marks, preview, seat)
    label = "Finish building, see wave 1" if game.power is None else f"Start wave {game.wave}"
    return Step(label, next_step(game))


def _answer(game: Game, marks: Marks) -> Step | None:
    """Return the step that answers the open question, or None if there is no question."""
    match game.question:
        case StartingRoll() if marks.starting_faces:
            roll = actions.ReportStartingRoll(faces=marks.starting_faces, finish=True)
            return Step("Let the app roll the rest", roll)
        case StartingRoll():
            return Step("Switch to app dice and roll", SwitchDice(app_dice=True))
        case Explosion():
            caught = tuple(mark.creep for mark in marks.caught)
            victims = count(len(caught), "creep") if caught else "nobody"
            return Step(f"Explosion catches {victims}", actions.ReportExplosion(caught=caught))
        case CreepStun():
            return Step("No tower is stunned", actions.ReportCreepStun(tower=None))
    return None


def _in_a_turn(game: Game, marks: Marks, preview: Preview, seat: str | None) -> Step:
    """Return the step that ends the turn, with all that is marked, unless that must come first.

    A player at their own device confirms their marks by themselves, since the turn is everyone's.
    """
    after = preview.after_blast
    if marks.arrivals and (seat or preview.game.result or after is None):
        return Step(_arrival_label(game, marks), marks.leaks())
    if marks.blast and (seat or after is None):
        creeps = count(len(marks.blast.creeps), "creep")
        label = f"Roll blast at {creeps}" if marks.blast.app_dice else f"Blast hits {creeps}"
        return Step(label, marks.blast.attack(game))
    assert after
    if seat and game.variant.commander and game.phase == "enemy":
        stuns = f", stun {count(len(marks.stuns), 'tower')}" if marks.stuns else ""
        return Step(f"End enemy turn{stuns}", actions.EndEnemyTurn())

    goes_on = after.creeps or any(lane.queue for lane in after.lanes.values())
    clauses = ["End turn" if goes_on else f"End wave {game.wave}"]
    clauses += _arrival_outcomes(marks)
    if marks.blast:
        clauses.append(f"blasting {count(len(marks.blast.creeps), 'creep')}")
    statuses = [held.kind for creep in after.creeps.values() for held in creep.statuses.values()]
    ticking = ticking_names(statuses)
    if ticking and not (marks.arrivals or marks.blast):  # what is marked matters more
        clauses.append(f"deal {listed(ticking)} damage")
    return Step(", ".join(clauses), actions.FinishTurn())


def _arrival_outcomes(marks: Marks) -> list[str]:
    errands = Counter(arrival.errand for arrival in marks.arrivals)
    outcomes: dict[flags.Errand, str] = {
        "leak": f"lose {count(errands['leak'], 'life', 'lives')}",
        "leave": f"{count(errands['leave'], 'creep')} gone",
        "steal": f"{count(errands['steal'], 'flag')} stolen",
        "take": f"{count(errands['take'], 'flag')} taken",
    }
    return [outcome for errand, outcome in outcomes.items() if errands[errand]]


def _arrival_label(game: Game, marks: Marks) -> str:
    heading = "Arrived" if game.variant.goal == "flags" else "Got through"
    return f"{heading}: {', '.join(_arrival_outcomes(marks))}"
