"""A tower that a player keeps from one game to the next."""

from typing import Annotated

from companion.engine.model import IF_ANY, Count, Frozen, Name, Positive


class Hero(Frozen):
    """A player's hero, as it stands between two games."""

    name: Name
    player: Name  # the name of the player whose it is
    profile: str  # the id of its tower's profile, which in Point-Buy is its latest upgrade
    kills: Annotated[Count, IF_ANY] = 0  # in all its games
    level: Positive = 1  # in Four-Phase
    xp: Annotated[Count, IF_ANY] = 0  # likewise
