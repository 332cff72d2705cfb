"""A game's story, from its journal. What was undone is no part of it.

The journal is played forwards, entry by entry, from its patches and with no rules. The game's own
`Tally` is shown each state with the events that led to it, and gives the readings for the charts.

A *step* is what one undo takes back: an action, with the answers to its questions or with its quick
repeats. A *reading* holds the game's counters, such as lives and money, at the end of a turn.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from companion.analysis.running import Slicer
from companion.defence.campaign.evening import Evening
from companion.defence.play import evening_of
from companion.defence.scoring import Scores
from companion.engine.debriefing import Cell, CounterReading, DebriefTable, with_latest_names
from companion.engine.definition import AnyGame
from companion.engine.highlights import Highlights
from companion.engine.rules.events import Event, as_one_run, run_label
from companion.storage import patches
from companion.storage.journal import Journal
from companion.storage.lines import Entry
from companion.storage.models import read_events, read_state
from companion.storage.story import steps_in_effect


class LogLine(NamedTuple):
    """One event in the log."""

    step: int  # the number of its step; 0 is the game's opening
    when: str  # such as "Wave 2, turn 3"
    actor: str
    action: str  # the label of the step, as Undo shows it
    event: str  # the event's sentence, or "" for an action that had no events


class Debrief(NamedTuple):
    """All that is shown or printed about how a game went."""

    name: str
    game: str
    progress: str
    figures: Mapping[str, Cell]  # the game's totals, by their headings
    axis: str  # what the charts count along, such as "Wave"
    readings: Sequence[CounterReading]  # the start, then the end of each turn
    listings: Sequence[DebriefTable]
    log: Sequence[LogLine]
    highlights: Highlights
    played_at: float  # when its result was reached, or with no result, when it was last played
    evening: Evening | None  # its place in a campaign, if it has one

    @property
    def at_stake(self) -> tuple[str, ...]:
        """The titles of the gauges that lose the game when they run out."""
        return self.readings[-1].at_stake

    @property
    def charts(self) -> dict[str, dict[str, list[float]]]:
        """A value for each reading, by the chart's title and then by line."""
        charts = {}
        for title, lines in self.readings[-1].gauges.items():
            gauges = [reading.gauges.get(title, {}) for reading in self.readings]
            charts[title] = {
                name: [float(gauge.get(name, 0)) for gauge in gauges] for name in lines
            }
        return charts


class _Story:
    """Follows a journal from its start, and collects the readings and the log."""

    def __init__(self, game: AnyGame, journal: Journal) -> None:
        self._ruleset = game.rules
        self._journal = journal
        self._document = journal.header["state"]
        self.state = read_state(self._ruleset, self._document)
        self.tally = game.tally()
        self._reading = self.tally.reading(self.state)
        self.readings = [self._reading._replace(when="Start", mark="")]
        self.log: list[LogLine] = []
        self.played_at: float = journal.header["time"]
        self._has_result = False

    def follow(self, step_number: int, entries: Sequence[Entry]) -> Iterator[None]:
        """Take in the journal's entries of one step. Step 0 is the game's opening.

        It yields between entries, so that the caller can let other work in.
        """
        label = entries[0].get("label", "")
        run: list[Event] = []  # quick repeats of one action, which are logged as one
        for entry in entries:
            self._patch_state(entry)
            self._note_time(entry)
            events = list(read_events(self._ruleset, entry))
            self.tally.add(self.state, events)
            earlier = self._reading
            self._reading = self.tally.reading(self.state)
            # One action can finish a turn and open the next. Each keeps its own events.
            events_in_old_turn = self.tally.events_in_ended_turn(events)
            if step_number > 0:
                if events_in_old_turn:
                    closing = self.tally.reading(self.state, events[events_in_old_turn:])
                    self._keep_reading(earlier._replace(gauges=closing.gauges))
                self._keep_reading(self._reading)
            if "run" in entry:
                run += events
                if entry is not entries[-1]:
                    continue
                events = list(as_one_run(run))
                label = run_label(label, events)
            actor = self._ruleset.players(self.state).get(entry.get("actor", ""), "Game master")
            texts = [event.line() for event in events] or [""]
            for index, text in enumerate(texts):
                when = earlier.when if index < events_in_old_turn else self._reading.when
                self.log.append(LogLine(step_number, when, actor, label, text))
            yield

    def _patch_state(self, entry: Mapping[str, Any]) -> None:
        """Move `state` forward by one entry's patch."""
        before = self._document
        patch = entry.get("patch", [])
        if "time" not in entry:
            # An amendment's replay patches whole states, and an older game omits newer fields.
            before = patches.filled_for(patch, before, self.state.model_dump(mode="json"))
        self._document = patches.forward(before, patch)
        # Parts that the action left alone are not read again.
        unchanged = {
            field: value
            for field, value in self.state
            if field in before and self._document.get(field) is before[field]
        }
        self.state = read_state(self._ruleset, {**self._document, **unchanged})

    def _note_time(self, entry: Entry) -> None:
        """Move `played_at` up to this entry, unless a result that came earlier still stands."""
        had_result = self._has_result
        self._has_result = self._ruleset.summary(self.state).result is not None
        if not (had_result and self._has_result):
            # A step that an amendment played again has no time but that of the amendment's line.
            timed = entry if "time" in entry else self._journal.entry(entry["seq"])
            self.played_at = timed["time"]

    def _keep_reading(self, reading: CounterReading) -> None:
        """Add a reading, in place of an earlier one of the same turn."""
        if reading.when == self.readings[-1].when:
            self.readings.pop()
        self.readings.append(reading)


async def debrief(game: AnyGame, journal: Journal) -> Debrief:
    """Return the debrief of the game as it stands when this is called.

    A long game is read in slices, so that taps are not held up.
    """
    steps = [[journal.header], *reversed(list(steps_in_effect(journal)))]
    story = _Story(game, journal)
    slicer = Slicer()
    for number, step in enumerate(steps):
        for _pause in story.follow(number, step):
            await slicer.pause()
    readings = with_latest_names(story.readings)
    return Debrief(
        name=journal.timeline.name,
        game=game.title,
        progress=game.rules.summary(story.state).line,
        figures=story.tally.figures(story.state),
        axis=story.tally.axis,
        readings=readings,
        listings=story.tally.listings(story.state),
        log=story.log,
        highlights=story.tally.highlights(story.state, readings),
        played_at=story.played_at,
        evening=evening_of(story.state),
    )


def best_tower(game: AnyGame, state: Any, events: Sequence[Event]) -> tuple[str, int] | None:
    """Return the name and kills of a defence's best tower, as its debrief has them, or None.

    `events` are all of the game's events so far.
    """
    tally = game.tally()
    assert isinstance(tally, Scores)
    tally.add(state, events)
    return tally.best(state.players)
