"""The units and the beads as they stand."""

from functools import lru_cache

from companion.engine.appearance import Appearance
from companion.engine.orders import Marker, Miniature, Pile, Standing
from ..content.factions import ROLES
from .state import PLAYERS, Game


def on_the_table(game: Game) -> Standing:
    found: dict[str, Miniature | Marker | Pile] = {}
    for player in PLAYERS:
        side = game.sides[player]
        for role in ROLES:
            key, name = f"{player}/{role}", side.faction.unit(role).name
            about = side.name + (f", at {side.positions[role]}" if role in side.positions else "")
            found[key] = Miniature(
                name, side.faction.appearance_of(role), about=about, ordered=False
            )
            if role in side.dead:
                found[f"{key}/dead"] = Marker(
                    key, "flipped over", f"Flip {name} over", f"Flip {name} back up"
                )
    for player in PLAYERS:
        side = game.sides[player]
        for row, counts in enumerate(side.abacus.rows, 1):
            for category, held in enumerate(counts, 1):
                if held:
                    cell = _beads(side.name, game.colours[row - 1], row, category, held)
                    found[f"{player}/{row:02}/{category}"] = cell
    return found


@lru_cache(maxsize=1024)
def _beads(side: str, colour: str, row: int, category: int, held: int) -> Pile:
    def holding(many: int) -> str:
        return f"{side} has {many} {colour} (row {row}) in L{category}"

    def slide(change: int) -> str:
        way = "to" if change > 0 else "out of"
        return f"{side}: slide {abs(change)} {colour} (row {row}) {way} L{category}"

    # With no icon, its picture is the bead.
    return Pile(held, holding, slide, Appearance("", colour), str(row))
