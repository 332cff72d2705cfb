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
    sides: int
    purpose: str


class NeedsDie(Refused):
    """The faces ran out. A screen learns which real die to ask for from this."""

    def __init__(self, die: Die) -> None:
        super().__init__(f"Roll a d{die.sides} for {die.purpose}.")
        self.die = die


class Play(BasePlay[Game]):
    def __init__(self, game: Game, action: Action | None = None) -> None:
        super().__init__(game)
        faces = action.faces if isinstance(action, Rolling) else None
        self.faces = None if faces is None else list(faces)  # real dice that are not used yet
        self._app_finishes = isinstance(action, Rolling) and action.app_finishes
        self._thrown: list[tuple[int, int]] = []

    def require_all_dice_used(self) -> None:
        if self.faces:
            raise Refused("That is more dice than this roll needs.")

    def require(self, doing: str, phase: Phase) -> None:
        if self.game.phase != phase:
            raise WrongPhase(f"You can {doing} only {_WHEN[phase]}.")

    def answer(self, kind: type[Asked]) -> Asked:
        """Closes the open question, which must be of this kind."""
        if not isinstance(question := self.game.question, kind):
            raise WrongPhase("That answers no open question.")
        self.set(question=None)
        return question

    def side(self, player: str) -> Side:
        if player not in self.game.sides:
            raise Refused("This game has no such player.")
        return self.game.sides[player]

    def change_side(self, player: str, **changes: Changes[Side]) -> None:
        self.set(sides={**self.game.sides, player: self.side(player).replace(**changes)})

    def tell_of(self, player: str, kind: type[OfSide], **fields: Any) -> None:
        self.tell(kind(player=player, side=self.side(player).name, **fields))

    @contextmanager
    def throw(self, purpose: str) -> Iterator[None]:
        """The dice that are rolled inside are told of together."""
        self._thrown = []
        yield
        self.tell(Thrown(purpose=purpose, dice=tuple(self._thrown)))

    def roll(self, stream: str, sides: int, purpose: str) -> int:
        if self.faces is None or (self._app_finishes and not self.faces):
            face = self.face(stream, sides)
        elif not self.faces:
            raise NeedsDie(Die(sides, purpose))
        else:
            face = self.faces.pop(0)
            face = 10 if (sides, face) == (10, 0) else face
            if not 1 <= face <= sides:
                raise Refused(f"A d{sides} cannot show {face}.")
        self._thrown.append((sides, face))
        return face

    def held(self, player: str, row: int, category: int) -> int:
        if row not in ROWS or category not in CATEGORIES:
            raise Refused("An abacus has rows 1 to 10, and L1 to L4.")
        return self.side(player).abacus.at(row, category)

    def slide(self, player: str, row: int, category: int, change: int, reason: Reason) -> None:
        if change:
            self.change_side(player, abacus=self.side(player).abacus.slid(row, category, change))
            cell = {"row": row, "colour": self.game.colours[row - 1], "category": category}
            self.tell_of(player, Slid, **cell, change=change, reason=reason)

    def pay_to_move(self, row: int | None) -> None:
        player, side = self.game.active, self.game.side
        if row is None and (row := calculations.row_to_pay(side.abacus)) is None:
            raise CannotAfford(f"That costs an L4 bead, and there is none for {side.name}.")
        if not self.held(player, row, MOVEMENT):
            raise CannotAfford(f"Row {self.game.row_name(row)} holds no L4 bead.")
        self.slide(player, row, MOVEMENT, -1, "move")
