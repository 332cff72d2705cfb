"""The units that a seat has marked at a Free table, to change them together."""

from collections.abc import Mapping
from typing import Any, Self

from companion.engine.rules.actions import Action
from companion.engine.rules.marks import BaseMarks
from . import actions
from .state import Game


class Marks(BaseMarks[Game]):
    """The ids of the marked units. A mark outlasts the turn, and goes when its unit does."""

    units: tuple[str, ...] = ()

    def still_meant(self, game: Game) -> Self:
        return self.replace(units=tuple(key for key in self.units if key in game.units))

    def left_after(self, action: Action) -> Self:
        """Return the marks that remain. Only a change of health or XP leaves units marked."""
        if not isinstance(
            action, actions.Remove | actions.SetStatus | actions.Activate | actions.SetOwner
        ):
            return self
        return self.replace(units=tuple(key for key in self.units if key not in action.units))

    @classmethod
    def from_bare(cls, bare: Mapping[str, Any], game: Game) -> Self:
        """Read marks from an older save, which lists the ids under "marks"."""
        return cls(units=bare["marks"])
