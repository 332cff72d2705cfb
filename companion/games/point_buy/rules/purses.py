"""Dividing points between players, exactly."""

from fractions import Fraction

from companion.engine.money import Amount
from ..content.variant import Variant
from .play import Play
from .state import Game


def shares(game: Game, killer: str, bounty: int) -> dict[str, Amount]:
    if game.variant.bounty == "killer":
        return {killer: bounty}
    extra = game.variant.bounty == "double"
    share = Fraction(bounty, len(game.players) + extra)
    return {key: share * (1 + (extra and key == killer)) for key in sorted(game.players)}


def starting_share(variant: Variant, total: int) -> int:
    """Players who defend one lane divide the points between them, rounding down."""
    return total // len(variant.players) if variant.lanes == "shared" else total


def pay_start(play: Play, total: int, bonus: int = 0, least: int = 0) -> None:
    share = starting_share(play.game.variant, total)
    for player in sorted(play.game.players):
        play.pay(player, max(share + bonus, least), "start")
