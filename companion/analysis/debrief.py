"""A game's story, from its journal. What was undone is no part of it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError

from companion.analysis.registry import DEFENCES, TALLIES
from companion.analysis.running import Slicer
from companion.engine.debriefing import Cell, Listing, Reading
from companion.engine.events import Event, Noted
from companion.engine.model import Frozen
from companion.engine.ruleset import Ruleset
from companion.games import RULESETS
from companion.storage import patches
from companion.storage.errors import Unreadable
from companion.storage.journal import Journal
from companion.storage.lines import Entry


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
    def charts(self) -> dict[str, dict[str, list[float]]]:
        """By title, then by line: a value for each reading."""
        return {
            title: {
                name: [float(r.gauges.get(title, {}).get(name, 0)) for r in self.readings]
                for name in lines
            }
            for title, lines in self.readings[-1].gauges.items()
        }


async def debrief(journal: Journal) -> Debrief:
    """Of the game as it stands when this is called. A long one is read in slices."""
    ruleset, tally, slicer = RULESETS[journal.game], TALLIES[journal.game](), Slicer()
    steps = [[0], *map(list, journal.timeline.done)]
    document = journal.header["state"]
    state = _state(ruleset, document, {})
    readings = [tally.reading(state)._replace(when="Start", mark="")]
    log: list[Line] = []
    for number, step in enumerate(steps):
        label = journal.entry(step[0]).get("label", "")
        for entry in map(journal.entry, step):
            before, document = document, patches.forward(document, entry.get("patch", []))
            kept = {k: v for k, v in state if k in before and document.get(k) is before[k]}
            state, events = _state(ruleset, document, kept), list(_events(ruleset, entry))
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
    ending = f": {summary.result}" if summary.result and journal.game in DEFENCES else ""
    return Debrief(
        journal.timeline.name,
        ruleset.title,
        summary.progress + ending,
        tally.figures(state),
        tally.axis,
        readings,
        tally.listings(state),
        log,
    )


def _state(ruleset: Ruleset[Any], document: patches.Document, kept: dict[str, Any]) -> Frozen:
    """Parts that the last action left alone are not read again."""
    try:
        state: Frozen = ruleset.state_type.model_validate({**document, **kept})
    except ValidationError as error:
        raise Unreadable("This game holds something that this version cannot read.") from error
    return state


def _events(ruleset: Ruleset[Any], entry: Entry) -> Iterator[Event]:
    for fields in map(dict, entry.get("events", ())):
        try:
            yield ruleset.event_types[fields.pop("kind")].model_validate(fields)
        except (KeyError, ValidationError):
            yield Noted(text="Something that this version cannot show")
