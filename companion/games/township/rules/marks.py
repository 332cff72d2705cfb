"""A seat's marks in Township: the dice, beads and units that it has entered and not yet sent.

Marks are entered for one `Occasion`, such as a player's income or their choice of beads. When the
game moves on to another occasion they are dropped. When the game changes within one occasion, as by
a correction, `still_meant` keeps those that the rules would still accept.
"""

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

# Each kind of roll, by the name under which marks and the journal store it.
ROLLS = {kind.__name__: kind for kind in actions.Rolling.__subclasses__()}
_ROLL_DUE_IN_PHASE: dict[str, type[actions.Rolling]] = {
    "opening": actions.RollStartingIncome,
    "roll-off": actions.RollOff,
    "income": actions.RollIncome,
}

Cells = tuple[tuple[int, int], ...]  # a row and a category for each bead


def counted(cells: Cells) -> tuple[Beads, ...]:
    """Return beads that were picked one at a time, added up by cell."""
    return gathered(Beads(row=row, category=category, count=1) for row, category in cells)


def why_not_pick(game: Game, cells: Cells, cell: Cell) -> str:
    """Return why one more bead cannot be picked from this cell, or "" if it can."""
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
        """Return what this game is deciding."""
        return cls(
            player=game.active,
            phase=game.phase,
            opening_rolls=game.opening_rolls,
            question=game.question.kind if game.question else None,
        )


class Marks(BaseMarks[Game]):
    occasion: Occasion | None = None  # what the other fields were entered for; None if blank
    rolling: str = ""  # the key in `ROLLS` of a roll that the player has started, or ""
    faces: tuple[tuple[int, int], ...] = ()  # the sides and face of each real die entered
    chosen: Cells | None = None  # the picked beads; with None, the app's proposal stands
    unit: Role | None = None  # the attacker
    target: Role | None = None

    def entered(self, game: Game, **changes: Changes[Self]) -> Self:
        """Return these marks with the changes made, and tied to the game's present occasion."""
        return self.replace(occasion=Occasion.of(game), **changes)._blank_if_empty()

    @classmethod
    def short_of_the_last_die(cls, game: Game, roll: actions.Rolling) -> Self:
        """Return the marks as they stood before the last real die of this roll was entered."""
        marks = cls()
        if isinstance(roll, actions.Attack):
            marks = marks.replace(unit=roll.unit, target=roll.target)
        if marks.roll(game) is None:
            marks = marks.replace(rolling=type(roll).__name__)
        all_but_last = (roll.faces or ())[:-1]
        faces = []
        for place, face in enumerate(all_but_last):
            if die := next_die(game, roll.replace(faces=all_but_last[:place])):
                faces.append((die.sides, face))
        return marks.entered(game, faces=tuple(faces))

    def _blank_if_empty(self) -> Self:
        """Return blank marks if these hold nothing but an occasion, and otherwise these."""
        blank = type(self)()
        return blank if self.replace(occasion=None) == blank else self

    def roll(self, game: Game) -> actions.Rolling | None:
        """Return the roll that the player has started or that the game awaits, or None."""
        if game.winner:
            return None
        if isinstance(game.question, Defence):
            return actions.Defend()
        if self.rolling == actions.Attack.__name__:
            if not (self.unit and self.target):
                return None
            return actions.Attack(unit=self.unit, target=self.target)
        kind = _ROLL_DUE_IN_PHASE.get(game.phase) or ROLLS.get(self.rolling)
        return kind() if kind else None

    def still_meant(self, game: Game) -> Self:
        """Return whatever still fits the game, so that a correction loses no more than it must."""
        if game.winner or self.occasion != Occasion.of(game):
            return type(self)()
        remaining = self
        if not self._roll_fits(game):
            remaining = remaining.replace(rolling="", faces=())
        if self.unit in game.side.dead:
            remaining = remaining.replace(unit=None)
        if self.target in game.sides[opponent(game.active)].dead:
            remaining = remaining.replace(target=None)
        if self.chosen:
            fitting: Cells = ()
            for cell in self.chosen:
                if not why_not_pick(game, fitting, Cell(*cell)):
                    fitting += (cell,)
            remaining = remaining.replace(chosen=fitting)
        return remaining._blank_if_empty()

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
        """Return the marks that this action has not used up."""
        if isinstance(action, actions.TakeBeads | actions.PlaceReward):
            return type(self)()
        if not isinstance(action, actions.Rolling):
            return self
        entered_faces = tuple(face for _, face in self.faces)
        sent_faces = action.faces or ()
        uses_entered_dice = sent_faces[: len(entered_faces)] == entered_faces
        if not uses_entered_dice:
            return self
        if isinstance(action, actions.Attack):
            return type(self)()
        return self.replace(rolling="", faces=())._blank_if_empty()

    def loss(self, left: Self) -> str:
        """Return what to tell a seat whose marks a change in the game has cut down to `left`."""
        if left.faces != self.faces:
            return "The game has changed, so the dice that you had tapped no longer all hold."
        if self.chosen and left.chosen != self.chosen:
            return "The game has changed, so the beads that you had picked no longer all hold."
        return LAPSED

    @classmethod
    def from_bare(cls, bare: Mapping[str, Any], game: Game) -> Self:
        """Read marks from an older save, which has no occasion, and tie them to the game's."""
        return cls(
            occasion=Occasion.of(game),
            rolling=bare["rolling"],
            faces=bare["faces"],
            chosen=bare["chosen"],
            unit=bare["unit"],
            target=bare["target"],
        )
