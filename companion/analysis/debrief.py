"""A game's story, from its journal. What was undone is no part of it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from companion.analysis.running import Slicer
from companion.defence.scoring import Scores
from companion.engine.debriefing import Cell, Listing, Reading
from companion.engine.definition import AnyGame
from companion.engine.rules.events import Event, as_one_run, run_label
from companion.storage import patches
from companion.storage.journal import Journal
from companion.storage.models import read_events, read_state


class Line(NamedTuple):
    step: int  # an action and the answers to its questions share one
    when: str
    actor: str
    action: str
    event: str


class Debrief(NamedTuple):
    name: str
    game: str
    progress: str
    figures: Mapping[str, Cell]
    axis: str
    readings: Sequence[Reading]  # the start, then the end of each turn
    listings: Sequence[Listing]
    log: Sequence[Line]

    @property
    def at_stake(self) -> tuple[str, ...]:
        return self.readings[-1].at_stake

    @property
    def charts(self) -> dict[str, dict[str, list[float]]]:
        """By title, then by line: a value for each reading."""
        return {
            title: {
                name: [float(r.gauges.get(title, {}).get(name, 0)) for r in self.readings]
                for name in lines
            }
            for title, lines in self.readings[-1].gauges.items()
        }


async def debrief(game: AnyGame, journal: Journal) -> Debrief:
    """Of the game as it stands when this is called. A long one is read in slices."""
    ruleset, tally, slicer = game.rules, game.tally(), Slicer()
    steps = [[0], *map(list, journal.timeline.done)]
    document = journal.header["state"]
    state = read_state(ruleset, document)
    reading = tally.reading(state)
    readings = [reading._replace(when="Start", mark="")]
    log: list[Line] = []
    for number, step in enumerate(steps):
        label = journal.entry(step[0]).get("label", "")
        run: list[Event] = []
        for entry in map(journal.entry, step):
            before, document = document, patches.forward(document, entry.get("patch", []))
            # Parts that the last action left alone are not read again.
            kept = {k: v for k, v in state if k in before and document.get(k) is before[k]}
            state = read_state(ruleset, {**document, **kept})
            events = list(read_events(ruleset, entry))
            tally.add(state, events)
            earlier, reading = reading, tally.reading(state)
            # One action can finish a turn and open the next. Each keeps its own events.
            opens = tally.turn_ends(events)
            closing = earlier._replace(gauges=tally.reading(state, events[opens:]).gauges)
            for taken in [closing] * bool(opens) + [reading] if number else ():
                if taken.when == readings[-1].when:
                    readings.pop()
                readings.append(taken)
            actor = ruleset.players(state).get(entry.get("actor", ""), "Game master")
            if "run" in entry:
                run += events
                if entry["seq"] != step[-1]:
                    continue
                events = list(as_one_run(run))
                label = run_label(label, events)
            lines = [event.line() for event in events] or [""]
            log += [
                Line(number, (earlier if at < opens else reading).when, actor, label, line)
                for at, line in enumerate(lines)
            ]
            await slicer.pause()
    return Debrief(
        journal.timeline.name,
        game.title,
        ruleset.summary(state).line,
        tally.figures(state),
        tally.axis,
        readings,
        tally.listings(state),
        log,
    )


def best_tower(game: AnyGame, state: Any, events: Sequence[Event]) -> tuple[str, int] | None:
    """Its name and kills, as in the debrief of a tower defence. `events` are all so far."""
    tally = game.tally()
    assert isinstance(tally, Scores)
    tally.add(state, events)
    return tally.best(state.players)
