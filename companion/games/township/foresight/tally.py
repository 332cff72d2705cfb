"""The debrief of Township."""

from collections import Counter
from collections.abc import Mapping, Sequence

from companion.engine.debriefing import Cell, CounterReading, DebriefTable, turn_by_turn
from companion.engine.highlights import Highlights
from companion.engine.rules.events import Event
from companion.engine.words import count
from ..rules import events as happened
from ..rules.state import PLAYERS, Game
from .highlights import best_unit, closest_call, killers, verdict

_Counts = Counter[tuple[str, str]]  # by player, and then by a mission, a reason or a unit's name

_MISSION_NAMES = {"trade": "resource gathering", "positioning": "positioning", "battle": "battle"}
# Any other reason for which beads move is shown as it is.
_REASON_NAMES = {"reward": "positioning", "move": "moves", "spell": "spells", "attack": "attacks"}


class TownshipTally:
    """Counts missions, attacks and beads as a game's events are added to it."""

    axis = "Turn"

    def __init__(self) -> None:
        self.missions_launched: _Counts = Counter()
        self.missions_won: _Counts = Counter()
        self.beads_gained: _Counts = Counter()
        self.beads_spent: _Counts = Counter()
        self.attacks: _Counts = Counter()
        self.kills: _Counts = Counter()
        self.fights: list[happened.Fought] = []
        self.beads_lost = 0
        self.spells = 0
        self._launcher = ""  # who chose the latest mission; only they can win it

    def add(self, state: Game, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case happened.Slid():
                    self._add_slide(event)
                case happened.Lost():
                    self.beads_lost += event.beads
                case happened.Launched():
                    self.missions_launched[event.player, event.mission] += 1
                    self._launcher = event.player
                case happened.Dealt() if event.player == self._launcher:
                    self.missions_won[event.player, "trade"] += 1
                case happened.Positioned() if event.reward:
                    self.missions_won[event.player, "positioning"] += 1
                case happened.Fought():
                    self._add_fight(event)

    def _add_slide(self, slide: happened.Slid) -> None:
        counts = self.beads_gained if slide.change > 0 else self.beads_spent
        counts[slide.player, slide.reason] += abs(slide.change)
        if slide.reason == "spell":
            self.spells += 1

    def _add_fight(self, fight: happened.Fought) -> None:
        self.fights.append(fight)
        attacker = (fight.player, fight.attack.name)
        self.attacks[attacker] += 1
        self.kills.setdefault(attacker, 0)  # so that a unit with no kill is listed too
        if fight.killed:
            self.kills[attacker] += 1
            if fight.player == self._launcher:
                self.missions_won[fight.player, "battle"] += 1

    def events_in_ended_turn(self, events: Sequence[Event]) -> int:
        """Return how many of an action's events come before a new turn, or 0 if none begins."""
        for index, event in enumerate(events):
            if isinstance(event, happened.TurnBegan):
                return index
        return 0

    def reading(self, state: Game, later: Sequence[Event] = ()) -> CounterReading:
        """Return each player's beads and kills, as one point of the debrief's charts."""
        names = _names(state)
        sides = {names[player]: state.sides[player] for player in PLAYERS}
        return CounterReading(
            f"Turn {state.turn}" if state.turn else "Set-up",
            str(state.turn) if state.turn else "",
            {
                "Beads held": {name: side.abacus.total() for name, side in sides.items()},
                "Kills": {name: side.kills for name, side in sides.items()},
            },
        )

    def figures(self, state: Game) -> Mapping[str, Cell]:
        return {
            "Turns": state.turn,
            "Missions": self.missions_launched.total(),
            "Attacks": self.attacks.total(),
            "Kills": self.kills.total(),
            "Spells cast": self.spells,
            "Beads that did not fit": self.beads_lost,
        }

    def listings(self, state: Game) -> Sequence[DebriefTable]:
        names = _names(state)
        missions: list[list[Cell]] = []
        for player in PLAYERS:
            for mission, mission_name in _MISSION_NAMES.items():
                launched = self.missions_launched[player, mission]
                won = self.missions_won[player, mission]
                missions.append([f"{names[player]}: {mission_name}", launched, won])
        units: list[list[Cell]] = [
            [f"{unit} ({names[player]})", kills, self.attacks[player, unit]]
            for (player, unit), kills in self.kills.most_common()
        ]
        return [
            DebriefTable("Missions", ("Mission", "Launched", "Won"), missions),
            DebriefTable("By unit", ("Unit", "Kills", "Attacks"), units),
            DebriefTable("Beads gained", ("From", "Beads"), _bead_rows(self.beads_gained, names)),
            DebriefTable(
                "Beads given up", ("To", "Beads"), _bead_rows(self.beads_spent, names), "bad"
            ),
        ]

    def highlights(self, state: Game, readings: Sequence[CounterReading]) -> Highlights:
        names = _names(state)
        gallery = killers(state, names, self.fights)
        feats = [best_unit(gallery), closest_call(state, self.fights)]
        return Highlights(
            verdict=verdict(state, names),
            players=list(names.values()),
            gallery=gallery,
            feats=[feat for feat in feats if feat],
            trend=turn_by_turn(readings, "Beads held") if state.turn else None,
            totals=[
                count(state.turn, "turn"),
                count(self.missions_launched.total(), "mission"),
                count(self.attacks.total(), "attack"),
            ],
        )


def _bead_rows(counts: _Counts, names: Mapping[str, str]) -> list[list[Cell]]:
    """Return a row for each player and reason, with each player's largest count first."""
    rows: list[list[Cell]] = []
    for player in PLAYERS:
        for (owner, reason), beads in counts.most_common():
            if owner == player:
                rows.append([f"{names[player]}: {_REASON_NAMES.get(reason, reason)}", beads])
    return rows


def _names(state: Game) -> dict[str, str]:
    """Return each player's faction name, numbered if both are the same."""
    names = {player: state.sides[player].name for player in PLAYERS}
    if len(set(names.values())) > 1:
        return names
    return {player: f"{names[player]} {number}" for number, player in enumerate(PLAYERS, 1)}
