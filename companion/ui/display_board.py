"""What a game tells the shared display. It is worked out from the state alone."""

from typing import NamedTuple, Protocol

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.engine.table.standing import Standing, miniatures_in
from companion.ui import theme
from companion.ui.table.unit_card import Tag


class Figure(NamedTuple):
    """A huge counter."""

    identifier: str  # as on the table screen: "lives", "gold", "wave" or "turn"
    label: str
    value: object
    out_of: object = None
    colour: str = theme.INK


class DisplayUnit(NamedTuple):
    """A creep, a unit or a town."""

    mark: str  # its number on the table, if it has one
    name: str
    appearance: Appearance
    health: int | None = None
    most: int | None = None
    tags: tuple[Tag, ...] = ()


def lettered_units(standing: Standing) -> tuple[DisplayUnit, ...]:
    """The towers, which alone carry letters."""
    things = miniatures_in(standing)
    return tuple(DisplayUnit(t.mark, t.name, t.appearance) for t in things if t.mark.isalpha())


class Drawing(Protocol):
    """A game's own picture. It is drawn again once it no longer equals the last."""

    def draw(self, width: float, height: float) -> ft.Control: ...


class Side(NamedTuple):
    """A lane or a faction. Sides stand next to one another."""

    title: str
    units: tuple[DisplayUnit, ...]
    figures: tuple[Figure, ...] = ()
    empty: str = ""  # said while it has no units
    active: bool = False  # it is this side's turn
    drawing: Drawing | None = None  # beside its units


class Board(NamedTuple):
    headline: str  # the phase, or the result
    figures: tuple[Figure, ...] = ()
    sides: tuple[Side, ...] = ()
    footnote: str = ""  # such as what is still to come
