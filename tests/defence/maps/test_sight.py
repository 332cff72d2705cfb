"""Lengths and sight, against sums done by hand and against walking the route in small steps."""

import random
from fractions import Fraction
from math import dist

import pytest

from companion.defence.maps.model import Map
from companion.defence.maps.rolling import roll_map
from companion.defence.maps.shape import Shape
from companion.defence.maps.sight import Survey


def straight_road(kind):
    """Return a road along the top edge, with a piece of terrain 6" from it."""
    piece = {"kind": kind, "at": (22, 6), "size": (4, 2)}
    routes = [{"points": [(0, 0), (48, 0)]}]
    return Map(name="Road", table=(48, 24), routes=routes, terrain=[piece])


def test_a_point_along_a_route_follows_its_corners():
    points = [(0, 0), (3, 4), (3, 14), (9, 14)]
    (route,) = Map(name="Bends", table=(24, 24), routes=[{"points": points}]).routes
    assert route.length == 5 + 10 + 6
    expected = {-1: (0, 0), 2.5: (1.5, 2), 5: (3, 4), 11: (3, 10), 18: (6, 14), 99: (9, 14)}
    assert {along: route.point_at(along) for along in expected} == expected


def test_a_range_covers_a_chord_and_water_hides_nothing():
    map = straight_road("water")
    # 12" from the road, a range of 13" reaches 5" each way.
    assert Survey(map).stretches(map.routes[0], (24, 12), 13) == [pytest.approx((19, 29))]
    assert Survey(map).stretches(map.routes[0], (24, 12), 11) == []


@pytest.mark.parametrize("kind", ["woods", "rocks", "ruins"])
def test_other_terrain_casts_a_shadow(kind):
    map = straight_road(kind)
    # The near side is 4" wide and a third of the way to the road, so it hides 12". A range of 20"
    # reaches 16" each way.
    stretches = Survey(map).stretches(map.routes[0], (24, 12), 20)
    assert stretches == [pytest.approx((8, 18)), pytest.approx((30, 40))]


def is_blocked(map, one, other):
    """Clip the line to each piece, one axis at a time and in exact fractions."""
    for piece in map.terrain:
        first, last = Fraction(0), Fraction(1)
        for axis in (0, 1):
            start = Fraction(one[axis])
            run = Fraction(other[axis]) - start
            low, high = piece.at[axis], piece.at[axis] + piece.size[axis]
            if run:
                enters, leaves = sorted([(low - start) / run, (high - start) / run])
                first, last = max(first, enters), min(last, leaves)
            elif not low <= start <= high:
                last = Fraction(-1)
        if first <= last and piece.kind != "water":
            return True
    return False


@pytest.mark.parametrize("seed", range(8))
def test_stretches_hold_just_the_points_that_are_in_range_and_in_sight(seed):
    chance = random.Random(seed)
    map = roll_map((48, 36), Shape(paths=1 + seed % 3), seed)
    survey = Survey(map)
    for place in chance.sample(survey.places(), 8):
        route = chance.choice(map.routes)
        inches = chance.choice([6, 12, 24, 48])
        stretches = survey.stretches(route, place, inches)
        for _ in range(25):
            along = chance.uniform(0, route.length)
            point = route.point_at(along)
            in_sight = not is_blocked(map, place, point)
            assert survey.sees(place, point) == in_sight
            is_covered = any(first <= along <= last for first, last in stretches)
            assert is_covered == (in_sight and dist(place, point) <= inches)
