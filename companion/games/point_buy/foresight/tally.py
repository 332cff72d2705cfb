"""The debrief of Point-Buy."""

from collections.abc import Mapping, Sequence

from companion.defence.purses import Paid
from companion.defence.scoring import Scores
from companion.engine.debriefing import Cell, Listing, Reading
from companion.engine.rules.events import Event
from ..rules import events as happened
from ..rules.state import Game


class PointBuyTally(Scores):
    axis = "Wave"

    def add(self, state: Game, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case happened.Damaged():
                    self.credit(event.source, damage=event.amount)
                case happened.Killed():
                    self.credit(event.source, kills=1)
                    self.killed[event.creep.name] += 1
                case happened.Leaked():
                    self.leaked[event.creep.name] += 1
                case happened.TowerPlaced():
                    self.credit(event.tower)
                case happened.TowerRemoved():
                    self.retire(event.tower, sold=event.sold)
                case Paid():
                    self.paid[event.reason] += event.amount
        self.rename({tower.id: tower.name for tower in state.towers.values()})

    def turn_ends(self, events: Sequence[Event]) -> int:
        for at, event in enumerate(events):
            if isinstance(event, happened.TurnBegan) and event.side == "enemy":
                return at
            if isinstance(event, happened.WaveCleared):
                return at + 1
        return 0

    def reading(self, state: Game, later: Sequence[Event] = ()) -> Reading:
        def shared_by(field: str, key: str, alone: str) -> str:
            names = [p.name for _, p in sorted(state.players.items()) if getattr(p, field) == key]
            return alone if len(names) in (0, len(state.players)) else ", ".join(names)

        lives = "Flags" if state.variant.goal == "flags" else "Lives"
        building = state.phase in ("setup", "muster")
        return Reading(
            f"Wave {state.wave}, {'set-up' if building else f'turn {state.turn}'}",
            str(state.wave),
            {
                lives: {
                    shared_by("lane", key, lives): state.lanes[key].lives
                    for key in sorted(state.lanes)
                },
                "Points": {
                    shared_by("purse", key, "Points"): state.purses[key]
                    for key in sorted(state.purses)
                },
            },
            (lives,),
        )

    def figures(self, state: Game) -> Mapping[str, Cell]:
        return self.totals(
            "Creeps killed",
            "Got through",
            "Damage dealt",
            "Bounty earned",
            "Points spent",
            state.overrun,
        )

    def listings(self, state: Game) -> Sequence[Listing]:
        return self.tables(state.players, "Creep", "Damage")
