"""Where on a map a new tower does most.

A place's *cover* of a way is the inches of it that are in range and in sight. Early inches count
for more, since poison then has time to work and a dead creep's children can still be shot.

Exact cover is slow to work out, so all places are first ranked by a sample of each way's points.
Only the best few that are free are then judged exactly, along with those that a buff or a gate
favours. The game's seed chooses among any that are nearly as good as the best, so that no result
hangs on where a move happens to end.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from math import ceil, dist
from statistics import mean

from companion.defence.maps.geometry import Point
from companion.engine.rules.dice import Roller
from .model import Ground, Need, Site, Way, holds

_MOST_PLACES = 240  # on a larger table, only some of those far from the road are tried
_SAMPLE_GAP = 2  # inches, on all but the longest ways
_MOST_SAMPLES = 60
_SHORTLIST = 12
_USUAL_TOWERS = 6  # a well placed tower has one of this many best places
_NEARLY_AS_GOOD = 0.93
_LAST_INCH = 0.6  # what the end of a way counts for, against its start
_BUFFED = 0.3  # the share that a buff adds to a tower's worth
_TOGETHER = 0.04  # the share that a neighbour adds, for the buffs that either may come to have
_NEIGHBOURLY = 5  # inches between the middles of neighbours
_AT_THE_HOLD_UP = 24  # the inches of cover that it is worth to see where creeps are held up
_WELL_COVERED = 60  # the cover at which more of a path counts for half, against a bare one


class Siting:
    """Chooses the places for one lane's towers."""

    def __init__(
        self,
        ground: Ground,
        ways: Sequence[Way],
        places: Sequence[Point],
        sees: Callable[[Point, Point], bool],
    ) -> None:
        """Take the lane's ways, its places (the nearest to a road first) and a test of sight."""
        self._ground = ground
        self._ways = ways
        self._places = _thinned(places)
        self._samples = [_samples_of(way) for way in ways]
        self._is_seen = cache(sees)
        self._rankings = cache(self._rank)
        self._cover = cache(self._work_out_cover)
        self._nearest_to = cache(self._sort_by_distance)
        self.inches_in_view = cache(self._usual_inches_in_view)

    def place_for(self, need: Need, standing: Sequence[Site], seed: int) -> Point:
        """Return a free place for a tower, given the towers that stand in its area."""
        allies = [
            site for site in standing if (site.need.lane, site.need.side) == (need.lane, need.side)
        ]
        weights = self._path_weights(need, standing)
        candidates = self._candidates(need, standing, allies)
        worth = {place: self._worth(place, need, weights, allies) for place in candidates}
        enough = max(worth.values()) * _NEARLY_AS_GOOD
        good = [place for place in candidates if worth[place] >= enough]
        return good[Roller(seed).roll(f"site/{need.lane}/{len(standing)}", len(good)) - 1]

    def _candidates(
        self, need: Need, standing: Sequence[Site], allies: Sequence[Site]
    ) -> list[Point]:
        """Return the free places that deserve an exact look."""
        if need.inches:
            rankings = list(self._rankings(need.inches))
        else:
            rankings = [self._places[::-1]]  # out of the way
        for ally in allies:
            if need.buffs or ally.need.buffs:
                rankings.append(self._nearest_to(ally.point))
        if need.near is not None:
            rankings.append(self._nearest_to(self._ways[0].point(need.near)))
        taken = {site.point for site in standing}
        candidates: dict[Point, None] = {}
        for ranking in rankings:
            free = (place for place in ranking if place not in taken)
            candidates.update(dict.fromkeys(islice(free, _SHORTLIST)))
        # A real game's players may have found room for more towers than there are places.
        return list(candidates) or list(rankings[0][:_SHORTLIST])

    def _path_weights(self, need: Need, standing: Sequence[Site]) -> Sequence[float]:
        """Return what each path's cover counts for: more if it is busy, and less if it is held."""
        if len(self._ways) == 1:
            return (1,)
        weights = []
        for path, share in enumerate(need.traffic or [1] * len(self._ways)):
            held = sum(self._cover(site.point, site.need.inches)[path] for site in standing)
            weights.append(share / (1 + held / _WELL_COVERED) ** 2)
        total = sum(weights)
        return [weight / total for weight in weights]

    def _worth(
        self, place: Point, need: Need, weights: Sequence[float], allies: Sequence[Site]
    ) -> float:
        """Return the cover that a tower at this place would add, with the buffs given and got."""
        own = self._weighted_cover(place, need.inches, weights)
        if need.near is not None and self._covers_spot(place, need.inches, need.near):
            own += _AT_THE_HOLD_UP
        bonus = 0.0
        given = 0.0
        for ally in allies:
            apart = dist(place, ally.point)
            gap = apart - 2 * self._ground.tower_radius
            if ally.need.buffs and gap <= ally.need.buffs:
                bonus = _BUFFED
            elif apart <= _NEIGHBOURLY:
                bonus = max(bonus, _TOGETHER)
            if need.buffs and gap <= need.buffs:
                given += _BUFFED * self._weighted_cover(ally.point, ally.need.inches, weights)
        return own * (1 + bonus) + given

    def _weighted_cover(self, place: Point, inches: float, weights: Sequence[float]) -> float:
        cover = self._cover(place, inches)
        return sum(weight * inches for weight, inches in zip(weights, cover, strict=True))

    def _stretches(self, place: Point, inches: float, way: Way) -> Sequence[tuple[float, float]]:
        return self._ground.view(Site(place, way.area, Need(inches)), inches)[way.number]

    def _covers_spot(self, place: Point, inches: float, spot: float) -> bool:
        return holds(self._stretches(place, inches, self._ways[0]), spot)

    def _work_out_cover(self, place: Point, inches: float) -> Sequence[float]:
        """Return a place's exact cover of each path."""
        if not inches:
            return [0] * len(self._ways)
        return [
            sum(
                (last - first) * _weight_at(way, (first + last) / 2)
                for first, last in self._stretches(place, inches, way)
            )
            for way in self._ways
        ]

    def _rank(self, inches: float) -> list[Sequence[Point]]:
        """Return the places, the best first by the samples: for all paths, and then for each."""
        reach = inches + self._ground.tower_radius + self._ground.creep_radius
        covers = [
            {place: self._sampled_cover(place, reach, samples) for place in self._places}
            for samples in self._samples
        ]
        if len(covers) > 1:
            together = {place: sum(cover[place] for cover in covers) for place in self._places}
            covers.insert(0, together)
        return [sorted(cover, key=cover.__getitem__, reverse=True) for cover in covers]

    def _sampled_cover(
        self, place: Point, reach: float, samples: Iterable[tuple[Point, float]]
    ) -> float:
        return sum(
            weight
            for point, weight in samples
            if dist(place, point) <= reach and self._is_seen(place, point)
        )

    def _sort_by_distance(self, point: Point) -> Sequence[Point]:
        return sorted(self._places, key=lambda place: dist(place, point))

    def _usual_inches_in_view(self, inches: float) -> float:
        """Return how much of a path a well placed tower can fire at, on average."""
        return mean(
            sum(last - first for first, last in self._stretches(place, inches, way))
            for place in self._rankings(inches)[0][:_USUAL_TOWERS]
            for way in self._ways
        )


def _thinned(places: Sequence[Point]) -> list[Point]:
    """Return at most `_MOST_PLACES` places: the nearest to a road, and a share of the others."""
    half = _MOST_PLACES // 2
    further = places[half:]
    stride = max(1, ceil(len(further) / half))
    return [*places[:half], *further[::stride]]


def _weight_at(way: Way, spot: float) -> float:
    """Return what an inch of cover counts for at this spot."""
    return 1 - (1 - _LAST_INCH) * spot / way.corners[-1]


def _samples_of(way: Way) -> list[tuple[Point, float]]:
    """Return evenly spread points of a way, each with the cover that it stands for."""
    whole = way.corners[-1]
    number = min(_MOST_SAMPLES, ceil(whole / _SAMPLE_GAP))
    gap = whole / number
    spots = [(index + 0.5) * gap for index in range(number)]
    return [(way.point(spot), gap * _weight_at(way, spot)) for spot in spots]
