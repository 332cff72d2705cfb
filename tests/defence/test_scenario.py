"""Scenarios of set waves, in both defences."""

import pytest

from companion.engine.content import editing
from companion.engine.errors import BadInput
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.four_phase.rules import start as four_phase
from companion.games.point_buy.rules import start as point_buy


@pytest.fixture(params=[("hive-breach", point_buy), ("valley-road", four_phase)])
def game(request):
    """A pack, a scenario of rolled waves with no end, and how to start it."""
    preset, start = request.param
    pack = presets(GAMES)[preset]
    scenario = GAMES[pack.game].scenario_type(name="Mine")
    return pack, scenario, start.new_game


def test_set_waves_need_no_rolled_creeps(game):
    pack, scenario, new_game = game
    key = min(pack.of(scenario.wave_kind))
    no_rolled_creeps = {scenario.wave_kind: ()}
    chosen = scenario.replace(waves=((key, key),), **no_rolled_creeps)
    assert new_game(pack, chosen, seed=1, app_dice=True).state.plan.waves == ((key, key),)
    assert chosen.rolled_from(pack) == (key,)
    with pytest.raises(BadInput, match="Mine has no set wave, and no"):
        new_game(pack, scenario.replace(**no_rolled_creeps), seed=1, app_dice=True)


def test_a_scenario_that_loses_all_its_set_waves_still_ends(game):
    pack, scenario, _ = game
    key = min(pack.of(scenario.wave_kind))
    pack = pack.replace(scenarios={"mine": scenario.replace(waves=((key,),) * 3)})
    left = editing.delete(pack, scenario.wave_kind, key).scenarios["mine"]
    assert (left.waves, left.last_wave) == ((), 3)
