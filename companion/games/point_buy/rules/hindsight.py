"""Something in a creep's move that is remembered after the enemy's half has closed.

The game goes back to just before that half closed, takes the report, and plays every later action
again. An action that has become impossible, such as a hit on a creep that had got through, is left
out, and the players are told.

Two things stay as they were, since the players have already acted on them: the app's dice fall as
they did, and a creep that has entered since keeps its number and its heading.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice

from companion.engine.errors import Gone, Refused, refuse
from companion.engine.rules.actions import Action
from companion.engine.rules.amending import Amended, Played, PlayedStep
from companion.engine.rules.dice import Dice
from companion.engine.rules.events import Event
from companion.engine.rules.player_changes import ChangeOfPlayers
from companion.engine.rules.state import Outcome
from . import actions, turns
from .events import Entered, PutRight
from .state import CreepStun, EnemyTurnEnds, Game
from .variants import flags, seats

Apply = Callable[[Game, Action], Outcome[Game]]  # plays one action by the rules

TURNS_REMEMBERED = 2  # how many of the latest enemy's halves can be put right
_MOST_STEPS = 500  # that are searched for them

_OF_A_TURN = (
    actions.Attack,
    actions.EndEnemyTurn,
    actions.EndTurn,
    actions.FinishTurn,
    actions.ReportLeaks,
    actions.HoldBack,
    actions.TakePath,
    actions.Answer,
)
_TOO_MUCH = "Too much has happened since then to work that out. Undo back to that turn instead."


def _closes_enemy_half(step: PlayedStep[Game]) -> bool:
    if not step:
        return False
    first = step[0]
    return first.before.phase == "enemy" and isinstance(first.action, actions.CLOSING)


def _steps_since_each_closing(past: Iterator[PlayedStep[Game]]) -> Iterator[list[PlayedStep[Game]]]:
    """Yield, for each of the latest enemy's halves, the step that closed it and all later ones."""
    steps: list[PlayedStep[Game]] = []
    for step in islice(past, _MOST_STEPS):
        steps = [step, *steps]
        if _closes_enemy_half(step):
            yield steps


def closed_halves(past: Iterator[PlayedStep[Game]]) -> list[Game]:
    """Return the game as it stood at the close of each half that can be put right, newest first."""
    latest = islice(_steps_since_each_closing(past), TURNS_REMEMBERED)
    return [steps[0][0].before for steps in latest]


def put_right(
    apply: Apply,
    game: Game,
    past: Iterator[PlayedStep[Game]],
    late: actions.RememberLate,
    actor: str,
) -> Amended[Game]:
    """Return the game as it would stand had this report been made in time."""
    if game.question:
        raise Refused("Answer the open question first.")
    for steps in islice(_steps_since_each_closing(past), TURNS_REMEMBERED):
        then = steps[0][0].before
        if (then.wave, then.turn) == (late.wave, late.turn):
            if actor in seats.players(then):  # the creep may be gone now, so ask as of then
                refuse(seats.forbids(then, late.report, actor))
            _require_a_flag_to_take(then, late)
            since = [played for step in steps for played in step]
            replay = _Replay(apply, game, since)
            label = replay.run(late.report, actor)
            told = PutRight(what=label, turn=late.turn, left_out=tuple(replay.left_out))
            outcome = Outcome(replay.game, (told,), f"{label} (late)")
            return Amended(outcome, len(steps), replay.steps)
    raise Refused("That turn is too long ago. Correct the lives and the creeps by hand instead.")


def late_report(game: Game, report: actions.LateReport) -> actions.RememberLate:
    """Return the action that makes a report late, with the meaning that it has in this position."""
    arriving = report.creeps if isinstance(report, actions.ReportLeaks) else ()
    takes_a_flag = any(_errand(game, key) == "take" for key in arriving)
    return actions.RememberLate(
        wave=game.wave, turn=game.turn, report=report, takes_a_flag=takes_a_flag
    )


def _require_a_flag_to_take(then: Game, late: actions.RememberLate) -> None:
    if not late.takes_a_flag or not isinstance(late.report, actions.ReportLeaks):
        return
    for key in late.report.creeps:
        if key in then.creeps and _errand(then, key) != "take":
            name = then.called(then.creeps[key])
            raise Refused(f"{name} has its flag already, or there was none for it to take.")


def _furthest(dice: Dice, other: Dice) -> Dice:
    """Return the dice with each stream as far on as it is in either."""
    thrown = dict(dice.thrown)
    for stream, number in other.thrown.items():
        thrown[stream] = max(number, thrown.get(stream, 0))
    return dice.replace(thrown=thrown)


def _origin(entered: Entered) -> tuple[str, str | None, str]:
    return entered.creep.profile, entered.parent, entered.side


def _without_the_departed(game: Game, action: Action) -> Action:
    """Return an action without the creeps that have left, and the stuns that they would make."""

    def remaining(keys: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(key for key in keys if key in game.creeps)

    if isinstance(action, actions.EndEnemyTurn | actions.FinishTurn):
        return action.replace(stunned=turns.possible_stuns(game, action.stunned))
    if isinstance(action, actions.Attack | actions.ReportExplosion):
        return action.replace(caught=remaining(action.caught))
    return action


def _same_arrivals(game: Game, then: Game, report: actions.ReportLeaks) -> actions.ReportLeaks:
    """Return a report of only those creeps whose arrival would do what it did `then`.

    A creep that has since been given its flag a turn earlier must not steal it by the same report.
    """

    def unchanged(keys: tuple[str, ...]) -> tuple[str, ...]:
        present = (key for key in keys if key in game.creeps)
        return tuple(key for key in present if _errand(game, key) == _errand(then, key))

    return report.replace(creeps=unchanged(report.creeps), dropped=unchanged(report.dropped))


def _errand(game: Game, creep_id: str) -> flags.Errand:
    return flags.errand(game, game.unit(creep_id))


def _count_of(game: Game, correction: actions.CorrectCounter) -> int:
    """Return the lives, or else the whole points, that a correction is about."""
    player = game.players[correction.player]
    if correction.counter == "lives":
        return game.lanes[player.lane].lives
    return int(game.purses[player.purse])


def _as_meant(game: Game, played: Played[Game]) -> Action:
    """Return an action as it would have been made in this position.

    A tap on a counter's plus or minus is stored as the number that it led to, but meant one more or
    one fewer. Played again as it is, it would give back a life that the late report has cost.
    """
    action = played.action
    if isinstance(action, actions.CorrectCounter) and not action.whole:
        step = action.value - _count_of(played.before, action)
        return action.replace(value=_count_of(game, action) + step)
    if isinstance(action, actions.ReportLeaks):
        return _same_arrivals(game, played.before, action)
    return _without_the_departed(game, action)


def _in_halves(apply: Apply, since: Sequence[Played[Game]]) -> Iterator[Played[Game]]:
    """Yield these actions, with each turn's first shot apart from the close of the enemy's half.

    The half must still close if the shot is left out. The stuns are answered between the two.
    """
    shot = None  # one that is waiting for the close of the half
    for played in since:
        action = played.action
        if isinstance(action, actions.Shoot) and played.before.phase == "enemy":
            shot = played._replace(action=action.replace(stunned=()))
            played = played._replace(action=actions.EndEnemyTurn(stunned=action.stunned))
        yield played
        if shot and not isinstance(played.outcome.state.question, CreepStun):
            yield shot._replace(before=_before_its_shot(apply, played))
            shot = None


def _before_its_shot(apply: Apply, played: Played[Game]) -> Game:
    """Return the state to which a closing or an answer led, before the shot that came with it."""
    agenda = tuple(
        EnemyTurnEnds() if isinstance(step, EnemyTurnEnds) else step
        for step in played.before.agenda
    )
    return apply(played.before.replace(agenda=agenda), played.action).state


class _Replay:
    """Plays actions again from the close of an enemy's half, after one more report."""

    def __init__(self, apply: Apply, present: Game, since: Sequence[Played[Game]]) -> None:
        self._apply = apply
        self._present = present
        self._since = list(since)
        # The creeps that entered the first time, and have yet to enter again.
        self._awaited = [
            event for played in since for event in played.outcome.events if type(event) is Entered
        ]
        self._made = present.made  # for the ids of creeps that did not enter the first time
        self.game = since[0].before
        self.steps: list[list[Played[Game]]] = []
        self.left_out: list[str] = []  # the labels of the shots and reports that no longer count

    def run(self, report: actions.LateReport, actor: str) -> str:
        """Play the report and then all that followed, and return the report's label."""
        if isinstance(report, actions.EndEnemyTurn):
            label = self._add_stuns(report.stunned)
        else:
            label = self._report(report, actor)
        for played in _in_halves(self._apply, self._since):
            self._play_again(played)
        if self.game.question:
            raise Refused(_TOO_MUCH)
        # No id is given twice, and no die is rolled twice.
        last = self.steps[-1][-1]
        dice = _furthest(self.game.dice, self._present.dice)
        self.game = self.game.replace(made=self._made, dice=dice)
        self.steps[-1][-1] = last._replace(outcome=last.outcome._replace(state=self.game))
        return label

    def _report(self, report: Action, actor: str) -> str:
        try:
            outcome = self._apply(self.game, report)
        except Gone as error:
            reason = "That creep has got through already, or was placed after the others had moved."
            raise Refused(reason) from error
        self._keep(actor, report, outcome)
        return outcome.label

    def _add_stuns(self, towers: tuple[str, ...]) -> str:
        """Have the action that closed the half report these stuns too, and return their label."""
        closing = self._since[0]
        assert isinstance(closing.action, actions.CLOSING)
        stunned = (*closing.action.stunned, *towers)
        self._apply(self.game, actions.EndEnemyTurn(stunned=stunned))  # refuses one too many
        self._since[0] = closing._replace(action=closing.action.replace(stunned=stunned))
        return ", ".join(f"{self.game.tower(key).name} was stunned" for key in towers)

    def _play_again(self, played: Played[Game]) -> None:
        """Play an action again as nearly as the rules allow, or else leave it out."""
        if self._is_over(played):
            self._leave_out(played)
            return
        # A tower gets the id that it had, and so does the hero of one who sits down. A creep gets
        # an unused one, until it is recognised.
        builds = isinstance(played.action, actions.BuyTower | actions.AddTower | ChangeOfPlayers)
        made = played.before.made if builds else self._made
        start = self.game.replace(made=made, dice=_furthest(self.game.dice, played.before.dice))
        action = _as_meant(self.game, played)
        try:
            outcome = self._apply(start, action)
        except Refused as error:
            # A purchase, say, must not vanish because its points have.
            may_lapse = isinstance(action, (*_OF_A_TURN, actions.Adjustment))
            if self.game.question or not (may_lapse or self.game.result):
                raise Refused(_TOO_MUCH) from error
            self._leave_out(played)
            return
        self._keep(played.actor, action, self._with_known_creeps(outcome, played))
        if isinstance(action, actions.ReportLeaks):
            self._tell_of_arrivals_left_out(played, action)

    def _tell_of_arrivals_left_out(self, played: Played[Game], again: actions.ReportLeaks) -> None:
        assert isinstance(played.action, actions.ReportLeaks)
        then = played.before
        for key in played.action.creeps:
            if key not in again.creeps:
                self.left_out.append(turns.arrival_label([then.creeps[key]], {_errand(then, key)}))

    def _is_over(self, played: Played[Game]) -> bool:
        """Return whether an action belonged to a turn or a question that is now past or unasked."""
        game = self.game
        then = played.before
        if isinstance(played.action, actions.Answer):
            return game.question != then.question
        if not isinstance(played.action, _OF_A_TURN):
            return False
        if (game.wave, game.turn) < (then.wave, then.turn) and not game.result:
            raise Refused(_TOO_MUCH)
        return (game.wave, game.turn) != (then.wave, then.turn)

    def _leave_out(self, played: Played[Game]) -> None:
        ends_a_half = isinstance(
            played.action, actions.EndEnemyTurn | actions.EndTurn | actions.FinishTurn
        )
        if not ends_a_half and not isinstance(played.action, actions.Answer):
            self.left_out.append(played.outcome.label)

    def _keep(self, actor: str, action: Action, outcome: Outcome[Game]) -> None:
        played = Played(actor, self.game, action, outcome)
        if self.game.question:
            self.steps[-1].append(played)
        else:
            self.steps.append([played])
        self.game = outcome.state

    def _with_known_creeps(self, outcome: Outcome[Game], played: Played[Game]) -> Outcome[Game]:
        """Give each creep that has just entered the id and number that it had the first time."""
        game = outcome.state
        new_ids = {event.creep.id for event in outcome.events if type(event) is Entered}
        creeps = {key: creep for key, creep in game.creeps.items() if key not in new_ids}
        events: list[Event] = []
        for event in outcome.events:
            if type(event) is Entered and event.creep.id in game.creeps:
                creep = game.creeps[event.creep.id]
                event = self._as_first_time(event, taken={each.number for each in creeps.values()})
                creeps[event.creep.id] = creep.replace(id=event.creep.id, number=event.creep.number)
            events.append(event)
        for key, creep in creeps.items():
            first_time = played.outcome.state.creeps.get(key)
            if creep.heading and first_time and first_time.heading:
                creeps[key] = creep.replace(heading=first_time.heading)
        return Outcome(game.replace(creeps=creeps), tuple(events), outcome.label)

    def _as_first_time(self, entered: Entered, taken: set[int]) -> Entered:
        """Return a creep's entry as it was first told, or else with an id and a number to spare."""
        first = next((each for each in self._awaited if _origin(each) == _origin(entered)), None)
        if first:
            self._awaited.remove(first)
            entered = first
        else:
            self._made += 1
            entered = entered.replace(creep=entered.creep.replace(id=f"creep-{self._made}"))
        reserved = taken | {each.creep.number for each in self._awaited}
        clashes = entered.creep.number in (taken if first else reserved)
        if not clashes:
            return entered
        spare = next(number for number in count(1) if number not in reserved)
        return entered.replace(creep=entered.creep.replace(number=spare))
