"""The picture's chart: a bar for each wave or turn, or lines if there are several or long ones."""

from collections.abc import Sequence
from itertools import cycle
from math import ceil

import flet as ft
import flet.canvas as cv

from companion.engine.highlights import Trend
from companion.engine.words import fold
from companion.ui import theme
from companion.ui.poster import ink
from companion.ui.poster.ink import Pen
from companion.ui.widgets.layout import column, row, square

_MOST_BARS = 26
_MOST_MARKS = 12  # under lines
_LABEL_HEIGHT = 16  # of the figure over a bar, and of the mark under it
_MARGIN = 34  # beside lines, for the figures of the scale
_LINE_COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "teal", "pink")
_CENTRE = ft.TextAlign.CENTER


def chart(pen: Pen, trend: Trend, width: float, height: float) -> ft.Control:
    """Draw a trend at this size, above its legend if it has several lines."""
    first_line, *other_lines = trend.lines.values()
    if not other_lines and len(first_line) <= _MOST_BARS and min(first_line) >= 0:
        return _bars(pen, trend, first_line, width, height)
    if not other_lines:
        return _lines(pen, trend, width, height)
    legend = _legend(pen, trend, width)
    return column(_lines(pen, trend, width, height - _LABEL_HEIGHT), legend, gap=3)


def _figure(value: float) -> str:
    return f"{value:,.0f}".replace("-", "−")


def _bars(
    pen: Pen, trend: Trend, values: Sequence[float], width: float, height: float
) -> ft.Control:
    """Draw a bar for each value. What was at stake and lost since the last is shown above it."""
    slot = width / len(values)
    bar_width = min(44, slot * 0.72)
    unit = (height - 2 * _LABEL_HEIGHT - 4) / (max(values) or 1)
    gilt = ft.LinearGradient(
        colors=[ink.GOLD, "#a86f1c"], begin=ft.Alignment.TOP_CENTER, end=ft.Alignment.BOTTOM_CENTER
    )
    bars = []
    for mark, value, earlier in zip(trend.marks, values, [values[0], *values], strict=False):
        lost = max(0, earlier - value) if trend.at_stake else 0
        figure_colour = ink.RED if lost or (trend.at_stake and not value) else ink.INK
        bar = column(
            ft.Container(height=lost * unit, bgcolor="#6b2f2c"),
            ft.Container(height=value * unit, gradient=gilt),
            ft.Container(height=2, bgcolor=ink.LINE),
            gap=0,
        )
        bars.append(
            column(
                pen.write(_figure(value), 13, slot, figure_colour, "display", align=_CENTRE),
                ft.Container(bar, width=bar_width, border_radius=ft.BorderRadius.vertical(top=4)),
                pen.write(mark if len(mark) * 5 < slot else "", 11, slot, ink.DIM, align=_CENTRE),
                gap=1,
                horizontal_alignment=ft.CrossAxisAlignment.CENTER,
            )
        )
    return row(*bars, gap=0, height=height, vertical_alignment=ft.CrossAxisAlignment.END)


def _lines(pen: Pen, trend: Trend, width: float, height: float) -> ft.Control:
    highest = max(1, *(max(line) for line in trend.lines.values()))
    lowest = min(0, *(min(line) for line in trend.lines.values()))
    top = 6
    bottom = height - _LABEL_HEIGHT - 2
    last_place = len(trend.marks) - 1

    def x_of(place: int) -> float:
        return _MARGIN + (width - _MARGIN - 12) * place / last_place

    def y_of(value: float) -> float:
        return bottom - (bottom - top) * (value - lowest) / (highest - lowest)

    shapes: list[cv.Shape] = []
    labels: list[ft.Control] = []
    for value in (lowest, highest):
        shapes.append(cv.Line(_MARGIN, y_of(value), width, y_of(value), ft.Paint(color=ink.LINE)))
        figure = pen.write(_figure(value), 11, _MARGIN - 6, ink.DIM, align=ft.TextAlign.END)
        labels.append(ft.Container(figure, left=0, top=y_of(value) - 6))
    for place in range(0, last_place + 1, ceil(last_place / _MOST_MARKS)):
        mark = pen.write(trend.marks[place], 11, 32, ink.DIM, align=_CENTRE)
        labels.append(ft.Container(mark, left=x_of(place) - 16, top=bottom + 5))
    colours = _colours(trend)
    for index, (name, values) in enumerate(trend.lines.items()):
        # Each line lies a little above the last, so that equal ones do not hide one another.
        lift = 1.5 * index - 0.75 * (len(trend.lines) - 1)
        points = [ft.Offset(x_of(place), y_of(value) - lift) for place, value in enumerate(values)]
        paint = ft.Paint(color=colours[name], stroke_width=2.5, stroke_cap=ft.StrokeCap.ROUND)
        shapes.append(cv.Points(list(points), cv.PointMode.POLYGON, paint))
        shapes.append(cv.Circle(points[-1].x, points[-1].y, 4, ft.Paint(color=colours[name])))
    drawing = cv.Canvas(shapes, width=width, height=height)
    return ft.Stack(
        [drawing, *labels], width=width, height=height, clip_behavior=ft.ClipBehavior.NONE
    )


def _colours(trend: Trend) -> dict[str, str]:
    """Return each line's colour by its name. A player who is named after a colour has that one."""
    if len(trend.lines) == 1:
        return dict.fromkeys(trend.lines, ink.GOLD)
    names = [fold(name) for name in trend.lines]
    spare = cycle([colour for colour in _LINE_COLOURS if colour not in names])
    return {name: theme.BADGES.get(fold(name)) or theme.BADGES[next(spare)] for name in trend.lines}


def _legend(pen: Pen, trend: Trend, width: float) -> ft.Control:
    name_width = min(150, (width - _MARGIN) / len(trend.lines)) - 12
    entries = [
        row(square(None, 8, colour, 4), pen.write(name, 11, name_width), gap=4, tight=True)
        for name, colour in _colours(trend).items()
    ]
    return row(ft.Container(width=_MARGIN), *entries, gap=0)
