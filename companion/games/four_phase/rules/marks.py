"""What a seat can mark in Four-Phase, and what each mark means.

A mark is a monster that someone has ticked on the screen and not yet confirmed; it is no part of
the game's state. A seat is one player's, or the game master's, place at the game. Each kind of mark
records when it was made, and its `holds` says whether the mark still applies to the game as it is.
"""

from collections.abc import Mapping
from typing import Any, Self

from companion.engine.model import Frozen
from companion.engine.rules.actions import Action
from companion.engine.rules.marks import BaseMarks
from . import actions, attacks, monsters
from .state import Game, Splashing, Step


class Exit(Frozen):
    """A monster that has reached the exit."""

    monster: str
    turn: int

    def holds(self, game: Game) -> bool:
        same_movement = game.step == "movement" and game.turn == self.turn
        if game.result or not same_movement:
            return False
        monster = game.monsters.get(self.monster)
        return monster is not None and not monsters.why_not_leak(game, monster)


class Target(Frozen):
    """A monster at which the app is to roll for an area attack or a trap."""

    monster: str
    building: str
    turn: int
    step: Step
    # How often the building had rolled at it when it was marked. If another seat rolls, this no
    # longer matches and the mark lapses, so that the roll is not made twice.
    rolls_before: int

    @classmethod
    def of(cls, game: Game, building: str, monster: str) -> Self:
        """Return the mark of this monster as this building's target, as the game stands."""
        return cls(
            monster=monster,
            building=building,
            turn=game.turn,
            step=game.step,
            rolls_before=game.building(building).rolled.count(monster),
        )

    def holds(self, game: Game) -> bool:
        if game.result or not game.app_dice:
            return False
        building = game.buildings.get(self.building)
        monster = game.monsters.get(self.monster)
        if building is None or monster is None:
            return False
        if self != Target.of(game, self.building, self.monster):
            return False
        return not attacks.why_not_attack(game, building, monster)


class Splashed(Frozen):
    """A monster within reach of a splash."""

    monster: str
    by: Splashing  # the hit whose splash it is

    def holds(self, game: Game) -> bool:
        return self.by == game.question and self.monster in game.monsters


class Marks(BaseMarks[Game]):
    """One seat's marks. `BaseMarks` describes the methods that it overrides."""

    exits: tuple[Exit, ...] = ()
    targets: tuple[Target, ...] = ()  # all of one building
    splashed: tuple[Splashed, ...] = ()

    def still_meant(self, game: Game) -> Self:
        return self.replace(
            exits=tuple(mark for mark in self.exits if mark.holds(game)),
            targets=tuple(mark for mark in self.targets if mark.holds(game)),
            splashed=tuple(mark for mark in self.splashed if mark.holds(game)),
        )

    def left_after(self, action: Action) -> Self:
        match action:
            case actions.ReportLeaks():
                exits = tuple(mark for mark in self.exits if mark.monster not in action.monsters)
                return self.replace(exits=exits)
            case actions.RollAttack():
                targets = tuple(mark for mark in self.targets if mark.building != action.building)
                return self.replace(targets=targets)
            case actions.ReportSplash():
                return self.replace(splashed=())
        return self

    def attack(self) -> actions.RollAttack | None:
        """Return the roll at the marked targets, if there are any."""
        if not self.targets:
            return None
        targets = tuple(mark.monster for mark in self.targets)
        return actions.RollAttack(building=self.targets[0].building, targets=targets)

    def report(self, game: Game) -> Action | None:
        if game.question:
            return None
        if self.targets:  # a trap may stop a monster short of the exit
            return self.attack()
        if self.exits:
            return actions.ReportLeaks(monsters=tuple(mark.monster for mark in self.exits))
        return None

    def count_before(self, action: Action) -> bool:
        return isinstance(action, actions.MoveOn)

    @classmethod
    def from_bare(cls, bare: Mapping[str, Any], game: Game) -> Self:
        """Read marks that were stored as bare monster ids. Those under "out" are at the exit."""
        exits = tuple(Exit(monster=key, turn=game.turn) for key in bare["out"])
        if game.question:
            splashed = tuple(Splashed(monster=key, by=game.question) for key in bare["targets"])
            return cls(exits=exits, splashed=splashed)
        targets = tuple(Target.of(game, bare["building_id"], key) for key in bare["targets"])
        return cls(exits=exits, targets=targets)
