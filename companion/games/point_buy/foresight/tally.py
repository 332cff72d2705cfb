"""The debrief of Point-Buy."""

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
from ..rules.state import Game
from .highlights import latest_wave, nouns_of, players_of, show_table, verdict_on


def _line_name(state: Game, sharers: Sequence[str], title: str) -> str:
    """Name a chart's line after the players who share it, or after the chart if all or none do."""
    if len(sharers) in (0, len(state.players)):
        return title
    return ", ".join(holders(state, key, state.players[key]) for key in sharers)


class PointBuyTally(DefenceTally[Game]):
    """Adds up a game's events for its debrief, with a reading for each turn of each wave."""

    axis = "Wave"

    def add(self, state: Game, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case happened.Damaged():
                    self.credit(event.source, damage=event.amount)
                    self.siege.wounded(event.creep.id, event.health)
                case happened.Killed():
                    self.credit(event.source, kills=1)
                    self.killed[event.creep.name] += 1
                    self.siege.killed(event.creep.id, event.source.name)
                case happened.Leaked():
                    self.leaked[event.creep.name] += 1
                    self.siege.leaked(event.creep.id, event.lane, event.lives)
                case happened.TowerPlaced() | HeroArrived():
                    self.credit(event.tower)
                case happened.TowerRemoved():
                    self.retire(event.tower, sold=event.sold)
                case TookOver():
                    self.change_seat(event)
                case Paid():
                    self.paid[event.reason] += event.amount
        self.see_names(PLAYER_CHANGES.seats(state))
        self.see_towers(state.towers, state.profile_of)
        self.note_ending(state)
        show_table(self.siege, state)

    def events_in_ended_turn(self, events: Sequence[Event]) -> int:
        """Return how many of these events, from the first, belong to a round that has now ended.

        It is 0 if no round ended.
        """
        for index, event in enumerate(events):
            if isinstance(event, happened.TurnBegan) and event.side == "enemy":
                return index
            if isinstance(event, happened.WaveCleared):
                return index + 1
        return 0

    def reading(self, state: Game, later: Sequence[Event] = ()) -> CounterReading:
        """Return each lane's lives and each purse's points.

        The `later` events, which begin the next turn, change neither and so are ignored.
        """
        players = sorted(state.players.items())
        lives_title = "Flags" if state.variant.goal == "flags" else "Lives"
        lives = {key: lane.lives for key, lane in sorted(state.lanes.items())}
        points = dict(sorted(state.purses.items()))
        names = {}
        for lane in lives:
            defenders = [key for key, player in players if player.lane == lane]
            names[lane] = _line_name(state, defenders, lives_title)
        for purse in points:
            spenders = [key for key, player in players if player.purse == purse]
            names[purse] = _line_name(state, spenders, "Points")
        if state.phase in ("setup", "muster"):
            when = f"Wave {state.wave}, set-up"
        else:
            when = f"Wave {state.wave}, turn {state.turn}"
        return CounterReading(
            when=when,
            mark=str(state.wave),
            gauges={lives_title: lives, "Points": points},
            at_stake=(lives_title,),
            line_names=names,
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

    def listings(self, state: Game) -> Sequence[DebriefTable]:
        return self.tables(state.players, "Creep", "Damage")

    def highlights(self, state: Game, readings: Sequence[CounterReading]) -> Highlights:
        sides = {lane: state.side(lane) for lane in state.lanes}
        nouns = nouns_of(state)
        participants = HEROES.participants(state) if state.heroes else []
        return Highlights(
            verdict=self.verdict(state, latest_wave(state), verdict_on),
            players=self.with_departed(players_of(state)),
            gallery=self.gallery(state.players, "tower", participants),
            feats=self.feats(state.players, "tower", sides, nouns),
            trend=self.siege.trend(sides, nouns),
            totals=self.totals_in_words("creep"),
        )
