"""The whole search, through the real rules, judged on games that it never saw."""

import pytest

from companion.analysis.tuning import Tuner, Wish
from companion.games import GAMES
from tests.support.collections import collection
from tests.support.foresight import at_once, forecast


@pytest.mark.slow
@pytest.mark.parametrize("game", ["point-buy", "four-phase"])
async def test_a_made_game_is_in_its_band_and_has_its_climax_at_the_end(game):
    pack = collection(game, "roles", 1)
    tuned = await Tuner(GAMES[game], pack, Wish("normal", table=(36, 24))).run(at_once)
    played = forecast(pack, tuned.scenario, games=150)
    assert tuned.scenario.difficulty == "normal" and 0.5 <= played.win_rate <= 0.75
    assert played.late_defeats >= 0.7 and played.late_lives_lost >= 0.5
    if game == "point-buy":
        assert played.lone_turns <= 0.25 and played.turns.mean <= 45
