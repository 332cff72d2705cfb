"""Working out the journal's line for an action, an undo or a redo. Nothing here writes one.

docs/formats.md lists the fields of a line. Lines are undone in groups: an action with the answers
to its questions, or a run of quick taps on one control.
"""

from collections.abc import Iterator, Sequence
from typing import Any, Generic, Literal, NamedTuple

from companion.engine.errors import MOVED_ON, Refused, WrongPhase
from companion.engine.rules.actions import Action
from companion.engine.rules.amending import Amendment, Played, PlayedStep
from companion.engine.rules.events import Event
from companion.engine.rules.ruleset import Ruleset
from companion.engine.rules.state import Outcome, State
from companion.engine.table.revising import TableChange
from companion.engine.table.standing import Standing
from companion.session.checklist import Checklist
from companion.storage import patches
from companion.storage.journal import Journal
from companion.storage.lines import Entry
from companion.storage.models import read_action, read_events, read_state, stored
from companion.storage.story import steps_in_effect


class Change(NamedTuple, Generic[State]):
    """What an action, an undo or a redo comes to, before it is written."""

    state: State
    entry: Entry
    events: Sequence[Event]
    settles_orders: bool = False


class NextEntry(Generic[State]):
    """Works out the line that would come next in a journal, as that journal now stands."""

    def __init__(self, ruleset: Ruleset[State, Any], journal: Journal, state: State) -> None:
        self._ruleset = ruleset
        self._journal = journal
        self._state = state

    def order_fields(
        self,
        change: Change[State],
        checklist: Checklist,
        before: Standing,
        after: Standing,
        player: str,
    ) -> Entry:
        """Return the orders that a change rewrites, and whether it ends a phase.

        `player` is the id of the player whose own device made it, or "".
        """
        entry = change.entry
        correction = self._is_correction(entry)
        changes_phase = self._ruleset.phase(change.state) != self._ruleset.phase(self._state)
        ends_phase = entry["type"] == "do" and changes_phase and not correction
        phase = self._journal.timeline.phases_ended
        table_change = TableChange(
            before,
            after,
            change.events,
            undo=entry["type"] == "undo",
            correction=correction,
            player=player,
            phase=phase + 1 if ends_phase else phase,
        )
        fields: Entry = {"orders": checklist.revised(table_change)}
        if ends_phase:
            fields["ends_phase"] = True
        if ends_phase and change.settles_orders:
            fields["aged"] = checklist.given_as_the_phase_began()
        return fields

    def past(self) -> Iterator[PlayedStep[State]]:
        """Yield the steps in effect, newest first, each with the states before and after it.

        An amendment has no action to yield: the steps that it played again stand for it.
        """
        document = self._journal.timeline.state
        after = self._state
        for entries in steps_in_effect(self._journal):
            step: list[Played[State]] = []
            for entry in reversed(entries):
                if "replay" in entry:
                    continue
                document = patches.backward(document, entry["patch"])
                before = read_state(self._ruleset, document)
                outcome = Outcome(after, tuple(read_events(self._ruleset, entry)), entry["label"])
                action = read_action(self._ruleset, entry)
                step.insert(0, Played(entry["actor"], before, action, outcome))
                after = before
            yield step

    def for_undo_or_redo(self, verb: Literal["undo", "redo"], step: int | None) -> Change[State]:
        """Take back or play again the latest step, which must be number `step` if that is given."""
        timeline = self._journal.timeline
        groups = timeline.done if verb == "undo" else timeline.undone
        if not groups:
            raise Refused(f"There is nothing to {verb}.")
        group = groups[-1]
        if step not in (None, group[0]):
            raise WrongPhase(MOVED_ON)
        entry: Entry = {"type": verb, "group": group[0]}
        state = read_state(self._ruleset, self._journal.preview(entry))
        lines = [self._journal.entry(seq) for seq in group]
        events = [event for line in lines for event in read_events(self._ruleset, line)]
        return Change(state, entry, events)

    def for_action(self, action: Action, continues_a_run: bool) -> Change[State]:
        """Play an action. One that continues a run of taps shares that run's undo."""
        outcome = self._ruleset.apply(self._state, action)
        done = self._journal.timeline.done
        is_asking = self._ruleset.is_asking(self._state)
        # The question with which a game opens has no step for its answer to join.
        is_answer = is_asking and len(done) > 0 and not self._interrupts_question(action)
        joins_last_group = is_answer or continues_a_run

        entry: Entry = {"type": "do"}
        entry["group"] = done[-1][0] if joins_last_group else self._journal.next_seq
        if action.run:
            entry["run"] = action.run
        if is_asking and action.aside:
            entry["aside"] = True
        entry |= _told(action, outcome)
        entry["patch"] = self._patch_to(outcome.state)
        settles_orders = self._ruleset.settles_orders(self._state, action)
        return Change(outcome.state, entry, outcome.events, settles_orders)

    def for_amendment(self, amendment: Amendment, actor: str) -> Change[State]:
        """Play the latest steps again, with this seat's late report among them."""
        if not self._ruleset.amend:
            raise Refused(f"That is not an action of {self._ruleset.name}.")
        outcome, replaces, steps = self._ruleset.amend(self._state, self.past(), amendment, actor)
        entry: Entry = {"type": "do", "group": self._journal.next_seq}
        entry |= _told(amendment, outcome)
        entry["patch"] = self._patch_to(outcome.state)
        entry["replaces"] = replaces
        entry["replay"] = [[_replayed_entry(played) for played in step] for step in steps]
        events = [event for step in steps for played in step for event in played.outcome.events]
        return Change(outcome.state, entry, events)

    def _interrupts_question(self, action: Action) -> bool:
        """Return whether this action cannot join the step that asked the open question.

        That is so of an aside, which is an action played during a question that does not answer
        it. It is also so of the answer that follows an aside, as the asking step is no longer last.
        """
        last_group = self._journal.timeline.done[-1]
        return action.aside or "aside" in self._journal.entry(last_group[0])

    def _is_correction(self, entry: Entry) -> bool:
        """Return whether an entry makes a correction, or undoes or redoes one."""
        if entry["type"] != "do":
            entry = self._journal.entry(entry["group"])
        # Compared, and not looked up: in some saved games a unit stands in place of the name.
        kind = entry["action"]["kind"]
        action_types = self._ruleset.action_types_by_name.items()
        return any(name == kind and action_type.correction for name, action_type in action_types)

    def _patch_to(self, state: State) -> patches.Patch:
        """Return the patch from the present state to this one.

        Only changed fields are dumped, so a huge roster costs a tap nothing.
        """
        old = self._journal.timeline.state
        changed = {
            field
            for field, value in state
            if field not in old or value is not getattr(self._state, field)
        }
        # A field that is stored only if it has a value is not in the dump once it is empty.
        unchanged = {field: value for field, value in old.items() if field not in changed}
        new = unchanged | state.model_dump(mode="json", include=changed)
        return patches.diff(old, new)


def _told(action: Action, outcome: Outcome[State]) -> Entry:
    """Return the fields that say what was done, and what came of it."""
    return {
        "label": outcome.label,
        "action": stored(action),
        "events": [stored(event) for event in outcome.events],
    }


def _replayed_entry(played: Played[State]) -> Entry:
    """Return an action that an amendment played again, as the amendment's line holds it."""
    before = played.before.model_dump(mode="json")
    after = played.outcome.state.model_dump(mode="json")
    return {
        "actor": played.actor,
        **_told(played.action, played.outcome),
        "patch": patches.diff(before, after),
    }
