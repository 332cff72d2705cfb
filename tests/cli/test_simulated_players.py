"""A forecast seats as many as a Four-Phase scenario names, unless it is told otherwise."""

import pytest

PACK = """
game = "four-phase"
towers.bow.name = "Bow"
monsters.imp.name = "Imp"
scenarios.friday = { name = "Friday", waves = [["imp"]], players = ["Ann", "Bo"] }
"""


@pytest.mark.parametrize(("option", "many"), [("", 2), ("--players 3", 3)])
def test_the_scenarios_players_are_the_default(run, tmp_path, option, many):
    file = tmp_path / "friday.toml"
    file.write_text(PACK, encoding="utf-8")
    status, out, _ = run(f"simulate --games 1 {option}", file)
    assert status == 0 and f"with {many} players" in out
