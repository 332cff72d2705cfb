"""The picture's chart: a bar for each wave or turn, or lines if there are several or long ones."""

from collections.abc import Sequence
from itertools import cycle
from math import ceil

from companion.engine.highlights import Trend
from companion.engine.words import fold
from companion.ui import theme
from companion.ui.poster.shapes import DIM, GOLD, INK, LINE, RED, Box, Shape, Stroke, Words, fitted

_MOST_BARS = 26
_MOST_MARKS = 12  # under lines
_LABEL_HEIGHT = 16  # of the figure over a bar, of the mark under it, and of the legend
_MARGIN = 30  # beside lines, for the figures of the scale
_LINE_COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "teal", "pink")
_DARK_GOLD = "#b47a22"
_LOST = "#6b2f2c"


def chart(trend: Trend, area: Box) -> list[Shape]:
    """Draw a trend within an area, above its legend if it has several lines."""
    first_line, *other_lines = trend.lines.values()
    if other_lines:
        above_legend = area._replace(height=area.height - _LABEL_HEIGHT)
        return _lines(trend, above_legend) + _legend(trend, area)
    if len(first_line) <= _MOST_BARS and min(first_line) >= 0:
        return _bars(trend, first_line, area)
    return _lines(trend, area)


def _figure(value: float) -> str:
    return f"{value:,.0f}".replace("-", "−")


def _bars(trend: Trend, values: Sequence[float], area: Box) -> list[Shape]:
    """Draw a bar for each value. What was at stake and lost since the last is shown above it."""
    slot = area.width / len(values)
    width = min(44, slot * 0.72)
    floor = area.y + area.height - _LABEL_HEIGHT
    unit = (area.height - 2 * _LABEL_HEIGHT) / (max(values) or 1)
    shapes: list[Shape] = [Box(area.x, floor, area.width, 1, LINE)]
    for place, value in enumerate(values):
        earlier = values[max(0, place - 1)]
        lost = max(0, earlier - value) if trend.at_stake else 0
        middle = area.x + slot * (place + 0.5)
        left = middle - width / 2
        top = floor - (value + lost) * unit
        if lost:
            shapes.append(Box(left, top, width, floor - top, _LOST, 3))
        if value:
            shapes.append(Box(left, floor - value * unit, width, value * unit, GOLD, 3, _DARK_GOLD))
        colour = RED if lost else INK
        shapes.append(Words(_figure(value), middle, top - 8, slot, 13, colour, "display", "center"))
        mark = trend.marks[place]
        shapes.append(Words(mark, middle, floor + 10, slot + 8, 11, DIM, align="center"))
    return shapes


def _lines(trend: Trend, area: Box) -> list[Shape]:
    highest = max(1, *(max(line) for line in trend.lines.values()))
    lowest = min(0, *(min(line) for line in trend.lines.values()))
    left = area.x + _MARGIN
    floor = area.y + area.height - _LABEL_HEIGHT
    last_place = len(trend.marks) - 1

    def x_of(place: int) -> float:
        return left + (area.width - _MARGIN - 8) * place / last_place

    def y_of(value: float) -> float:
        return floor - (area.height - _LABEL_HEIGHT - 8) * (value - lowest) / (highest - lowest)

    shapes: list[Shape] = []
    for value in (lowest, highest):
        shapes.append(Box(left, y_of(value), area.width - _MARGIN, 1, LINE))
        shapes.append(Words(_figure(value), left - 6, y_of(value), _MARGIN, 11, DIM, align="right"))
    for place in range(0, last_place + 1, ceil(last_place / _MOST_MARKS)):
        shapes.append(
            Words(trend.marks[place], x_of(place), floor + 11, 32, 11, DIM, align="center")
        )
    colours = _colours(trend)
    for index, (name, values) in enumerate(trend.lines.items()):
        # Each line lies a little above the last, so that equal ones do not hide one another.
        lift = 2 * index - (len(trend.lines) - 1)
        points = [(x_of(place), y_of(value) - lift) for place, value in enumerate(values)]
        shapes += [Stroke(points, colours[name], 2.2), _dot(*points[-1], colours[name])]
    return shapes


def _dot(x: float, y: float, colour: str) -> Box:
    return Box(x - 4, y - 4, 8, 8, colour, radius=4)


def _colours(trend: Trend) -> dict[str, str]:
    """Return each line's colour by its name. A player who is named after a colour has that one."""
    if len(trend.lines) == 1:
        return dict.fromkeys(trend.lines, GOLD)
    names = [fold(name) for name in trend.lines]
    spare = cycle([colour for colour in _LINE_COLOURS if colour not in names])
    return {name: theme.BADGES.get(fold(name)) or theme.BADGES[next(spare)] for name in trend.lines}


def _legend(trend: Trend, area: Box) -> list[Shape]:
    slot = min(150, (area.width - _MARGIN) / len(trend.lines))
    top = area.y + area.height - 12
    shapes: list[Shape] = []
    for index, (name, colour) in enumerate(_colours(trend).items()):
        left = area.x + _MARGIN + slot * index
        shapes += [_dot(left, top + 6, colour), *fitted(name, 11, slot - 16).at(left + 8, top)]
    return shapes
