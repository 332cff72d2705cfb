"""What a game needs on the real table."""

from collections.abc import Iterable

from companion.engine.needs import Group, NeededMiniature, Needs, Thing
from .factions import ROLES, Faction


def needs(factions: Iterable[Faction]) -> Needs:
    """Return the miniatures, dice and other things that these factions need for a game."""
    miniatures = tuple(_miniatures(faction) for faction in factions)
    dice_by_sides = {6: 1, 8: 4, 10: 1, 20: 4}
    things = (
        Thing("two-coins", "No miniatures? Ten coins or bottle tops will do"),
        Thing("abacus", "Two abacuses of ten rows, or none: the screen keeps the beads"),
        Thing("treasure-map", "A board of 20 positions, which you can draw on paper"),
    )
    return Needs(miniatures, dice_by_sides, things)


def _miniatures(faction: Faction) -> Group:
    units = tuple(
        NeededMiniature(faction.unit(role).name, faction.appearance_of(role), 1) for role in ROLES
    )
    return Group(faction.name, "", units)
