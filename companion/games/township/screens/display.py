"""Township on the shared display."""

from companion.engine.words import listed
from companion.ui import theme
from companion.ui.abacus.drawing import StillAbacus
from companion.ui.display_board import Board, DisplayUnit, Figure, Side
from companion.ui.table.unit_card import Tag
from ..content.factions import ROLES, Role
from ..rules.state import PLAYERS, Game
from .wording import STATS, boost_words, times

_PHASES = {
    "income": "Income",
    "mission": "Choosing a mission",
    "trade": "Resource gathering",
    "positioning": "Positioning",
    "battle": "Battle",
}


def _unit(game: Game, player: str, role: Role) -> DisplayUnit:
    side = game.sides[player]
    name = side.faction.unit(role).name
    if role in side.dead:
        return DisplayUnit(
            "",
            name,
            side.faction.appearance_of(role).coloured("grey"),
            tags=(Tag("Dead", "Dead", "bad"),),
        )
    tags = [Tag(boost_words(game, b), f"+1 {b.stat}", "info") for b in game.boosts(player, role)]
    if role != "spellcaster":
        figures = " / ".join(times(game, player, role, stat) for stat in STATS)
        tags.append(Tag(figures, figures))
    return DisplayUnit("", name, side.faction.appearance_of(role), tags=tuple(tags))


def _side(game: Game, player: str) -> Side:
    side = game.sides[player]
    figures = (Figure(f"kills-{player}", "Kills", side.kills, game.kills_to_win, theme.GOLD),)
    units = tuple(_unit(game, player, role) for role in ROLES)
    to_play = bool(game.turn and not game.winner and game.waiting_for == player)
    drawing = StillAbacus(side.name, side.abacus, game.colours)
    return Side(side.name, units, figures, active=to_play, drawing=drawing)


def board(game: Game) -> Board:
    headline = f"Turn {game.turn}: {_PHASES[game.phase]}" if game.turn else "Set-up"
    if game.winner:
        headline = f"{game.sides[game.winner].name} won"
    targets = f"Targets: {listed(map(str, game.positioning.targets))}" if game.positioning else ""
    return Board(headline, sides=tuple(_side(game, p) for p in PLAYERS), footnote=targets)
