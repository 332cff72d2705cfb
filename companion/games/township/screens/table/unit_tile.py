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
from ...content.factions import STATS, Role, Stat
from ...rules.state import Game

NAMED_HEIGHT = 104  # of a tile with room for a name
BRIEF_HEIGHT = 72  # of one with only its figures
_LINE_HEIGHT = 16
_LETTER_WIDTH = 7.3  # roughly, at size 14
_TIGHTEST_SPACING = -1.2  # between letters


class UnitLook(NamedTuple):
    """What a tile shows of a unit."""

    name: str
    appearance: Appearance
    mark: str  # shown on its portrait: "+1" for a boost, or else its noted position, or ""
    figures: str  # the line under the name, such as its multipliers
    ink: str  # the colour of the figures
    spoken: str  # for a screen reader


def unit_look(
    game: Game,
    player: str,
    role: Role,
    figures: str,
    spoken: list[str],
    stats: tuple[Stat, ...] = STATS,
) -> UnitLook:
    """Return a unit's look. `figures`, and the phrases `spoken`, are used only while it lives.

    `stats` are those that the figures show. A boost to any other is not marked.
    """
    side = game.sides[player]
    name = side.faction.unit(role).name
    position = side.positions.get(role)
    is_dead = role in side.dead
    phrases = [name, "dead"] if is_dead else [name, *spoken]
    if position:
        phrases.append(f"at {position}")
    label = ", ".join(phrases)
    if is_dead:
        skull = Appearance("death-skull", "grey")
        return UnitLook(name, skull, mark="", figures="Dead", ink=theme.BAD, spoken=label)
    if any(boost.stat in stats for boost in game.boosts(player, role)):
        mark = "+1"
        ink = theme.INFO
    else:
        mark = str(position) if position else ""
        ink = theme.INK
    return UnitLook(name, side.faction.appearance_of(role), mark, figures, ink, label)


def _line(value: str, ink: str, width: float, *, bold: bool = False) -> ft.Control:
    """Return one line of text, set closer if it is long for this width."""
    spacing_to_fit = (width - 6) / len(value) - _LETTER_WIDTH
    spacing = min(0, max(_TIGHTEST_SPACING, spacing_to_fit))
    style = ft.TextStyle(height=_LINE_HEIGHT / 14, letter_spacing=spacing)
    return text(value, 14, ink, bold=bold, lines=1, centred=True, fitted=True, style=style)


def _name(name: str, width: float) -> ft.Control:
    """Return a name in two lines. It is split by hand, since wrapping would break a long word."""
    lines = [_line(part, theme.DIM, width) for part in name.split(maxsplit=1)]
    return column(*lines, gap=0, height=2 * _LINE_HEIGHT, alignment=MIDDLE)


def _face(unit: UnitLook, width: float, height: float) -> ft.Control:
    """Return a unit's portrait, over as much text as the height allows."""
    if height >= NAMED_HEIGHT:
        texts = [_name(unit.name, width), _line(unit.figures, unit.ink, width, bold=True)]
        text_height = 3 * _LINE_HEIGHT
    elif height >= BRIEF_HEIGHT - 8:
        texts = [_line(unit.figures, unit.ink, width, bold=True)]
        text_height = _LINE_HEIGHT
    else:
        texts = []
        text_height = 0
    portrait_size = min(width - 8, height - text_height - 10)
    content = column(
        portrait(unit.appearance, unit.mark, portrait_size),
        *texts,
        gap=1,
        horizontal_alignment=CENTRED,
        alignment=MIDDLE,
        tight=False,
    )
    return ft.Semantics(content=content, label=unit.spoken, exclude_semantics=True)


def unit_tile(
    look: Callable[[], UnitLook], tap: Tap, width: float, height: float, **button_options: Any
) -> ft.Semantics:
    """Return a tile that follows `look`, and can be tapped."""
    face = live(look, lambda unit: _face(unit, width, height))
    return card_button(face, tap, width=width, height=height, padding=0, **button_options)
