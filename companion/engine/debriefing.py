"""The shapes in which every game sums itself up."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import Literal, NamedTuple, Protocol, TypeVar

from companion.engine.highlights import Highlights, Trend
from companion.engine.model import Frozen
from companion.engine.rules.events import Event

State_contra = TypeVar("State_contra", bound=Frozen, contravariant=True)
Cell = str | int | Fraction


class CounterReading(NamedTuple):
    """A game's counters at one moment."""

    when: str  # in words, such as "Wave 2, turn 3"
    mark: str  # its label on a chart's axis, such as the wave's number
    # The counters' values, by the chart's title and then by the name of the line.
    gauges: Mapping[str, Mapping[str, int | Fraction]]
    at_stake: tuple[str, ...] = ()  # the titles of the gauges that lose the game when they run out
    # The names of those lines that `gauges` has under an id, as their names may change.
    line_names: Mapping[str, str] = MappingProxyType({})


def with_latest_names(readings: Sequence[CounterReading]) -> list[CounterReading]:
    """Return the readings with each line under the name that the last of them gives it."""
    names = readings[-1].line_names

    def named(reading: CounterReading) -> CounterReading:
        gauges = {
            title: {names.get(key, key): value for key, value in lines.items()}
            for title, lines in reading.gauges.items()
        }
        return reading._replace(gauges=gauges)

    return [named(reading) for reading in readings]


def turn_by_turn(readings: Sequence[CounterReading], title: str) -> Trend:
    """Return one gauge at the start and after each turn. A line is 0 before it begins."""
    by_mark = {reading.mark: reading.gauges.get(title, {}) for reading in readings}
    lines = {
        name: [float(gauge.get(name, 0)) for gauge in by_mark.values()]
        for name in readings[-1].gauges[title]
    }
    return Trend(f"{title}, turn by turn", [mark or "Start" for mark in by_mark], lines)


class DebriefTable(NamedTuple):
    """A table whose first column names the row. The second is drawn as a bar."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    tone: Literal["good", "bad"] = "good"
    empty: str = "None yet."  # shown in place of the table if it has no rows


class Tally(Protocol[State_contra]):
    """Sums a game up. It is shown each action that is still in effect, oldest first."""

    axis: str  # what the charts count along, such as "Wave"

    def add(self, state: State_contra, events: Sequence[Event]) -> None:
        """Take in one action's events, and the state that it left."""

    def events_in_ended_turn(self, events: Sequence[Event]) -> int:
        """Return how many events, from the first, came before an action ended the turn.

        Return 0 if the action ended no turn.
        """

    def reading(self, state: State_contra, later: Sequence[Event] = ()) -> CounterReading:
        """Return the counters in a state.

        `later` is the last of the events that led to `state`, those of a new turn. What they
        changed is taken back, which gives the counters at the end of the turn before.
        """

    def figures(self, state: State_contra) -> Mapping[str, Cell]:
        """Return the game's totals, by their headings."""

    def listings(self, state: State_contra) -> Sequence[DebriefTable]:
        """Return the debrief's tables."""

    def highlights(self, state: State_contra, readings: Sequence[CounterReading]) -> Highlights:
        """Return what the game's picture shows. `readings` are those of the debrief's charts."""
