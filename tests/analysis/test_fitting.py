"""Fitting a rated scenario to another table, with pretended games whose win rate is known."""

from math import ceil

import pytest

from companion.analysis.tuning import Fitter, fitting
from companion.defence.maps.layouts import layout
from companion.defence.maps.shape import Shape
from companion.defence.ratings import rating_line
from companion.engine.errors import BadInput
from companion.games import GAMES
from companion.games.four_phase.content import scenario as four
from companion.games.point_buy.content.scenario import Pack, Scenario
from tests.support import four_phase
from tests.support.point_buy import creep, tower
from tests.support.tuning import Pretending

PACK = Pack(
    name="Box",
    towers={"gun": tower("rifle")},
    creeps={"rat": creep("", "Rat", models=12), "ogre": creep("extra-health=5", "Ogre")},
)
RAID = Scenario(
    name="Raid",
    difficulty="normal",
    map=layout((48, 36), Shape(), "The Horseshoe"),
    lives=8,
    points=100,
    waves=[["rat"] * 4, ["ogre"] + ["rat"] * 10],
    wave_names=["Scouts", "The End"],
)


@pytest.fixture
def fit(monkeypatch):
    """Fits a scenario whose games cost up to `worst(scenario)` lives, evenly spread."""

    async def fitted(scenario, worst):
        runner = Pretending(lambda tried, luck: luck * worst(tried))
        monkeypatch.setattr(fitting, "in_slices", runner)
        tuned = await Fitter(GAMES["point-buy"], PACK, scenario, (36, 24)).run(runner)
        if not tuned.why_not:
            assert 0.5 <= tuned.scenario.lives / worst(tuned.scenario) <= 0.75
        return tuned

    return fitted


async def test_a_scenario_that_stays_in_its_band_gets_only_the_like_map(fit):
    tuned = await fit(RAID, lambda _: 12.8)
    like_map = layout((36, 24), Shape(), "The Horseshoe")
    assert tuned.scenario.replace(rating=None) == RAID.replace(map=like_map)
    assert tuned.changes == 'On The Horseshoe, 36" × 24", nothing else changes.'
    assert rating_line(PACK, tuned.scenario).startswith("Normal.")


async def test_a_life_or_two_is_changed_before_the_money(fit):
    scenario = (await fit(RAID, lambda _: 16)).scenario
    assert scenario.lives in (9, 10) and (scenario.points, scenario.waves) == (100, RAID.waves)


async def test_the_money_is_changed_before_the_waves(fit):
    tuned = await fit(RAID, lambda tried: 2_400 / tried.points)
    assert tuned.scenario.points > 100 and tuned.scenario.waves == RAID.waves
    assert f"{tuned.scenario.points} points in place of 100 points" in tuned.changes


async def test_thinned_waves_keep_their_names_their_kinds_and_their_boss(fit):
    scenario = (await fit(RAID, lambda tried: 2 * len(tried.waves[1]))).scenario
    assert len(scenario.waves[1]) < 11 and scenario.wave_names == RAID.wave_names
    assert list(map(set, scenario.waves)) == list(map(set, RAID.waves))


async def test_waves_swell_only_as_far_as_the_miniatures_and_a_miss_is_explained(fit):
    tuned = await fit(RAID, lambda tried: len(tried.waves[1]) / 2)
    assert tuned.scenario.difficulty is None and "between 50% and 75% won" in tuned.why_not
    assert tuned.scenario.waves[1].count("rat") <= 12 and tuned.scenario.waves[1].count("ogre") == 1


async def test_a_longer_route_moves_the_waves_apart_so_that_no_monster_waits(monkeypatch):
    monsters = {"wolf": four_phase.monster("Wolf", move=12, models=1)}
    pack = four.Pack(name="Box", monsters=monsters, towers={"bow": four_phase.tower()})
    short = layout((24, 24), Shape(), "The Horseshoe")
    rules = {"interval": ceil(short.route_inches / 12)}
    hunt = four.Scenario(
        name="Hunt", difficulty="normal", map=short, lives=8, waves=[["wolf"]] * 2, rules=rules
    )
    runner = Pretending(lambda tried, luck: luck * 12.8)
    monkeypatch.setattr(fitting, "in_slices", runner)
    tuned = await Fitter(GAMES["four-phase"], pack, hunt, (48, 36)).run(runner)
    turns = ceil(tuned.scenario.map.route_inches / 12)
    assert tuned.scenario.rules.interval == turns > rules["interval"]
    assert f"waves {turns} turns apart" in tuned.changes


async def test_rolled_waves_stay_as_published(fit):
    rolled = RAID.replace(waves=(), wave_names=(), wave_limit=5)
    scenario = (await fit(rolled, lambda tried: 5_000 / tried.points)).scenario
    assert (scenario.waves, scenario.scale, scenario.rules) == ((), rolled.scale, rolled.rules)
    assert scenario.points > 200 and scenario.difficulty == "normal"


@pytest.mark.parametrize(
    ("scenario", "table", "why"),
    [(RAID, (12, 12), 'must be from 24"'), (RAID.replace(difficulty=None), (36, 24), "is unrated")],
)
def test_what_cannot_be_fitted_is_refused_at_once(scenario, table, why):
    with pytest.raises(BadInput, match=why):
        Fitter(GAMES["point-buy"], PACK, scenario, table)
