"""How a unit is described, wherever it is shown."""

from ..content.factions import Role, figure
from ..rules import calculations
from ..rules.state import Boost, Game, Stat

STATS: tuple[Stat, ...] = ("attack", "defence")


def times(game: Game, player: str, role: Role, stat: Stat) -> str:
    return f"×{figure(calculations.multiplier(game, player, role, stat))}"


def explained(game: Game, player: str, role: Role, stat: Stat, word: str = " boost") -> str:
    base = figure(game.sides[player].faction.multiplier(role, stat))
    why = f" ({base} + 1{word})" * calculations.is_boosted(game, player, role, stat)
    return f"{stat.capitalize()} {times(game, player, role, stat)}{why}"


def boost_words(game: Game, boost: Boost) -> str:
    when = "this turn" if boost.turn == game.turn else f"in turn {boost.turn}"
    return f"+1 {boost.stat} {when}"
