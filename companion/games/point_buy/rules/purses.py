"""Dividing points between players, exactly."""

from fractions import Fraction

from companion.engine.money import Amount
from ..content.variant import Variant
from .play import Play
from .state import Game, StartingPoints


def shares(game: Game, killer: str, bounty: int) -> dict[str, Amount]:
    """Return each player's share of a bounty. One who gets none is left out."""
    if game.variant.bounty == "killer":
        return {killer: bounty}
    weights = dict.fromkeys(sorted(game.players), 1)
    if game.variant.bounty == "double":
        weights[killer] = 2
    unit_share = Fraction(bounty, sum(weights.values()))
    return {player: unit_share * weight for player, weight in weights.items()}


def starting_share(variant: Variant, total: int) -> int:
    """Return each player's starting points. Those who share a lane divide them, rounding down."""
    if variant.lanes == "shared":
        return total // len(variant.players)
    return total


def pay_start(play: Play, total: int, bonus: int = 0, least: int = 0) -> None:
    """Pay each player a share of the starting points and a bonus, and no less than `least`."""
    play.set(starting_points=StartingPoints(total=total, bonus=bonus, least=least))
    share = starting_share(play.game.variant, total)
    for player in sorted(play.game.players):
        play.pay(player, max(share + bonus, least), "start")
