"""Everything that players can do in Four-Phase."""

from typing import Literal

from companion.engine.rules.actions import Action
from ..content.profiles import BuildingKind, EffectKind
from .state import PLAYER


class MoveOn(Action):
    """End this step. With app dice, that first rolls all its poison or resistance."""


class Buy(Action):
    among: BuildingKind
    profile: str
    player: str = PLAYER


class BuildingAction(Action):
    """What only a building's owner does with it."""

    building: str


class BuyLevel(BuildingAction):
    pass


class Sell(BuildingAction):
    pass


class RenameBuilding(BuildingAction):
    name: str


class RollAttack(BuildingAction):
    """The app rolls for a tower or a trap.

    A single-target tower fires at one monster until it dies, the attacks run out or a hit
    splashes. Anything else attacks each target once.
    """

    targets: tuple[str, ...]
    one_attack: bool = False


class ReportWound(BuildingAction):
    """The players rolled for a tower or a trap, and wounded."""

    monster: str
    splash: bool = False


class ReportEffect(BuildingAction):
    monster: str


class SpendTrap(BuildingAction):
    """A one-use trap is over, whatever the real dice gave."""


class ReportSplash(Action):
    """Answers who else is in range."""

    caught: tuple[str, ...]


class ReportPoison(Action):
    monster: str


class ShakeOff(Action):
    monster: str
    effect: EffectKind


class AttackGate(Action):
    """With real dice, it wounded."""

    gate: str
    monster: str


class ReportLeaks(Action):
    monsters: tuple[str, ...]


class Refereeing(Action):
    """What only the game master does."""


class PlayOn(Refereeing):
    pass


class RollWaveAgain(Refereeing):
    pass


class Correction(Refereeing):
    """Overrules the app, at any time. It sets a value, and pays no bounty or price."""

    correction = True


class CorrectCounter(Correction):
    counter: Literal["lives", "gold", "wave", "turn", "counter"]
    value: int
    player: str = PLAYER


class CorrectMonster(Correction):
    monster: str
    stat: Literal["wounds", "number"]
    value: int


class CorrectMarker(Correction):
    monster: str
    effect: EffectKind
    amount: int  # 0 removes it


class CorrectBuilding(Correction):
    building: str
    stat: Literal["xp", "level", "wounds"]
    value: int


class CorrectOwner(Correction):
    building: str
    player: str


class Reload(Correction):
    building: str


class RenamePlayer(Correction):
    player: str
    name: str


class EditWave(Correction):
    coming: tuple[str, ...]


class AddMonster(Correction):
    profile: str


class RemoveMonster(Correction):
    monster: str
    killed: bool = False  # as a kill by no building, which pays this player its gold
    player: str = PLAYER


class AddBuilding(Correction):
    among: BuildingKind
    profile: str
    player: str = PLAYER


class RemoveBuilding(Correction):
    building: str
