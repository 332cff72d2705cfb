"""The shared display: any game's board, read-only and legible across a room."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any
from urllib.parse import quote

import flet as ft

from companion.app.joining.display_units import fitted_note, fitted_text, unit_grid
from companion.session.open_game import OpenGame
from companion.ui import theme
from companion.ui.device import Device, Screen
from companion.ui.display_board import Board, Figure, Side
from companion.ui.game_screens import screens_of
from companion.ui.reactive.live import bind, live, shared
from companion.ui.table.seat import keep_awake, let_sleep
from companion.ui.widgets.buttons import icon_button
from companion.ui.widgets.labels import art
from companion.ui.widgets.layout import END, STRETCH, column, group, grow, pad, row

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
    def work_out() -> Board:
        return screens_of(open_game.definition).board(open_game.state)

    def arrive() -> None:
        open_game.listeners.add(device.refresh)
        keep_awake(device)

    def leave() -> None:
        open_game.listeners.discard(device.refresh)
        let_sleep(device)

    def make() -> ft.Control:
        board = shared(work_out)

        def shape() -> tuple[object, ...]:
            sides = [(bool(s.title), [f.label for f in s.figures]) for s in board().sides]
            return [figure.label for figure in board().figures], sides

        return live(shape, lambda _: _whole(device, open_game, board))

    return Screen(make, in_play=True, arrive=arrive, leave=leave)


def _whole(device: Device, open_game: OpenGame[Any], board: Callable[[], Board]) -> ft.Control:
    # Everything is sized in hundredths of a 16:9 screen's height, so any television looks alike.
    unit = max(5.0, min(device.height, device.width * 0.75) / 100)
    gap, head, foot = 1.5 * unit, max(9 * unit, theme.TARGET), 5 * unit
    width = device.width - 2 * gap
    height = device.height - head - foot - 4 * gap
    back = partial(device.go, f"/game/{quote(open_game.id)}")

    def headline_size() -> float:
        return min(7 * unit, width * 0.95 / max(1, len(board().headline)))

    top = row(
        icon_button(ft.Icons.ARROW_BACK, "Back", back) if device.is_master else None,
        group(
            fitted_text(lambda: board().headline, headline_size, theme.GOLD, display=True, lines=1),
            identifier="headline",
        ),
        grow(
            fitted_text(
                lambda: open_game.name, 3.6 * unit, theme.DIM, lines=1, text_align=ft.TextAlign.END
            )
        ),
        gap=gap,
        height=head,
    )
    counters = None
    if board().figures and not board().sides:  # they have the screen to themselves
        rows = round((len(board().figures) * height * 1.5 / width) ** 0.5) or 1
        tall = (height - rows * gap) / rows
        counters, _ = _figures(lambda: board().figures, width, tall, gap, theme.PANEL, rows)
        height = 0
    elif board().figures:
        tall = (15 if any(side.figures for side in board().sides) else 21) * unit
        counters, taken = _figures(lambda: board().figures, width, tall, gap, theme.PANEL)
        height -= taken + gap
    latest = group(
        fitted_note(partial(_latest, open_game), 3.4 * unit, lines=1), identifier="latest"
    )
    footnote = fitted_note(
        lambda: board().footnote, 3.4 * unit, lines=1, text_align=ft.TextAlign.END
    )
    last = row(
        bind(grow(latest), expand=lambda: _share(_latest(open_game))),
        bind(grow(footnote), expand=lambda: _share(board().footnote)),
        gap=gap,
        height=foot,
    )
    sides = _sides(lambda: board().sides, width, height and max(height, 10 * unit), unit)
    return ft.Container(column(top, counters, sides, last, gap=gap), padding=gap)


def _share(words: str) -> int:
    """Of the bottom line, which two texts divide by their lengths."""
    return 4 + min(len(words), 70)


def _latest(open_game: OpenGame[Any]) -> str:
    """Return the last action and then the orders: the new ones first, as the line may be cut."""
    parts = []
    if step := open_game.to_undo:
        who = open_game.players.get(step.actor)
        parts.append(f"{who}: {step.label}" if who and who not in step.label else step.label)
    lines = open_game.checklist.short_lines[-8:]
    new = "; ".join(line.order.text for line in lines if line.is_new)
    earlier = "; ".join(line.order.text for line in lines if not line.is_new)
    if new or earlier:
        parts.append(f"To do: {new or earlier}")
    if new and earlier:
        parts.append(f"Earlier: {earlier}")
    return " · ".join(parts)


def _figures(
    figures: Callable[[], tuple[Figure, ...]],
    width: float,
    height: float,
    gap: float,
    fill: str,
    rows: int = 0,
) -> tuple[ft.Control, float]:
    """As many rows as keep them legible, and the height that those take."""
    number = len(figures())
    if not rows:
        rows = ceil(number / max(2, int(width / (height * 0.95))))
        height = height if rows == 1 else height * 0.7
    across = ceil(number / rows)
    lines = []
    for first in range(0, number, across):
        places = range(first, min(first + across, number))
        room = (width - gap * (len(places) - 1)) / len(places)
        tiles = (_figure(partial(_at, figures, n), room, height, fill) for n in places)
        lines.append(row(*tiles, gap=gap))
    return column(*lines, gap=gap), rows * height + (rows - 1) * gap


def _at(items: Callable[[], tuple[Any, ...]], index: int) -> Any:
    return items()[index]


def _figure(figure: Callable[[], Figure], width: float, height: float, fill: str) -> ft.Control:
    inset = min(height, width) * 0.1
    tight = ft.TextStyle(height=1.05)

    def out_of() -> str:
        return f"/{most}" if (most := figure().out_of) else ""

    def size() -> float:
        digits = max(1, len(str(figure().value))) + len(out_of()) * 0.4
        return min(height * 0.62, (width - 2 * inset) / digits / 0.62)

    value = row(
        fitted_text(
            lambda: str(figure().value), size, lambda: figure().colour, display=True, style=tight
        ),
        fitted_text(
            out_of, lambda: size() * 0.4, theme.DIM, lines=1, style=ft.TextStyle(height=1.6)
        ),
        gap=2,
        vertical_alignment=END,
    )
    letters = max(height * 0.16, min(height * 0.23, 22))
    letters = min(letters, (width - 2 * inset) / min(len(figure().label) or 1, 14) / 0.58)
    label: ft.Control = fitted_note(figure().label, letters, bold=True, lines=1)
    picture = _PICTURES.get(figure().identifier.partition("-")[0])
    if picture and width - 2 * inset > max(letters, theme.LEAST_IN_PLAY) * (
        len(figure().label) * 0.58 + 1.5
    ):
        label = row(art(picture, letters, figure().colour), grow(label), gap=letters * 0.3)
    tile = ft.Container(
        column(label, value, gap=0, alignment=ft.MainAxisAlignment.SPACE_EVENLY, tight=False),
        width=width,
        height=height,
        padding=pad(inset),
        bgcolor=fill,
        border_radius=height * 0.12,
    )
    return group(tile, identifier=figure().identifier or None)


def _sides(
    sides: Callable[[], tuple[Side, ...]], width: float, height: float, unit: float
) -> ft.Control:
    number, gap = len(sides()), 1.5 * unit
    rows = ceil(number / (4 if width > height else 1 if number < 4 else 2)) or 1
    across = ceil(number / rows) or 1
    room = (width + gap) / across - gap, (height + gap) / rows - gap
    boxes = [_side(partial(_at, sides, n), *room, unit) for n in range(number)]
    lines = (
        row(*boxes[first : first + across], gap=gap, height=room[1], vertical_alignment=STRETCH)
        for first in range(0, number, across)
    )
    return column(*lines, gap=gap, height=height)


def _side(side: Callable[[], Side], width: float, height: float, unit: float) -> ft.Control:
    if not (side().title or side().figures):
        return unit_grid(side, width, height, unit)
    inner, left = width - 2 * unit - 6, height - 2 * unit - 6
    title = counters = None
    if side().title:
        title = fitted_text(
            lambda: side().title + (", to play" if side().active else ""),
            4 * unit,
            lambda: theme.GOLD if side().active else theme.INK,
            display=True,
            lines=1,
            height=5 * unit,
        )
        left -= 6 * unit
    drawing = None
    if side().drawing:
        size = inner * 0.62, max(left, unit)
        drawing = live(lambda: side().drawing, lambda now: now.draw(*size) if now else None)
        inner -= size[0] + unit
    if side().figures:
        tall = min(15 * unit, left * 0.4, inner / len(side().figures))
        counters, taken = _figures(lambda: side().figures, inner, tall, unit, theme.CARD)
        left -= taken + unit
    units = column(counters, unit_grid(side, inner, max(left, unit), unit), gap=unit, width=inner)
    content = column(title, row(drawing, units, gap=unit), gap=unit)
    box = ft.Container(
        content, width=width, padding=unit, bgcolor=theme.PANEL, border_radius=2.5 * unit
    )
    bind(box, border=lambda: theme.edge(theme.GOLD if side().active else theme.CLEAR, 3))
    return group(box)
