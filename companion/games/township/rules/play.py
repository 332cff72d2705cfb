"""The working copy on which one action is played out."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from companion.engine.errors import CannotAfford, Refused, WrongPhase
from companion.engine.model import Changes
from companion.engine.rules.abacus import CATEGORIES, MOVEMENT, ROWS
from companion.engine.rules.actions import Action
from companion.engine.rules.play import BasePlay
from . import calculations
from .actions import Rolling
from .events import OfSide, Reason, Slid, Thrown
from .state import Game, Phase, Side

Asked = TypeVar("Asked")

_WHEN: dict[Phase, str] = {
    "opening": "before the first turn",
    "roll-off": "before the first turn, after any starting income",
    "income": "at the start of a turn",
    "mission": "after income, when no mission is running",
    "trade": "while gathering resources",
    "positioning": "while positioning",
    "battle": "in a battle, after income",
}


class Die(NamedTuple):
    """A real die that a player must roll, and what it decides."""

    sides: int
    purpose: str


class NeedsDie(Refused):
    """An action needs one more real die than it brought. `die` tells a screen which to ask for."""

    def __init__(self, die: Die) -> None:
        super().__init__(f"Roll a d{die.sides} for {die.purpose}.")
        self.die = die


class Play(BasePlay[Game]):
    """A game that one action is changing, with the real dice that the action brought."""

    def __init__(self, game: Game, action: Action | None = None) -> None:
        super().__init__(game)
        self._unused_faces: list[int] | None = None  # None if the app rolls every die
        self._app_finishes = False
        self._thrown: list[tuple[int, int]] = []  # sides and face
        if isinstance(action, Rolling):
            self._app_finishes = action.app_finishes
            if action.faces is not None:
                self._unused_faces = list(action.faces)

    def require_all_dice_used(self) -> None:
        if self._unused_faces:
            raise Refused("That is more dice than this roll needs.")

    def require(self, doing: str, phase: Phase) -> None:
        """Refuse unless the game is in this phase. `doing` names the action, such as "attack"."""
        if self.game.phase != phase:
            raise WrongPhase(f"You can {doing} only {_WHEN[phase]}.")

    def answer(self, kind: type[Asked]) -> Asked:
        """Close the open question and return it. Refuse unless it is of this kind."""
        question = self.game.question
        if not isinstance(question, kind):
            raise WrongPhase("That answers no open question.")
        self.set(question=None)
        return question

    def side(self, player: str) -> Side:
        """Return a player's side, or refuse if there is no such player."""
        if player not in self.game.sides:
            raise Refused("This game has no such player.")
        return self.game.sides[player]

    def change_side(self, player: str, **changes: Changes[Side]) -> None:
        self.set(sides={**self.game.sides, player: self.side(player).replace(**changes)})

    def tell_of(self, player: str, kind: type[OfSide], **fields: Any) -> None:
        """Log an event about a player, filling in their faction's name."""
        self.tell(kind(player=player, side=self.side(player).name, **fields))

    @contextmanager
    def throw(self, purpose: str) -> Iterator[None]:
        """Log all the dice that are rolled inside this block as one event."""
        self._thrown = []
        yield
        self.tell(Thrown(purpose=purpose, dice=tuple(self._thrown)))

    def roll(self, stream: str, sides: int, purpose: str) -> int:
        """Return the next real die's face, or one that the app rolls.

        `stream` names the seeded sequence that the app rolls from, one for each kind of roll.
        Raise NeedsDie if a real die is due and the action has brought no more.
        """
        if self._unused_faces:
            face = self._unused_faces.pop(0)
            if sides == 10 and face == 0:  # a real d10 has a 0 in place of its 10
                face = 10
            if not 1 <= face <= sides:
                raise Refused(f"A d{sides} cannot show {face}.")
        elif self._unused_faces is None or self._app_finishes:
            face = self.face(stream, sides)
        else:
            raise NeedsDie(Die(sides, purpose))
        self._thrown.append((sides, face))
        return face

    def require_cell(self, row: int, category: int) -> None:
        if row not in ROWS or category not in CATEGORIES:
            raise Refused("An abacus has rows 1 to 10, and L1 to L4.")

    def beads_in(self, player: str, row: int, category: int) -> int:
        """Return the number of beads in a player's cell, or refuse if there is no such cell."""
        self.require_cell(row, category)
        return self.side(player).abacus.at(row, category)

    def slide(self, player: str, row: int, category: int, change: int, reason: Reason) -> None:
        """Add beads to a cell, or take them out if `change` is negative, and log it."""
        if change == 0:
            return
        self.change_side(player, abacus=self.side(player).abacus.slid(row, category, change))
        colour = self.game.colours[row - 1]
        self.tell_of(
            player, Slid, row=row, colour=colour, category=category, change=change, reason=reason
        )

    def pay_to_move(self, row: int | None) -> None:
        """Spend one of the active player's L4 beads. With no row, the app picks one."""
        player = self.game.active
        side = self.game.side
        if row is None:
            row = calculations.row_to_pay(side.abacus)
        if row is None:
            raise CannotAfford(f"That costs an L4 bead, and there is none for {side.name}.")
        if not self.beads_in(player, row, MOVEMENT):
            raise CannotAfford(f"Row {self.game.row_name(row)} holds no L4 bead.")
        self.slide(player, row, MOVEMENT, -1, "move")
