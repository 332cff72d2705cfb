"""The map sheet, and the names of the printed waves."""

from math import dist

import pytest

from companion.defence.maps.layouts import layout
from companion.defence.maps.model import Map
from companion.engine.errors import BadInput
from companion.exchange.printing import contents, sheets_in
from companion.games import GAMES
from companion.games.four_phase.rules import start as four_phase
from companion.games.point_buy.content.scenario import Pack, Scenario
from companion.games.point_buy.rules import start as point_buy
from tests.support.collections import collection
from .test_printing import LONG, pages, words

YARD = Map(
    name="**Yard** <b>{0}",
    table=(36, 24),
    routes=[{"points": [(0, 6), (24, 6), (24, 18)]}],
    terrain=[{"kind": "ruins", "at": (12, 10), "size": (8, 6)}],
)


def pack_with(**fields):
    return Pack(name="Box", scenarios={"raid": Scenario(name="Raid", **fields)})


def twins(players, paths=0):
    return {
        "players": [f"{number}{LONG[1:]}" for number in range(players)],
        "contest": "score",
        "lanes": "twin",
        "paths": [{"name": f"{number}{LONG[1:]}"} for number in range(paths)],
    }


def test_the_sheet_has_the_maps_name_as_typed_and_its_measurements_in_the_chosen_unit():
    printed = words(pages(pack_with(map=YARD), "map"))
    assert "Map: **Yard** <b>{0}" in printed and '36" × 24" table, 36" route' in printed
    assert '(0", 6") to (24", 6") to (24", 18"); 36" long.' in printed
    assert '8" × 6", with its top left corner at (12", 10").' in printed
    in_cm = words(pages(pack_with(map=YARD), "map", distances="cm"))
    assert "(0 cm, 15 cm) to (60 cm, 15 cm) to (60 cm, 45 cm)" in in_cm and '"' not in in_cm


def test_the_route_is_drawn_to_the_tables_scale():
    (page,) = pages(pack_with(map=YARD), "map")
    operations = page.get_contents().operations
    width, depth = max((box[2], -box[3]) for box, operator in operations if operator == b"re")
    assert width / depth == pytest.approx(36 / 24, rel=0.001)
    operators = [operator for _, operator in operations]
    first = next(
        i for i in range(len(operators)) if operators[i : i + 4] == [b"m", b"l", b"l", b"S"]
    )
    start, corner, end = (point for point, _ in operations[first : first + 3])
    legs = [dist(start, corner), dist(corner, end)]
    assert [leg * 36 / width for leg in legs] == pytest.approx([24, 12], rel=0.001)


def test_a_scenario_with_no_map_prints_the_usual_layout_for_the_table():
    assert '48" × 36" table' in words(pages(pack_with(), "map"))
    assert '30" × 60" table' in words(pages(pack_with(), "map", table=(30, 60)))
    assert "Map: The Dogleg" in words(pages(Pack(name="Roster"), "map"))


def test_a_table_that_is_too_small_stops_only_the_map():
    crowded = pack_with(variant=twins(8))
    assert len(pages(crowded, "reference", table=(24, 24))) == 1
    with pytest.raises(BadInput, match="too small for 8 twin maps"):
        pages(crowded, "map", table=(24, 24))


def test_twin_maps_that_differ_are_each_described_and_run_on_to_more_pages():
    scenario = Scenario(name="Raid", variant=twins(8, paths=6))
    alike = layout((72, 48), scenario.map_shape)
    assert words(pages(pack_with(variant=scenario.variant, map=alike), "map")).count(" long.") == 6
    unlike = alike.replace(terrain=alike.terrain[1:])
    printed = pages(pack_with(variant=scenario.variant, map=unlike), "map")
    assert len(printed) > 1 and words(printed).count(" long.") == 48


@pytest.mark.parametrize(("game", "rules"), [("point-buy", point_buy), ("four-phase", four_phase)])
def test_a_game_prints_the_map_that_it_began_with_and_its_waves_names(game, rules):
    pack = collection(game, "roles", 1)
    waves = [["monster-1"], ["monster-1"]]
    scenario = GAMES[game].scenario_type(name="Raid", waves=waves, wave_names=["", "Wolf Pack"])

    def pack_of_a_game_on(map):
        state = rules.new_game(pack, scenario.replace(map=map), seed=1, app_dice=True).state
        return rules.pack_of(state, "Friday")

    printed = words(pages(pack_of_a_game_on(YARD), "map", "waves", table=None))
    assert YARD.name in printed and "2. Wolf Pack" in printed
    assert "map" not in sheets_in(contents(GAMES, pack_of_a_game_on(None), table=None))
