"""Everything that players can do in Point-Buy."""

from typing import Annotated, Literal

from pydantic import Field

from companion.engine.rules.actions import Action
from companion.engine.rules.amending import Amendment
from ..content.catalogue import Aura, BroodKind, StatusId
from ..content.house import KEY
from ..content.roster import Roster
from .state import LANE, PLAYER

Element = Literal["burn", "freeze"]
# "dropped" counts the flags that lie on the ground.
CounterName = Literal["lives", "points", "wave", "turn", "score", "dropped"]


class BuyTower(Action):
    profile: str
    player: str = PLAYER


class UpgradeTower(Action):
    tower: str
    profile: str


class SellTower(Action):
    tower: str


class RevealWave(Action):
    """Finish building, and learn the first wave."""


class RollWaveAgain(Action):
    """Have the app roll this wave, in place of the one that is known or of a commander's pick."""


class StartWave(Action):
    """Begin the wave's first enemy turn."""


class PickWave(Action):
    """Pick the commander's wave. The queue is in the order of entry."""

    queue: tuple[str, ...]


class SendCreep(Action):
    """Buy a creep into a rival's next wave."""

    profile: str
    player: str
    rival: str


class ReportLeaks(Action):
    """Report creeps that got to the exit or, in a game with flags, to a flag."""

    creeps: tuple[str, ...]
    dropped: tuple[str, ...] = ()  # which of `creeps` took a flag from the ground, not from home


class TakePath(Action):
    """Send a creep down a path at the junction."""

    creep: str
    path: str | None = None  # None has the app roll


class HoldBack(Action):
    """Skip, or stop skipping, this turn's summoning and unloading."""

    creep: str
    hold: bool


class EndEnemyTurn(Action):
    stunned: tuple[str, ...] = ()  # with real dice, the towers that creep stuns hit


class Attack(Action):
    """One shot, with every choice that changes its result."""

    tower: str
    weapon: str
    target: str
    close: bool = False  # within the range at which the weapon's damage doubles
    element: Element = "burn"  # matters only to a tower with both
    caught: tuple[str, ...] = ()  # by the blast, besides the target


class ReportHit(Attack):
    """Report a shot that the players rolled, and that hit."""


class RollAttack(Attack):
    """Have the app roll a shot."""


class EndTurn(Action):
    """End the defender turn."""


class Shoot(Attack):
    """Make a shot in either half of the turn. The enemy's half closes first, if it is open."""

    roll: bool  # the app is to roll it; otherwise the players have, and it hit
    stunned: tuple[str, ...] = ()  # as for `EndEnemyTurn`


class FinishTurn(Action):
    """End the whole turn, from either half of it."""

    stunned: tuple[str, ...] = ()  # as for `EndEnemyTurn`


CLOSING = (EndEnemyTurn, Shoot, FinishTurn)  # the actions that can close the enemy's half
LateReport = ReportLeaks | HoldBack | TakePath | EndEnemyTurn


class RememberLate(Amendment):
    """Make a report about an enemy's half that has closed. An `EndEnemyTurn` adds its stuns."""

    wave: int
    turn: int
    report: LateReport
    # True if an arrival was reported as taking a flag. It then never counts as anything else, as it
    # would if another seat had just reported it too.
    takes_a_flag: bool = False


class PlayOn(Action):
    """Carry on with a game that has ended."""


class Answer(Action):
    """An action that closes the open question."""


class ReportStartingRoll(Answer):
    """Report the real d6s that were rolled for a purse's starting points."""

    faces: tuple[int, ...]
    finish: bool = False  # the app rolls the dice that `faces` lacks


class ReportExplosion(Answer):
    caught: tuple[str, ...]


class ReportCreepStun(Answer):
    tower: str | None  # None if it stunned no tower


class Adjustment(Action):
    """An action that is allowed in any phase, and after the game has ended."""


class MarkAura(Adjustment):
    """Say whether a creep stands in another's aura."""

    creep: str
    aura: Aura
    inside: bool


class MarkBuffed(Adjustment):
    """Say whether a tower stands within reach of another's buffs."""

    tower: str
    inside: bool


class RenameTower(Adjustment):
    tower: str
    name: str


class NotePriority(Adjustment):
    """Note what a tower aims at first. No rule reads it."""

    tower: str
    priority: str


class Correction(Adjustment):
    """An action that overrules the app. It sets a value, and pays no bounty or price."""

    correction = True


class CorrectCounter(Correction):
    """Set a counter. `player` says whose, where each player or lane has its own."""

    counter: CounterName
    value: int
    player: str = PLAYER
    # False for a tap on the plus or minus of the lives or the points. A purse then keeps its
    # fraction of a point on top of `value`.
    whole: bool = True


class CorrectHealth(Correction):
    creep: str
    health: int


class CorrectStatus(Correction):
    creep: str
    status: StatusId | Annotated[str, Field(pattern=f"^{KEY}")]  # or a house status's key
    turns: int  # 0 removes it


class CorrectStock(Correction):
    """Set how many units a creep has yet to summon or unload."""

    creep: str
    brood: BroodKind
    units: int


class CorrectNumber(Correction):
    creep: str
    number: int


class CorrectFlag(Correction):
    """Hand the creep a loose flag, or put its flag back home."""

    creep: str
    carrying: bool


class CorrectPath(Correction):
    creep: str
    path: str | None  # None leaves it undecided


class CorrectTower(Correction):
    tower: str
    stunned: bool
    reload: bool = False  # gives it back this turn's shots


class EditQueue(Correction):
    queue: tuple[str, ...]
    lane: str = LANE


class AddCreep(Correction):
    profile: str
    lane: str = LANE


class RemoveCreep(Correction):
    creep: str
    killed: bool = False  # as a death, with its bounty, explosion and children
    player: str = PLAYER  # who gets the kill, if it is one


class BringProfile(Correction):
    """Add a profile to the game's own roster, with its upgrades or children."""

    roster: Roster  # holds the profile, and all that it links to
    among: Literal["towers", "creeps"]  # which kind of profile it is
    profile: str


class AddTower(Correction):
    profile: str
    player: str = PLAYER


class RemoveTower(Correction):
    tower: str
