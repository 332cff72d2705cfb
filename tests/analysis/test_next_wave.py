"""Finding a gentler or a fiercer wave, against the towers that stand."""

import asyncio
from collections import Counter
from statistics import mean

import pytest

from companion.analysis.tuning.next_wave import changed_wave
from companion.defence.shopping import BuysNothing
from companion.engine.errors import Refused
from companion.games import GAMES
from companion.games.four_phase.rules import actions as four_phase_do
from companion.games.point_buy.rules import actions as point_buy_do
from tests.support import four_phase, point_buy
from tests.support.foresight import SCENARIOS, play_out
from tests.support.next_wave import (
    BOTH,
    BRUTE,
    DRAGON,
    GRUNT,
    before_wave_two,
    definition_of,
    one_more_tower,
)
from tests.support.point_buy_variants import ENDS, FLAGS, TWIN, game_of


async def changed(state, direction):
    """Return the action that is found for this state, having checked that the rules take it."""
    game = definition_of(state)
    action = (await changed_wave(game, state, direction)).action
    game.rules.apply(state, action)
    return action


@pytest.mark.parametrize("key", ["border-war", "the-long-road"])
async def test_in_a_presets_game_gentler_costs_fewer_lives_and_fiercer_more(key):
    """Lives are counted in the scenario's own simulation, with dice that the search never saw."""
    pack, scenario = SCENARIOS[key]
    scenario = scenario.replace(lives=500)
    game = GAMES[pack.game]
    course = game.course(scenario)
    whole = game.simulation(pack, scenario, course)
    # A defence that was bought for the first half of the game meets the last wave.
    halfway = play_out(whole.play_on(whole.begin(1), whole.waves // 2))
    frugal = game.simulation(pack, scenario, course, BuysNothing())
    state = play_out(frugal.play_on(halfway, whole.waves - 1)).game

    def lives_lost(start):
        positions = [frugal.adopt(start, seed) for seed in range(30)]
        ends = [play_out(frugal.play_on(position, whole.waves)) for position in positions]
        return mean(end.trial.lives[-2] - end.trial.lives[-1] for end in ends)

    gentler = game.rules.apply(state, await changed(state, "gentler")).state
    fiercer_again = game.rules.apply(gentler, await changed(gentler, "fiercer")).state
    assert lives_lost(gentler) < lives_lost(state) - 0.2
    assert lives_lost(fiercer_again) > lives_lost(gentler) + 0.2


@BOTH
async def test_it_takes_more_creeps_to_trouble_more_towers(game):
    against_one = await changed(before_wave_two(game, [BRUTE]).game, "fiercer")
    against_three = await changed(before_wave_two(game, [BRUTE], towers=3).game, "fiercer")
    assert 1 < len(against_one.creeps) < len(against_three.creeps)


async def test_where_more_of_the_same_is_no_trouble_a_creep_that_was_met_comes_back():
    creeps = {"grunt": point_buy.creep(), "brute": point_buy.creep("extra-health=30")}
    at = point_buy.begin(creeps=creeps, waves=[["brute"], ["grunt"], ["grunt"]])
    at.play(*[point_buy_do.AddTower(profile="pistol")] * 6)
    at.game = at.game.replace(wave=2)
    at.play(point_buy_do.EditQueue(queue=["grunt"]))
    assert (await changed(at.game, "fiercer")).creeps == ("grunt", "brute")


@BOTH
async def test_towers_that_stop_a_wave_leave_nothing_to_make_gentler(game):
    wave = [BRUTE] * 2
    assert await changed(before_wave_two(game, wave).game, "gentler")
    with pytest.raises(Refused, match="already stop this wave"):
        await changed(before_wave_two(game, wave, towers=10).game, "gentler")


@BOTH
async def test_money_that_is_not_spent_makes_no_difference(game):
    poor = before_wave_two(game, [BRUTE] * 3).game
    if game == "point-buy":
        windfall = point_buy_do.CorrectCounter(counter="points", value=900)
    else:
        windfall = four_phase_do.CorrectCounter(counter="gold", value=900)
    rich = GAMES[game].rules.apply(poor, windfall).state
    answers = [await changed_wave(GAMES[game], state, "gentler") for state in (poor, rich)]
    assert answers[0] == answers[1]


async def test_what_is_taken_out_is_what_these_towers_cannot_stop():
    monsters = [
        four_phase.monster("Imp", wounds=2, elements={"fire": 9}),
        four_phase.monster("Yeti", wounds=2, elements={"ice": 9}),
    ]
    wave = ["m1", "m2"] * 2
    for element, proof_against_it in (("fire", "m1"), ("ice", "m2")):
        tower = four_phase.tower(element=element, attacks=2, range=24)
        at = four_phase.begin([tower], monsters, waves=[["m1"], wave, ["m1"]])
        at.play(four_phase_do.RemoveMonster(monster=at.monster().id), one_more_tower("four-phase"))
        action = await changed(at.game, "gentler")
        assert set(Counter(wave) - Counter(action.creeps)) == {proof_against_it}


@BOTH
async def test_the_boss_stays_in_the_last_wave(game):
    state = before_wave_two(game, [DRAGON, BRUTE, BRUTE], later=[]).game
    assert DRAGON in (await changed(state, "gentler")).creeps
    assert (await changed(state, "fiercer")).creeps.count(DRAGON) == 1
    with pytest.raises(Refused, match="only the boss is left"):
        await changed(before_wave_two(game, [DRAGON], later=[]).game, "gentler")


@BOTH
async def test_nothing_is_borrowed_from_a_later_wave_or_beyond_the_box(game):
    state = before_wave_two(game, [GRUNT] * 2, later=[[BRUTE], [DRAGON]], models=2).game
    with pytest.raises(Refused, match="nothing that has come so far has a miniature to spare"):
        await changed(state, "fiercer")


@BOTH
async def test_towers_that_stop_every_wave_of_the_box_are_said_to(game):
    with pytest.raises(Refused, match="did about as well"):
        await changed(before_wave_two(game, [GRUNT], models=2, towers=10).game, "fiercer")


@BOTH
async def test_with_no_tower_there_is_nothing_to_measure_against(game):
    with pytest.raises(Refused, match="Build first"):
        await changed(before_wave_two(game, [GRUNT], towers=0).game, "fiercer")


@pytest.mark.parametrize(
    ("wave", "name", "is_kept"),
    [
        ([BRUTE] * 3, "Brute Rampage", True),
        ([BRUTE] * 3, "Uncle Tom's Lads", True),
        ([BRUTE] * 8, "Brute Horde", False),
        ([BRUTE] * 8, "Brute Raid", True),
        ([DRAGON, GRUNT], "Dragon Raid", False),
        ([DRAGON, GRUNT], "Old Smoky Wakes", False),
        ([DRAGON, GRUNT], "Nightfall", True),
        ([DRAGON, GRUNT], "", True),
    ],
)
async def test_a_wave_keeps_its_name_while_that_is_true(wave, name, is_kept):
    action = await changed(before_wave_two("point-buy", wave, name=name).game, "gentler")
    assert (action.name == name) == is_kept
    assert is_kept or (action.name and "Dragon" not in action.name and "Horde" not in action.name)


@pytest.mark.parametrize("variant", [TWIN, ENDS, FLAGS], ids=["twin", "ends", "flags"])
async def test_the_variants_waves_can_be_changed(variant):
    at = game_of(variant, "extra-health=3", "pistol", waves=[["c1"] * 3, ["c1"]])
    at.play(*(point_buy_do.AddTower(profile="t1", player=key) for key in at.game.players))
    assert len((await changed(at.game, "gentler")).creeps) < 3


@pytest.mark.parametrize("waves", [[], [["grunt"]]], ids=["endless", "played on"])
async def test_a_wave_past_a_forecasts_horizon_or_the_set_waves_is_simulated(waves):
    at = point_buy.begin(waves=waves).play(point_buy_do.AddTower(profile="pistol"))
    at.game = at.game.replace(wave=12, plan=at.game.plan.replace(last_wave=None))
    at.play(point_buy_do.EditQueue(queue=["grunt"] * 12))
    assert len((await changed(at.game, "gentler")).creeps) < 12


async def test_the_search_reports_its_progress_and_lets_other_work_in():
    shares = []
    state = before_wave_two("point-buy", [BRUTE] * 8).game
    task = asyncio.create_task(changed_wave(GAMES["point-buy"], state, "gentler", shares.append))
    await asyncio.sleep(0)
    assert not task.done()
    await task
    assert shares == sorted(shares) and 0 < shares[0] < shares[-1] <= 1
