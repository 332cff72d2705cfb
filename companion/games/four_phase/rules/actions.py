"""Everything that players can do in Four-Phase.

A field named for a building, a gate, a monster, a player or a profile holds its id.
"""

from typing import Literal

from companion.engine.rules.actions import Action
from ..content.profiles import BuildingKind, EffectKind
from .state import PLAYER

BuildingStat = Literal["xp", "level", "wounds"]


class MoveOn(Action):
    """End this step. If it is poison or resistance, app dice first make all its rolls."""


class Buy(Action):
    """Buy a building, and put it on the table."""

    among: BuildingKind  # the kind of building, whose profiles `profile` is looked up in
    profile: str
    player: str = PLAYER


class BuildingAction(Action):
    """An action with one building. `ruleset.py` says whose devices may take it."""

    building: str


class BuyLevel(BuildingAction):
    """Buy a tower's next level, with gold for the XP that it lacks."""


class Sell(BuildingAction):
    """Sell a building for half its price, where the house rules allow it."""


class RenameBuilding(BuildingAction):
    name: str


class RollAttack(BuildingAction):
    """The app rolls for a tower or a trap.

    A single-target tower fires at one monster until it dies, the attacks run out or a hit
    splashes. Anything else attacks each target once.
    """

    targets: tuple[str, ...]
    one_attack: bool = False  # roll just one of a single-target tower's attacks


class ReportWound(BuildingAction):
    """The players rolled for a tower or a trap, and wounded."""

    monster: str
    splash: bool = False  # the wound came from the tower's splash


class ReportEffect(BuildingAction):
    """The players rolled for a tower or a trap, and its effect landed."""

    monster: str


class SpendTrap(BuildingAction):
    """Take a one-use trap off the table, once the players have rolled real dice for it."""


class ReportSplash(Action):
    """Answer the open question: these other monsters are in range of the splash."""

    caught: tuple[str, ...]


class ReportPoison(Action):
    """The players rolled for a monster's poison, and it wounded."""

    monster: str


class ShakeOff(Action):
    """The players rolled a monster's resistance, and it shook off this effect."""

    monster: str
    effect: EffectKind


class AttackGate(Action):
    """A monster attacks a gate. The app rolls; with real dice, this reports a wound."""

    gate: str
    monster: str


class ReportLeaks(Action):
    """These monsters reached the exit."""

    monsters: tuple[str, ...]


class Refereeing(Action):
    """An action that only the game master may take."""


class PlayOn(Refereeing):
    """Go on with a game that has ended."""


class RollWaveAgain(Refereeing):
    """Roll the coming wave anew."""


class Correction(Refereeing):
    """An action that overrules the app, at any time.

    It sets a value, and pays no bounty or price.
    """

    correction = True


class CorrectCounter(Correction):
    """Set one of the game's numbers. The one called "counter" is the turn counter."""

    counter: Literal["lives", "gold", "wave", "turn", "counter"]
    value: int
    player: str = PLAYER  # whose gold


class CorrectMonster(Correction):
    monster: str
    stat: Literal["wounds", "number"]
    value: int


class CorrectMarker(Correction):
    """Set how strongly a monster is poisoned, slowed or knocked down."""

    monster: str
    effect: EffectKind
    amount: int  # 0 removes it


class CorrectBuilding(Correction):
    building: str
    stat: BuildingStat
    value: int


class CorrectOwner(Correction):
    building: str
    player: str


class Reload(Correction):
    """Give a building back the attacks that it has made in this step."""

    building: str


class EditWave(Correction):
    """Replace the coming wave with monsters of these profiles."""

    coming: tuple[str, ...]


class AddMonster(Correction):
    profile: str


class RemoveMonster(Correction):
    monster: str
    killed: bool = False  # count it as a kill, and pay its gold to `player`
    player: str = PLAYER


class AddBuilding(Correction):
    among: BuildingKind  # the kind of building, whose profiles `profile` is looked up in
    profile: str
    player: str = PLAYER


class RemoveBuilding(Correction):
    building: str
