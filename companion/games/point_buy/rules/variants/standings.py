"""Who is ahead, and who has won."""

from companion.engine.money import Amount
from companion.engine.words import listed
from ..state import Game


def _merit(game: Game, key: str) -> tuple[Amount, ...]:
    player = game.players[key]
    lane = game.lanes[player.lane]
    if game.variant.contest == "survival":
        return lane.lives - lane.overrun, *(lane.fell or (0, 0)), player.bounty
    return player.bounty, lane.lives - lane.overrun


def places(game: Game) -> dict[str, int]:
    """Each player's place from 1, best first. Those who are level share one."""
    merits = {key: _merit(game, key) for key in sorted(game.players)}
    found = {key: 1 + sum(other > own for other in merits.values()) for key, own in merits.items()}
    return dict(sorted(found.items(), key=lambda item: item[1]))


def winners(game: Game) -> tuple[str, ...]:
    """Their names, once a game between people has ended."""
    variant = game.variant
    if game.result and variant.rivals:
        return tuple(game.players[key].name for key, at in places(game).items() if at == 1)
    if game.result and variant.commander:
        return variant.players if game.result == "victory" else (variant.commander,)
    return ()


def verdict(game: Game) -> str:
    names = winners(game)
    if len(names) > 1:
        return f"{listed(names)} {'draw' if game.variant.rivals else 'win'}"
    return f"{names[0]} wins" if names else ""
