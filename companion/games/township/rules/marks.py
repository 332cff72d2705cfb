"""What a seat has entered in Township and not yet sent: dice, beads and units."""

from collections.abc import Mapping
from typing import Any, Self

from companion.engine.errors import MOVED_ON, Refused
from companion.engine.model import Changes, Frozen
from companion.engine.rules.abacus import Beads, Cell, gathered
from companion.engine.rules.actions import Action
from companion.engine.rules.marks import LAPSED, BaseMarks
from ..content.factions import Role
from . import actions, calculations
from .ruleset import next_die
from .state import Defence, Game, Reward, Take, opponent

ROLLS = {kind.__name__: kind for kind in actions.Rolling.__subclasses__()}
_DUE: dict[str, type[actions.Rolling]] = {
    "opening": actions.RollStartingIncome,
    "roll-off": actions.RollOff,
    "income": actions.RollIncome,
}

Cells = tuple[tuple[int, int], ...]  # a row and a category for each bead


def counted(cells: Cells) -> tuple[Beads, ...]:
    return gathered(Beads(row=row, category=category, count=1) for row, category in cells)


def why_not_pick(game: Game, cells: Cells, cell: Cell) -> str:
    """Say why one more bead cannot be picked from this cell, or nothing if it can."""
    if not isinstance(game.question, Take | Reward):
        return MOVED_ON
    return calculations.objection(game, game.question, counted((*cells, cell)))


class Occasion(Frozen):
    """What is being decided. The turn's number is no part of it, so it can be corrected."""

    player: str
    phase: str
    opening_rolls: int
    question: str | None

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(
            player=game.active,
            phase=game.phase,
            opening_rolls=game.opening_rolls,
            question=game.question.kind if game.question else None,
        )


class Marks(BaseMarks[Game]):
    occasion: Occasion | None = None  # for which all the rest were entered
    rolling: str = ""  # the kind of roll that was asked for
    faces: tuple[tuple[int, int], ...] = ()  # sides and face
    chosen: Cells | None = None  # with None, the app's proposal stands
    unit: Role | None = None
    target: Role | None = None

    def entered(self, game: Game, **changes: Changes[Self]) -> Self:
        """Return these marks with some changed, as meant for what that state is deciding."""
        return self.replace(occasion=Occasion.of(game), **changes)._or_none()

    @classmethod
    def short_of_the_last_die(cls, game: Game, roll: actions.Rolling) -> Self:
        """Return the marks as they stood before the last real die of this roll was entered."""
        marks = cls()
        if isinstance(roll, actions.Attack):
            marks = marks.replace(unit=roll.unit, target=roll.target)
        if marks.roll(game) is None:
            marks = marks.replace(rolling=type(roll).__name__)
        kept = (roll.faces or ())[:-1]
        faces = []
        for place, face in enumerate(kept):
            if die := next_die(game, roll.replace(faces=kept[:place])):
                faces.append((die.sides, face))
        return marks.entered(game, faces=tuple(faces))

    def _or_none(self) -> Self:
        nothing = type(self)()
        return nothing if self.replace(occasion=None) == nothing else self

    def roll(self, game: Game) -> actions.Rolling | None:
        """Return the roll that was asked for, or that the game cannot go on without."""
        if game.winner:
            return None
        if isinstance(game.question, Defence):
            return actions.Defend()
        if self.rolling == actions.Attack.__name__:
            if not (self.unit and self.target):
                return None
            return actions.Attack(unit=self.unit, target=self.target)
        kind = _DUE.get(game.phase) or ROLLS.get(self.rolling)
        return kind() if kind else None

    def still_meant(self, game: Game) -> Self:
        """Return whatever still fits the game, so that a correction loses no more than it must."""
        if game.winner or self.occasion != Occasion.of(game):
            return type(self)()
        left = self
        if not self._roll_fits(game):
            left = left.replace(rolling="", faces=())
        if self.unit in game.side.dead:
            left = left.replace(unit=None)
        if self.target in game.sides[opponent(game.active)].dead:
            left = left.replace(target=None)
        if self.chosen:
            fitting: Cells = ()
            for cell in self.chosen:
                if not why_not_pick(game, fitting, Cell(*cell)):
                    fitting += (cell,)
            left = left.replace(chosen=fitting)
        return left._or_none()

    def _roll_fits(self, game: Game) -> bool:
        """Say whether the roll is still allowed, and asks for the dice that have been entered."""
        roll = self.roll(game)
        if roll is None:
            return not (self.rolling or self.faces)
        faces: tuple[int, ...] = ()
        try:
            for sides, face in self.faces:
                die = next_die(game, roll.replace(faces=faces))
                if die is None or die.sides != sides:
                    return False
                faces += (face,)
            next_die(game, roll.replace(faces=faces))
        except Refused:
            return False
        return True

    def left_after(self, action: Action) -> Self:
        if isinstance(action, actions.TakeBeads | actions.PlaceReward):
            return type(self)()
        if not isinstance(action, actions.Rolling):
            return self
        entered = tuple(face for _, face in self.faces)
        if (action.faces or ())[: len(entered)] != entered:
            return self
        if isinstance(action, actions.Attack):
            return type(self)()
        return self.replace(rolling="", faces=())._or_none()

    def loss(self, left: Self) -> str:
        if left.faces != self.faces:
            return "The game has changed, so the dice that you had tapped no longer all hold."
        if self.chosen and left.chosen != self.chosen:
            return "The game has changed, so the beads that you had picked no longer all hold."
        return LAPSED

    @classmethod
    def from_bare(cls, bare: Mapping[str, Any], game: Game) -> Self:
        return cls(
            occasion=Occasion.of(game),
            rolling=bare["rolling"],
            faces=bare["faces"],
            chosen=bare["chosen"],
            unit=bare["unit"],
            target=bare["target"],
        )
