"""The designs for a lane with one road.

Each takes a plot that is at least as long as it is broad, and returns its road and where it would
like terrain. That is mostly inside the bends, so that no one tower sees the whole road.
The fractions that place and size the terrain were chosen by eye.
"""

from itertools import pairwise

from .plots import Design, Plot
from .scenery import Patch

Sketch = tuple[Design, list[Patch]]

_MODERATE_INCHES = 54  # the longest route on which six waves still make a short evening
_LEAST_SIDESTEP = 12  # inches between the dogleg's two bends, where there is room
_CORNER_INCHES = 42  # the most that the road with one bend is long


def dogleg(plot: Plot) -> Sketch:
    """Sketch a road of moderate length, with two bends."""
    if plot.right + _LEAST_SIDESTEP > _MODERATE_INCHES:
        plot = plot.on_its_side()
    room = plot.bottom - plot.margin
    sidestep = min(room, max(_LEAST_SIDESTEP, _MODERATE_INCHES - 6 - plot.right))
    end = min(plot.right, _MODERATE_INCHES - sidestep)
    top = min(plot.bottom - sidestep, plot.rounded((plot.breadth - sidestep) / 2))
    bottom = top + sidestep
    bend = plot.rounded(end / 2)
    road = [(0, top), (bend, top), (bend, bottom), (end, bottom)]
    side = min(plot.length, plot.breadth) / 4
    patches = [
        Patch("woods", (bend - side, top + side), (side, side)),
        Patch("ruins", (bend + side, bottom - side), (side, side * 0.7)),
        Patch("rocks", (plot.length * 0.8, plot.breadth * 0.1), (side * 0.7, side * 0.5)),
        Patch("water", (plot.length * 0.2, plot.breadth * 0.9), (side * 1.3, side * 0.7)),
    ]
    return Design(plot, [road]), patches


def corner(plot: Plot) -> Sketch:
    """Sketch a shorter road, with one blind bend."""
    down = min(plot.bottom - plot.margin, 18)
    bend = min(plot.right, _CORNER_INCHES - down)
    top = min(plot.bottom - down, plot.rounded((plot.breadth - down) / 2))
    road = [(0, top), (bend, top), (bend, top + down)]
    side = plot.breadth / 4
    patches = [
        Patch("ruins", (bend - down / 2, top + down / 2), (down / 2, down / 2)),
        Patch("woods", (bend + side * 1.2, top), (side, side * 1.3)),
        Patch("water", (plot.length * 0.8, plot.breadth * 0.8), (side * 1.3, side * 0.7)),
    ]
    return Design(plot, [road]), patches


def crossing(plot: Plot) -> Sketch:
    """Sketch a straight dash over a river."""
    if plot.is_better_crossed:
        plot = plot.on_its_side()
    middle = plot.rounded(plot.breadth / 2)
    road = [(0, middle), (plot.right, middle)]
    river = plot.length / 2
    side = min(plot.length, plot.breadth) / 5
    upper_bank = middle - plot.step
    lower_bank = (plot.breadth - middle - plot.step) // plot.step * plot.step
    patches = [
        Patch("water", (river, upper_bank / 2), (side * 0.7, upper_bank)),
        Patch("water", (river, middle + plot.step + lower_bank / 2), (side * 0.7, lower_bank)),
        Patch("woods", (plot.length * 0.22, middle - side), (side * 1.2, side)),
        Patch("rocks", (plot.length * 0.75, middle + side), (side, side)),
    ]
    return Design(plot, [road]), patches


def horseshoe(plot: Plot) -> Sketch:
    """Sketch a road that goes out, round a ridge, and back."""
    top = max(plot.margin, plot.rounded(plot.breadth / 4))
    bottom = min(plot.bottom, plot.rounded(plot.breadth * 3 / 4))
    turn = min(plot.right, plot.rounded(plot.length * 0.7))
    road = [(0, top), (turn, top), (turn, bottom), (plot.margin, bottom)]
    middle = (top + bottom) / 2
    side = plot.breadth / 5
    patches = [
        Patch("rocks", (turn * 0.4, middle), (turn * 0.5, (bottom - top) / 3)),
        Patch("woods", (plot.length * 0.9, plot.breadth * 0.2), (side, side * 1.3)),
        Patch("water", (plot.length * 0.9, plot.breadth * 0.8), (side, side)),
    ]
    return Design(plot, [road]), patches


def serpent(plot: Plot) -> Sketch:
    """Sketch a long road that winds from side to side, with a screen of terrain in each bend."""
    gap = min(18, max(4, plot.length // 4 // plot.step * plot.step))
    if plot.step > 1:
        gap = max(9, gap)
    first = max(plot.margin, plot.rounded(gap / 2))
    columns = range(first, plot.right - plot.step, gap)
    here = plot.margin
    there = plot.bottom
    road = [(0, here)]
    for column in columns:
        road += [(column, here), (column, there)]
        here, there = there, here
    road.append((plot.right, here))
    size = (gap / 3, (plot.bottom - plot.margin) / 2)
    patches = []
    for index, (left, right) in enumerate(pairwise([*columns, plot.length])):
        middle = (left + right) / 2
        if index % 2 == 0:
            patches.append(Patch("woods", (middle, plot.breadth * 0.4), size))
        else:
            patches.append(Patch("ruins", (middle, plot.breadth * 0.6), size))
    return Design(plot, [road]), patches
