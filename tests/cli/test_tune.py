import json

import pytest

from companion.exchange.presets import find_reading
from companion.games import GAMES
from tests.support.browser.drive import ROOT

ROSTER = """Name,Kind,Options,Models
Archer,tower,rifle,1
Orc,creep,extra-health,6
Ogre,creep,armour,1
"""


@pytest.fixture
def roster(tmp_path):
    file = tmp_path / "box.csv"
    file.write_text(ROSTER, encoding="utf-8")
    return file


@pytest.mark.slow
def test_tune_writes_the_same_profiles_and_a_scenario_that_simulate_confirms(run, roster):
    out = roster.with_name("game.toml")
    status, printed, warned = run(
        "tune --difficulty hard --waves 2 --table 36x24 --json -o", out, roster
    )
    report = json.loads(printed)
    assert status == 0 and 0.15 <= report["win_rate"] <= 0.4 and report["in_band"]
    assert "No tower can hurt the Ogre" in warned
    before, after = (find_reading(GAMES, str(file)).pack for file in (roster, out))
    assert after.replace(scenarios={}) == before and after.scenarios["hard"].last_wave == 2
    made = after.scenarios["hard"]
    assert (made.map.table, len(made.waves), len(made.wave_names)) == ((36, 24), 2, 2)
    again = json.loads(run(f"simulate --json --seed {report['seed']}", out)[1])
    assert again["win_rate"] == report["win_rate"]


@pytest.mark.parametrize(
    ("words", "out", "cause"),
    [
        ("tune township", "a.toml", "only a tower defence"),
        ("tune commissar", "a.csv", "must end in .toml"),
        ("tune commissar", "nowhere/a.toml", "no such folder"),
        ("tune commissar --difficulty brutal", "a.toml", "--difficulty"),
        ("tune commissar --waves 21", "a.toml", "--waves"),
        ("tune commissar --table big", "a.toml", "such as 36x24, not 'big'"),
        ("tune commissar --table 36x24x2", "a.toml", "such as 36x24"),
        ("tune commissar --table 12x24", "a.toml", 'must be from 24" to 96"'),
        ("tune a.toml", "a.toml", "would lose its scenarios"),
    ],
)
def test_tune_refuses_before_it_plays(run, tmp_path, monkeypatch, words, out, cause):
    monkeypatch.chdir(tmp_path)
    status, printed, error = run(words, "-o", out)
    assert (status, printed) == (2, "") and cause in error and not list(tmp_path.iterdir())


def test_tune_says_that_its_pack_holds_no_photos(run, tmp_path):
    shared = ROOT / "tests/fixtures/photos-1/Box.companion"
    status, _, warned = run("tune --waves 1 -o", tmp_path / "game.toml", shared)
    assert status == 0 and "leaves out the photos" in warned
