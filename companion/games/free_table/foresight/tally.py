"""The debrief of a free table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.engine.debriefing import Cell, CounterReading, DebriefTable
from companion.engine.highlights import Highlights
from companion.engine.rules.events import Event, Rolled
from ..rules.events import Placed, Refilled, Removed, TurnBegan
from ..rules.state import Game
from .highlights import highlights_of

Gauges = dict[str, dict[str, int]]  # by the chart's title, then by line


class _Numbers(NamedTuple):
    """What a table had counted at one moment."""

    counts: dict[str, int]  # by the count's key
    beads: dict[str, int]  # by the player's id

    def named_as_in(self, game: Game) -> Gauges:
        """Return these numbers as chart lines, named as the counters and players are in `game`."""
        players = game.players
        gauges: Gauges = {}
        for count in game.all_counts:
            if count.key in self.counts:
                line = players.get(count.player, count.counter.name)
                gauges.setdefault(count.counter.name, {})[line] = self.counts[count.key]
        if game.table.abacus:
            gauges["Beads held"] = {name: self.beads.get(key, 0) for key, name in players.items()}
        return gauges


class TableTally:
    """Collects a game's events and each turn's counts, for the debrief."""

    axis = "Turn"

    def __init__(self) -> None:
        self.events: list[Event] = []
        self._names_from: object = None  # the parts of the table that named the last reading
        self._readings: list[tuple[_Numbers, Gauges]] = []

    def add(self, state: Game, events: Sequence[Event]) -> None:
        self.events += events

    def events_in_ended_turn(self, events: Sequence[Event]) -> int:
        """Return how many of an action's events come before a new turn, or 0 if none begins."""
        for position, event in enumerate(events):
            if isinstance(event, TurnBegan):
                return position
        return 0

    def reading(self, state: Game, later: Sequence[Event] = ()) -> CounterReading:
        names_from = (state.table.counters, state.players, state.table.abacus)
        if names_from != self._names_from:
            # A chart finds a line by its name, so the earlier readings take the latest names.
            self._names_from = names_from
            for earlier, gauges in self._readings:
                gauges.clear()
                gauges.update(earlier.named_as_in(state))
        counts = state.values | {count.key: state.value(count) for count in state.all_counts}
        for event in later:
            if isinstance(event, Refilled):  # the turn that has ended is read before its refill
                counts[event.key] = event.old
        numbers = _Numbers(
            counts=counts,
            beads={player: abacus.total() for player, abacus in state.abacuses.items()},
        )
        gauges = numbers.named_as_in(state)
        self._readings.append((numbers, gauges))
        return CounterReading(f"Turn {state.turn}", str(state.turn), gauges)

    def figures(self, state: Game) -> Mapping[str, Cell]:
        figures = {
            "Turns": state.turn,
            "Waves": state.wave,
            "Units placed": len([event for event in self.events if isinstance(event, Placed)]),
            "Units removed": len([event for event in self.events if isinstance(event, Removed)]),
            "Dice rolled": sum(len(roll.faces) for roll in self.events if isinstance(roll, Rolled)),
        }
        return {name: figure for name, figure in figures.items() if figure}

    def listings(self, state: Game) -> Sequence[DebriefTable]:
        removals = [event for event in self.events if isinstance(event, Removed)]
        if not removals and not state.table.units:
            return []
        removed_rows: list[list[Cell]] = []
        for name, times_removed in Counter(event.who.name for event in removals).most_common():
            bounty = sum(event.bounty for event in removals if event.who.name == name)
            removed_rows.append([name, times_removed, bounty])
        xp_rows = [(state.called(unit), unit.xp) for unit in state.units_in_order() if unit.xp]
        xp_rows += [(f"{event.who} (removed)", event.xp) for event in removals if event.xp]
        xp_rows.sort(key=lambda row: -row[1])
        return [
            *_warbands(state, removals),
            DebriefTable("Removed", ("Unit", "Removed", "Bounty"), removed_rows),
            DebriefTable("XP", ("Unit", "XP"), xp_rows),
        ]

    def highlights(self, state: Game, readings: Sequence[CounterReading]) -> Highlights:
        removals = [event for event in self.events if isinstance(event, Removed)]
        return highlights_of(state, readings, len(removals))


def _warbands(game: Game, removals: Sequence[Removed]) -> list[DebriefTable]:
    """Return the table of what each player has left and has lost, if any unit has had an owner."""
    rows: list[list[Cell]] = []
    for player, name in game.players.items():
        units = game.units_of(player)
        down = len([unit for unit in units if unit.is_down])
        removed = len([event for event in removals if event.owner == player])
        if units or removed:
            rows.append([name, len(units) - down, down + removed])
    if not rows:
        return []
    return [DebriefTable("Warbands", ("Player", "Standing", "Lost"), rows)]
