"""The counters: along the top, in a panel, or filling the screen."""

from collections.abc import Sequence
from math import ceil

import flet as ft

from companion.engine.content.appearance import FILLS
from companion.engine.words import shortened
from companion.ui import theme
from companion.ui.table.corrections import ask_number
from companion.ui.table.frame import GAP
from companion.ui.table.step_tile import NARROWEST, step_tile
from companion.ui.widgets.layout import MIDDLE, column, in_rows, row
from ..rules import actions as do
from ..rules.state import Count, Game
from .owners import seat_colour
from .selection import Selection

_INKS = {"red": theme.BAD, "yellow": theme.GOLD, "green": theme.GOOD, "blue": theme.INFO}
_LEAST_HEIGHT = 56  # of a tile
_LARGE_HEIGHT = 120  # from which a tile is filled with its colour
_LETTER_WIDTH = 7.6  # roughly, in a tile's heading at its smallest
_FEWEST_LETTERS = 3  # to which a name is shortened
_BESIDE_THE_TITLE = 28  # the part of a tile's width that its heading cannot use


def _colour(game: Game, count: Count) -> str:
    """Return the colour of a player's seat, or for a count of the table's, its counter's own."""
    if count.player:
        return seat_colour(game, count.player)
    return count.counter.colour


def ink(game: Game, count: Count) -> str:
    """Return the colour in which a count's figure is written on a dark tile."""
    return _INKS.get(_colour(game, count), theme.INK)


def heading(game: Game, count: Count, letters: int) -> str:
    """Return a count's heading in this many letters, which no other count's is like."""
    if len(count.title) <= letters:
        return count.title
    counters = game.table.counters
    if not count.player:
        of_the_table = [counter.name for counter in counters if not counter.each]
        return shortened(of_the_table, letters)[count.counter.name]
    player = game.players[count.player]
    for_each = [counter.name for counter in counters if counter.each]
    if len(for_each) == 1:
        return shortened(game.players.values(), letters)[player]
    letters_for_player = max(_FEWEST_LETTERS, letters - 1 - max(map(len, for_each)))
    whose = shortened(game.players.values(), letters_for_player)[player]
    what = shortened(for_each, max(_FEWEST_LETTERS, letters - 1 - len(whose)))[count.counter.name]
    return f"{whose} {what}"


def tile(selection: Selection, count: Count, width: float, height: float) -> ft.Control:
    """Return one count's tile, with its minus and its plus."""
    seat = selection.seat
    counter = count.counter
    is_large = height >= _LARGE_HEIGHT

    def ask() -> None:
        ask_number(
            seat,
            count.name,
            seat.game.value(count),
            lambda value: do.SetCounter(key=count.key, value=value),
            counter.least,
            counter.most,
        )

    letters = int((width - _BESIDE_THE_TITLE) / _LETTER_WIDTH)
    return step_tile(
        seat,
        (width, height),
        identifier=count.key,
        name=count.name,
        heading=heading(seat.game, count, letters),
        picture=counter.icon,
        value=lambda: seat.game.value(count),
        change=lambda: selection.changes.get(count.key, 0),
        step=lambda by: do.StepCounter(key=count.key, by=by),
        ask=ask,
        ink=theme.BADGE_INK if is_large else ink(seat.game, count),
        fill=FILLS[_colour(seat.game, count)] if is_large else theme.PANEL,
    )


def grid(selection: Selection, counts: Sequence[Count], width: float, height: float) -> ft.Control:
    """Return these counts as the largest tiles that fit. If the smallest do not, it scrolls."""

    def tile_size(columns: int) -> tuple[float, float]:
        rows = ceil(len(counts) / columns)
        return (width + GAP) // columns - GAP, (height + GAP) // rows - GAP

    def room_for_a_figure(columns: int) -> float:
        """Return how tall a figure could be, taking it to be twice as wide as it is tall."""
        tile_width, tile_height = tile_size(columns)
        return min(tile_width / 2, tile_height)

    columns_that_fit = int((width + GAP) // (NARROWEST + GAP))
    most_columns = max(1, min(len(counts), columns_that_fit))
    columns = max(range(1, most_columns + 1), key=room_for_a_figure)
    tile_width, tile_height = tile_size(columns)
    scroll = ft.ScrollMode.ALWAYS if tile_height < _LEAST_HEIGHT else None
    tile_height = max(tile_height, _LEAST_HEIGHT)
    tiles = (tile(selection, count, tile_width, tile_height) for count in counts)
    rows = in_rows(tiles, columns, alignment=MIDDLE)
    return column(*rows, width=width, height=height, scroll=scroll)


def filling(selection: Selection, width: float, height: float) -> ft.Control:
    """Return all the counts, filling the screen.

    If the counters are to face their seats, half the players' counts go along each long edge of the
    screen, and the table's own counts go between them.
    """
    game = selection.game
    counts = game.counts
    of_the_table = [count for count in counts if not count.player]
    by_seat = [[count for count in counts if count.player == player] for player in game.present]
    near_seats = ceil(len(by_seat) / 2)
    is_sideways = height > width and len(by_seat) > 2
    length, depth = (height, width) if is_sideways else (width, height)

    wants_facing = game.table.facing and selection.master
    has_seats_to_face = len(by_seat) > 1 and len(by_seat[0]) > 0
    has_room = (length + GAP) / near_seats - GAP >= NARROWEST
    if not (wants_facing and has_seats_to_face and has_room):
        return grid(selection, counts, width, height)

    middle_depth = max(_LEAST_HEIGHT + GAP, depth // 5) if of_the_table else 0

    def side(seats: Sequence[Sequence[Count]]) -> ft.Control:
        seat_width = (length + GAP) // len(seats) - GAP
        seat_depth = (depth - middle_depth - GAP) // 2
        return row(*(grid(selection, own, seat_width, seat_depth) for own in seats))

    middle = grid(selection, of_the_table, length, middle_depth - GAP) if of_the_table else None
    far_side = ft.RotatedBox(content=side(by_seat[near_seats:]), quarter_turns=2)
    table = column(far_side, middle, side(by_seat[:near_seats]), width=length)
    return ft.RotatedBox(content=table, quarter_turns=-1 if is_sideways else 0)
