"""How a unit is described, wherever it is shown."""

from ..content.factions import Role, Stat, figure
from ..rules import calculations
from ..rules.state import Boost, Game


def multiplier_text(game: Game, player: str, role: Role, stat: Stat) -> str:
    """Return a unit's multiplier in this turn, such as "×1.5"."""
    return f"×{figure(calculations.multiplier(game, player, role, stat))}"


def multiplier_explained(game: Game, player: str, role: Role, stat: Stat) -> str:
    """Return a named multiplier with any boost spelt out, such as "Attack ×3 (2 + 1 boost)"."""
    named = f"{stat.capitalize()} {multiplier_text(game, player, role, stat)}"
    if not calculations.is_boosted(game, player, role, stat):
        return named
    base = figure(game.sides[player].faction.multiplier(role, stat))
    return f"{named} ({base} + 1 boost)"


def boost_text(game: Game, boost: Boost) -> str:
    """Return what a boost does and when, such as "+1 attack in turn 7"."""
    when = "this turn" if boost.turn == game.turn else f"in turn {boost.turn}"
    return f"+1 {boost.stat} {when}"
