"""Evenings with heroes, through the real rules, judged on games that the search never saw."""

import pytest

from companion.analysis.forecast import BANDS
from tests.support.collections import collection
from tests.support.foresight import at_once, forecast
from tests.support.simulated_campaign import EVERYONE, WITHOUT_CY, SimulatedCampaign
from tests.support.tuning import Pretending


@pytest.mark.slow
@pytest.mark.parametrize(("game", "box"), [("point-buy", 7), ("four-phase", 2)])
async def test_an_evening_is_in_its_band_with_a_player_and_without_them(game, box):
    campaign = SimulatedCampaign(collection(game, "roles", box), evenings=6)
    first = campaign.composer(EVERYONE)
    # The first evening only supplies the heroes, so its lives need not be measured.
    campaign.play(first, await first.run(Pretending(lambda scenario, luck: luck * 9)))
    for players in (EVERYONE, WITHOUT_CY):
        composer = campaign.composer(players)
        tuned = await composer.run(at_once)
        least, most = BANDS[composer.challenge.difficulty]
        assert len(tuned.scenario.heroes_by_seat()) == len(players)
        fresh = forecast(composer.pack, tuned.scenario, games=150)
        assert least <= fresh.win_rate <= most
        assert tuned.length.turns == pytest.approx(fresh.turns.median, rel=0.1)
