"""The figures for Four-Phase's debrief, which is the report on a game that has been played."""

from collections.abc import Mapping, Sequence

from companion.defence.campaign.hero_events import HeroArrived
from companion.defence.highlights import DefenceTally
from companion.defence.player_changes import TookOver
from companion.defence.purses import Paid
from companion.defence.seat_holders import holders
from companion.engine.debriefing import Cell, CounterReading, DebriefTable
from companion.engine.highlights import Highlights
from companion.engine.rules.events import Event
from ..rules import events as happened
from ..rules.heroes import HEROES
from ..rules.player_changes import PLAYER_CHANGES
from ..rules.state import PHASES, Game
from .highlights import LANE, NOUNS, SIDES, show_table, verdict_on


class FourPhaseTally(DefenceTally[Game]):
    """Adds up a game's events for its debrief, and notes the lives and gold in each turn."""

    axis = "Turn"

    def add(self, state: Game, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case happened.Wounded():
                    self.credit(event.source, damage=1)
                    self.siege.wounded(event.monster.id, event.wounds)
                case happened.Killed():
                    self.credit(event.source, kills=1)
                    self.killed[event.monster.name] += 1
                    self.siege.killed(event.monster.id, event.source.name)
                case happened.Leaked():
                    self.leaked[event.monster.name] += 1
                    self.siege.leaked(event.monster.id, LANE, event.lives)
                case happened.Built(among="towers" | "traps"):
                    self.credit(event.building)
                case HeroArrived():
                    self.credit(event.tower)
                case happened.BuildingRemoved():
                    self.retire(event.building, sold=event.why == "sold")
                case TookOver():
                    self.change_seat(event)
                case Paid():
                    self.paid[event.reason] += event.amount
        self.see_names(PLAYER_CHANGES.seats(state))
        self.see_towers(state.buildings, state.profile_of)
        self.note_ending(state)
        show_table(self.siege, state)

    def events_in_ended_turn(self, events: Sequence[Event]) -> int:
        """Return how many of these events come before a new turn, or 0 if none begins."""
        for index, event in enumerate(events):
            if isinstance(event, happened.PhaseBegan) and event.phase == PHASES["building"]:
                return index
        return 0

    def reading(self, state: Game, later: Sequence[Event] = ()) -> CounterReading:
        """Return the lives and the gold as they stood before the `later` events."""
        income = {paid.purse: int(paid.amount) for paid in later if isinstance(paid, Paid)}
        players = sorted(state.players.items())
        gold = {key: player.gold - income.get(key, 0) for key, player in players}
        names = {key: holders(state, key, player) for key, player in players}
        gauges = {"Lives": {"Lives": state.lives}, "Gold": gold}
        return CounterReading(f"Turn {state.turn}", str(state.turn), gauges, ("Lives",), names)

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

    def highlights(self, state: Game, readings: Sequence[CounterReading]) -> Highlights:
        participants = HEROES.participants(state) if state.heroes else []
        return Highlights(
            verdict=self.verdict(state, state.wave, verdict_on),
            players=self.with_departed(list(PLAYER_CHANGES.seats(state).values())),
            gallery=self.gallery(state.players, "building", participants),
            feats=self.feats(state.players, "building", SIDES, NOUNS),
            trend=self.siege.trend(SIDES, NOUNS),
            totals=self.totals_in_words("monster"),
        )
