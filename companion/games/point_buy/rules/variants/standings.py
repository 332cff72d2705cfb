"""Who is ahead, and who has won."""

from companion.engine.money import Amount
from companion.engine.words import listed
from ..state import Game


def _merit(game: Game, key: str) -> tuple[Amount, ...]:
    """Return what ranks a player. Higher is better, and later figures break ties."""
    player = game.players[key]
    lane = game.lanes[player.lane]
    lives = lane.lives - lane.overrun
    if game.variant.contest == "survival":
        last_wave, last_turn = lane.fell or (0, 0)
        return lives, last_wave, last_turn, player.bounty
    return player.bounty, lives


def places(game: Game) -> dict[str, int]:
    """Return each player's place from 1, best first. Those who are level share one."""
    merits = {key: _merit(game, key) for key in sorted(game.players)}
    best_first = sorted(merits, key=lambda key: merits[key], reverse=True)
    place_of = {}
    for key in best_first:
        ahead = [merit for merit in merits.values() if merit > merits[key]]
        place_of[key] = len(ahead) + 1
    return place_of


def winners(game: Game) -> tuple[str, ...]:
    """Return the winners' names, or none unless a game between people has ended."""
    if not game.result:
        return ()
    variant = game.variant
    if variant.rivals:
        return tuple(game.players[key].name for key, place in places(game).items() if place == 1)
    if variant.commander:
        return variant.players if game.result == "victory" else (variant.commander,)
    return ()


def verdict(game: Game) -> str:
    """Return who has won, in words, or "" if there are no winners."""
    names = winners(game)
    if not names:
        return ""
    if len(names) == 1:
        return f"{names[0]} wins"
    if game.variant.rivals:
        return f"{listed(names)} draw"
    return f"{listed(names)} win"
