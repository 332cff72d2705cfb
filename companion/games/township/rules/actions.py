"""Everything that players can do in Township. With no `player`, it is the active one who acts."""

from typing import Literal

from companion.engine.rules.abacus import BeadColour, Beads
from companion.engine.rules.actions import Action
from ..content.factions import Role
from .state import Manoeuvre, Stat


class Rolling(Action):
    """`faces` are real dice in the order asked for, repeats included. With None the app rolls."""

    faces: tuple[int, ...] | None = None
    app_finishes: bool = False  # it rolls whatever dice `faces` lacks


class RollStartingIncome(Rolling):
    """Real dice give one roll; the app makes all that are left."""


class RollOff(Rolling):
    pass


class ChooseFirst(Action):
    """The players have rolled off by themselves."""

    player: str


class RollIncome(Rolling):
    pass


class RollTrade(Rolling):
    pass


class TakeBeads(Action):
    beads: tuple[Beads, ...]


class RollTargets(Rolling):
    pass


class SpendAction(Action):
    manoeuvre: Manoeuvre
    row: int | None = None  # whose L4 pays, if it must; None leaves it to the app


class ReportSuccess(Rolling):
    pass


class ReportFailure(Action):
    pass


class PlaceReward(Action):
    beads: tuple[Beads, ...]


class StartBattle(Action):
    pass


class MoveUnit(Action):
    unit: Role
    row: int | None = None


class UseController(Action):
    row: int | None = None


class RollSpell(Rolling):
    pass


class CastSpell(Action):
    spell: Literal["revive", "attack", "defence"]
    unit: Role


class ForgoSpell(Action):
    pass


class Attack(Rolling):
    """Real dice are the attacker's only. The defender is then asked for theirs."""

    unit: Role
    target: Role


class Defend(Rolling):
    pass


class EndTurn(Action):
    pass


class BreakOff(Action):
    """With no player, both have agreed. One alone only offers, unless the battle has gone quiet."""

    player: str | None = None


class Aside(Action):
    aside = True


class Release(Aside):
    player: str
    row: int
    category: int
    count: int = 1


class NotePosition(Aside):
    player: str
    unit: Role
    position: int | None


class Correction(Aside):
    """The game master overrules the app."""

    correction = True


class SitAcross(Correction):
    """With None, both sit on the same side of the screen."""

    player: str | None


class ColourRow(Correction):
    row: int
    colour: BeadColour


class CorrectCell(Correction):
    player: str
    row: int
    category: int
    value: int


class CorrectKills(Correction):
    player: str
    value: int


class CorrectLife(Correction):
    player: str
    unit: Role
    alive: bool


class CorrectBoost(Correction):
    """It is added for the first turn in which it can matter, or taken off."""

    player: str
    unit: Role
    stat: Stat
    boosted: bool


class CorrectTurn(Correction):
    value: int


class CorrectActive(Correction):
    """Start this turn again, as this player's."""

    player: str
