"""A unit as its portrait, with its name where there is room and one line of figures."""

from collections.abc import Callable
from typing import Any, NamedTuple

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.ui import theme
from companion.ui.reactive.live import Tap, live
from companion.ui.table.portrait import portrait
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.labels import text
from companion.ui.widgets.layout import CENTRED, MIDDLE, column
from ...content.factions import Role
from ...rules.state import Game

NAMED, BRIEF = 104, 72  # its height with a name, and without
_LINE = 16


class Unit(NamedTuple):
    name: str
    appearance: Appearance
    mark: str
    figures: str
    ink: str
    spoken: str


def unit_look(game: Game, player: str, role: Role, figures: str, spoken: list[str]) -> Unit:
    """The mark on its portrait is a boost, or else the position where it was noted."""
    side = game.sides[player]
    name, look = side.faction.unit(role).name, side.faction.appearance_of(role)
    place = [f"at {side.positions[role]}"] if role in side.positions else []
    if role in side.dead:
        said = ", ".join([name, "dead", *place])
        return Unit(name, Appearance("death-skull", "grey"), "", "Dead", theme.BAD, said)
    boosted = bool(game.boosts(player, role))
    mark = "+1" if boosted else str(side.positions.get(role, ""))
    ink = theme.INFO if boosted else theme.INK
    return Unit(name, look, mark, figures, ink, ", ".join([name, *spoken, *place]))


def unit_tile(
    look: Callable[[], Unit], tap: Tap, width: float, height: float, **more: Any
) -> ft.Semantics:
    lines = 3 if height >= NAMED else 1 if height >= BRIEF - 8 else 0
    size = min(width - 8, height - lines * _LINE - 10)

    def words(value: str, ink: str, bold: bool = False) -> ft.Control:
        """One line, set closer if it is long."""
        closer = min(0, max(-1.2, (width - 6) / len(value) - 7.3))
        style = ft.TextStyle(height=_LINE / 14, letter_spacing=closer)
        return text(value, 14, ink, bold=bold, lines=1, centred=True, fitted=True, style=style)

    def name(value: str) -> ft.Control:
        """Split by hand, since wrapping would break a long word in two."""
        parts = (words(part, theme.DIM) for part in value.split(maxsplit=1))
        return column(*parts, gap=0, height=2 * _LINE, alignment=MIDDLE)

    def make(unit: Unit) -> ft.Control:
        content = column(
            portrait(unit.appearance, unit.mark, size),
            name(unit.name) if lines > 1 else None,
            words(unit.figures, unit.ink, bold=True) if lines else None,
            gap=1,
            horizontal_alignment=CENTRED,
            alignment=MIDDLE,
            tight=False,
        )
        return ft.Semantics(content=content, label=unit.spoken, exclude_semantics=True)

    return card_button(live(look, make), tap, width=width, height=height, padding=0, **more)
