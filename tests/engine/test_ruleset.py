import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from companion.games.point_buy.content.scenario import Scenario
from companion.games.point_buy.rules import towers
from companion.games.point_buy.rules.play import Play
from companion.games.point_buy.rules.ruleset import RULES
from tests.support.point_buy import begin

MISTAKES = """
from companion.games.point_buy.content.scenario import Scenario
from companion.games.point_buy.rules.play import Play

def handler(play: Play, scenario: Scenario) -> None:
    play.set(phase="enemy", turn=2)
    play.set(phaze="enemy")
    play.set(phase="enemi")
    play.change_lane("lane-1", lives="3")
    scenario.replace(livs=3)
"""


def test_a_misspelt_field_fails_at_once():
    with pytest.raises(TypeError, match="Game has no field 'phaze'"):
        Play(begin().game).set(phaze=3)
    with pytest.raises(TypeError, match="Scenario has no field 'livs'"):
        Scenario(name="S").replace(livs=3)


@pytest.mark.slow
def test_the_type_checker_sees_a_wrong_field_or_value(tmp_path):
    source = tmp_path / "mistakes.py"
    source.write_text(MISTAKES, encoding="utf-8")
    command = [sys.executable, "-m", "mypy", str(source)]
    mypy = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    lines_with_errors = re.findall(r"\.py:(\d+).*: error:", mypy.stdout)
    assert lines_with_errors == ["7", "8", "9", "10"]


@pytest.mark.parametrize("extra", [towers.buy, lambda play, action: ""])
def test_a_handler_must_name_an_action_of_its_own(extra):
    with pytest.raises(TypeError, match="must name an action"):
        assert replace(RULES, handlers=[*RULES.handlers, extra]).action_types
