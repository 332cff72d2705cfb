"""Fitting terrain and an escape route around a design's roads."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from math import dist
from typing import NamedTuple

from .geometry import Box, Corner, Leg, Point, Size, between, corners_only, distance_to, length_of
from .model import ROUTE_INCHES, Kind, Piece
from .plots import Design, Plot, Road

_ESCAPE_INCHES = 30  # the best length: long enough for the towers to stop a carrier
_INCHES_A_CORNER = 3  # how far from that length a way may be, to have one corner fewer
_BESIDE = 2.5  # inches within which an escape route counts as running on a road
_FURTHEST_MOVE = 12  # of a piece, from where its design wants it
_LONGEST_PIECE = 18  # but for a river
_VERGE = 2  # the least between a piece and a road, where there is room


class Patch(NamedTuple):
    """Where a design would like a piece of terrain, and how large."""

    kind: Kind
    middle: Point
    size: tuple[float, float]


def with_terrain(design: Design, patches: Iterable[Patch]) -> Design:
    """Return the design with a piece at or near each patch that has room for one."""
    legs = {leg for road in [*design.roads, design.escape] for leg in pairwise(road)}
    pieces = list(design.terrain)
    for patch in patches:
        for piece in _pieces_near(patch, design.plot):
            if _has_room(piece.box, design.plot, legs, pieces):
                pieces.append(piece)
                break
    return design._replace(terrain=pieces)


def _pieces_near(patch: Patch, plot: Plot) -> Iterator[Piece]:
    """Yield the pieces that would do for a patch, from the most to the least like it."""
    step = plot.step
    reach = _FURTHEST_MOVE * step // 3
    shifts = range(-reach, reach + 1, step)
    choices = []
    for shrunk, size in enumerate(_sizes(patch, plot)):
        left = plot.rounded(max(0, patch.middle[0] - size[0] / 2))
        top = plot.rounded(max(0, patch.middle[1] - size[1] / 2))
        for across, down in product(shifts, shifts):
            unlikeness = abs(across) + abs(down) + 1.5 * step * shrunk
            choices.append((unlikeness, (left + across, top + down), size))
    for _, at, size in sorted(choices):
        # It keeps off the plot's two ends, where the next lane's road may start.
        if Box(1, 0, plot.length - 1 - size[0], plot.breadth - size[1]).holds(at):
            yield Piece(kind=patch.kind, at=at, size=size)


def _sizes(patch: Patch, plot: Plot) -> Iterator[Size]:
    """Yield a patch's size in round measurements, and then ever smaller ones."""
    least = max(2, plot.step)
    most = max(patch.size) if patch.kind == "water" else _LONGEST_PIECE
    length, breadth = (max(least, plot.rounded(min(most, side))) for side in patch.size)
    yield length, breadth
    while max(length, breadth) > least:
        if length >= breadth:
            length -= plot.step
        else:
            breadth -= plot.step
        yield length, breadth


def _has_room(box: Box, plot: Plot, legs: Iterable[Leg], pieces: Sequence[Piece]) -> bool:
    """Return whether a piece here would leave room to walk past it, and round it."""
    with_verge = box.grown(min(_VERGE, plot.step) - 0.1)
    if any(with_verge.overlaps(piece.box) for piece in pieces):
        return False
    return not any(with_verge.meets(*leg) for leg in legs)


def with_escape(design: Design) -> Design:
    """Return the design with a route from its end to an edge, as clear of its roads as can be."""
    legs = {leg for road in design.roads for leg in pairwise(road)}

    def faults(way: Road) -> tuple[int, float]:
        unlikeness = abs(length_of(way) - _ESCAPE_INCHES) + _INCHES_A_CORNER * len(way)
        return _inches_beside(way, legs), unlikeness

    ways = _ways_out(design.roads[0][-1], design.plot)
    long_enough = [way for way in ways if length_of(way) >= 2 * ROUTE_INCHES[0]]
    return design._replace(escape=min(long_enough, key=faults))


def _ways_out(start: Corner, plot: Plot) -> Iterator[Road]:
    """Yield the ways to an edge that go straight there, or along a side of the plot."""
    x, y = start
    for column in (x, plot.step, plot.right):
        for edge in (0, plot.breadth):
            yield corners_only([start, (column, y), (column, edge)])
    for row in (y, plot.step, plot.margin, plot.bottom, plot.rounded(plot.breadth - plot.step - 1)):
        for edge in (0, plot.length):
            yield corners_only([start, (x, row), (edge, row)])


def _inches_beside(way: Road, legs: Iterable[Leg]) -> int:
    """Return about how much of a way lies on or right beside these legs."""
    points = []
    for start, end in pairwise(way):
        inches = round(dist(start, end))
        points += [between(start, end, inch / inches) for inch in range(1, inches + 1)]
    return sum(1 for point in points if any(distance_to(point, leg) < _BESIDE for leg in legs))
