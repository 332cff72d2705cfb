"""A game of Township at one moment, and the words that the whole game uses.

Each player has an abacus of ten rows. A bead is free, or is in one of four categories: L1 offence,
L2 defence, L3 spell or L4 movement. A cell is one category of one row.

The board has 20 numbered positions: four on a path, and four on each of four platforms. A position
on a platform is called a leaf. The platforms can move, and to move them is to use the controller.

`content/reference.py` has the rules in full.
"""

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
ACTIONS_TO_POSITION = 3  # how many actions a positioning mission allows
QUIET_TURNS = 10  # after so many turns with no attack, one player alone may break off a battle

# "opening" is the starting income, "mission" the choice of one, and "trade" resource gathering.
Phase = Literal["opening", "roll-off", "income", "mission", "trade", "positioning", "battle"]
Mission = Literal["trade", "positioning", "battle"]
# A positioning action: a unit steps along the path, a unit steps to another leaf, or the
# controller moves platforms.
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
    positions: dict[Role, int] = {}  # where units stand; only a note, which no rule reads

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
    moved: tuple[Role, ...] = ()  # the units that have moved
    controller: int = 0  # how many times the player has used the controller to move platforms
    spell_rolled: bool = False
    truce: str | None = None  # the player who has offered to break off, or None

    @property
    def turn_begun(self) -> bool:
        """Whether the active player has moved anything, or rolled for a spell, in this turn."""
        return bool(self.moved or self.controller or self.spell_rolled)


class Positioning(Frozen):
    """The positioning mission that is running: its target positions, and the actions used."""

    targets: tuple[int, ...]
    done: tuple[Manoeuvre, ...] = ()


class Strength(Frozen):
    """The attack or the defence in one fight: the beads spent, and what multiplies them."""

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
    """The open question of which beads the winner of resource gathering takes."""

    kind: Literal["take"] = "take"
    player: str
    beads: int  # the most that may be taken
    cells: int  # the most cells of the other abacus that they may come from


class Reward(Frozen):
    """The open question of which cells get the beads that a positioning mission earned."""

    kind: Literal["reward"] = "reward"
    player: str
    beads: int


class Spell(Frozen):
    """The open question of which spell to cast, paid for by an L3 (spell) bead of `row`."""

    kind: Literal["spell"] = "spell"
    player: str
    row: int


class Defence(Frozen):
    """The open question of what the defender's real dice show, against a rolled attack."""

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
    active: str = PLAYERS[0]  # whose turn it is
    turn: int = 0  # each player's turn has its own number; 0 before the first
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
