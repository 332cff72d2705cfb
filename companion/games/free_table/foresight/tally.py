"""The debrief of a free table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.engine.debriefing import Cell, Listing, Reading
from companion.engine.rules.events import Event, Rolled
from ..rules.events import Placed, Removed, TurnBegan
from ..rules.state import Game

Gauges = dict[str, dict[str, int]]  # by the chart's title, then by line


class _Numbers(NamedTuple):
    """What a table had counted at one moment."""

    counts: dict[str, int]  # by the count's key
    beads: dict[str, int]  # by the player's id

    def named_as_in(self, game: Game) -> Gauges:
        """Return them under the names that they have at the same or a later moment."""
        players = game.players
        gauges: Gauges = {}
        for count in game.counts:
            if count.key in self.counts:
                line = players.get(count.player, count.counter.name)
                gauges.setdefault(count.counter.name, {})[line] = self.counts[count.key]
        if game.table.abacus:
            gauges["Beads held"] = {name: self.beads.get(key, 0) for key, name in players.items()}
        return gauges


class TableTally:
    axis = "Turn"

    def __init__(self) -> None:
        self.events: list[Event] = []
        self._named: object = None  # whatever gave the last reading its names
        self._readings: list[tuple[_Numbers, Gauges]] = []

    def add(self, state: Game, events: Sequence[Event]) -> None:
        self.events += events

    def turn_ends(self, events: Sequence[Event]) -> int:
        return next((at for at, event in enumerate(events) if isinstance(event, TurnBegan)), 0)

    def reading(self, state: Game, later: Sequence[Event] = ()) -> Reading:
        named = (state.table.counters, state.table.players, state.table.abacus)
        if named != self._named:
            # A chart finds a line by its name, so the earlier readings take the latest names.
            self._named = named
            for earlier, gauges in self._readings:
                gauges.clear()
                gauges.update(earlier.named_as_in(state))
        numbers = _Numbers(
            counts=state.values | {count.key: state.value(count) for count in state.counts},
            beads={player: abacus.total() for player, abacus in state.abacuses.items()},
        )
        gauges = numbers.named_as_in(state)
        self._readings.append((numbers, gauges))
        return Reading(f"Turn {state.turn}", str(state.turn), gauges)

    def figures(self, state: Game) -> Mapping[str, Cell]:
        figures = {
            "Turns": state.turn,
            "Waves": state.wave,
            "Units placed": sum(isinstance(event, Placed) for event in self.events),
            "Units removed": sum(isinstance(event, Removed) for event in self.events),
            "Dice rolled": sum(len(e.faces) for e in self.events if isinstance(e, Rolled)),
        }
        return {name: figure for name, figure in figures.items() if figure}

    def listings(self, state: Game) -> Sequence[Listing]:
        removed = [event for event in self.events if isinstance(event, Removed)]
        gone: list[list[Cell]] = [
            [name, many, sum(event.bounty for event in removed if event.who.name == name)]
            for name, many in Counter(event.who.name for event in removed).most_common()
        ]
        xp = [(state.called(unit), unit.xp) for unit in state.units_in_order()]
        xp += [(f"{event.who} (removed)", event.xp) for event in removed]
        best = sorted((row for row in xp if row[1]), key=lambda row: -row[1])
        return [
            Listing("Removed", ("Unit", "Removed", "Bounty"), gone),
            Listing("XP", ("Unit", "XP"), best),
        ] * bool(removed or state.table.units)
