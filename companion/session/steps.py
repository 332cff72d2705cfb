"""A journal's lines as the steps that players see: in the log, and on Undo and Redo."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from companion.engine.rules.events import Event, as_one_run, run_label
from companion.engine.rules.ruleset import Ruleset
from companion.storage.journal import Journal
from companion.storage.lines import Entry
from companion.storage.models import read_events
from companion.storage.story import steps_in_effect


class Step(NamedTuple):
    """An action with the answers to its questions: what one undo takes back."""

    label: str
    actor: str
    parts: tuple[tuple[Event, ...], ...]  # the events of the action, then of each answer
    number: int = 0  # the journal's line of its first action
    shared: bool = False  # somebody else answered one of its questions

    @property
    def events(self) -> list[Event]:
        return [event for part in self.parts for event in part]


class Steps:
    """Reads one journal's steps, and remembers those that were read last."""

    def __init__(self, ruleset: Ruleset[Any, Any], journal: Journal) -> None:
        self._ruleset = ruleset
        self._journal = journal
        self._of_lines = lru_cache(maxsize=256)(self._read_lines)

    def latest(self, groups: Sequence[Sequence[int]]) -> Step | None:
        """Return the step of the last of these undo groups, or None if there are none."""
        return self._of_lines(tuple(groups[-1])) if groups else None

    def in_effect(self) -> Iterator[Step]:
        """Yield the steps that are in effect, newest first, back to the start of the game."""
        for entries in steps_in_effect(self._journal):
            if "type" in entries[0]:  # they are lines of the journal, and not of a replay
                yield self._of_lines(tuple(entry["seq"] for entry in entries))
            else:
                yield self._read_entries(entries)
        yield self._of_lines((0,))

    def _read_lines(self, lines: tuple[int, ...]) -> Step:
        return self._read_entries([self._journal.entry(seq) for seq in lines])

    def _read_entries(self, entries: Sequence[Entry]) -> Step:
        parts = tuple(tuple(read_events(self._ruleset, entry)) for entry in entries)
        actors = [entry.get("actor", "") for entry in entries]
        label = entries[0].get("label", "")
        if "run" in entries[0]:
            parts = (as_one_run(event for part in parts for event in part),)
            label = run_label(label, parts[0])
        return Step(label, actors[0], parts, number=entries[0]["seq"], shared=len(set(actors)) > 1)
