"""A tower that a player keeps from one game to the next, and what a game records of it."""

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


class Claim(Frozen):
    """A hero in the course of a game. It stays its player's, whoever is handed the tower."""

    tower: str | None  # the id of its tower, or None if it has not stood in this game
    # While it is on the table, its tower says how it stands, and this has only its earlier kills.
    hero: Hero


class Entrant(Frozen):
    """A person who has taken part in a game, with their claims."""

    player: str | None  # the id of their seat, or None if somebody has taken that over
    began_as: str  # their name when they sat down
    left_as: Annotated[str, IF_ANY] = ""  # their name when their seat was taken over
    # What to add to their seat's kills to get their own. It is 0 unless a seat has changed hands.
    kills_offset: Annotated[int, IF_ANY] = 0
    came_with: Annotated[Claim | None, IF_ANY] = None
    chosen: Annotated[Claim | None, IF_ANY] = None  # a new hero, which they keep in its place

    @property
    def claims(self) -> list[Claim]:
        return [claim for claim in (self.came_with, self.chosen) if claim]


class HeroRegister(Frozen):
    """Who has taken part in a game, and with which heroes."""

    entrants: tuple[Entrant, ...] = ()
    waiting: Annotated[tuple[Hero, ...], IF_ANY] = ()  # the heroes of people who have not come
    # The worth of the best hero at the start, up to which everybody is paid.
    best_worth: Annotated[int, IF_ANY] = 0
