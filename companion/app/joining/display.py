"""The shared display: any game's board, read-only and legible across a room.

From the top, it shows a headline, the game's counters, its sides and a bottom line. Nobody can
scroll a television, so each part is given its width and height, and the sides get what is left.
Sizes are multiples of `unit`, a hundredth of a 16:9 screen's height, so that every television
looks alike. Text is fitted by taking a letter's width as a fixed share of its size.

The multiples and shares in this module are matters of looks, and follow from no rule.
"""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote

import flet as ft

from companion.app.campaigns.story import evening_number, is_at_start, story_on_display
from companion.app.joining.display_units import fitted_note, fitted_text, unit_grid
from companion.defence.campaign.evening import Evening
from companion.defence.play import evening_of
from companion.session.open_game import OpenGame
from companion.ui import theme
from companion.ui.device import Device, Screen
from companion.ui.display_board import Board, DisplayCounter, DisplaySide
from companion.ui.game_screens import screens_of
from companion.ui.reactive.live import bind, live, shared
from companion.ui.table.players import SITTING_OUT
from companion.ui.table.seat import keep_awake, let_sleep
from companion.ui.widgets.buttons import icon_button
from companion.ui.widgets.labels import art
from companion.ui.widgets.layout import END, STRETCH, Size, column, group, grow, in_rows, pad, row
from companion.ui.widgets.names import short_name

T = TypeVar("T")

_LABEL_LETTER_WIDTH = 0.58  # as a share of the text's size
_DIGIT_WIDTH = 0.62  # likewise, in a counter's value
_MOST_ORDER_LINES = 8  # on the bottom line

# Each counter's picture, by the first word of its identifier.
_PICTURES = {
    "lives": "hearts",
    "gold": "two-coins",
    "wave": "flying-flag",
    "turn": "hourglass",
    "counter": "stopwatch",
    "score": "laurels-trophy",
    "kills": "death-skull",
}


def display_screen(device: Device, open_game: OpenGame[Any]) -> Screen:
    def current_board() -> Board:
        return screens_of(open_game.definition).board(open_game.state)

    def arrive() -> None:
        open_game.listeners.add(device.refresh)
        keep_awake(device)

    def leave() -> None:
        open_game.listeners.discard(device.refresh)
        let_sleep(device)

    def build() -> ft.Control:
        board = shared(current_board)
        return live(
            lambda: (_shape(board()), _story_to_read(open_game)),
            lambda _: _whole_board(device, open_game, board),
        )

    return Screen(build, in_play=True, arrive=arrive, leave=leave)


def _story_to_read(open_game: OpenGame[Any]) -> Evening | None:
    """Return a campaign's evening until play begins. Its story takes the place of the sides."""
    return evening_of(open_game.state) if is_at_start(open_game) else None


def _shape(board: Board) -> object:
    """Return what decides a board's layout: which counters, sides and titles it has."""

    def labels(figures: tuple[DisplayCounter, ...]) -> list[str]:
        return [figure.label for figure in figures]

    sides = [(bool(side.title), labels(side.figures)) for side in board.sides]
    return labels(board.figures), sides


def _whole_board(
    device: Device, open_game: OpenGame[Any], board: Callable[[], Board]
) -> ft.Control:
    # On a screen narrower than 4:3 the width sets the unit, which is never under 5 pixels.
    unit = max(5.0, min(device.height, device.width * 0.75) / 100)
    gap = 1.5 * unit
    top_height = max(9 * unit, theme.TARGET)
    bottom_height = 5 * unit
    width = device.width - 2 * gap
    height_left = device.height - top_height - bottom_height - 4 * gap

    def figures() -> tuple[DisplayCounter, ...]:
        return board().figures

    counters = None
    if figures() and not board().sides:  # they have the screen to themselves
        # As many rows as make each tile about half as wide again as it is tall.
        rows = max(1, round((len(figures()) * height_left * 1.5 / width) ** 0.5))
        tile_height = (height_left - rows * gap) / rows
        counters = _counters_in_rows(figures, rows, width, tile_height, gap, theme.PANEL)
        height_left = 0
    elif figures():
        sides_have_counters = any(side.figures for side in board().sides)
        tile_height = (15 if sides_have_counters else 21) * unit
        counters = _counters(figures, width, tile_height, gap, theme.PANEL)
        height_left -= counters.height + gap
    sides_height = max(height_left, 10 * unit) if height_left else 0

    if evening := _story_to_read(open_game):
        middle = story_on_display(open_game, evening, Size(width, sides_height), unit)
    else:
        middle = _sides(lambda: board().sides, width, sides_height, unit)

    content = column(
        row(*_top_line(device, open_game, board, width, unit), gap=gap, height=top_height),
        counters.control if counters else None,
        middle,
        row(*_bottom_line(open_game, board, unit), gap=gap, height=bottom_height),
        gap=gap,
    )
    return ft.Container(content, padding=gap)


def _top_line(
    device: Device, open_game: OpenGame[Any], board: Callable[[], Board], width: float, unit: float
) -> list[ft.Control]:
    """Return any Back button, the headline, and who sits out or else the game's name."""

    def headline() -> str:
        return " · ".join(part for part in (board().wave_name, board().headline) if part)

    def name_or_absentees() -> str:
        away = [name for key, name in open_game.players.items() if key in open_game.sitting_out]
        return f"{SITTING_OUT}: {', '.join(map(short_name, away))}" if away else game_name()

    def headline_size() -> float:
        return min(7 * unit, width * 0.95 / max(1, len(headline())))

    def game_name() -> str:
        evening = evening_of(open_game.state)
        return f"{evening_number(evening)} · {open_game.name}" if evening else open_game.name

    controls: list[ft.Control] = []
    if device.is_master:
        back = partial(device.go, f"/game/{quote(open_game.id)}")
        controls.append(icon_button(ft.Icons.ARROW_BACK, "Back", back))
    heading = fitted_text(headline, headline_size, theme.GOLD, display=True, lines=1)
    name = fitted_note(name_or_absentees, 3.6 * unit, lines=1, text_align=ft.TextAlign.END)
    return [*controls, group(heading, identifier="headline"), grow(name)]


def _bottom_line(
    open_game: OpenGame[Any], board: Callable[[], Board], unit: float
) -> list[ft.Control]:
    """Return the latest news and the board's footnote, which divide the line by their lengths."""
    size = 3.4 * unit
    news = group(fitted_note(partial(_latest_news, open_game), size, lines=1), identifier="latest")
    footnote = fitted_note(lambda: board().footnote, size, lines=1, text_align=ft.TextAlign.END)
    return [
        bind(grow(news), expand=lambda: _share_of_line(_latest_news(open_game))),
        bind(grow(footnote), expand=lambda: _share_of_line(board().footnote)),
    ]


def _share_of_line(text: str) -> int:
    """Return this text's share of the bottom line's width."""
    # A short text still gets some room, and a very long one cannot take it all.
    return 4 + min(len(text), 70)


def _latest_news(open_game: OpenGame[Any]) -> str:
    """Return the last action, and then what the players have still to change on the table.

    The new orders come before the earlier ones, as the end of the line may be cut off.
    """
    phrases = []
    if step := open_game.to_undo:
        player = open_game.players.get(step.actor)
        if player and player not in step.label:
            phrases.append(f"{player}: {step.label}")
        else:
            phrases.append(step.label)
    lines = open_game.checklist.short_lines[-_MOST_ORDER_LINES:]
    new = "; ".join(line.order.text for line in lines if line.is_new)
    earlier = "; ".join(line.order.text for line in lines if not line.is_new)
    if new or earlier:
        phrases.append(f"To do: {new or earlier}")
    if new and earlier:
        phrases.append(f"Earlier: {earlier}")
    return " · ".join(phrases)


def _live_item(items: Callable[[], tuple[T, ...]], index: int) -> Callable[[], T]:
    """Return a function that gives whichever item is now at this index."""
    return lambda: items()[index]


class _Counters(NamedTuple):
    """A block of counters, and the height that it takes."""

    control: ft.Control
    height: float


def _counters(
    figures: Callable[[], tuple[DisplayCounter, ...]],
    width: float,
    tile_height: float,
    gap: float,
    fill: str,
) -> _Counters:
    """Draw counters in as many rows as keep them legible. In several rows, the tiles are lower."""
    most_across = max(2, int(width / (tile_height * 0.95)))
    rows = ceil(len(figures()) / most_across)
    if rows > 1:
        tile_height *= 0.7
    return _counters_in_rows(figures, rows, width, tile_height, gap, fill)


def _counters_in_rows(
    figures: Callable[[], tuple[DisplayCounter, ...]],
    rows: int,
    width: float,
    tile_height: float,
    gap: float,
    fill: str,
) -> _Counters:
    """Draw counters in that many rows, each of which fills the width."""
    number = len(figures())
    across = ceil(number / rows)
    lines = []
    for first in range(0, number, across):
        indexes = range(first, min(first + across, number))
        tile_width = (width - gap * (len(indexes) - 1)) / len(indexes)
        tiles = [
            _counter(_live_item(figures, index), tile_width, tile_height, fill) for index in indexes
        ]
        lines.append(row(*tiles, gap=gap))
    return _Counters(column(*lines, gap=gap), height=rows * tile_height + (rows - 1) * gap)


def _counter(
    figure: Callable[[], DisplayCounter], width: float, height: float, fill: str
) -> ft.Control:
    inset = min(height, width) * 0.1
    inner_width = width - 2 * inset
    content = column(
        _counter_label(figure(), inner_width, height),
        _counter_value(figure, inner_width, height),
        gap=0,
        alignment=ft.MainAxisAlignment.SPACE_EVENLY,
        tight=False,
    )
    tile = ft.Container(
        content,
        width=width,
        height=height,
        padding=pad(inset),
        bgcolor=fill,
        border_radius=height * 0.12,
    )
    return group(tile, identifier=figure().identifier or None)


def _counter_label(figure: DisplayCounter, width: float, tile_height: float) -> ft.Control:
    """Draw a counter's name, after its picture if it has one and there is room."""
    size_by_height = max(tile_height * 0.16, min(tile_height * 0.23, 22))
    letters_to_fit = min(max(1, len(figure.label)), 14)
    size = min(size_by_height, width / letters_to_fit / _LABEL_LETTER_WIDTH)
    label = fitted_note(figure.label, size, bold=True, lines=1)
    picture = _PICTURES.get(figure.identifier.partition("-")[0])
    picture_and_gap = 1.5  # as a multiple of the text's size
    width_in_sizes = len(figure.label) * _LABEL_LETTER_WIDTH + picture_and_gap
    width_with_picture = max(size, theme.LEAST_IN_PLAY) * width_in_sizes
    if picture and width_with_picture < width:
        return row(art(picture, size, figure.colour), grow(label), gap=size * 0.3)
    return label


def _counter_value(
    figure: Callable[[], DisplayCounter], width: float, tile_height: float
) -> ft.Control:
    """Draw a counter's value as large as fits, and its limit smaller, as in "17/20"."""
    limit_scale = 0.4

    def value() -> str:
        return str(figure().value)

    def limit() -> str:
        out_of = figure().out_of
        return f"/{out_of}" if out_of else ""

    def size() -> float:
        digits = max(1, len(value())) + len(limit()) * limit_scale
        return min(tile_height * 0.62, width / digits / _DIGIT_WIDTH)

    large = fitted_text(
        value, size, lambda: figure().colour, display=True, style=ft.TextStyle(height=1.05)
    )
    small = fitted_text(
        limit, lambda: size() * limit_scale, theme.DIM, lines=1, style=ft.TextStyle(height=1.6)
    )
    return row(large, small, gap=2, vertical_alignment=END)


def _sides(
    sides: Callable[[], tuple[DisplaySide, ...]], width: float, height: float, unit: float
) -> ft.Control:
    """Draw the sides in a grid of equal boxes."""
    number = len(sides())
    gap = 1.5 * unit
    if width > height:
        most_across = 4
    elif number < 4:
        most_across = 1
    else:
        most_across = 2
    rows = max(1, ceil(number / most_across))
    across = max(1, ceil(number / rows))
    box_width = (width + gap) / across - gap
    box_height = (height + gap) / rows - gap
    boxes = [
        _side(_live_item(sides, index), box_width, box_height, unit) for index in range(number)
    ]
    lines = in_rows(boxes, across, gap=gap, height=box_height, vertical_alignment=STRETCH)
    return column(*lines, gap=gap, height=height)


def _side_title(side: Callable[[], DisplaySide], unit: float) -> ft.Control:
    def title() -> str:
        return f"{side().title}, to play" if side().active else side().title

    def ink() -> str:
        if side().colour:
            return theme.BADGE_INK
        return theme.GOLD if side().active else theme.INK

    heading = fitted_text(title, 4 * unit, ink, display=True, lines=1, height=5 * unit)
    return bind(
        ft.Container(heading, border_radius=unit),
        bgcolor=lambda: theme.BADGES.get(side().colour),
        padding=lambda: ft.Padding.symmetric(horizontal=unit) if side().colour else None,
    )


def _side_drawing(side: Callable[[], DisplaySide], width: float, height: float) -> ft.Control:
    return live(
        lambda: side().drawing, lambda drawing: drawing.draw(width, height) if drawing else None
    )


def _side(side: Callable[[], DisplaySide], width: float, height: float, unit: float) -> ft.Control:
    """Draw a side's title, drawing, counters and units in a box. Units alone need no box."""
    if not (side().title or side().figures):
        return unit_grid(side, width, height, unit)
    border = 3
    width_left = width - 2 * unit - 2 * border
    height_left = height - 2 * unit - 2 * border

    title = None
    if side().title:
        title = _side_title(side, unit)
        height_left -= 6 * unit
    drawing = None
    if side().drawing:
        drawing_width = width_left * 0.62
        drawing = _side_drawing(side, drawing_width, max(height_left, unit))
        width_left -= drawing_width + unit
    counters = None
    if side().figures:
        tile_height = min(15 * unit, height_left * 0.4, width_left / len(side().figures))
        counters = _counters(lambda: side().figures, width_left, tile_height, unit, theme.CARD)
        height_left -= counters.height + unit
    units = unit_grid(side, width_left, max(height_left, unit), unit)

    beside_drawing = column(
        counters.control if counters else None, units, gap=unit, width=width_left
    )
    content = column(title, row(drawing, beside_drawing, gap=unit), gap=unit)
    box = ft.Container(
        content, width=width, padding=unit, bgcolor=theme.PANEL, border_radius=2.5 * unit
    )
    bind(box, border=lambda: theme.edge(theme.GOLD if side().active else theme.CLEAR, border))
    return group(box)
