"""Two players cannot take names that differ only in case, but what holds such names still opens."""

import pytest

from companion.engine.errors import BadInput, Refused
from companion.engine.rules.player_changes import RenamePlayer
from companion.games.four_phase.content.scenario import Scenario
from companion.games.four_phase.rules.state import Game
from tests.support.four_phase import preset


def test_a_game_does_not_start_with_such_names():
    with pytest.raises(BadInput, match="same name"):
        preset("first-raid", players=("Ann", "aNN"))


def test_a_player_may_change_the_case_of_their_own_name_but_not_take_anothers():
    at = preset("first-raid", players=("Ann", "Bo"))
    with pytest.raises(Refused, match="Another player is called Ann"):
        at.play(RenamePlayer(player="player-2", name="ann"))
    at.play(RenamePlayer(player="player-1", name="ANN"))
    assert at.game.players["player-1"].name == "ANN"


def test_a_stored_game_and_scenario_with_such_names_open():
    at = preset("first-raid", players=("Ann", "Bo"))
    at.game = Game.model_validate_json(at.game.model_dump_json().replace('"Bo"', '"ann"'))
    at.until("movement")
    assert at.rules.players(at.game) == {"player-1": "Ann", "player-2": "ann"}
    assert Scenario(name="Kept", players=("Ann", "ann")).players == ("Ann", "ann")
