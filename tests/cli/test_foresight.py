import json

import pytest

from tests.support.foresight import SCENARIOS, forecast

PACK = """format = 1
game = "point-buy"
name = "Mine"
towers.archer = { name = "Archer", weapons = ["rifle"] }
creeps.knight = { name = "Knight", traits = ["armour"] }
scenarios.bridge = { name = "Bridge", lives = 1, waves = [["knight"]] }
"""


def test_odds(run):
    status, out, _ = run("odds --attacks 10 --hit 4 --wound 3 --health 3 --json")
    miss = (2**10 + 10 * 2**9 + 45 * 2**8) / 3**10
    assert status == 0 and json.loads(out)["kill"] == pytest.approx(1 - miss, abs=1e-15)
    assert "Chance to kill: 75% (3 in 4)." in run("odds --attacks 2 --hit 4")[1]


@pytest.mark.slow
def test_simulate_gives_the_forecast_of_its_seed(run):
    status, out, _ = run("simulate commissars-stand --games 12 --seed 5 --length 30 --json")
    report = json.loads(out)
    same = forecast(*SCENARIOS["commissars-stand"], 12, 5, length=30)
    assert (status, report["games"], report["win_rate"]) == (0, 12, same.win_rate)
    assert report["leaks"] == same.leaks and '30" long' in " ".join(report["assumptions"])
    assert (report["map"], report["lane"]) == (None, {"length": 30, "coverage": 50})


@pytest.mark.slow
def test_simulate_plays_on_the_scenarios_map_unless_a_lane_is_asked_for(run, tmp_path):
    file = tmp_path / "mine.toml"
    routes = "[{ points = [[0, 6], [30, 6]] }]"
    ford = f'map = {{ name = "The Ford", table = [36, 24], routes = {routes} }}'
    file.write_text(PACK.replace("lives = 1,", f"lives = 1, {ford},"), encoding="utf-8")
    report = json.loads(run("simulate --games 1 --json", file)[1])
    assert report["map"] == {"name": "The Ford", "table": [36, 24], "route": 30}
    assert (report["turns"]["median"], report["lone_turns"]) == (5, 1)
    report = json.loads(run("simulate --games 1 --coverage 80 --json", file)[1])
    assert (report["map"], report["lane"]) == (None, {"length": 30, "coverage": 80})


@pytest.mark.slow
def test_simulate_reads_a_pack(run, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(PACK, encoding="utf-8")
    status, out, _ = run("simulate --games 2", file)
    assert status == 0 and "Bridge: 0%" in out and "Leaks a game: Knight 1.00" in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("simulate border-wra", "did you mean 'border-war'"),
        ("simulate running-start", "only a tower defence"),
        ("simulate hive-breach", "night-shift or full-breach"),
        ("simulate border-war --pack commissar", "choose from commissars-stand"),
        ("simulate missing.toml", "missing.toml"),
        ("simulate border-war --games 0", "--games"),
        ("odds --hit 7", "--hit"),
        ("odds --hit 4 --attacks 1001", "--attacks"),
    ],
)
def test_bad_input_names_its_cause(run, words, cause):
    status, out, err = run(words)
    assert (status, out) == (2, "") and cause in err


@pytest.mark.slow
def test_a_house_status_wins_the_game_that_a_bare_rifle_loses(run, tmp_path):
    pack = PACK.replace('["rifle"]', '["bow"], statuses = ["acid"]')
    pack += 'weapons.bow = { name = "Bow", cost = 10, range = 48, damage = 1 }\n'
    pack += 'statuses.acid = { name = "Acid", cost = 0, damage = 1 }\n'
    file = tmp_path / "mine.toml"
    file.write_text(pack, encoding="utf-8")
    status, out, _ = run("simulate --games 4 --seed 1 --json", file)
    assert (status, json.loads(out)["win_rate"]) == (0, 1)


@pytest.mark.parametrize("command", ["simulate {} --games 2", "check {}"])
def test_a_map_with_no_room_for_a_tower_is_refused(run, tmp_path, command):
    flooded = """
        [scenarios.flood]
        name = "Flood"
        map.name = "Dyke"
        map.table = [36, 24]
        map.routes = [{ points = [[0, 0], [36, 0]] }]
        map.terrain = [{ kind = "water", at = [0, 1], size = [36, 23] }]
    """
    file = tmp_path / "flood.toml"
    file.write_text(PACK.partition("scenarios.")[0] + flooded)
    status, _, error = run(command.format(file))
    assert (status, error.strip()) == (2, "Error: The map 'Dyke' has no room for a tower.")
