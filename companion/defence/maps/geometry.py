"""Points, lines and boxes on a table, in inches from its top left corner."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist, hypot
from typing import NamedTuple

Point = tuple[float, float]  # across, down
Corner = tuple[int, int]  # a point on whole inches
Size = tuple[int, int]  # width, depth
Leg = tuple[Point, Point]  # a straight part of a route


class Box(NamedTuple):
    """A rectangle whose sides run along the table's. Its edges are part of it."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> list[Point]:
        return [(x, y) for x in (self.left, self.right) for y in (self.top, self.bottom)]

    def grown(self, inches: float) -> "Box":
        """Return the box with each of its edges moved outwards."""
        return Box(self.left - inches, self.top - inches, self.right + inches, self.bottom + inches)

    def holds(self, point: Point) -> bool:
        x, y = point
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def overlaps(self, other: "Box") -> bool:
        """Return whether the boxes share more than an edge."""
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def meets(self, start: Point, end: Point) -> bool:
        """Return whether the straight line from `start` to `end` crosses or touches the box."""
        from_x, from_y = start
        to_x, to_y = end
        if max(from_x, to_x) < self.left or min(from_x, to_x) > self.right:
            return False
        if max(from_y, to_y) < self.top or min(from_y, to_y) > self.bottom:
            return False
        # What is left to rule out is a slanting line with the whole box on one side of it.
        sides = [
            (to_x - from_x) * (y - from_y) - (to_y - from_y) * (x - from_x) for x, y in self.corners
        ]
        return min(sides) <= 0 <= max(sides)


def length_of(points: Iterable[Point]) -> float:
    """Return the length of the line through these points.

    >>> length_of([(0, 0), (3, 4), (3, 10)])
    11.0
    """
    return sum(dist(start, end) for start, end in pairwise(points))


def between(start: Point, end: Point, share: float) -> Point:
    """Return the point that is this share of the way from `start` to `end`."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def distance_to(point: Point, leg: Leg) -> float:
    """Return how far a point is from the nearest part of a leg."""
    start, end = leg
    across = end[0] - start[0]
    down = end[1] - start[1]
    share = ((point[0] - start[0]) * across + (point[1] - start[1]) * down) / (across**2 + down**2)
    x, y = between(start, end, min(1, max(0, share)))
    return hypot(point[0] - x, point[1] - y)


def corners_only(points: Sequence[Corner]) -> tuple[Corner, ...]:
    """Return the same line without the points at which it stands still or goes straight on.

    >>> corners_only([(0, 0), (3, 0), (6, 0), (6, 0), (6, 3)])
    ((0, 0), (6, 0), (6, 3))
    """
    corners: list[Corner] = []
    for point in points:
        if corners and point == corners[-1]:
            continue
        if len(corners) > 1 and distance_to(corners[-1], (corners[-2], point)) < 1e-9:
            corners.pop()
        corners.append(point)
    return tuple(corners)
