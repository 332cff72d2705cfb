"""Maps in packs: how they are written, and what is refused."""

import random

import pytest

from companion.defence.maps.model import Map
from companion.defence.maps.rows import rows_of
from companion.defence.scenario import scenario_map
from companion.engine.errors import BadInput
from companion.exchange.packs import parse_pack, write_pack
from companion.games import GAMES
from companion.games.four_phase.content.needs import needs as four_phase_needs
from companion.games.point_buy.content.needs import needs as point_buy_needs
from companion.games.point_buy.content.scenario import Scenario

ROAD = "{ points = [[0, 6], [24, 6], [24, 18]] }"
OTHER_PATH = "{ points = [[0, 6], [24, 18]], path = 2 }"
TWO_LANES = f"routes = [{ROAD}, {{ points = [[0, 21], [30, 21]], lane = 2 }}]\n"
WOODS = '{ kind = "woods", at = [12, 9], size = [6, 6] }'
PROFILES = {
    "point-buy": 'towers.bow = { name = "Bow" }\ncreeps.imp = { name = "Imp" }',
    "four-phase": 'towers.bow = { name = "Bow" }\nmonsters.imp = { name = "Imp" }',
}


def pack_with(map, game="point-buy", variant="", table="table = [36, 24]"):
    source = f"""
        game = "{game}"
        {PROFILES[game]}
        [scenarios.raid]
        name = "Raid"
        {variant}
        [scenarios.raid.map]
        name = "Yard"
        {table}
        {map}
    """
    return parse_pack(GAMES, source, "Box")


@pytest.mark.parametrize(
    ("game", "needs"), [("point-buy", point_buy_needs), ("four-phase", four_phase_needs)]
)
def test_a_map_reads_exports_tidily_and_lists_its_terrain(game, needs):
    pond = '{ kind = "Water", at = [0, 18], size = [6, 6] }'
    pack = pack_with(f"routes = [{ROAD}]\nterrain = [{pond}, {WOODS}]", game)
    scenario = pack.scenarios["raid"]
    map = scenario_map(scenario, (72, 48))
    assert (map.name, map.table, map.route_inches) == ("Yard", (36, 24), 24 + 12)
    assert "points = [[0, 6], [24, 6], [24, 18]]" in write_pack(pack)
    assert parse_pack(GAMES, write_pack(pack), "Box") == pack
    things = [thing.words for thing in needs(pack, scenario).things]
    assert "Terrain: woods (1) and water (1)" in things


@pytest.mark.parametrize(
    ("map", "cause"),
    [
        (
            f"routes = [{{ points = [[0, 12], [30, 12]] }}]\nterrain = [{WOODS}]",
            'no open route: from (0", 12") to (30", 12") it runs into the woods at (12", 9")',
        ),
        (f"routes = [{{ points = [[0, 0], [24, 24]] }}]\nterrain = [{WOODS}]", "no open route"),
        (f"routes = [{{ points = [[0, 9], [30, 9]] }}]\nterrain = [{WOODS}]", "no open route"),
        ("routes = [{ points = [[0, 6], [40, 6]] }]", '(40", 6") is off its 36" × 24" table'),
        ("routes = [{ points = [[-1, 6], [30, 6]] }]", "no open route"),
        ("routes = [{ points = [[0, 6]] }]", "two points or more"),
        ("routes = [{ points = [[0, 6], [0, 6], [9, 6]] }]", "twice in a row"),
        ("routes = [{ points = [[0, 6], [2, 6]] }]", 'from 6" to 1600" long'),
        ("routes = [{ points = [[0, 6], [12.5, 6]] }]", "a whole number"),
        ("routes = []", "cannot be empty"),
        (f"routes = [{ROAD}, {ROAD}]", "lane 1, path 1 has 2"),
        (f"routes = [{OTHER_PATH}]", "lane 1, path 1 has 0"),
        (f"routes = [{ROAD}, {{ points = [[0, 9], [24, 18]], path = 2 }}]", "start at one point"),
        (f"routes = [{ROAD}, {{ points = [[0, 0], [9, 0]], escape = true }}]", "at the flags"),
        (f"routes = [{ROAD}, {OTHER_PATH}]", "needs a map with one route, but 'Yard' has 2 paths"),
        (TWO_LANES, "but 'Yard' has opposite ends"),
        (TWO_LANES + "areas = [{ at = [0, 0], size = [36, 12] }]", "one area for each"),
        (
            TWO_LANES
            + "areas = [{ at = [0, 0], size = [36, 12] }, { at = [0, 12], size = [36, 12] }]",
            "the route of lane 1 leaves its area",
        ),
        (f"routes = [{ROAD}]\nterrain = [{WOODS.replace('12', '33')}]", "must lie on the table"),
        (f"routes = [{ROAD}]\nterrain = [{WOODS.replace('woods', 'wood')}]", "woods"),
        (f"routes = [{ROAD}]\nterrain = [{', '.join([WOODS] * 257)}]", "at most 256 pieces"),
        (f"routes = [{', '.join([ROAD] * 49)}]", "at most 48 routes"),
        (f"routes = [{{ points = [{'[0, 0], [1, 0], ' * 301}] }}]", "at most 600 points"),
        ('rows = ["S...", "....", "....", "...E"]', "not both"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_map_is_refused_with_its_cause(map, cause):
    with pytest.raises(BadInput) as refusal:
        pack_with(map)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("point", "cause"),
    [
        ("[0, 6.5]", "points.0.1: this must be a whole number"),
        ("[0, 6, 1]", "points.0: this list can have at most 2 items"),
        ('"0, 6"', "points.0: this must be a list, in square brackets"),
    ],
)
def test_a_bad_point_is_the_only_problem_that_is_named(point, cause):
    with pytest.raises(BadInput) as refusal:
        pack_with(f"routes = [{{ points = [{point}, [24, 6]] }}]")
    assert str(refusal.value) == f"scenarios.raid.map.routes.0.{cause}"


def test_a_map_must_have_the_routes_of_its_scenarios_variant():
    flags = 'variant = { goal = "flags", escape = "route" }'
    with pytest.raises(BadInput, match="one route and an escape route, but 'Yard' has one route"):
        pack_with(f"routes = [{ROAD}]", variant=flags)
    escape = "{ points = [[24, 18], [36, 18]], escape = true }"
    map = pack_with(f"routes = [{ROAD}, {escape}]", variant=flags).scenarios["raid"].map
    assert (map.route_inches, map.escape.length) == (36, 12)


def test_a_scenario_with_no_map_has_the_first_layout_for_its_table_and_variant():
    assert scenario_map(Scenario(name="Raid")).table == (48, 36)
    variant = {"players": ["Ann", "Bo", "Cy"], "contest": "score", "lanes": "twin"}
    map = scenario_map(Scenario(name="Raid", variant=variant), (72, 24))
    assert [area.size for area in map.areas] == [(24, 24)] * 3


def steps_to_the_exit(rows):
    """Flood the squares from the start, and count the steps. Return None if it stays dry."""
    grid = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    wet = {square for square, mark in grid.items() if mark == "S"}
    for steps in range(1, len(grid)):
        near = {(x + dx, y + dy) for x, y in wet for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0))}
        reached = {square for square in near - wet if grid.get(square) in (".", "E")}
        if not reached:
            break
        if "E" in {grid[square] for square in reached}:
            return steps
        wet |= reached
    return None


def test_rows_of_squares_read_as_a_map_with_the_shortest_route_and_all_their_terrain():
    chance = random.Random(1)
    outcomes = set()
    for _ in range(80):
        across, deep = chance.randint(4, 16), chance.randint(4, 16)
        marks = ["S", "E", *chance.choices(".......T#~H", k=across * deep - 2)]
        chance.shuffle(marks)
        rows = tuple("".join(marks[y * across : (y + 1) * across]) for y in range(deep))
        steps = steps_to_the_exit(rows)
        outcomes.add(steps is None)
        if steps is None:
            with pytest.raises(ValueError, match="no open route"):
                Map(name="Squares", rows=rows)
            continue
        map = Map(name="Squares", rows=rows)
        assert (map.table, map.route_inches) == ((across * 6, deep * 6), steps * 6)
        woods = [piece.size for piece in map.terrain if piece.kind == "woods"]
        assert sum(width * depth for width, depth in woods) == marks.count("T") * 36
        assert rows_of(map) == rows
    assert outcomes == {True, False}
