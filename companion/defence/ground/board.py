"""Where the miniatures of one simulated game stand, and who is within reach of whom."""

from collections.abc import Iterable, Sequence
from copy import copy
from math import dist, inf
from typing import Self

from companion.defence.maps.geometry import Point
from companion.defence.maps.sight import Stretch
from .model import Ground, Need, Site, View, Way, holds

FILE_GAP = 1  # inches between the middles of creeps that enter together, in single file

_Base = tuple[int, Point, float]  # its area, its middle and its radius
_ROUNDING = 1e-9  # taken off a gap, so that what is exactly at the limit of a range is within it


class Board:
    """The place of each miniature, by id. A creep that has left keeps its last place."""

    def __init__(self, ground: Ground, seed: int) -> None:
        self.ground = ground
        self.seed = seed
        # For all that is on a way: creeps, traps and gates. A negative spot is behind the start.
        self.spots: dict[str, float] = {}
        self.ways: dict[str, Way] = {}
        self.sites: dict[str, Site] = {}  # for towers
        self._views: dict[tuple[str, float], View] = {}  # by tower and range
        # By a way's number and a spot. Creeps stop at the same few spots, one after another.
        self._bases_on_ways: dict[tuple[int, float], _Base] = {}

    def copy(self) -> Self:
        """Return a board on which things can move without moving on this one."""
        board = copy(self)
        board.spots = dict(self.spots)
        board.ways = dict(self.ways)
        board.sites = dict(self.sites)
        board._views = dict(self._views)
        return board

    def __contains__(self, key: str) -> bool:
        return key in self.spots or key in self.sites

    def put_on_way(self, key: str, spot: float, lane: int = 0, path: int = 0) -> None:
        """Put a creep, a trap or a gate at a spot."""
        self.ways[key] = self.ground.way(lane, path)
        self.spots[key] = spot

    def put_tower(self, tower: str, need: Need) -> None:
        """Stand a tower for good at a free site where it does most."""
        self.sites[tower] = self.ground.site_for(need, list(self.sites.values()), self.seed)

    def gap(self, first: str, second: str) -> float:
        """Return the inches between two bases. Different areas are infinitely far apart."""
        return _gap(self._base(first), self._base(second))

    def near(self, centre: str, inches: float, among: Iterable[str]) -> tuple[str, ...]:
        """Return the ids in `among` that are within range of `centre`, leaving out `centre`."""
        others = [key for key in among if key != centre]
        if not others:
            return ()
        middle = self._base(centre)
        return tuple([key for key in others if _gap(middle, self._base(key)) <= inches])

    def view(self, tower: str, inches: float) -> View:
        """Return the stretches of each way that a tower has within this range and in sight."""
        key = (tower, inches)
        if key not in self._views:
            self._views[key] = self.ground.view(self.sites[tower], inches)
        return self._views[key]

    def stretches(self, tower: str, inches: float) -> Sequence[Stretch]:
        """Return a tower's view in a game that has only one way."""
        return self.view(tower, inches)[0]

    def covers(self, tower: str, creep: str, inches: float) -> bool:
        """Return whether a creep is within this range of a tower, and in its sight."""
        return holds(self.view(tower, inches)[self.ways[creep].number], self.spots[creep])

    def _base(self, key: str) -> _Base:
        if site := self.sites.get(key):
            return site.area, site.point, self.ground.tower_radius
        way = self.ways[key]
        spot = self.spots[key]
        place = (way.number, spot)
        if place not in self._bases_on_ways:
            self._bases_on_ways[place] = way.area, way.point(spot), self.ground.creep_radius
        return self._bases_on_ways[place]


def _gap(base: _Base, other: _Base) -> float:
    area, point, radius = base
    other_area, other_point, other_radius = other
    if area != other_area:
        return inf
    return dist(point, other_point) - radius - other_radius - _ROUNDING
