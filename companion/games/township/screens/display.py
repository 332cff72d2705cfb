"""Township on the shared display."""

from companion.engine.words import listed
from companion.ui import theme
from companion.ui.abacus.drawing import StillAbacus
from companion.ui.display_board import Board, DisplayCounter, DisplaySide, DisplayUnit
from companion.ui.table.tags import Tag
from ..content.factions import ROLES, STATS, Role
from ..rules.state import PLAYERS, Game
from .wording import boost_text, multiplier_text

_PHASE_NAMES = {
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
            "",  # Township's units have no numbers
            name,
            side.faction.appearance_of(role).coloured("grey"),
            tags=(Tag("Dead", short="Dead", tone="bad"),),
        )
    tags = [
        Tag(boost_text(game, boost), short=f"+1 {boost.stat}", tone="info")
        for boost in game.boosts(player, role)
    ]
    if role != "spellcaster":
        figures = " / ".join(multiplier_text(game, player, role, stat) for stat in STATS)
        tags.append(Tag(figures, short=figures))
    return DisplayUnit("", name, side.faction.appearance_of(role), tags=tuple(tags))


def _side(game: Game, player: str) -> DisplaySide:
    side = game.sides[player]
    figures = (
        DisplayCounter(f"kills-{player}", "Kills", side.kills, game.kills_to_win, theme.GOLD),
    )
    units = tuple(_unit(game, player, role) for role in ROLES)
    is_under_way = game.turn > 0 and not game.winner
    to_play = is_under_way and game.waiting_for == player
    drawing = StillAbacus(side.name, side.abacus, game.colours)
    return DisplaySide(side.name, units, figures, active=to_play, drawing=drawing)


def _headline(game: Game) -> str:
    if game.winner:
        return f"{game.sides[game.winner].name} won"
    if game.turn == 0:
        return "Set-up"
    return f"Turn {game.turn}: {_PHASE_NAMES[game.phase]}"


def board(game: Game) -> Board:
    """Return what the shared display shows: both sides, and any target positions."""
    sides = tuple(_side(game, player) for player in PLAYERS)
    footnote = ""
    if game.positioning:
        footnote = f"Targets: {listed(map(str, game.positioning.targets))}"
    return Board(_headline(game), sides=sides, footnote=footnote)
