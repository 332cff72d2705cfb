"""The units that a seat has marked at a Free table, to change them together."""

from collections.abc import Mapping
from typing import Any, Self

from companion.engine.rules.actions import Action
from companion.engine.rules.marks import BaseMarks
from . import actions
from .state import Game


class Marks(BaseMarks[Game]):
    """A mark here means only "this unit", so it lasts for as long as the unit does."""

    units: tuple[str, ...] = ()

    def still_meant(self, game: Game) -> Self:
        return self.replace(units=tuple(key for key in self.units if key in game.units))

    def left_after(self, action: Action) -> Self:
        if not isinstance(action, actions.Remove | actions.SetStatus):
            return self
        return self.replace(units=tuple(key for key in self.units if key not in action.units))

    @classmethod
    def from_bare(cls, bare: Mapping[str, Any], game: Game) -> Self:
        return cls(units=bare["marks"])
