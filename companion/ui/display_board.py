"""What a game tells the shared display. It is worked out from the state alone."""

from collections.abc import Container
from typing import NamedTuple, Protocol

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.engine.table.standing import Standing, miniatures_in
from companion.ui import theme
from companion.ui.table.tags import Tag


class DisplayCounter(NamedTuple):
    """A counter that is drawn very large, such as the lives that are left."""

    identifier: str  # as on the table screen: "lives", "gold", "wave" or "turn"
    label: str
    value: object
    out_of: object = None  # None if it has no limit to show
    colour: str = theme.INK


class DisplayUnit(NamedTuple):
    """A creep, a unit or a town."""

    mark: str  # the number or the letter on its base, or "" if it has none
    name: str
    appearance: Appearance
    health: int | None = None  # None if it has none to show
    most: int | None = None  # its full health, or None for no health bar
    tags: tuple[Tag, ...] = ()
    is_hero: bool = False


def lettered_units(standing: Standing, heroes: Container[str]) -> tuple[DisplayUnit, ...]:
    """Return the towers on the table, which alone are marked with letters.

    `heroes` has the ids of those that wear a crown.
    """
    return tuple(
        DisplayUnit(
            miniature.mark, miniature.name, miniature.appearance, is_hero=miniature.id in heroes
        )
        for miniature in miniatures_in(standing)
        if miniature.mark.isalpha()
    )


class Drawing(Protocol):
    """A game's own picture, such as an abacus. It is redrawn when it differs from the last one."""

    def draw(self, width: float, height: float) -> ft.Control: ...


class DisplaySide(NamedTuple):
    """A lane or a faction. Sides stand next to one another."""

    title: str
    units: tuple[DisplayUnit, ...]
    figures: tuple[DisplayCounter, ...] = ()
    empty: str = ""  # the text to show while it has no units
    active: bool = False  # it is this side's turn
    drawing: Drawing | None = None  # beside its units
    colour: str = ""  # its player's, on which its title is written; "" for none


class Board(NamedTuple):
    """All that the shared display shows of a game."""

    headline: str  # the phase, or the result
    figures: tuple[DisplayCounter, ...] = ()
    sides: tuple[DisplaySide, ...] = ()
    footnote: str = ""  # such as what is still to come
    wave_name: str = ""
