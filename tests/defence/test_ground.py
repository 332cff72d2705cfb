"""Where miniatures stand in a simulated game. Towers' bases are 2" wide, and creeps' 1"."""

import pickle
from itertools import combinations
from math import dist, inf

import pytest

from companion.defence.forecasting import Course
from companion.defence.ground.board import Board
from companion.defence.ground.model import Need, Site
from companion.defence.maps.layouts import layout, layouts
from companion.defence.maps.model import Map
from companion.defence.maps.shape import Shape
from companion.defence.maps.sight import survey
from companion.engine.errors import BadInput

STRAIGHT = [(0, 12), (48, 12)]
HAIRPIN = [(0, 12), (30, 12), (30, 15), (0, 15)]


def drawn(*routes, terrain=(), table=(48, 36)):
    """Return a map with a path for each list of points."""
    paths = [{"points": points, "path": path} for path, points in enumerate(routes, 1)]
    return Map(name="Test", table=table, routes=paths, terrain=terrain)


def board_of(map, seed=1):
    return Board(Course(map=map).ground(), seed)


def view_from(map, point, inches):
    (stretches,) = Course(map=map).ground().view(Site(point, 0, Need(inches)), inches)
    return [pytest.approx(stretch) for stretch in stretches]


def inches_seen(map, point, inches, path=0):
    """Count the whole inches of a route that are within a tower's reach and sight."""
    route = map.paths()[path]
    points = [route.point_at(spot + 0.5) for spot in range(int(route.length))]
    sees = survey(map).sees
    return sum(dist(point, at) <= inches + 1.5 and sees(point, at) for at in points)


def test_a_range_is_a_true_distance_between_bases():
    # 8.5" and the two radii make 10", which from 6" aside reaches 8" each way.
    assert view_from(drawn(STRAIGHT), (24, 18), 8.5) == [(16, 32)]
    assert view_from(drawn(STRAIGHT), (24, 18), 4) == []


@pytest.mark.parametrize(
    ("kind", "expected"), [("woods", [(16, 20), (28, 32)]), ("water", [(16, 32)])]
)
def test_a_wood_casts_a_shadow_and_water_does_not(kind, expected):
    # Its near side is 4" wide and halfway to the road, so its shadow there is 8" wide.
    piece = {"kind": kind, "at": (22, 14), "size": (4, 1)}
    assert view_from(drawn(STRAIGHT, terrain=[piece]), (24, 18), 8.5) == expected


def test_a_blast_reaches_across_a_bend():
    board = board_of(drawn(HAIRPIN))
    spots = {"target": 10, "behind": 6, "too far behind": 5.5, "across": 53, "far across": 57}
    for key, spot in spots.items():
        board.put_on_way(key, spot)
    assert board.gap("target", "across") == pytest.approx(2)
    assert board.near("target", 3, among=spots) == ("behind", "across")


@pytest.mark.parametrize("inches", [1, 6, 12, 24])
def test_a_tower_covers_nearly_as_much_as_any_place_would(inches):
    for map in layouts((36, 24), Shape()):
        covers = [inches_seen(map, place, inches) for place in survey(map).places()]
        board = board_of(map)
        board.put_tower("tower", Need(inches))
        ours = inches_seen(map, board.sites["tower"].point, inches)
        # The early inches count for more, so the very longest stretch may be passed over.
        assert ours >= 0.7 * max(covers)
        assert ours > sum(covers) / len(covers)


def test_towers_leave_room_for_each_other_and_stand_elsewhere_in_another_game():
    def places(seed):
        board = board_of(layout((24, 24), Shape()), seed)
        for tower in range(board.ground.most_towers):
            board.put_tower(str(tower), Need(12))
        return [site.point for site in board.sites.values()]

    assert min(dist(*pair) for pair in combinations(places(1), 2)) >= 2
    assert places(1) == places(1)
    assert len({places(seed)[0] for seed in range(8)}) > 1


@pytest.mark.parametrize("inches", [0, 12])
def test_a_tower_with_buffs_joins_the_others(inches):
    for seed in range(5):
        board = board_of(drawn(STRAIGHT), seed)
        board.put_tower("first", Need(24))
        board.put_tower("giver", Need(inches, buffs=3))
        board.put_tower("last", Need(24))
        assert board.near("giver", 3, among=["first", "last"]) == ("first", "last")


def test_towers_go_to_the_busy_path_first_and_then_to_the_bare_one():
    north = [(0, 18), (2, 18), (2, 3), (46, 3), (46, 18), (48, 18)]
    south = [(0, 18), (2, 18), (2, 33), (46, 33), (46, 18), (48, 18)]
    map = drawn(north, south)
    for traffic, busy in (((9, 1), 0), ((1, 9), 1)):
        board = board_of(map)
        for tower in range(12):
            board.put_tower(str(tower), Need(6, traffic=traffic))
        points = [site.point for site in board.sites.values()]
        assert inches_seen(map, points[0], 6, busy) > inches_seen(map, points[0], 6, 1 - busy)
        assert any(inches_seen(map, point, 6, 1 - busy) for point in points)


@pytest.mark.parametrize("twins", [True, False])
def test_nothing_reaches_a_twin_map_but_all_of_one_with_two_ends(twins):
    board = board_of(layout((48, 36), Shape(lanes=2, twins=twins)))
    board.put_tower("tower", Need(96))
    board.put_on_way("rival's", 5, lane=1)
    assert bool(board.view("tower", 96)[1]) is not twins
    assert (board.gap("tower", "rival's") == inf) is twins


def test_a_map_with_no_room_for_a_tower_is_refused():
    banks = [{"kind": "water", "at": (0, top), "size": (24, 11)} for top in (0, 13)]
    map = drawn([(0, 12), (24, 12)], terrain=banks, table=(24, 24))
    with pytest.raises(BadInput, match="no room for a tower"):
        Course(map=map).ground()


@pytest.mark.parametrize("course", [Course(), Course(map=drawn(HAIRPIN))])
def test_a_board_can_be_copied_and_sent_to_another_process(course):
    board = Board(course.ground(), seed=1)
    board.put_tower("tower", Need(12))
    board.put_on_way("creep", 4)
    for other in (board.copy(), pickle.loads(pickle.dumps(board))):
        assert other.view("tower", 12) == board.view("tower", 12)
        other.spots["creep"] = 9
        other.put_tower("second", Need(12))
    assert board.spots == {"creep": 4} and "second" not in board
