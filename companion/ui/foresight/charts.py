"""Line charts, bars and the cards that hold them.

A "place" is a position along the bottom of a chart, counted from 0. A "mark" is the label of a
place, such as a wave's number.
"""

from collections.abc import Mapping, Sequence
from itertools import count, cycle
from math import ceil
from typing import NamedTuple

import flet as ft

from companion.ui import theme
from companion.ui.widgets.labels import caps, note, text
from companion.ui.widgets.layout import STRETCH, TOP, column, flow, group, grow, in_rows, panel, row

MOST_POINTS = 120  # on one line; a longer line is thinned out
_COLOURS = (theme.GOLD, theme.INFO, theme.GOOD, theme.BAD, theme.INK)
# Lines differ by dashes too, so that nothing rests on colour.
_DASHES = ((), (9, 5), (2, 4), (12, 3, 2, 3))
_BAR_PARTS = 1000  # Flet shares out a row in whole numbers
_LONGEST_NAME = 28  # letters, in a legend


class ChartLine(NamedTuple):
    """One line of a chart, with a value for each place along the bottom."""

    name: str
    values: Sequence[float]
    colour: str
    dashes: Sequence[int] = ()  # the lengths of dash and gap in turn; none for a solid line


def lines_of(
    values: Mapping[str, Sequence[float]], first_colour: str = theme.GOLD
) -> list[ChartLine]:
    """Return a line for each name, with a colour and dashes that tell it from the others."""
    other_colours = [colour for colour in _COLOURS if colour != first_colour]
    colours = cycle([first_colour, *other_colours])
    dashes = cycle(_DASHES)
    return [ChartLine(name, line, next(colours), next(dashes)) for name, line in values.items()]


def card(title: str, *controls: ft.Control | None) -> ft.Control:
    return group(panel(column(caps(title), *controls, gap=10), theme.CARD, 14))


def in_columns(cards: Sequence[ft.Control | None], columns: int) -> ft.Control:
    """Deal cards into columns, from left to right."""
    shown = [control for control in cards if control]
    stacks = [grow(column(*shown[first::columns], gap=10)) for first in range(columns)]
    return row(*stacks, gap=10, vertical_alignment=TOP)


def _tile(label: str, value: object) -> ft.Control:
    figure = column(text(str(value), 24, bold=True, lines=1), note(label, 13, lines=1), gap=0)
    return grow(group(panel(figure, theme.CARD, ft.Padding(14, 10, 6, 10))))


def tiles(figures: Mapping[str, object], across: int) -> ft.Control:
    """Show each figure large above its label, with `across` of them in a row."""
    every_tile = [_tile(label, value) for label, value in figures.items()]
    return column(*in_rows(every_tile, across, gap=10), gap=10)


def bar(name: str, figure: str, share: float, colour: str) -> ft.Control:
    """Show a name and a figure above a bar that is filled to `share`, from 0 to 1."""
    filled = round(_BAR_PARTS * min(1, max(0, share)))
    empty = _BAR_PARTS - filled
    track = row(
        ft.Container(bgcolor=colour, border_radius=4, expand=filled) if filled else None,
        grow(share=empty) if empty else None,
        gap=0,
        vertical_alignment=STRETCH,
    )
    return column(
        row(text(name, 14.5, lines=1, expand=True), note(figure, 13.5)),
        ft.Container(track, height=8, bgcolor=theme.RAISED, border_radius=4),
        gap=4,
    )


def _grid_step(span: float) -> int:
    """Return the smallest round number that covers a span in five steps.

    >>> [_grid_step(span) for span in (0, 5, 10, 34, 480)]
    [1, 1, 2, 10, 100]
    """
    round_numbers = (int(digit * 10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in round_numbers if span <= 5 * step)


def _legend_entry(line: ChartLine) -> ft.Control:
    """Show a sample of a line beside its name."""
    # Up to four dashes with the gaps between them, or one solid stroke.
    lengths = [*line.dashes, *line.dashes][:7] if line.dashes else [22]
    dash_then_gap = cycle((line.colour, theme.CLEAR))
    sample = [
        ft.Container(width=length, height=3, bgcolor=next(dash_then_gap)) for length in lengths
    ]
    name = line.name
    if len(name) > _LONGEST_NAME:
        name = f"{name[: _LONGEST_NAME - 1]}…"
    return row(row(*sample, gap=0, tight=True), note(name, 13), gap=6, tight=True)


def _spaced_out(marks: Mapping[int, str], last_place: int) -> dict[int, str]:
    """Return the marks that have room, along an axis that is about 40 characters wide."""
    spaced: dict[int, str] = {}
    for place, mark in marks.items():
        room_needed = last_place * (1 + len(mark)) / 40
        if not spaced or place - max(spaced) >= room_needed:
            spaced[place] = mark
    return spaced


def _chart(lines: Sequence[ChartLine], marks: Mapping[int, str], axis: str) -> ft.Control:
    import flet_charts as fc  # slow to import, and most visits draw no chart

    last_place = len(lines[0].values) - 1
    stride = ceil((last_place + 1) / MOST_POINTS)
    places = [*range(0, last_place, stride), last_place]
    highest = max(max(line.values) for line in lines)
    lowest = min(0, *(min(line.values) for line in lines))
    step = _grid_step(highest - lowest)
    bottom = step * int(lowest // step)
    top = step * max(1, ceil(highest / step))
    longest_number = max(len(f"{bottom:,}"), len(f"{top:,}"))

    def series(line: ChartLine) -> fc.LineChartData:
        is_one_point = last_place == 0
        return fc.LineChartData(
            points=[fc.LineChartDataPoint(place, line.values[place]) for place in places],
            color=line.colour,
            stroke_width=2 if line.dashes else 3,
            dash_pattern=list(line.dashes) or None,
            rounded_stroke_join=True,
            point=fc.ChartCirclePoint(color=line.colour, radius=3.5) if is_one_point else None,
            below_line_bgcolor=None if line.dashes else ft.Colors.with_opacity(0.12, line.colour),
        )

    def labels(texts: Mapping[int, str]) -> list[fc.ChartAxisLabel]:
        return [fc.ChartAxisLabel(value=at, label=note(label, 12)) for at, label in texts.items()]

    return fc.LineChart(
        data_series=[series(line) for line in reversed(lines)],  # the first is drawn on top
        min_x=0,
        max_x=max(1, last_place),
        min_y=bottom,
        max_y=top,
        interactive=False,
        left_axis=fc.ChartAxis(
            labels=labels({value: f"{value:,}" for value in range(bottom, top + 1, step)}),
            label_spacing=step,
            label_size=14 + 7 * longest_number,  # a margin, and about 7 pixels a character
        ),
        bottom_axis=fc.ChartAxis(
            labels=labels(_spaced_out(marks, last_place)), label_spacing=1, title=note(axis, 12)
        ),
        horizontal_grid_lines=fc.ChartGridLines(interval=step, color=theme.LINE, width=1),
        border=ft.Border(bottom=ft.BorderSide(1, theme.LINE), top=ft.BorderSide(1, theme.LINE)),
    )


def line_chart(lines: Sequence[ChartLine], marks: Mapping[int, str], axis: str) -> ft.Control:
    """Draw lines above their legend. `marks` label places along the bottom, and `axis` names it."""
    chart = ft.Container(_chart(lines, marks, axis), height=200, padding=ft.Padding(0, 8, 12, 0))
    spoken = ". ".join(
        f"{line.name}: from {line.values[0]:g} to {line.values[-1]:g}" for line in lines
    )
    return column(
        group(chart, label=f"Chart. {spoken}", exclude_semantics=True),
        flow(*map(_legend_entry, lines), gap=14) if len(lines) > 1 else None,
    )
