"""Dividing points between players, exactly."""

from fractions import Fraction

from companion.core.money import Amount
from companion.games.point_buy.play import Play
from companion.games.point_buy.state import Game


def shares(game: Game, killer: str, bounty: int) -> dict[str, Amount]:
    if game.variant.bounty == "killer":
        return {killer: bounty}
    extra = game.variant.bounty == "double"
    share = Fraction(bounty, len(game.players) + extra)
    return {key: share * (1 + (extra and key == killer)) for key in sorted(game.players)}


def pay_start(play: Play, points: int, bonus: int = 0, least: int = 0) -> None:
    """Players who defend one lane divide the points between them, rounding down."""
    sharing = len(play.game.players) // len(play.game.lanes)
    for player in sorted(play.game.players):
        play.pay(player, max(points // sharing + bonus, least), "start")


def written(amount: Amount) -> str:
    """
    >>> written(12), written(Fraction(25, 2)), written(Fraction(2, 3))
    ('12', '12 1/2', '2/3')
    """
    whole, part = divmod(amount, 1)
    return f"{whole} {part}" if whole and part else str(amount)
