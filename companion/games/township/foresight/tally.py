"""The debrief of Township."""

from collections import Counter
from collections.abc import Mapping, Sequence

from companion.engine.debriefing import Cell, Listing, Reading
from companion.engine.rules.events import Event
from ..rules import events as happened
from ..rules.state import PLAYERS, Game

_MISSIONS = {"trade": "Resource gathering", "positioning": "Positioning", "battle": "Battle"}
_REASONS = {"reward": "positioning", "move": "moves", "spell": "spells", "attack": "attacks"}


class TownshipTally:
    axis = "Turn"

    def __init__(self) -> None:
        # Each is keyed by a player and then by a mission, a reason or a unit.
        self.launched, self.won = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        self.gained, self.spent = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        self.attacks, self.kills = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        self.overflow = self.spells = 0
        self._launcher = ""

    def add(self, state: Game, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case happened.Slid():
                    moved = self.gained if event.change > 0 else self.spent
                    moved[event.player, event.reason] += abs(event.change)
                    self.spells += event.reason == "spell"
                case happened.Lost():
                    self.overflow += event.beads
                case happened.Launched():
                    self.launched[event.player, event.mission] += 1
                    self._launcher = event.player
                case happened.Dealt():
                    self.won[event.player, "trade"] += event.player == self._launcher
                case happened.Positioned():
                    self.won[event.player, "positioning"] += bool(event.reward)
                case happened.Fought():
                    self.attacks[event.player, event.attack.name] += 1
                    self.kills[event.player, event.attack.name] += event.killed
                    self.won[event.player, "battle"] += (
                        event.killed and event.player == self._launcher
                    )

    def turn_ends(self, events: Sequence[Event]) -> int:
        return next((at for at, e in enumerate(events) if isinstance(e, happened.TurnBegan)), 0)

    def reading(self, state: Game, later: Sequence[Event] = ()) -> Reading:
        names = _names(state)
        return Reading(
            f"Turn {state.turn}" if state.turn else "Set-up",
            str(state.turn or ""),
            {
                "Beads held": {names[p]: state.sides[p].abacus.total() for p in PLAYERS},
                "Kills": {names[p]: state.sides[p].kills for p in PLAYERS},
            },
        )

    def figures(self, state: Game) -> Mapping[str, Cell]:
        return {
            "Turns": state.turn,
            "Missions": self.launched.total(),
            "Attacks": self.attacks.total(),
            "Kills": self.kills.total(),
            "Spells cast": self.spells,
            "Beads that did not fit": self.overflow,
        }

    def listings(self, state: Game) -> Sequence[Listing]:
        names = _names(state)

        def beads(moved: Counter[tuple[str, str]]) -> list[list[Cell]]:
            rows = sorted(moved.items(), key=lambda row: (row[0][0], -row[1]))
            return [[f"{names[p]}: {_REASONS.get(why, why)}", n] for (p, why), n in rows]

        missions: list[list[Cell]] = [
            [f"{names[p]}: {title.lower()}", self.launched[p, mission], self.won[p, mission]]
            for p in PLAYERS
            for mission, title in _MISSIONS.items()
        ]
        units: list[list[Cell]] = [
            [f"{unit} ({names[p]})", kills, self.attacks[p, unit]]
            for (p, unit), kills in self.kills.most_common()
        ]
        return [
            Listing("Missions", ("Mission", "Launched", "Won"), missions),
            Listing("By unit", ("Unit", "Kills", "Attacks"), units),
            Listing("Beads gained", ("From", "Beads"), beads(self.gained)),
            Listing("Beads given up", ("To", "Beads"), beads(self.spent), "bad"),
        ]


def _names(state: Game) -> dict[str, str]:
    """Both sides may be one faction."""
    names = {player: state.sides[player].name for player in PLAYERS}
    same = len(set(names.values())) == 1
    return {p: f"{name} {n}" if same else name for n, (p, name) in enumerate(names.items(), 1)}
