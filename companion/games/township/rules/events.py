"""What can happen in Township, and how each event reads. `side` is a faction's name."""

from fractions import Fraction
from typing import Literal

from companion.engine.rules.events import Corrected, Event, Noted
from companion.engine.table.news import Sign
from companion.engine.words import count, listed
from ..content.factions import Role, Stat, figure
from .state import Manoeuvre, Mission, Strength

Reason = Literal[
    "income", "trade", "reward", "move", "spell", "attack", "defence", "release", "correction"
]
MANOEUVRES: dict[Manoeuvre, str] = {
    "step": "a step along the path or onto a platform",
    "leaf": "a step to another leaf",
    "controller": "a use of the controller",
}


class OfSide(Event):
    """An event about one player. `side` is their faction's name."""

    player: str
    side: str


class Thrown(Event):
    """Some dice were rolled, for one purpose."""

    purpose: str
    dice: tuple[tuple[int, int], ...]  # sides and face, with those that were rolled again

    def line(self) -> str:
        faces = ", ".join(f"{face} (d{sides})" for sides, face in self.dice)
        return f"{self.purpose}: rolled {faces}"


class Slid(OfSide):
    """Beads went into a cell, or out if `change` is negative. Every abacus change logs one."""

    row: int
    colour: str
    category: int
    change: int
    reason: Reason

    def line(self) -> str:
        place = f"row {self.row} {self.colour}, L{self.category}"
        sign = "−" if self.change < 0 else "+"
        return f"{self.side}: {sign}{abs(self.change)} in {place} ({self.reason})"


class Lost(OfSide):
    """Some beads were earned, but did not fit or were not placed."""

    notice_tone = "warn"
    beads: int
    reason: Reason
    row: int | None = None  # the row that was full; None for a reward that was not placed

    def line(self) -> str:
        why = f"row {self.row} is full" if self.row else "not placed"
        return f"{self.side}: {count(self.beads, 'bead')} lost, {why}"


class WentFirst(OfSide):
    def line(self) -> str:
        return f"First turn: {self.side}"


class TurnBegan(OfSide):
    turn: int

    def line(self) -> str:
        return f"Turn {self.turn}: {self.side}"


class Launched(OfSide):
    """The player chose a mission."""

    mission: Mission

    def line(self) -> str:
        name = "resource gathering" if self.mission == "trade" else self.mission
        return f"{self.side} chose {name}"


def allowance(beads: int, cells: int) -> str:
    """Return how much a taker may take. The cells go unsaid if there is one for every bead."""
    if cells >= beads:
        return count(beads, "bead")
    return f"{count(beads, 'bead')} from at most {count(cells, 'cell')}"


class Dealt(OfSide):
    """The dice of resource gathering were rolled. The player is the one who takes."""

    proposer: str  # the player who chose the mission
    digits: tuple[int, int, int, int]  # the four d8: a, b, c and d
    rounded: int  # (a + b - c) / d; if it is odd, the proposer takes
    beads: int  # the most that may be taken
    cells: int  # the most cells that they may come from

    @property
    def working(self) -> str:
        """The sum that decides who takes, written out."""
        a, b, c, d = self.digits
        exact = Fraction(a + b - c, d)
        result = figure(exact)
        if exact != self.rounded:
            result = f"{result}, rounded to {self.rounded}"
        result = result.replace("-", "−")  # a true minus sign
        parity = "odd" if self.rounded % 2 == 1 else "even"
        return f"({a} + {b} − {c}) / {d} = {result}: {parity}"

    def line(self) -> str:
        return f"{self.working}. {self.side} may take {allowance(self.beads, self.cells)}"


class Took(OfSide):
    """The winner of resource gathering took this many beads from the other player."""

    beads: int

    def line(self) -> str:
        if not self.beads:
            return f"{self.side} took nothing"
        return f"{self.side} took {count(self.beads, 'bead')}"

    def sign(self) -> Sign | None:
        return Sign("abacus", self.line(), "good") if self.beads else None


class TargetsSet(Event):
    targets: tuple[int, ...]

    def line(self) -> str:
        if len(self.targets) == 1:
            return f"Fill position {self.targets[0]}"
        return f"Fill positions {listed(map(str, self.targets))}"


class Manoeuvred(OfSide):
    """The player used one of the three actions of positioning. `number` counts them from 1."""

    manoeuvre: Manoeuvre
    number: int

    def line(self) -> str:
        return f"{self.side}, action {self.number}: {MANOEUVRES[self.manoeuvre]}"


class Positioned(OfSide):
    """A positioning mission was won or given up."""

    reward: int  # the beads earned, or 0 if the targets were not filled

    def line(self) -> str:
        if not self.reward:
            return f"{self.side} did not fill the targets"
        return f"{self.side} filled the targets and earned {count(self.reward, 'bead')}"

    def sign(self) -> Sign | None:
        earned = f"{count(self.reward, 'bead')} earned"
        return Sign("bullseye", earned, "good") if self.reward else None


class Moved(OfSide):
    """The player paid for a move in a battle: of a unit, or of platforms by the controller."""

    unit: Role | None  # None if the controller was used
    name: str  # the unit's, or "" for the controller

    def line(self) -> str:
        return f"{self.name} moved" if self.unit else f"{self.side} used the controller"


class SpellRolled(OfSide):
    """The spellcaster called `name` rolled for a row, to find an L3 bead for a spell."""

    name: str
    row: int
    found: bool  # the row holds an L3 bead

    def line(self) -> str:
        if self.found:
            return f"{self.name} has an L3 bead in row {self.row}"
        return f"No L3 in row {self.row}: {self.name} casts nothing"


class Boosted(OfSide):
    """A spell gave +1 to one multiplier of a unit, which will hold in `turn`."""

    unit: Role
    name: str
    stat: Stat
    turn: int

    def line(self) -> str:
        return f"{self.name} has +1 to its {self.stat} multiplier in turn {self.turn}"

    def sign(self) -> Sign | None:
        return Sign("magic-swirl", f"{self.name}: +1 {self.stat}", "gold")


class BoostEnded(Boosted):
    notice_tone = "note"

    def line(self) -> str:
        return f"The {self.stat} boost on {self.name} has ended"

    def sign(self) -> None:
        return None


class Revived(OfSide):
    unit: Role
    name: str
    kill_taken_back: bool

    def line(self) -> str:
        if self.kill_taken_back:
            return f"{self.name} is revived, and the kill is taken back"
        return f"{self.name} is revived, and the kill still counts"

    def sign(self) -> Sign:
        return Sign("heart-plus", f"{self.name} is back", "good")


def working(strength: Strength, combat: str) -> str:
    """Return how a strength comes about, such as "3 × 1.5 = 4.5"."""
    if not strength.beads:
        return "0"
    multiplier = figure(strength.multiplier)
    if strength.boosted:
        multiplier = f"{multiplier} (boosted)"
    if combat == "multiply":
        return f"{strength.beads} × {multiplier} = {figure(strength.value)}"
    return f"{count(strength.beads, 'bead')}, ×{multiplier}"


class Fought(OfSide):
    """The player attacked. With no beads behind the attack, the defender spent nothing."""

    attack: Strength
    defence: Strength
    combat: Literal["multiply", "tie-break"]
    killed: bool

    def line(self) -> str:
        if not self.attack.beads:
            return f"No L1 in row {self.attack.row}: {self.attack.name} misses, and the turn ends"
        attack = f"{self.attack.name} {working(self.attack, self.combat)}"
        defence = f"{self.defence.name} {working(self.defence, self.combat)}"
        if self.killed:
            return f"{attack} beats {defence}"
        return f"{attack} does not beat {defence}"

    def sign(self) -> Sign | None:
        if self.killed or not self.attack.beads:
            return None
        return Sign("shield", f"{self.defence.name} holds", "gold")


class Died(OfSide):
    unit: Role
    name: str

    def line(self) -> str:
        return f"{self.name} died"

    def sign(self) -> Sign:
        return Sign("death-skull", self.line(), "bad")


class BattleEnded(Event):
    why: Literal["kill", "agreed", "quiet"]

    def line(self) -> str:
        return "The battle is over" if self.why == "kill" else "The battle is broken off"


class Won(OfSide):
    kills: int

    def line(self) -> str:
        return f"{self.side} won, with {count(self.kills, 'kill')}"


EVENTS = (
    Thrown,
    Slid,
    Lost,
    WentFirst,
    TurnBegan,
    Launched,
    Dealt,
    Took,
    TargetsSet,
    Manoeuvred,
    Positioned,
    Moved,
    SpellRolled,
    Boosted,
    BoostEnded,
    Revived,
    Fought,
    Died,
    BattleEnded,
    Won,
    Corrected,
    Noted,
)
