"""What a simulated game is played on. The rules know nothing of this.

A *way* is one walk from a start to an exit, and a *spot* is a distance along it in inches. A tower
stands at a *site*, and its *view* is the stretches of each way that it can fire at. Lanes and paths
are counted from 0.
"""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import dist
from typing import NamedTuple

from companion.defence.maps.geometry import Point, between
from companion.defence.maps.sight import Stretch

MOST_TOWERS = 24  # in one lane

View = Sequence[Sequence[Stretch]]  # by the way's number


class Way(NamedTuple):
    """One path of one lane. An escape route is a part of it that lies beyond the flags."""

    number: int  # among its ground's ways
    area: int  # nothing reaches from one area to another
    points: Sequence[Point]
    corners: Sequence[float]  # the spot of each of the points
    length: float  # from the start to the exit, or to the flags
    escape_spot: float = 0  # where a creep leaves with a flag
    junction: float = 0  # the spot up to which all its lane's paths run together

    def point(self, spot: float) -> Point:
        """Return where a spot is. Beyond either end, the way is taken to go straight on."""
        leg = bisect_right(self.corners, spot, 1, len(self.corners) - 1) - 1
        first = self.corners[leg]
        share = (spot - first) / (self.corners[leg + 1] - first)
        return between(self.points[leg], self.points[leg + 1], share)


def corner_spots(points: Sequence[Point]) -> tuple[float, ...]:
    """Return how far along a line each of its points is.

    >>> corner_spots([(0, 0), (3, 4), (3, 10)])
    (0.0, 5.0, 11.0)
    """
    return tuple(accumulate((dist(*leg) for leg in pairwise(points)), initial=0.0))


class Need(NamedTuple):
    """What a tower needs of its site."""

    inches: float  # its range, or 0 if it has no weapon
    lane: int = 0
    traffic: Sequence[float] = ()  # each path's share of the creeps; with none, all are equal
    buffs: float = 0  # the range within which it makes its side's other towers better
    side: str = ""
    near: float | None = None  # a spot at which creeps will be held up


class Site(NamedTuple):
    """Where a tower stands, and the need for which the site was chosen."""

    point: Point
    area: int
    need: Need
    lean: float = 0  # how far a straight lane shifts its view, from -1 to 1


class Ground(ABC):
    """The geometry that all the games of a forecast share. It remembers what it has worked out."""

    ways: Sequence[Way]
    route_length: float  # how far a creep walks, on average
    # Distances are measured between the edges of bases.
    creep_radius: float = 0
    tower_radius: float = 0

    @property
    def most_towers(self) -> int:
        """How many towers a lane has room for."""
        return MOST_TOWERS

    @abstractmethod
    def way(self, lane: int = 0, path: int = 0) -> Way:
        """Return the way that creeps take along one path of a lane."""

    @abstractmethod
    def site_for(self, need: Need, standing: Sequence[Site], seed: int) -> Site:
        """Return a site for a new tower. The game's seed chooses among those that are as good."""

    @abstractmethod
    def view(self, site: Site, inches: float) -> View:
        """Return what a tower at this site can fire at with this range."""

    @abstractmethod
    def turns_in_range(self, inches: float, move: int) -> float:
        """Return how many of a creep's moves end in view of a well placed tower, on average."""


def holds(stretches: Sequence[Stretch], spot: float) -> bool:
    """Return whether a spot lies in any of these stretches."""
    for first, last in stretches:  # noqa: SIM110 (`any` is slower, and every shot asks this)
        if first <= spot <= last:
            return True
    return False
