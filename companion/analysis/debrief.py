"""A game's story, from its journal. What was undone is no part of it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.analysis.running import Slicer
from companion.defence.definition import DefenceDefinition
from companion.engine.debriefing import Cell, Listing, Reading
from companion.engine.definition import AnyGame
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
    readings = [tally.reading(state)._replace(when="Start", mark="")]
    log: list[Line] = []
    for number, step in enumerate(steps):
        label = journal.entry(step[0]).get("label", "")
        for entry in map(journal.entry, step):
            before, document = document, patches.forward(document, entry.get("patch", []))
            # Parts that the last action left alone are not read again.
            kept = {k: v for k, v in state if k in before and document.get(k) is before[k]}
            state = read_state(ruleset, {**document, **kept})
            events = list(read_events(ruleset, entry))
            tally.add(state, events)
            reading = tally.reading(state)
            if number:
                if reading.when == readings[-1].when:
                    readings.pop()
                readings.append(reading)
            actor = ruleset.players(state).get(entry.get("actor", ""), "Game master")
            lines = [event.line() for event in events] or [""]
            log += [Line(number, reading.when, actor, label, line) for line in lines]
            await slicer.pause()
    summary = ruleset.summary(state)
    # A game between two people names its winner itself.
    ending = f": {summary.result}" if summary.result and isinstance(game, DefenceDefinition) else ""
    return Debrief(
        journal.timeline.name,
        game.title,
        summary.progress + ending,
        tally.figures(state),
        tally.axis,
        readings,
        tally.listings(state),
        log,
    )
