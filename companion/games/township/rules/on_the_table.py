"""The units and the beads as they stand, and what has been moved in this turn."""

from functools import lru_cache

from companion.engine.content.appearance import Appearance
from companion.engine.table.standing import Deed, Pile, PlacedMiniature, Standing, Thing
from companion.engine.words import count
from ..content.factions import ROLES, Role
from .state import PLAYERS, Game


def on_the_table(game: Game) -> Standing:
    """Return what the real table should show in this state, each thing under a lasting key."""
    standing: dict[str, Thing] = dict(_deeds(game))
    for player in PLAYERS:
        for role in ROLES:
            standing[f"{player}/{role}"] = _unit(game, player, role)
    for player in PLAYERS:
        side = game.sides[player]
        for row, counts in enumerate(side.abacus.rows, 1):
            for category, beads in enumerate(counts, 1):
                colour = game.colours[row - 1]
                cell = _cell(player, side.name, colour, row, category, beads)
                standing[f"{player}/{row}/{category}"] = cell
    return standing


def _unit(game: Game, player: str, role: Role) -> PlacedMiniature:
    side = game.sides[player]
    about = [side.name]
    if role in side.positions:
        about.append(f"at {side.positions[role]}")
    return PlacedMiniature(
        f"{player}/{role}",
        side.faction.unit(role).name,
        role,
        side.faction.appearance_of(role),
        markers=("flipped over",) if role in side.dead else (),
        unmarked="is face up",
        about=tuple(about),
        owner=player,
        always_there=True,
    )


@lru_cache(maxsize=1024)
def _cell(player: str, side_name: str, colour: str, row: int, category: int, beads: int) -> Pile:
    text = f"{side_name}, row {row} {colour}, L{category}: {count(beads, 'bead')}"
    bead = Appearance("", colour)  # with no icon, its picture is the bead
    return Pile(beads, text, bead, str(row), player)


def _deeds(game: Game) -> dict[str, Deed]:
    """Return the placing and moving that the players do in this turn, whose result the app cannot
    see.

    Each has two sentences: what to do for it, and what to do if it is undone.
    """
    deeds = {}
    if game.turn == 1:
        deeds["units"] = Deed(
            f"Place the ten units on the board alternately, {game.side.name} first",
            "Take the ten units off the board",
        )
    if not game.battle:
        return deeds
    for role in game.battle.moved:
        name = game.side.faction.unit(role).name
        deeds[f"{game.active}/{role}/move"] = Deed(
            f"Give {name} its move along the path or a bridge",
            f"Put {name} back where it began turn {game.turn}",
            game.side.faction.appearance_of(role),
            game.active,
        )
    if game.battle.controller:
        paid = game.battle.controller
        deeds["platforms"] = Deed(
            f"Turn 1, 2 or 4 platforms each time that you pay for it ({paid} so far)",
            f"Put the platforms back as they began turn {game.turn}",
            owner=game.active,
        )
    return deeds
