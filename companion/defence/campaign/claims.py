"""Which towers of a game are heroes, and whose.

A hero is a *claim* of one person on one tower. Handing the tower over only lends it, so no two
people can keep the same one.
"""

from typing import Any

from companion.defence.campaign.hero import Claim, Entrant
from companion.defence.campaign.hero_events import KeepHero
from companion.defence.play import DefenceState
from companion.defence.towers import Structure
from companion.engine.errors import Refused


def claim_on(game: DefenceState[Any], tower: str) -> tuple[Entrant, Claim] | None:
    """Return whose hero the tower with this id is, and their claim, or None if it is no hero."""
    if not game.heroes:
        return None
    for entrant in game.heroes.entrants:
        for claim in entrant.claims:
            if claim.tower == tower:
                return entrant, claim
    return None


def is_hero(game: DefenceState[Any], tower: str) -> bool:
    return claim_on(game, tower) is not None


def require_may_sell(game: DefenceState[Any], tower: Structure) -> None:
    """Refuse to sell a hero. It came free, so its price would be a gift in every game."""
    if is_hero(game, tower.id):
        raise Refused(f"{tower.name} is a hero, and cannot be sold.")


def forbids_keeping(action: KeepHero, player: str) -> str:
    """Return why a player's own device may not keep this hero, or "" if it may."""
    return "" if action.player == player else "You can choose only your own hero."
