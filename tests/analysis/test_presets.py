"""The presets: their maps and ratings, their waves, and how they go in simulated games."""

from collections import Counter
from itertools import combinations_with_replacement, product

import pytest

from companion.analysis.forecast import BANDS
from companion.analysis.tuning import aims
from companion.defence.ratings import rating_holds
from companion.games.point_buy.content.scenario import HouseRules
from tests.support.foresight import DEFENDED, RATED, SCENARIOS, forecast

AS_PUBLISHED = ["commissars-stand", "endless-tide"]
COMPOSED = [
    key for key in RATED if SCENARIOS[key][1].difficulty != "easy" and key not in AS_PUBLISHED
]

# By the published prices: 10 for a tower, and then its weapons and abilities.
FIRST_WATCH_TOWERS = {
    "militia": 20,
    "archer": 20,
    "apprentice": 20,
    "netter": 20,
    "swordmaster": 40,
    "ballista": 40,
}
# And 1 for a creep, with 1 more for a second health or for being fast.
FIRST_WATCH_BOUNTIES = {"goblin": 1, "orc": 2, "wolf-rider": 2}


@pytest.mark.parametrize("key", DEFENDED)
def test_every_defence_has_a_map_that_suits_it(key):
    _, scenario = SCENARIOS[key]
    width, depth = scenario.map.table
    assert scenario.map.shape == scenario.map_shape
    assert width <= 48 and depth <= 36


@pytest.mark.parametrize("key", RATED)
def test_a_difficulty_was_measured_on_the_map(key):
    pack, scenario = SCENARIOS[key]
    least, most = BANDS[scenario.difficulty]
    assert scenario.rating.on_map and rating_holds(pack, scenario)
    assert least <= scenario.rating.win_rate <= most


@pytest.mark.parametrize("key", AS_PUBLISHED)
def test_the_published_games_have_rolled_waves_and_no_house_rule(key):
    _, scenario = SCENARIOS[key]
    assert not scenario.waves and scenario.rules == HouseRules()


@pytest.mark.parametrize("key", COMPOSED)
def test_composed_waves_are_named_and_can_be_fielded(key):
    pack, scenario = SCENARIOS[key]
    profiles = pack.of(scenario.wave_kind)
    assert len(set(filter(None, scenario.wave_names))) == len(scenario.waves) >= 5
    for wave in scenario.waves:
        assert len(wave) <= 20
        for creep, copies in Counter(wave).items():
            assert copies <= (profiles[creep].models or 8)


@pytest.mark.parametrize("key", COMPOSED)
def test_the_strongest_creep_is_kept_for_the_last_wave(key):
    pack, scenario = SCENARIOS[key]
    values = {creep.id: creep.value for creep in pack.wave_candidates()}
    *earlier, last = (max(values[creep] for creep in wave) for wave in scenario.waves)
    assert last > max(earlier)


@pytest.mark.slow
@pytest.mark.parametrize("key", COMPOSED)
def test_a_composed_game_ends_in_a_climax(key):
    pack, scenario = SCENARIOS[key]
    played = forecast(pack, scenario, games=24, seed=7)
    assert played.late_defeats >= aims.LATE_DEFEATS
    assert played.late_lives_lost >= aims.LATE_LIVES
    if pack.game == "point-buy":
        assert played.lone_turns <= aims.LONE_TURNS
        assert played.turns.mean <= aims.most_turns(scenario.last_wave)


def test_every_tower_is_on_sale_somewhere():
    on_sale = set()
    in_packs = set()
    for pack, scenario in map(SCENARIOS.get, DEFENDED):
        for kind in set(pack.kinds) - {scenario.wave_kind}:
            on_sale.update((pack.name, key) for key in scenario.chosen(pack, kind))
            in_packs.update((pack.name, key) for key in pack.of(kind))
    assert on_sale == in_packs


def points_left(points, prices):
    """Return all that may be left of these points, after any number of purchases."""
    baskets = (
        basket
        for size in range(points // min(prices) + 1)
        for basket in combinations_with_replacement(prices, size)
    )
    return {points - sum(basket) for basket in baskets if sum(basket) <= points}


def bounties(wave, leaks):
    """Return what a wave of First Watch pays if its richest creeps get through."""
    return sum(sorted((FIRST_WATCH_BOUNTIES[creep] for creep in wave), reverse=True)[leaks:])


def test_first_watch_affords_a_tower_after_each_wave_despite_two_leaks():
    pack, scenario = SCENARIOS["first-watch"]
    towers = scenario.roster_in_play(pack).towers
    assert {key: towers[key].cost for key in scenario.towers} == FIRST_WATCH_TOWERS
    # An upgrade costs the difference, so it comes to the same as buying the better tower outright.
    assert all(set(towers[key].upgrades) <= set(scenario.towers) for key in scenario.towers)
    prices = set(FIRST_WATCH_TOWERS.values())
    first, second, _ = scenario.waves
    for saved, early_leaks in product(points_left(scenario.points, prices), range(3)):
        after_first = saved + bounties(first, early_leaks)
        assert after_first >= min(prices)
        after_second = min(points_left(after_first, prices)) + bounties(second, 2 - early_leaks)
        assert after_second >= min(prices)
