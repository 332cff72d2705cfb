"""An open game: check, apply, save, and only then tell every device.

Every change waits for one lock, and is one line of the journal. While it waits, others may change
the game, so it first notes the game's `moment` and is refused if that has passed by its turn.

Lines are undone in groups, each shown as a `Step`: an action with the answers to its questions, or
a run of quick taps on one control. entries.py works out each line.

A seat, or `actor`, is who a device plays as: the game master, the display or one of the players.
The moment is the turn, its phase and any open question. Marks are what a seat has selected or half
entered and not yet confirmed (see marks.py). Orders tell the players what to change on the real
table (see checklist.py).
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from functools import partial
from typing import Any, Generic, Literal

from companion.engine.definition import GameDefinition, Games
from companion.engine.errors import MOVED_ON, Refused, WrongPhase
from companion.engine.model import clean_name, clean_note
from companion.engine.rules.actions import Action
from companion.engine.rules.amending import Amendment, PlayedStep
from companion.engine.rules.marks import BaseMarks
from companion.engine.rules.player_changes import ChangeOfPlayers, forbids_change
from companion.engine.rules.state import Moment, Outcome, State
from companion.engine.table.revising import TableChange
from companion.engine.table.standing import Standing
from companion.session.checklist import Checklist, ChecklistItem
from companion.session.entries import Change, NextEntry
from companion.session.marks import SeatMarks, stored_marks
from companion.session.steps import Step, Steps
from companion.storage.errors import NewerFormat
from companion.storage.journal import Journal
from companion.storage.lines import Entry
from companion.storage.models import read_events, read_state
from companion.storage.timeline import PLAYED

# Every other seat is a player's id.
GAME_MASTER = "game-master"
DISPLAY = "display"

RUN_SECONDS = 3  # a longer pause ends a run of taps

_NO_SEAT = "This device has no seat at this game."
_SITTING_OUT = "You are sitting out. Return to the game first."
_MARKS_CAME_FIRST = "Another player's marks came first, and have changed the game."

log = logging.getLogger(__name__)


class Undo(Action):
    """Take back the latest step."""

    # The `Step.number` that the device offered to take back, or None for whichever is latest.
    step: int | None = None


class Redo(Action):
    """Play again the step that was last taken back."""

    step: int | None = None  # as for `Undo`


class Forbidden(Refused):
    """This seat may not do that."""


def _never() -> bool:
    return False


class OpenGame(Generic[State]):
    """A game in play, which all devices share."""

    def __init__(
        self,
        games: Games,
        journal: Journal,
        after_save: Callable[["OpenGame[Any]"], Awaitable[None]] | None = None,
    ) -> None:
        if journal.game not in games:
            raise NewerFormat("This game")
        self.definition: GameDefinition[State, Any] = games[journal.game]
        self.ruleset = self.definition.rules
        self.journal = journal
        self.state = read_state(self.ruleset, journal.timeline.state)
        self.listeners: set[Callable[[], None]] = set()
        self.closed = False  # true only once the game has been deleted, and until it is restored
        self._after_save = after_save
        self._lock = asyncio.Lock()
        self.checklist = Checklist(journal, lambda: self.standing, self._opening_table)
        newest_first = reversed(range(journal.next_seq))
        # The journal's line of the latest action, undo or redo.
        self.played = next(seq for seq in newest_first if journal.entry(seq)["type"] in PLAYED)
        self._standing: Standing | None = None  # None until `standing` is first asked for
        self.marks = SeatMarks(self.definition, journal, lambda: self.state)
        self.last_id = ""  # of the latest action or mark, by which a device knows its own
        self._steps = Steps(self.ruleset, journal)

    @property
    def id(self) -> str:
        return self.journal.id

    @property
    def name(self) -> str:
        return self.journal.timeline.name

    @property
    def moment(self) -> Moment:
        """The turn, phase and open question. A tap made at another moment is out of date."""
        return self.ruleset.moment(self.state)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended, with no question left to answer."""
        end = self.ruleset.end
        if not end or not end.holds(self.state):
            return False
        return not self.ruleset.is_asking(self.state)

    @property
    def players(self) -> dict[str, str]:
        """The names of the seats that a player's device can take, by id."""
        names = self.ruleset.players(self.state).items()
        return {key: name for key, name in names if key not in (GAME_MASTER, DISPLAY, "")}

    @property
    def sitting_out(self) -> Collection[str]:
        """The ids of the players who are sitting out."""
        return self.ruleset.sitting_out(self.state)

    @property
    def to_undo(self) -> Step | None:
        """The step that Undo would take back, or None if there is none."""
        return self._steps.latest(self.journal.timeline.done)

    @property
    def to_redo(self) -> Step | None:
        """The step that Redo would play again, or None if there is none."""
        return self._steps.latest(self.journal.timeline.undone)

    @property
    def note(self) -> str:
        return self.journal.timeline.note

    @property
    def standing(self) -> Standing:
        """What is on the table now."""
        if self._standing is None:
            self._standing = self.ruleset.on_the_table(self.state)
        return self._standing

    @property
    def opening(self) -> Outcome[State]:
        """The game as it began."""
        header = self.journal.header
        events = tuple(read_events(self.ruleset, header))
        return Outcome(read_state(self.ruleset, header["state"]), events, header.get("label", ""))

    @property
    def just_undone(self) -> Step | None:
        """The step that was taken back, if an undo was the last thing to happen."""
        if self.journal.entry(self.played)["type"] != "undo":
            return None
        return self.to_redo

    def history(self) -> Iterator[Step]:
        """Return the steps that are in effect, newest first, back to the start of the game."""
        return self._steps.in_effect()

    def past(self) -> Iterator[PlayedStep[State]]:
        """Yield the steps that are in effect, newest first, with their actions and states."""
        return self._next_entry().past()

    def forbids(self, action: Action, actor: str) -> str:
        """Return why that seat may not do this, or "" if it may."""
        if actor == GAME_MASTER:
            return ""
        if actor == DISPLAY:
            return "A display only shows the game."
        if actor not in self.players:
            return _NO_SEAT
        if isinstance(action, ChangeOfPlayers):
            return forbids_change(action, actor)
        if isinstance(action, Undo):
            return self._forbids_undo_or_redo("undo", self.to_undo, actor)
        if isinstance(action, Redo):
            return self._forbids_undo_or_redo("redo", self.to_redo, actor)
        if actor in self.sitting_out:
            return _SITTING_OUT
        return self.ruleset.forbids(self.state, action, actor)

    def _forbids_undo_or_redo(
        self, verb: Literal["undo", "redo"], step: Step | None, player: str
    ) -> str:
        if step is None:
            return ""  # it is refused when it is played, as there is nothing to do
        if step.actor != player:
            whose = self.players.get(step.actor, "the game master")
            return f"That was done by {whose}. You can {verb} only your own actions."
        undone_by = self.journal.timeline.undone_by.get(str(step.number), player)
        if verb == "redo" and undone_by != player:
            return "The game master undid that, so only the game master can redo it."
        if step.shared:
            return f"Somebody else had a part in that, so only the game master can {verb} it."
        return ""

    async def play(
        self,
        action: Action,
        *,
        actor: str,
        action_id: str,
        overtaken: Callable[[], bool] = _never,
    ) -> None:
        """Play an action, and return once it is saved. Nothing else changes the game.

        Actions wait their turn. One is refused if those ahead of it change the `moment` or the
        marks that it carries, or if `overtaken` then says that they changed what its tap meant.
        (A tap on an out-of-date screen never gets here: the tap guard stops it.) A repeat of an
        `action_id` does nothing. After `Refused` or `SaveFailed` the action has not happened,
        though marks that had to count before it may have.
        """
        moment = self.moment
        marks = self.marks.of(actor)
        carries_marks = marks.left_after(action) != marks

        def has_moved_on() -> bool:
            if self.moment != moment:
                return True
            return carries_marks and self.marks.of(actor) != marks

        async def play_in_turn() -> None:
            if action_id in self.journal.timeline.ids:
                return
            if has_moved_on() or overtaken():
                raise WrongPhase(MOVED_ON)
            if reason := self.forbids(action, actor):
                raise Forbidden(reason)
            await self._count_marks_before(action, action_id)
            if has_moved_on():
                raise WrongPhase(_MARKS_CAME_FIRST)
            await self._commit(action, actor, action_id, counted_for=[])

        await self._in_turn(play_in_turn)

    async def mark(
        self,
        change: Callable[[Any], BaseMarks[State]],
        *,
        actor: str,
        action_id: str,
        overtaken: Callable[[], bool] = _never,
    ) -> None:
        """Replace a seat's marks by what `change` makes of them, and return once that is saved.

        It waits its turn as an action does, and is refused if a new mark has lost its meaning.
        Here `action_id` only lets a device recognise its own change: a repeat is not looked for.
        """
        moment = self.moment

        async def mark_in_turn() -> None:
            if actor != GAME_MASTER and actor not in self.players:
                raise Forbidden(_NO_SEAT)
            if actor in self.sitting_out:
                raise Forbidden(_SITTING_OUT)
            if self.moment != moment or overtaken():
                raise WrongPhase(MOVED_ON)
            marks = change(self.marks.of(actor))
            if marks.still_meant(self.state) != marks:
                raise WrongPhase(MOVED_ON)
            if marks != self.marks.of(actor):
                entry = {"type": "marks", "id": action_id, "actor": actor}
                await self._write_aside({**entry, "marks": stored_marks(marks)})

        await self._in_turn(mark_in_turn)

    async def _in_turn(self, change: Callable[[], Awaitable[None]]) -> None:
        """Make a change once every earlier one is saved."""

        async def locked() -> None:
            async with self._lock:
                await change()

        # Shielded: a device that goes away mid-write must not leave memory behind the disk.
        await asyncio.shield(locked())

    async def _count_marks_before(self, action: Action, action_id: str) -> None:
        """Play, in each seat's name, the marks that must count before this action."""
        for seat in self.marks.seats:
            # This ends because each report uses up the marks that it carries (`left_after`).
            while self.marks.of(seat).count_before(action):
                report = self.marks.of(seat).report(self.state)
                # Marks that the rules refuse hold nobody up. They lapse with the step.
                if report is None or not self._may_count(report, seat):
                    break
                # A trial, which raises if the action would be refused. Then no marks are counted.
                self.ruleset.apply(self.state, action)
                # Other seats' marks may have to count before the report, and may spoil it.
                await self._count_marks_before(report, action_id)
                if self.marks.of(seat).report(self.state) == report:
                    report_id = f"{action_id}/{self.journal.next_seq}"
                    await self._commit(report, seat, report_id, counted_for=[seat])

    def _may_count(self, report: Action, seat: str) -> bool:
        """Return whether a seat's marks can count as this report, even if it has since sat out."""
        if seat in self.sitting_out:
            why_not = self.ruleset.forbids(self.state, report, seat)
        else:
            why_not = self.forbids(report, seat)
        return not why_not and self._allows(report)

    def _allows(self, action: Action) -> bool:
        """Return whether the rules would accept this action now."""
        try:
            self.ruleset.apply(self.state, action)
        except Refused:
            return False
        return True

    async def _commit(
        self, action: Action, actor: str, action_id: str, counted_for: Sequence[str]
    ) -> None:
        """Write one line: the action, its orders, and what it leaves of every seat's marks.

        `counted_for` are the seats whose marks the action confirms without their having asked.
        """
        action, joined_by = self.marks.carried_by(action, actor, self._allows)
        change = self._work_out(action, actor)
        standing = self.ruleset.on_the_table(change.state)
        player = actor if actor in self.players else ""
        orders = self._next_entry().order_fields(
            change, self.checklist, self.standing, standing, player
        )
        entry = change.entry | orders
        label = entry.get("label", "")
        if marks := self.marks.after(
            action, actor, change.state, label, change.events, [*counted_for, *joined_by]
        ):
            entry["marks_after"] = marks
        await self._write({**entry, "id": action_id, "actor": actor}, change.state, standing)

    def _next_entry(self) -> NextEntry[State]:
        return NextEntry(self.ruleset, self.journal, self.state)

    def _work_out(self, action: Action, actor: str) -> Change[State]:
        next_entry = self._next_entry()
        if isinstance(action, Undo):
            return next_entry.for_undo_or_redo("undo", action.step)
        if isinstance(action, Redo):
            return next_entry.for_undo_or_redo("redo", action.step)
        if isinstance(action, Amendment):
            return next_entry.for_amendment(action, actor)
        return next_entry.for_action(action, self._continues_a_run(action, actor))

    def _continues_a_run(self, action: Action, actor: str) -> bool:
        """Return whether this repeats the same seat's latest tap, soon enough to share its undo."""
        if not action.run:
            return False
        last = self.journal.entry(self.played)
        if last.get("run") != action.run or last.get("actor") != actor:
            return False
        # A stored time may have been rounded up, by less than a millisecond.
        pause: float = time.time() + 0.001 - last["time"]
        return 0 <= pause < RUN_SECONDS

    async def rename(self, name: str) -> None:
        await self._annotate({"type": "name", "name": clean_name(name)})

    async def write_note(self, note: str) -> None:
        await self._annotate({"type": "note", "note": clean_note(note)})

    def may_tick(self, order: ChecklistItem, actor: str) -> bool:
        """Return whether that seat may tick an order.

        Any player may tick one that has no owner, or whose owner is sitting out.
        """
        if actor == GAME_MASTER:
            return True
        is_present = actor in self.players and actor not in self.sitting_out
        if not is_present:
            return False
        return order.record.owner in ("", actor, *self.sitting_out)

    async def tick(self, orders: Sequence[ChecklistItem], done: bool, actor: str) -> None:
        """Tick or untick orders, unless one has been rewritten since the device showed it."""
        if not all(self.may_tick(order, actor) for order in orders):
            raise Forbidden("You can tick only your own orders.")
        keys = [order.key for order in orders]
        field = "ticked" if done else "unticked"
        entry = {"type": "ticks", field: keys}

        async def tick_in_turn() -> None:
            if not self.checklist.unchanged(orders):
                raise WrongPhase(MOVED_ON)
            await self._write_aside(entry)

        await self._in_turn(tick_in_turn)

    async def _annotate(self, entry: Entry) -> None:
        await self._in_turn(partial(self._write_aside, entry))

    async def _write_aside(self, entry: Entry) -> None:
        """Save a line that leaves the game as it is, and that Undo does not take back."""
        await self._write(entry, self.state, self._standing)

    async def close(self) -> None:
        """Wait for any write, and refuse all later ones, because the game is being deleted."""
        async with self._lock:
            self.closed = True
            self._tell_listeners()

    def reopen(self) -> None:
        self.closed = False
        self._tell_listeners()

    def _opening_table(self) -> TableChange:
        """Return the change from an empty table to the one that the game began with."""
        state, events, _ = self.opening
        return TableChange({}, self.ruleset.on_the_table(state), events)

    async def _write(self, entry: Entry, state: State, standing: Standing | None) -> None:
        """Save a line, take on the state that it leads to, and tell every device.

        `standing` is what that state puts on the table, or None if that has not been worked out.
        """
        if self.closed:
            raise Refused("This game has been deleted.")
        await self.journal.write({**entry, "time": round(time.time(), 3)})
        self.state = state
        self._standing = standing
        self.last_id = entry.get("id", self.last_id)
        if entry["type"] in PLAYED:
            self.played = self.journal.next_seq - 1
        self._tell_listeners()
        await self.journal.snapshot_if_due()
        if self._after_save:
            await self._after_save(self)

    def _tell_listeners(self) -> None:
        for listener in list(self.listeners):
            try:
                listener()
            except Exception:
                log.exception("A device could not be told of a change")
