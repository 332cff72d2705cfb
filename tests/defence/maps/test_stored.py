"""Stored maps, and what a rating says of the ground on which it was measured.

`lane-1` has ratings from a straight lane and a map made of squares. `maps-1` has measured maps.
"""

import pytest

from companion.defence.maps.layouts import layout
from companion.defence.maps.model import Map
from companion.defence.maps.shape import Shape
from companion.defence.ratings import rated, rating_line, unmeasured_line
from companion.defence.scenario import scenario_map
from companion.exchange.packs import parse_pack, write_pack
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.session.open_game import Undo
from tests.session.test_releases import FIXTURES, from_its_backup, from_its_folder
from tests.support.legal import legal_actions
from tests.support.saved_games import play

ON_ITS_MAP = "Normal. The automatic player won 63% of 200 simulated games."
ON_A_LANE = f"{ON_ITS_MAP} That was on a straight lane, not on its map."
VOID = "Unrated. It has changed since the automatic player tried it."


def scenarios_in(data_folder):
    packs = data_folder.library.packs.values()
    return [(pack, scenario) for pack in packs for scenario in pack.scenarios.values()]


def stored_pack(fixture):
    return parse_pack(GAMES, (FIXTURES / fixture / "pack.toml").read_text(encoding="utf-8"), "")


@pytest.mark.parametrize("opened", [from_its_folder, from_its_backup])
async def test_squares_open_as_a_map_and_a_lanes_rating_says_so(opened, tmp_path):
    data_folder = await opened("lane-1", tmp_path)
    assert not data_folder.notices
    assert [rating_line(*each) for each in scenarios_in(data_folder)] == [ON_A_LANE] * 3
    (listing,) = data_folder.games()
    map = (await data_folder.game(listing.id)).state.map
    assert (map.name, map.table, map.route_inches, len(map.terrain)) == ("Yard", (24, 24), 36, 3)


async def test_a_game_on_squares_keeps_its_map_when_it_is_played_on_and_opened_again(tmp_path):
    data_folder = await from_its_folder("lane-1", tmp_path)
    (listing,) = data_folder.games()
    game = await data_folder.game(listing.id)
    for action in (legal_actions(game.state)[0], Undo()):
        await play(game, action)
        again = await (await DataFolder.open(GAMES, data_folder.records)).game(listing.id)
        assert again.state == game.state and again.state.map.name == "Yard"


async def test_a_lanes_rating_holds_on_the_usual_layout_and_goes_with_any_change(tmp_path):
    for pack, scenario in scenarios_in(await from_its_folder("lane-1", tmp_path)):
        set_up = scenario.replace(map=scenario_map(scenario, (60, 44)))
        assert rating_line(pack, set_up) == ON_A_LANE
        assert rating_line(pack, set_up.replace(map=set_up.map.replace(name="Ours"))) == ON_A_LANE
        for changed in (
            set_up.replace(lives=1),
            set_up.replace(map=layout((60, 44), Shape(), "The Serpent")),
            set_up.replace(map=Map(name="Yard", rows=["S...", ".#..", ".#~.", "...E"])),
        ):
            assert rating_line(pack, changed) == VOID
        assert rating_line(pack, rated(pack, set_up, 5 / 8, 200)) == ON_ITS_MAP


def test_a_lanes_rating_outlasts_the_export_of_its_squares_as_a_map():
    exported = parse_pack(GAMES, write_pack(stored_pack("lane-1")), "")
    assert rating_line(exported, exported.scenarios["yard"]) == ON_A_LANE


@pytest.mark.parametrize("opened", [from_its_folder, from_its_backup])
async def test_maps_groups_and_wave_names_open_as_they_were_stored(opened, tmp_path):
    data_folder = await opened("maps-1", tmp_path)
    assert not data_folder.notices
    assert [rating_line(*each) for each in scenarios_in(data_folder)] == [ON_ITS_MAP] * 2
    games = {each.name: (await data_folder.game(each.id)).state for each in data_folder.games()}
    for _, scenario in scenarios_in(data_folder):
        game = games[scenario.name]
        assert game.map == scenario.map and game.plan.wave_names == ("Scouts", "The Host")
    raid = games["The Raid"]
    assert (raid.rules.entry, raid.map.route_inches, len(raid.map.areas)) == ("groups", 33, 2)
    assert games["The Farmyard"].map.route_inches == 36


def test_a_rating_goes_when_its_map_changes_but_not_for_a_new_name():
    pack = stored_pack("maps-1")
    scenario = pack.scenarios["raid"]
    map = scenario.map
    assert rating_line(pack, scenario.replace(map=map.replace(name="Ours"))) == ON_ITS_MAP
    flooded = tuple(piece.replace(kind="water") for piece in map.terrain)
    for other in (None, map.replace(terrain=flooded), map.replace(table=(48, 30))):
        assert rating_line(pack, scenario.replace(map=other)) == VOID


def test_a_difficulty_with_no_rating_says_that_it_was_not_measured_on_its_map():
    scenario = stored_pack("lane-1").scenarios["field"]
    assert unmeasured_line(scenario.replace(rating=None)) == (
        "Normal, by its author's judgement or on a straight lane. Not measured on its map."
    )
    assert unmeasured_line(scenario) == ""
    assert unmeasured_line(scenario.replace(rating=None, difficulty=None)) == ""
