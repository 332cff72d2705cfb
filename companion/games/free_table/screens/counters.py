"""The counters: along the top, in a panel, or filling the screen."""

from collections.abc import Sequence
from functools import partial
from math import ceil

import flet as ft

from companion.engine.content.appearance import FILLS
from companion.ui import theme
from companion.ui.table.corrections import ask_number
from companion.ui.table.frame import GAP
from companion.ui.table.step_tile import NARROWEST, step_tile
from companion.ui.widgets.layout import MIDDLE, column, in_rows, row
from ..rules import actions as do
from ..rules.state import Count, Game
from .selection import Selection

_SEATS = ("red", "blue", "green", "yellow", "purple", "teal", "orange", "pink")
_INKS = {"red": theme.BAD, "yellow": theme.GOLD, "green": theme.GOOD, "blue": theme.INFO}
_SHORTEST = 56


def _colour(game: Game, count: Count) -> str:
    return _SEATS[list(game.players).index(count.player)] if count.player else count.counter.colour


def ink(game: Game, count: Count) -> str:
    return _INKS.get(_colour(game, count), theme.INK)


def tile(selection: Selection, count: Count, width: float, height: float) -> ft.Control:
    seat, counter, key, large = selection.seat, count.counter, count.key, height >= 120

    def ask() -> None:
        value, least = seat.game.value(count), max(0, counter.least)
        ask_number(
            seat, count.name, value, lambda n: do.SetCounter(key=key, value=n), least, counter.most
        )

    fits = len(count.title) * 7.6 * seat.device.scale <= width - 28
    return step_tile(
        seat,
        (width, height),
        identifier=key,
        name=count.name,
        heading=count.title if fits else seat.game.players.get(count.player, count.title),
        picture=counter.icon,
        value=lambda: seat.game.value(count),
        change=lambda: selection.changes.get(key, 0),
        step=lambda by: do.StepCounter(key=key, by=by),
        ask=ask,
        ink=theme.BADGE_INK if large else ink(seat.game, count),
        fill=FILLS[_colour(seat.game, count)] if large else theme.PANEL,
    )


def grid(selection: Selection, counts: Sequence[Count], width: float, height: float) -> ft.Control:
    """The largest tiles that fit. Failing that, it scrolls."""

    def size(across: int) -> tuple[float, float]:
        rows = ceil(len(counts) / across)
        return (width + GAP) // across - GAP, (height + GAP) // rows - GAP

    def figure(across: int) -> float:
        return min(size(across)[0] / 2, size(across)[1])

    most = max(1, min(len(counts), int((width + GAP) // (NARROWEST + GAP))))
    across = max(range(1, most + 1), key=figure)
    wide, tall = size(across)
    tiles = (tile(selection, count, wide, max(tall, _SHORTEST)) for count in counts)
    scroll = ft.ScrollMode.ALWAYS if tall < _SHORTEST else None
    rows = in_rows(tiles, across, alignment=MIDDLE)
    return column(*rows, width=width, height=height, scroll=scroll)


def filling(selection: Selection, width: float, height: float) -> ft.Control:
    """Facing their seats, half the players sit on each long side, with the table's between."""
    game, counts = selection.game, selection.game.counts
    seats = [[count for count in counts if count.player == player] for player in game.players]
    shared, far = [count for count in counts if not count.player], len(seats) // 2
    sideways = height > width and len(seats) > 2
    along, deep = (height, width) if sideways else (width, height)
    between = max(_SHORTEST + GAP, deep // 5) * bool(shared)
    roomy = (along + GAP) / (len(seats) - far) - GAP >= NARROWEST
    if not (game.table.facing and selection.master and far and seats[0] and roomy):
        return grid(selection, counts, width, height)

    def side(players: Sequence[Sequence[Count]]) -> ft.Control:
        size = (along + GAP) // len(players) - GAP, (deep - between - GAP) // 2
        return row(*(grid(selection, own, *size) for own in players))

    turned = partial(ft.RotatedBox, quarter_turns=2)
    middle = grid(selection, shared, along, between - GAP) if shared else None
    both = column(turned(content=side(seats[-far:])), middle, side(seats[:-far]), width=along)
    return turned(content=both, quarter_turns=-sideways)
