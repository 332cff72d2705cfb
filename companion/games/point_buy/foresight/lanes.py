"""Where the miniatures of one simulated game stand. The rules know nothing of this.

A lane is a straight line, and a "spot" on it is a distance in inches from the spawn point. Towers
stand in groups at "posts". A tower's "view" is the stretch that it can fire at, and its "lean"
shifts that a little, differently in each game. `defence/forecasting.py` works those out.
"""

from collections.abc import Iterable
from math import cos, inf, pi

from companion.defence.forecasting import Course

STRAIGHT_ON = 12  # o'clock, where the objective lies


def onwards(inches: int, heading: int | None) -> float:
    """Return how far a move on this heading goes along the lane. None is straight on."""
    if heading is None or heading == STRAIGHT_ON:
        return inches
    return round(inches * cos(heading * pi / 6), 2)  # an hour on the clock face is π/6


class Lanes:
    """The place of each tower and creep, by id. A creep that has left keeps its last place."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.lane_of: dict[str, str] = {}
        self.spots: dict[str, float] = {}  # inches from the spawn point
        self._leans: dict[str, float] = {}  # how each tower's view is shifted
        self._views: dict[tuple[str, int], tuple[float, float]] = {}  # by tower and range

    def put_creep(self, creep: str, lane: str, spot: float) -> None:
        self.lane_of[creep] = lane
        self.spots[creep] = spot

    def put_tower(self, tower: str, lane: str, place: int, lean: float) -> None:
        """Stand a tower at its post for good. `place` counts its lane's towers from 0."""
        self.lane_of[tower] = lane
        self.spots[tower] = self.course.post(place)
        self._leans[tower] = lean

    def advance(self, creep: str, inches: float) -> None:
        """Move a creep towards the objective, or if negative, back as far as the spawn point."""
        self.spots[creep] = max(0, self.spots[creep] + inches)

    def gap(self, first: str, second: str) -> float:
        """Return the inches between two miniatures. Different lanes are infinitely far apart."""
        if self.lane_of[first] != self.lane_of[second]:
            return inf
        return abs(self.spots[first] - self.spots[second])

    def near(self, centre: str, inches: int, among: Iterable[str]) -> tuple[str, ...]:
        """Return the ids in `among` that are within range of `centre`, leaving out `centre`."""
        return tuple(key for key in among if key != centre and self.gap(key, centre) <= inches)

    def view(self, tower: str, inches: int) -> tuple[float, float]:
        """Return the first and last spots that a tower covers with this range."""
        key = (tower, inches)
        if key not in self._views:
            self._views[key] = self.course.view(self.spots[tower], inches, self._leans[tower])
        return self._views[key]

    def covers(self, tower: str, creep: str, inches: int) -> bool:
        """Return whether a creep is within this range of a tower."""
        first, last = self.view(tower, inches)
        return first <= self.spots[creep] <= last and self.lane_of[tower] == self.lane_of[creep]
