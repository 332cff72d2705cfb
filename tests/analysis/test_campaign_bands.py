"""Evenings with heroes, through the real rules, judged on games that the search never saw."""

import pytest

from companion.analysis.forecast import BANDS
from tests.support.collections import collection
from tests.support.foresight import at_once, forecast
from tests.support.simulated_campaign import EVERYONE, WITHOUT_CY, SimulatedCampaign


@pytest.mark.slow
@pytest.mark.parametrize("game", ["point-buy", "four-phase"])
async def test_an_evening_is_in_its_band_with_a_player_and_without_them(game):
    campaign = SimulatedCampaign(collection(game, "roles", 2), table=(36, 24))
    first = campaign.composer(EVERYONE)
    campaign.play(first, await first.run(at_once))
    for players in (EVERYONE, WITHOUT_CY):
        composer = campaign.composer(players)
        tuned = await composer.run(at_once)
        least, most = BANDS[composer.challenge.difficulty]
        assert len(tuned.scenario.heroes_by_seat()) == len(players)
        assert least <= forecast(composer.pack, tuned.scenario, games=150).win_rate <= most
