"""What a game needs on the real table."""

from collections.abc import Iterable

from companion.engine.needs import Group, NeededMiniature, Needs, Thing
from .factions import ROLES, Faction


def needs(factions: Iterable[Faction]) -> Needs:
    def side(faction: Faction) -> Group:
        units = (NeededMiniature(faction.unit(r).name, faction.appearance_of(r), 1) for r in ROLES)
        return Group(faction.name, "", tuple(units))

    things = (
        Thing("abacus", "Two abacuses of ten rows"),
        Thing("treasure-map", "A board of 20 positions"),
    )
    return Needs(tuple(map(side, factions)), {6: 1, 8: 4, 10: 1, 20: 4}, things)
