"""Every table and every variant has layouts and random terrain that can be played."""

import random
from itertools import combinations, pairwise
from math import dist, hypot

import pytest

from companion.defence.maps.drawing import drawn
from companion.defence.maps.layouts import layout, layouts
from companion.defence.maps.refitting import refitted
from companion.defence.maps.rolling import roll_map
from companion.defence.maps.shape import Shape
from companion.defence.maps.sight import Survey
from companion.defence.maps.words import MapWords
from companion.engine.errors import BadInput

PATHS = range(1, 7)
SHAPES = [
    *(Shape(paths=paths, escape=escape) for paths in PATHS for escape in (False, True)),
    *(Shape(lanes=2, paths=paths) for paths in PATHS),
    *(Shape(lanes=lanes, twins=True, paths=paths) for lanes in range(2, 9) for paths in PATHS),
]
EXTREMES = [(24, 24), (25, 24), (24, 72), (72, 24), (48, 48), (72, 48), (47, 71)]


def any_table(chance):
    sides = [chance.randint(24, 72), chance.randint(24, 48)]
    chance.shuffle(sides)
    return tuple(sides)


def steps_along(start, end):
    """Return points along a straight line, a quarter of an inch apart or less."""
    steps = max(1, int(dist(start, end) * 4))
    return [
        (start[0] + (end[0] - start[0]) * i / steps, start[1] + (end[1] - start[1]) * i / steps)
        for i in range(steps + 1)
    ]


def walked(route):
    return [point for leg in pairwise(route.points) for point in steps_along(*leg)]


def gap(point, piece):
    """Return how far a point is from a piece of terrain."""
    (left, top), (width, depth) = piece.at, piece.size
    across = max(left - point[0], 0, point[0] - left - width)
    down = max(top - point[1], 0, point[1] - top - depth)
    return hypot(across, down)


def assert_playable(map, table, shape):
    assert (map.table, map.shape) == (table, shape)
    assert len(map.routes) == shape.lanes * shape.paths + shape.escape
    assert len({route.points for route in map.routes}) == len(map.routes)
    points = {point for route in map.routes for point in walked(route)}
    assert all(0 <= x <= table[0] and 0 <= y <= table[1] for x, y in points)
    # A base of an inch can walk the whole way.
    assert all(gap(point, piece) >= 0.5 for point in points for piece in map.terrain)
    assert not any(a.box.overlaps(b.box) for a, b in combinations(map.terrain, 2))
    lengths = [[route.length for route in map.paths(lane + 1)] for lane in range(shape.lanes)]
    assert all(each == pytest.approx(lengths[0]) for each in lengths)
    if shape.escape:
        x, y = map.escape.end
        assert x in (0, table[0]) or y in (0, table[1])
        assert map.escape.length >= 12


@pytest.mark.parametrize("seed", range(len(SHAPES)), ids=[shape.description for shape in SHAPES])
def test_every_variant_has_three_layouts_and_random_terrain(seed):
    chance = random.Random(seed)
    shape = SHAPES[seed]
    if shape.twins and shape.lanes > 2:
        tables = [(chance.randint(48, 72), chance.randint(36, 48))]  # a smaller one may be refused
    else:
        tables = [any_table(chance), chance.choice(EXTREMES)]
    for table in tables:
        maps = layouts(table, shape)
        assert len({map.name for map in maps}) == len({map.routes for map in maps}) >= 3
        for map in [*maps, roll_map(table, shape, seed)]:
            assert_playable(map, table, shape)


def test_the_usual_table_holds_every_variant():
    assert all(layout((48, 36), shape).shape == shape for shape in SHAPES)


def test_every_table_has_two_moderate_routes_a_long_one_and_round_measurements():
    chance = random.Random(1)
    for table in EXTREMES + [any_table(chance) for _ in range(30)]:
        maps = layouts(table, Shape())
        first, second, *others = (map.route_inches for map in maps)
        assert 36 <= first <= 54 and 36 <= second <= 54 and max(others) > first
        for map in maps:
            corners = [*map.routes[0].points, *(piece.at for piece in map.terrain)]
            assert all(x % 3 == y % 3 == 0 for x, y in corners)
            assert 2 <= len(map.terrain) <= 8


@pytest.mark.parametrize("table", [(24, 24), (36, 48), (72, 48)])
def test_terrain_hides_some_of_the_road_and_leaves_room_for_towers(table):
    for map in layouts(table, Shape()):
        survey = Survey(map)
        (route,) = map.routes
        places = survey.places()
        assert len(places) >= 24
        # Nothing hides a straight road from its verge, but a bend is hidden even from there.
        tried = places if len(route.points) == 2 else places[:60]
        seen = [sum(b - a for a, b in survey.stretches(route, place, 200)) for place in tried]
        assert min(seen) < route.length * 0.8


@pytest.mark.parametrize("shape", [Shape(paths=6, escape=True), Shape(8, True, 6), Shape(2)])
def test_towers_places_are_clear_of_roads_terrain_and_each_other(shape):
    map = layout((48, 36), shape)
    places = Survey(map).places(shape.lanes)[:40]
    area = map.area(shape.lanes)
    road = {point for route in map.routes for point in walked(route)}
    assert len(places) >= 12
    assert all(dist(one, other) >= 2 for one, other in combinations(places, 2))
    for place in places:
        assert area.left < place[0] < area.right and area.top < place[1] < area.bottom
        assert all(gap(place, piece) >= 1 for piece in map.terrain)
        assert all(dist(place, point) >= 1 for point in road)


@pytest.mark.parametrize("table", [(24, 24), (48, 36), (72, 24)])
def test_opposite_ends_lie_in_opposite_halves_and_apart(table):
    for map in layouts(table, Shape(lanes=2)):
        one, other = (route.end for route in map.routes)
        assert (one[0] + other[0], one[1] + other[1]) == table
        assert dist(one, other) >= max(table) / 2


def test_random_terrain_follows_its_seed():
    for shape in (Shape(), Shape(paths=3)):
        maps = [roll_map((48, 36), shape, seed) for seed in range(10)]
        assert maps[3] == roll_map((48, 36), shape, 3)
        assert len(set(maps)) == 10 and len({map.routes for map in maps}) > 5


def test_a_table_that_is_too_small_says_what_would_fit():
    with pytest.raises(BadInput) as refusal:
        layouts((24, 24), Shape(lanes=6, twins=True))
    assert str(refusal.value) == (
        'A 24" × 24" table is too small for 6 twin maps.'
        ' They fit on 36" × 24"; this table has room for 4 players.'
    )
    with pytest.raises(BadInput, match='from 24" to 96"'):
        roll_map((48, 12), Shape(), 1)


def test_a_map_is_refitted_as_its_like():
    serpent = layout((48, 36), Shape(), "The Serpent")
    own = serpent.replace(name="Mine")
    assert refitted(own, (48, 36), Shape()) is own
    assert refitted(serpent, (24, 30), Shape()) == layout((24, 30), Shape(), "The Serpent")
    assert refitted(serpent, (48, 36), Shape(paths=2)).name == "The Fork"
    rolled = refitted(roll_map((48, 36), Shape(), 1), (24, 24), Shape(escape=True))
    assert (rolled.name, rolled.table, rolled.shape.escape) == ("Random terrain", (24, 24), True)


@pytest.mark.parametrize("type_height", [0.7, 2, 5])
def test_a_drawings_labels_lie_on_the_table_and_never_overlap(type_height):
    words = MapWords(players=["Ann", "W" * 80], paths=["Left", "Middle", "Right"])
    for map in layouts((48, 36), Shape(lanes=2, twins=True, paths=3)):
        boxes = [label.box for label in drawn(map, words, type_height).labels]
        assert boxes and not any(one.overlaps(other) for one, other in combinations(boxes, 2))
        assert all(map.box.grown(1e-9).holds(point) for box in boxes for point in box.corners)
