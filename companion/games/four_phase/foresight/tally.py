"""The debrief of Four-Phase."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from companion.defence.scoring import Scores
from companion.engine.debriefing import Cell, Listing, Reading
from companion.engine.events import Event, Paid
from companion.engine.money import Amount
from companion.engine.units import Source
from companion.games.four_phase.rules import events as happened
from companion.games.four_phase.rules.state import Game


class FourPhaseTally:
    axis = "Turn"

    def __init__(self) -> None:
        self.scores = Scores()
        self.paid: dict[str, Amount] = defaultdict(int)

    def _credit(self, source: Source, kills: int = 0, wounds: int = 0) -> None:
        self.scores.credit(source.tower, source.name, source.owner, kills, wounds)

    def add(self, state: Game, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case happened.Wounded():
                    self._credit(event.source, wounds=1)
                case happened.Killed():
                    self._credit(event.source, kills=1)
                    self.scores.killed[event.monster.name] += 1
                case happened.Leaked():
                    self.scores.leaked[event.monster.name] += 1
                case happened.Built(among="towers" | "traps"):
                    self._credit(event.building)
                case Paid():
                    self.paid[event.reason] += event.amount
        self.scores.rename({key: building.name for key, building in state.buildings.items()})

    def reading(self, state: Game) -> Reading:
        gold = {player.name: player.gold for _, player in sorted(state.players.items())}
        gauges = {"Lives": {"Lives": state.lives}, "Gold": gold}
        return Reading(f"Turn {state.turn}", str(state.turn), gauges)

    def figures(self, state: Game) -> Mapping[str, Cell]:
        return {
            "Monsters killed": self.scores.killed.total(),
            "Got out": self.scores.leaked.total(),
            "Wounds dealt": self.scores.damage,
            "Gold from kills": self.paid["bounty"],
            "Income earned": self.paid["income"],
            "Gold spent": -self.paid["purchase"] - self.paid["upgrade"],
        }

    def listings(self, state: Game) -> Sequence[Listing]:
        players = {key: state.players[key].name for key in sorted(state.players)}
        return self.scores.listings(players, "Monster", "Wounds")
