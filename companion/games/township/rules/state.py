"""A game of Township at one moment."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from companion.engine.model import Frozen
from companion.engine.rules.abacus import Abacus, RowColours
from companion.engine.rules.state import GameState
from ..content.factions import ROLES, Exact, Faction, Role, Stat
from ..content.scenario import HouseRules

PLAYERS = ("one", "two")
POSITIONS = range(1, 21)
ACTIONS_TO_POSITION = 3
QUIET_TURNS = 10  # after so many turns with no attack, one player alone may break off a battle

# "opening" is the starting income, "mission" the choice of one, and "trade" resource gathering.
Phase = Literal["opening", "roll-off", "income", "mission", "trade", "positioning", "battle"]
Mission = Literal["trade", "positioning", "battle"]
Manoeuvre = Literal["step", "leaf", "controller"]


def opponent(player: str) -> str:
    first, second = PLAYERS
    return second if player == first else first


class Side(Frozen):
    """What one player has."""

    faction: Faction
    abacus: Abacus
    kills: int = 0
    dead: tuple[Role, ...] = ()
    positions: dict[Role, int] = {}  # only a note: no rule reads it

    @property
    def name(self) -> str:
        return self.faction.name

    @property
    def living(self) -> list[Role]:
        return [role for role in ROLES if role not in self.dead]


class Boost(Frozen):
    """A spell's +1 to one multiplier of one unit."""

    player: str
    unit: Role
    stat: Stat
    turn: int  # the one turn in which it holds


class Battle(Frozen):
    """The battle that is running."""

    quiet: int = 0  # whole turns since the last attack
    boosts: tuple[Boost, ...] = ()
    # The rest is about this turn.
    moved: tuple[Role, ...] = ()
    controller: int = 0  # how often it has been used
    spell_rolled: bool = False
    truce: str | None = None  # who has offered to break off

    @property
    def turn_begun(self) -> bool:
        """Whether the active player has moved anything, or rolled for a spell, in this turn."""
        return bool(self.moved or self.controller or self.spell_rolled)


class Positioning(Frozen):
    """The positioning mission that is running: its target positions, and the actions used."""

    targets: tuple[int, ...]
    done: tuple[Manoeuvre, ...] = ()


class Strength(Frozen):
    """One side of a fight, with its working."""

    player: str
    unit: Role
    name: str
    row: int | None = None  # None if nothing was rolled
    beads: int = 0
    multiplier: Exact = Fraction(0)  # with any boost
    boosted: bool = False

    @property
    def value(self) -> Fraction:
        return self.beads * self.multiplier


class Take(Frozen):
    """Which beads does the winner of a trade take?"""

    kind: Literal["take"] = "take"
    player: str
    beads: int
    cells: int


class Reward(Frozen):
    """Where do the beads for a positioning go?"""

    kind: Literal["reward"] = "reward"
    player: str
    beads: int


class Spell(Frozen):
    """Which spell does this row's L3 bead pay for?"""

    kind: Literal["spell"] = "spell"
    player: str
    row: int


class Defence(Frozen):
    """What do the defender's real dice show?"""

    kind: Literal["defence"] = "defence"
    player: str
    unit: Role
    attack: Strength


Question = Annotated[Take | Reward | Spell | Defence, Field(discriminator="kind")]


class Game(GameState):
    rules: HouseRules
    kills_to_win: int
    colours: RowColours
    sides: dict[str, Side]
    phase: Phase
    active: str = PLAYERS[0]
    turn: int = 0  # each player's turn has its own number
    opening_rolls: int = 0  # starting income still to roll, of both players together
    positioning: Positioning | None = None
    battle: Battle | None = None
    question: Question | None = None
    winner: str | None = None
    far: str | None = None  # who sits across the table, so that their half is turned around

    @property
    def side(self) -> Side:
        """The side whose turn it is."""
        return self.sides[self.active]

    @property
    def waiting_for(self) -> str:
        """The player who must act next, which is not the active one if the other is asked."""
        return self.question.player if self.question else self.active

    def row_name(self, row: int) -> str:
        """Return a row's number and colour, such as "3 Yellow"."""
        return f"{row} {self.colours[row - 1].capitalize()}"

    def boosts(self, player: str, unit: Role) -> list[Boost]:
        """Return a unit's boosts: those that hold now, and those that are still to come."""
        if not self.battle:
            return []
        return [
            boost for boost in self.battle.boosts if boost.player == player and boost.unit == unit
        ]
