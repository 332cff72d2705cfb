"""Everything that players can do in Township. With no `player`, it is the active one who acts."""

from typing import Literal

from companion.engine.rules.abacus import BeadColour, Beads
from companion.engine.rules.actions import Action
from ..content.factions import Role, Stat
from .state import Manoeuvre


class Rolling(Action):
    """An action that needs dice.

    `faces` are real dice in the order asked for, repeats included. With None the app rolls.
    """

    faces: tuple[int, ...] | None = None
    app_finishes: bool = False  # the app rolls whatever dice `faces` lacks


class RollStartingIncome(Rolling):
    """Roll income before the first turn. Real dice give one roll; the app makes all the rest."""


class RollOff(Rolling):
    """Roll a d6 for each player, to see who goes first."""


class ChooseFirst(Action):
    """Name who goes first, when the players have rolled off by themselves."""

    player: str


class RollIncome(Rolling):
    """Roll the income with which a turn begins."""


class RollTrade(Rolling):
    """Choose resource gathering, and roll its four d8."""


class TakeBeads(Action):
    """Take these beads from the other player, as the winner of resource gathering."""

    beads: tuple[Beads, ...]


class RollTargets(Rolling):
    """Choose positioning, and roll its target positions."""


class SpendAction(Action):
    """Use one of the three actions of positioning."""

    manoeuvre: Manoeuvre
    row: int | None = None  # the row whose L4 bead pays, if actions cost; None lets the app pick


class ReportSuccess(Rolling):
    """Report that the targets are filled, and roll for the reward."""


class ReportFailure(Action):
    """Report that the targets are not filled, which ends the turn."""


class PlaceReward(Action):
    """Put the beads earned by positioning in these cells."""

    beads: tuple[Beads, ...]


class StartBattle(Action):
    """Choose the battle mission."""


class MoveUnit(Action):
    """Pay for a unit's move with an L4 bead of `row`. With None the app picks the row."""

    unit: Role
    row: int | None = None


class UseController(Action):
    """Pay for moving platforms with an L4 bead of `row`. With None the app picks the row."""

    row: int | None = None


class RollSpell(Rolling):
    """Roll for the row in which the spellcaster looks for an L3 bead."""


class CastSpell(Action):
    """Spend the L3 bead that was found, to revive or boost a unit of one's own."""

    spell: Literal["revive", "attack", "defence"]
    unit: Role


class ForgoSpell(Action):
    """Keep the L3 bead that was found, and cast nothing."""


class Attack(Rolling):
    """Attack a unit. Real dice are the attacker's only; the defender is then asked for theirs."""

    unit: Role
    target: Role


class Defend(Rolling):
    """Roll the defence against the attack that is waiting for it."""


class EndTurn(Action):
    """End a turn of a battle without attacking."""


class BreakOff(Action):
    """End the battle with no kill.

    With no player, both have agreed. One alone only offers, unless the battle has gone quiet.
    """

    player: str | None = None


class Aside(Action):
    """An action that is no step of a turn, and so may be taken out of turn."""

    aside = True


class Release(Aside):
    """Move some beads out of a cell, so that they are free beads of their row again."""

    player: str
    row: int
    category: int
    count: int = 1


class NotePosition(Aside):
    """Note where a unit stands, or with None forget it."""

    player: str
    unit: Role
    position: int | None


class Correction(Aside):
    """The game master overrules the app."""

    correction = True


class SitAcross(Correction):
    """Say who sits across the table. With None, both sit on the same side of the screen."""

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
    """Add a boost, for the first turn in which it can matter, or take it off."""

    player: str
    unit: Role
    stat: Stat
    boosted: bool


class CorrectTurn(Correction):
    value: int


class CorrectActive(Correction):
    """Start this turn again, as this player's."""

    player: str
