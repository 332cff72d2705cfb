"""The figures for Four-Phase's debrief, which is the report on a game that has been played."""

from collections.abc import Mapping, Sequence

from companion.defence.purses import Paid
from companion.defence.scoring import Scores
from companion.engine.debriefing import Cell, CounterReading, DebriefTable
from companion.engine.rules.events import Event
from ..rules import events as happened
from ..rules.state import PHASES, Game


class FourPhaseTally(Scores):
    """Adds up a game's events for its debrief, and notes the lives and gold in each turn."""

    axis = "Turn"

    def add(self, state: Game, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case happened.Wounded():
                    self.credit(event.source, damage=1)
                case happened.Killed():
                    self.credit(event.source, kills=1)
                    self.killed[event.monster.name] += 1
                case happened.Leaked():
                    self.leaked[event.monster.name] += 1
                case happened.Built(among="towers" | "traps"):
                    self.credit(event.building)
                case happened.BuildingRemoved():
                    self.retire(event.building, sold=event.why == "sold")
                case Paid():
                    self.paid[event.reason] += event.amount
        self.rename({key: building.name for key, building in state.buildings.items()})

    def events_in_ended_turn(self, events: Sequence[Event]) -> int:
        """Return how many of these events come before a new turn, or 0 if none begins."""
        for index, event in enumerate(events):
            if isinstance(event, happened.PhaseBegan) and event.phase == PHASES["building"]:
                return index
        return 0

    def reading(self, state: Game, later: Sequence[Event] = ()) -> CounterReading:
        """Return the lives and the gold as they stood before the `later` events."""
        income = {paid.purse: int(paid.amount) for paid in later if isinstance(paid, Paid)}
        gold = {
            player.name: player.gold - income.get(key, 0)
            for key, player in sorted(state.players.items())
        }
        gauges = {"Lives": {"Lives": state.lives}, "Gold": gold}
        return CounterReading(f"Turn {state.turn}", str(state.turn), gauges, ("Lives",))

    def figures(self, state: Game) -> Mapping[str, Cell]:
        return self.totals(
            "Monsters killed",
            "Got through",
            "Wounds dealt",
            "Gold from kills",
            "Gold spent",
            state.overrun,
        )

    def listings(self, state: Game) -> Sequence[DebriefTable]:
        return self.tables(state.players, "Monster", "Wounds")
