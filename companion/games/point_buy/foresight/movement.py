"""How the creeps of a simulated game move along their ways, to the exit or after flags."""

from collections import Counter
from collections.abc import Mapping
from math import cos, dist, pi
from typing import Literal, NamedTuple

from companion.defence.ground.board import FILE_GAP, Board
from companion.defence.ground.model import Way
from ..rules.state import Creep, Game
from ..rules.variants.flags import Errand
from .placing import lane_number, path_number

STRAIGHT_ON = 12  # o'clock, which is onwards along the route

Arrival = Literal["goal", "dropped flag"]


def onwards(inches: int, heading: int | None) -> float:
    """Return how far a move on this heading goes along the route. None is straight on."""
    if heading is None or heading == STRAIGHT_ON:
        return inches
    return round(inches * cos(heading * pi / 6), 2)  # an hour on the clock face is π/6


class DroppedFlag(NamedTuple):
    """Where a flag lies."""

    way: Way
    spot: float


class Movement:
    """Moves creeps on a board, and keeps the places of the flags that they drop."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._spots = board.spots
        self._ways = board.ways
        self._at_start: Counter[str] = Counter()  # how many have entered each lane this turn
        self.dropped_flags: list[DroppedFlag] = []

    def put_at_start(self, game: Game, creep: Creep) -> None:
        """Put a creep at its lane's spawn point, or in file behind those that are there."""
        spot = -self._at_start[creep.lane] * FILE_GAP
        self._at_start[creep.lane] += 1
        self._board.put_on_way(creep.id, spot, lane_number(game, creep.lane))

    def clear_start(self) -> None:
        """Note that those which entered this turn have had their move."""
        self._at_start.clear()

    def put_child(self, child: str, parent: str, inches: float) -> None:
        """Put a creep on its parent's way, this far ahead of it."""
        self._ways[child] = self._ways[parent]
        self._spots[child] = max(0, self._spots[parent] + inches)

    def passes_junction(self, creep: str, inches: float) -> bool:
        return self._spots[creep] + inches > self._ways[creep].junction

    def follow_path(self, game: Game, creep: Creep) -> None:
        """Put a creep on the way of the path that the rules have given it."""
        lane = lane_number(game, creep.lane)
        self._ways[creep.id] = self._board.ground.way(lane, path_number(game, creep.path))

    def march(self, creep: str, inches: float) -> bool:
        """Move a creep, back no further than the spawn point. Return whether it is at the exit."""
        spot = self._spots[creep] + inches
        self._spots[creep] = spot if spot > 0 else 0
        return spot >= self._ways[creep].length

    def drop_flag(self, carrier: str) -> None:
        self.dropped_flags.append(DroppedFlag(self._ways[carrier], self._spots[carrier]))

    def run_errand(
        self, creep: str, inches: float, errand: Errand, flag_at_home: bool
    ) -> Arrival | None:
        """Move a creep towards the nearest loose flag or the way out, and say what it reaches."""
        way = self._ways[creep]
        if errand != "take":
            return "goal" if self._walk(creep, inches, way.escape_spot) else None
        flag = min(self.dropped_flags, key=lambda flag: self._walk_to(creep, flag), default=None)
        to_home = abs(way.length - self._spots[creep])
        if flag is None or (flag_at_home and to_home < self._walk_to(creep, flag)):
            return "goal" if self._walk(creep, inches, way.length) else None
        if not self._fetch(creep, inches, flag):
            return None
        self.dropped_flags.remove(flag)
        return "dropped flag"

    def _walk(self, creep: str, inches: float, goal: float) -> bool:
        """Move a creep towards a spot of its way, and return whether it gets there."""
        spot = self._spots[creep]
        if inches >= abs(goal - spot):
            self._spots[creep] = goal
            return True
        onward = inches if goal > spot else -inches
        self._spots[creep] = min(max(0, spot + onward), self._ways[creep].corners[-1])
        return False

    def _fetch(self, creep: str, inches: float, flag: DroppedFlag) -> bool:
        """Move a creep towards a dropped flag, and return whether it gets there.

        A flag on another path is reached by way of the flags' home, where all paths meet.
        """
        way = self._ways[creep]
        spot = _spot_on(way, flag)
        if spot is not None:
            return self._walk(creep, inches, spot)
        to_home = abs(way.length - self._spots[creep])
        if not self._walk(creep, inches, way.length):
            return False
        self._ways[creep] = flag.way
        self._spots[creep] = flag.way.length
        return self._walk(creep, inches - to_home, flag.spot)

    def _walk_to(self, creep: str, flag: DroppedFlag) -> float:
        """Return how far a creep must walk to a dropped flag."""
        way = self._ways[creep]
        spot = _spot_on(way, flag)
        if spot is not None:
            return abs(spot - self._spots[creep])
        return abs(way.length - self._spots[creep]) + abs(flag.way.length - flag.spot)

    def urgency(self, creep: Creep) -> tuple[int, float, int]:
        """Return a sort key: flags' carriers first, and then whichever is nearest its goal."""
        way = self._ways[creep.id]
        spot = self._spots[creep.id]
        if creep.flag:
            return 0, abs(way.escape_spot - spot), creep.number
        return 1, way.length - spot, creep.number

    def most_urgent_first(self, creeps: Mapping[str, Creep]) -> list[str]:
        if len(creeps) == 1:
            return list(creeps)
        return [creep.id for creep in sorted(creeps.values(), key=self.urgency)]


def _spot_on(way: Way, flag: DroppedFlag) -> float | None:
    """Return a flag's spot on a way, or None if it lies where its own way has parted from that.

    Two paths run together from the start, and again towards the flags' home.
    """
    point = flag.way.point(flag.spot)
    for spot in (flag.spot, flag.spot + way.length - flag.way.length):
        if dist(way.point(spot), point) < 1e-6:
            return spot
    return None
