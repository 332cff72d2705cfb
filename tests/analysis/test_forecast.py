"""The forecast: cases worked out on paper, and what must and must not change a result."""

import asyncio
from fractions import Fraction
from itertools import pairwise
from math import sqrt

import pytest

from companion.analysis import running
from companion.analysis.forecast import BANDS, sum_up, wilson
from companion.analysis.processes import Processes
from companion.defence.forecasting import Trial
from companion.engine.errors import BadInput
from companion.games import GAMES
from companion.games.four_phase.content import scenario as four
from companion.games.four_phase.foresight import buyer as four_phase_buyer
from companion.games.four_phase.rules import start as four_phase_start
from companion.games.point_buy.content.scenario import Pack, Scenario
from companion.games.point_buy.foresight import buyer as point_buy_buyer
from companion.games.point_buy.rules import start as point_buy_start
from tests.support import four_phase
from tests.support.foresight import DEFENDED, RATED, SCENARIOS, RandomBuyer, forecast, job, trials
from tests.support.four_phase import gate, monster, trap
from tests.support.point_buy import creep, tower

# Whatever moves 6" is under fire twice, at 6" and at 12", and leaks in its third turn.
SHORT = {"length": 18, "coverage": 300}


def point_buy(options, *traits, towers=1, **more):
    """Return a pack and a scenario of one wave, one life, and just the points for the towers.

    The wave has a creep for each string of `traits`. `more` changes the scenario.
    """
    build = tower(options)
    creeps = {f"c{n}": creep(its_traits, f"Creep {n}") for n, its_traits in enumerate(traits)}
    settings = {"lives": 1, "points": towers * build.cost, "waves": [list(creeps)], **more}
    return Pack(name="P", towers={"t": build}, creeps=creeps), Scenario(name="S", **settings)


def valley(buildings, monsters, **more):
    """Return a Four-Phase pack and scenario: one wave, one life, and gold for the buildings."""
    by_kind = {"towers": {}, "traps": {}, "gates": {}}
    for number, building in enumerate(buildings):
        by_kind[four_phase.KINDS[type(building)]][f"b{number}"] = building
    breeds = {f"m{n}": m for n, m in enumerate(monsters)}
    gold = sum(b.price for b in buildings)
    settings = {"lives": 1, "gold": gold, "income": 0, "waves": [list(breeds)], **more}
    return four.Pack(name="P", monsters=breeds, **by_kind), four.Scenario(name="S", **settings)


@pytest.mark.parametrize(
    ("game", "chance"),
    [
        (point_buy("rifle", ""), Fraction(3, 4)),
        (point_buy("rifle", "extra-health"), Fraction(1, 4)),
        (point_buy("rifle", "fast"), Fraction(1, 2)),
        (point_buy("rifle", "stealthy"), Fraction(5, 9)),
        (point_buy("rifle", "armour"), 0),
        (point_buy("rifle poison", "extra-health=2"), Fraction(1, 2)),  # a hit, then two ticks
        (point_buy("rifle", "stun-ranged"), 1 - Fraction(3, 4) ** 2),
        # To the flag at 18" and back: shots at 6, 12, 18, 12 and 6.
        (point_buy("rifle", "stealthy", variant={"goal": "flags"}), 1 - Fraction(2, 3) ** 5),
        (valley([four_phase.tower()], [monster()]), 1 - Fraction(5, 9) ** 2),
        (valley([four_phase.tower()], [monster(wounds=2)]), Fraction(4, 9) ** 2),
        (valley([trap()], [monster()]), Fraction(2, 3)),
    ],
)
@pytest.mark.slow
def test_a_case_from_paper(game, chance):
    games = 300
    rate = forecast(*game, games, **SHORT).win_rate
    assert abs(rate - chance) <= 3.3 * sqrt(chance * (1 - chance) / games)


def test_a_hopeless_case_names_its_wave_its_leak_and_its_turns():
    result = forecast(*point_buy("rifle", "armour", lives=2, waves=[["c0"]] * 3), 3, **SHORT)
    assert (result.win_rate, result.breaking_wave, result.leaks) == (0, 2, {"Creep 0": 2})
    assert [spread.mean for spread in result.lives] == [2, 1, 0] and result.turns.median == 6


def test_a_life_lost_late_is_put_down_to_the_wave_that_brought_the_monster():
    game = valley([trap()], [monster(wounds=9)], lives=2, waves=[["m0"]] * 4)
    result = forecast(*game, 2, length=36)
    assert [spread.mean for spread in result.lives] == [2, 1, 0] and result.breaking_wave == 2


def lives_left(game, games=25, **lane):
    """Return the mean lives at the end of a forecast of this game on a straight lane."""
    return forecast(*game, games, **{"length": 36, **lane}).lives[-1].mean


def test_range_coverage_and_length_change_a_result():
    pistol = point_buy("pistol", "extra-health", "extra-health", lives=9)
    rifle = point_buy("rifle", "extra-health", "extra-health", lives=9)
    assert lives_left(rifle) > lives_left(pistol) + 0.3
    assert lives_left(pistol, coverage=150) > lives_left(pistol) + 0.3
    assert lives_left(rifle, length=12) < lives_left(rifle) - 0.3
    near = valley([four_phase.tower(range=6)], [monster()] * 3, lives=9)
    far = valley([four_phase.tower(range=36)], [monster()] * 3, lives=9)
    assert lives_left(far) > lives_left(near) + 0.5


def test_blasts_splash_and_areas_change_a_result():
    def brood(weapon):
        pack, scenario = point_buy(weapon, "", lives=9)
        cart = creep(summoning={"units": ["c0"] * 5, "rate": 5})
        with_cart = pack.replace(creeps={**pack.creeps, "cart": cart})
        return with_cart, scenario.replace(waves=[["cart"]])

    def crowd(**stats):
        return valley([four_phase.tower(**stats)], [monster()] * 5, lives=9)

    assert lives_left(brood("aoe")) > lives_left(brood("rifle")) + 2
    plain = lives_left(crowd())
    splash = lives_left(crowd(splash={"range": 3}))
    area = lives_left(crowd(area=True))
    assert min(splash, area) > plain + 0.8


@pytest.mark.parametrize("aura", ["buffs-armour", "buffs-stealth", "buffs-speed"])
def test_a_creeps_aura_changes_a_result(aura):
    def escorts_through(traits):
        pack, scenario = point_buy("rifle", "", lives=9)
        # It cannot be hurt, so that every shot goes at the escort which it places beside itself.
        leader = creep(f"armour {traits}", "Leader", summoning={"units": ["c0"]})
        game = pack.replace(creeps={**pack.creeps, "l": leader}), scenario.replace(waves=[["l"]])
        return forecast(*game, 100, length=24, coverage=300).leaks.get("Creep 0", 0)

    assert escorts_through(aura) > escorts_through("") + 0.06


def test_buffs_and_gates_change_a_result():
    plain = point_buy("rifle", "extra-health=2", towers=2)
    buffed = point_buy("rifle buffs", "extra-health=2", towers=2)
    assert lives_left(buffed, 80, **SHORT) > lives_left(plain, 80, **SHORT) + 0.1  # 59% and 31%
    guard = four_phase.tower(price=100)
    brute = monster(wounds=3, strength=1)
    open_road = valley([guard], [brute])
    gated = valley([guard, gate()], [brute])
    assert lives_left(gated) > lives_left(open_road) + 0.5


@pytest.mark.parametrize("key", DEFENDED)
@pytest.mark.slow
def test_every_preset_is_played_to_its_end_and_a_seed_repeats(key):
    forecast_job = job(*SCENARIOS[key], games=1, horizon=2)
    played = trials(forecast_job)
    assert played == trials(forecast_job)
    assert not played[0].stalled


def test_a_forecast_does_not_depend_on_the_order_of_its_games():
    forecast_job = job(*point_buy("rifle", "", "fast", lives=2), 30, **SHORT)
    played = trials(forecast_job)
    simulation = forecast_job.simulation()
    assert sum_up(simulation, played) == sum_up(simulation, played[::-1])
    assert not set(forecast_job.seeds()) & set(forecast_job._replace(seed=2).seeds())


@pytest.mark.parametrize(
    "opening", [{}, {"points_dice": 3}, {"rules": {"first_wave": "before-building"}}]
)
def test_each_game_of_a_forecast_opens_as_a_new_game_of_its_seed(opening):
    pack, scenario = point_buy("rifle", "", "fast", waves=[], **opening)
    forecast_job = job(pack, scenario, 5)
    simulation = forecast_job.simulation()
    opened = [simulation.begin(seed).game for seed in forecast_job.seeds()]
    assert opened == [
        point_buy_start.new_game(pack, scenario, seed=seed, app_dice=True).state
        for seed in forecast_job.seeds()
    ]


def test_the_interval_is_wilsons():
    # The usual textbook example, and the two ends.
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert wilson(20, 20) == pytest.approx((0.8389, 1), abs=1e-4)


def test_a_scenario_that_cannot_be_played_is_refused():
    pack, scenario = point_buy("rifle", "")
    with pytest.raises(BadInput, match="no towers"):
        job(pack.replace(towers={}), scenario).simulation()


async def test_slices_let_other_work_in_and_can_be_cancelled(monkeypatch):
    monkeypatch.setattr(running, "SLICE_SECONDS", 0)
    monkeypatch.setattr(running, "REST_SECONDS", 0)
    forecast_job = job(*SCENARIOS["first-watch"], games=1000)
    played = []
    task = asyncio.create_task(running.in_slices(forecast_job, played.append))
    turns = 0
    while len(played) < 2:
        await asyncio.sleep(0)
        turns += 1
    task.cancel()
    await asyncio.wait([task])
    assert turns > 40, "each game is cut into many slices"
    assert played == trials(forecast_job._replace(games=2))


@pytest.mark.slow
async def test_processes_play_the_same_games_and_end_when_cancelled(monkeypatch):
    start = asyncio.create_subprocess_exec
    workers = []

    async def watched(*command, **options):
        workers.append(await start(*command, **options))
        return workers[-1]

    monkeypatch.setattr(asyncio, "create_subprocess_exec", watched)
    forecast_job = job(*SCENARIOS["first-raid"], games=40)
    played = []
    runner = Processes(2)
    await runner(forecast_job, played.append)
    expected = trials(forecast_job)
    assert sorted(played, key=Trial.model_dump_json) == sorted(expected, key=Trial.model_dump_json)
    began = asyncio.Event()
    task = asyncio.create_task(runner(forecast_job._replace(games=100_000), lambda _: began.set()))
    await began.wait()
    task.cancel()
    await asyncio.wait([task])
    assert len(workers) == 4 and None not in [worker.returncode for worker in workers]


def leaks(pack, scenario, games, shopper=None):
    """Return how many units get through in all these games.

    There are lives to spare, so that no game ends early, and the lane is short enough to leak.
    """
    forecast_job = job(pack, scenario.replace(lives=999), games, seed=7, horizon=5, length=36)
    simulation = forecast_job.simulate(
        forecast_job.pack, forecast_job.scenario, forecast_job.course, shopper
    )
    return sum(sum(trial.leaks.values()) for trial in trials(forecast_job, simulation))


@pytest.mark.slow
@pytest.mark.parametrize("key", DEFENDED)
def test_the_automatic_player_beats_a_random_buyer(key):
    pack, scenario = SCENARIOS[key]
    games = 24 if key == "first-raid" else 12  # there, even a random buyer seldom leaks
    ours = leaks(pack, scenario, games)
    random = leaks(pack, scenario, games, shopper=RandomBuyer(pack))
    assert ours < random


@pytest.mark.slow
@pytest.mark.parametrize("key", ["harvest-raid", "night-shift", "mill-lane"])
def test_more_money_or_lives_is_no_worse(key):
    pack, scenario = SCENARIOS[key]
    money = "points" if pack.game == "point-buy" else "gold"
    poor, usual, rich = (leaks(pack, scenario.replace(**{money: n}), 12) for n in (30, 60, 120))
    assert poor >= usual >= rich and poor > rich
    funded = scenario.replace(**{money: 40})
    frail = trials(job(pack, funded.replace(lives=2), games=12, length=36))
    sturdy = trials(job(pack, funded.replace(lives=30), games=12, length=36))
    assert all(more.won for fewer, more in zip(frail, sturdy, strict=True) if fewer.won)
    assert sum(trial.won for trial in sturdy) > sum(trial.won for trial in frail)


@pytest.mark.parametrize("key", ["harvest-raid", "full-breach", "no-second-chance"])
def test_a_richer_player_makes_the_same_purchases_and_then_more(key):
    pack, scenario = SCENARIOS[key]
    start = four_phase_start if pack.game == "four-phase" else point_buy_start
    buyer = four_phase_buyer if pack.game == "four-phase" else point_buy_buyer
    money = "points" if pack.game == "point-buy" else "gold"
    orders = []
    for amount in range(40, 200, 15):
        funded = scenario.replace(**{money: amount})
        game = start.new_game(pack, funded, seed=1, app_dice=True).state
        course = job(pack, scenario).course
        shopper = buyer.buyer_for(game, course.ground(), 5)
        bought = []
        while action := shopper.choose(game, "player-1"):
            game = GAMES[pack.game].rules.apply(game, action).state
            bought.append(action)
        orders.append(bought)
    assert all(more[: len(less)] == less for less, more in pairwise(orders))
    assert len(orders[-1]) > len(orders[0]) > 0


@pytest.mark.slow
@pytest.mark.parametrize("key", RATED)
def test_a_rating_is_not_contradicted(key):
    """A guard against a change that upsets a preset. `start.py balance` is the measurement."""
    low, high = forecast(*SCENARIOS[key], games=25, seed=7).interval
    least, most = BANDS[SCENARIOS[key][1].difficulty]
    assert low <= most and high >= least


def test_each_defence_has_every_rating():
    rated = {(pack.game, s.difficulty) for pack, s in SCENARIOS.values() if s.difficulty}
    assert rated == {(game, level) for game in ("point-buy", "four-phase") for level in BANDS}
