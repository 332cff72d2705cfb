"""A player's half: the faction's name, its abacus and its five units."""

from functools import partial
from typing import NamedTuple

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import bind, live
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.labels import badge, icon, tag, text
from companion.ui.widgets.layout import column, grow, panel, row
from ...content.factions import ROLES, Role
from ...rules.state import PLAYERS, Game
from ..wording import STATS, boost_words, explained, times
from . import details
from .abacus import HEAD, Marks, abacus
from .bead_picker import picker_bar
from .selection import Selection

INSET, TITLE, UNITS = 5, 26, 74
_SHORT_UNITS = theme.TARGET + 2
_MARKS = {"attack": "sword", "defence": "shield"}


class _Unit(NamedTuple):
    name: str
    figures: tuple[tuple[str, str], ...]  # an icon's key, and words
    remark: str
    dead: bool
    boosted: bool
    spoken: str


def _unit(game: Game, player: str, role: Role) -> _Unit:
    side, boosts = game.sides[player], game.boosts(player, role)
    name, dead = side.faction.unit(role).name, role in side.dead
    place = [f"at {side.positions[role]}"] if role in side.positions else []
    figures, spoken = [("wand", "Spells")], ["spellcaster"]
    if role != "spellcaster":
        figures = [(_MARKS[stat], times(game, player, role, stat)) for stat in STATS]
        spoken = [explained(game, player, role, stat) for stat in STATS]
    spoken = ["dead"] if dead else spoken + [boost_words(game, boost) for boost in boosts]
    remark = ", ".join([f"+1 {boost.stat} in turn {boost.turn}" for boost in boosts] or place)
    said = ", ".join([name, *spoken, *place])
    return _Unit(name, tuple(figures), remark, dead, bool(boosts), said)


def _unit_card(
    selection: Selection, player: str, role: Role, size: float, short: bool
) -> ft.Control:
    def figure(mark: str, words: str) -> list[ft.Control]:
        return [icon(mark, size, theme.DIM), text(f"{words} ", size, lines=1)]

    def make(unit: _Unit) -> ft.Control:
        struck = ft.TextStyle(decoration=ft.TextDecoration.LINE_THROUGH) if unit.dead else None
        tight = ft.TextStyle(height=1.05)
        # A short card has no room for its remark, so a boost shows in the name's colour.
        colour = theme.DIM if unit.dead else theme.INFO if unit.boosted and short else theme.INK
        name = text(unit.name, size, colour, bold=True, lines=2, style=struck)
        figures = [part for pair in unit.figures for part in figure(*pair)]
        if sum(len(words) for _, words in unit.figures) > 8:
            figures = [text("/".join(w for _, w in unit.figures), size - 1, lines=1, expand=True)]
        ink = theme.INFO if unit.boosted else theme.DIM
        content = column(
            ft.Container(name, height=size * (2.4 if short else 2.55)),
            row(tag("Dead", "bad", size=size)) if unit.dead else row(*figures, gap=0.5),
            text(unit.remark, 10, ink, lines=2, style=tight) if unit.remark and not short else None,
            gap=0,
        )
        return ft.Semantics(content=content, label=unit.spoken, exclude_semantics=True)

    return card_button(
        live(lambda: _unit(selection.game, player, role), make),
        partial(details.open_unit, selection, player, role),
        identifier=f"unit-{player}-{role}",
        padding=ft.Padding(2, 1, 0, 0),
        height=(_SHORT_UNITS if short else UNITS) - 2,
        expand=True,
    )


def units(selection: Selection, player: str, width: float, short: bool = False) -> ft.Control:
    size = min(11 if short else 12, width / 36.5)
    cards = row(*(_unit_card(selection, player, role, size, short) for role in ROLES), gap=2)
    return ft.Container(cards, padding=ft.Padding.only(top=2))


def title(selection: Selection, player: str) -> ft.Control:
    faction = selection.game.sides[player].faction

    def state() -> tuple[str, theme.Tone] | None:
        game = selection.game
        if game.winner:
            return ("Winner", "solid") if game.winner == player else None
        if selection.picking_from == player:
            return "Tap cells to pick", "info"
        return ("To play", "solid") if _to_play(game, player) else None

    def losses(dead: int) -> ft.Control | None:
        return tag(f"{dead} dead", "bad", size=13) if dead else None

    name = faction.name + " (you)" * (selection.seat.player == player)
    return row(
        badge(faction.appearance, 20),
        grow(text(name, 18, bold=True, lines=1)),
        live(lambda: len(selection.game.sides[player].dead), losses),
        live(state, lambda now: tag(*now, size=13) if now else None),
        gap=6,
        height=TITLE,
    )


def _to_play(game: Game, player: str) -> bool:
    return game.waiting_for == player and game.phase != "roll-off" and not game.winner


def outlined(selection: Selection, player: str, content: ft.Control, **box: float) -> ft.Control:
    """The outline lies behind the content: on its parent, each turn would redraw every bead."""
    backing = bind(
        panel(ft.Container()),
        border=lambda: theme.edge(theme.GOLD if _to_play(selection.game, player) else theme.CLEAR),
    )
    layers: list[ft.Control] = [backing, ft.Container(content, padding=INSET)]
    return ft.Stack(layers, fit=ft.StackFit.EXPAND, **box)  # type: ignore[arg-type]


def open_units(selection: Selection) -> None:
    """Both sides in full, for a screen that shows one side at a time, or only short cards."""
    device = selection.device

    def make(width: float) -> ft.Control:
        return column(
            *(c for p in PLAYERS for c in (title(selection, p), units(selection, p, width))), gap=4
        )

    device.open("Units", lambda: live(lambda: min(520, device.width - 16) - 34, make))


def half(
    selection: Selection,
    marks: Marks,
    player: str,
    width: float,
    height: float,
    tabbed: bool = False,
) -> ft.Control:
    """Under a tab it needs no title, and the picker's count comes in sight with its cells."""
    inner = width - 2 * INSET
    room = height - 2 * INSET - TITLE * (not tabbed) - HEAD
    short = room - UNITS < 10 * theme.TARGET
    pitch = (room - (_SHORT_UNITS if short else UNITS)) // 10
    foot = live(
        lambda: tabbed and selection.device.layout == "phone" and selection.picking_from == player,
        lambda picking: (
            picker_bar(selection) if picking else units(selection, player, inner, short)
        ),
    )
    beads = abacus(selection, marks, player, inner, max(theme.TARGET, min(pitch, 72)))
    # Where both do not fit, the abacus scrolls and the units stay in sight.
    scroll = ft.ScrollMode.ALWAYS if pitch < theme.TARGET else ft.ScrollMode.AUTO
    rows = ft.Column([beads], scroll=scroll, expand=True)
    content = column(None if tabbed else title(selection, player), rows, foot, gap=0, tight=False)
    return outlined(selection, player, content, width=width, height=height)
