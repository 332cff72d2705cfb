"""Whose a unit is: each player's colour, the label on a card, and the choice of an owner."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.engine.rules.actions import Action
from companion.engine.words import shortened
from companion.ui.reactive.live import each
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import toggle
from companion.ui.widgets.labels import caps
from companion.ui.widgets.layout import column, flow
from companion.ui.widgets.names import short_name
from ..rules.state import Game
from .unit_card import Owner

_SEAT_COLOURS = ("red", "blue", "green", "yellow", "purple", "teal", "orange", "pink")
_LETTERS_OF_AN_OWNER = 6  # where a name shares a line with much else


def seat_colour(game: Game, player: str) -> str:
    return _SEAT_COLOURS[list(game.players).index(player)]


def brief_name(game: Game, player: str) -> str:
    """Return a player's name in a few letters, which no other's is like."""
    return shortened(game.players.values(), _LETTERS_OF_AN_OWNER)[game.players[player]]


def owner_label(game: Game, player: str) -> Owner | None:
    """Return how a card shows this owner, or None for a unit that has none."""
    if not player:
        return None
    return Owner(
        name=game.players[player],
        brief_name=brief_name(game, player),
        colour=seat_colour(game, player),
        sits_out=player in game.sitting_out,
    )


def has_owners(game: Game) -> bool:
    """Say whether it is worth asking whose a unit is. One player alone is seldom asked."""
    return len(game.players) > 1 or any(unit.owner for unit in game.units.values())


def owner_choice(
    seat: Seat[Game],
    is_chosen: Callable[[str], bool],
    pick: Callable[[str], object],
    action_for: Callable[[str], Action],
) -> ft.Control:
    """Return a toggle for each player and one for nobody.

    `action_for` returns what picking an owner leads to. One that this seat may not do is left out.
    """

    def owners() -> list[tuple[str, str]]:
        names = seat.game.players | {"": "Nobody"}
        return [(key, name) for key, name in names.items() if not seat.forbids(action_for(key))]

    def option(id_and_name: tuple[str, str]) -> ft.Control:
        owner, name = id_and_name
        chosen = partial(is_chosen, owner)
        return toggle(
            short_name(name), chosen, partial(pick, owner), name=f"Owner: {name}", size=14
        )

    heading = caps("Owner", size=14)
    return column(heading, each(flow(gap=6), owners, option), visible=bool(owners()))
