"""The automatic player on a map: cases worked out on paper, and going on from a position."""

import pickle
from math import sqrt

import pytest

from companion.analysis.forecast import sum_up
from companion.defence.forecasting import Trial
from companion.games.point_buy.content.scenario import Pack, Scenario
from companion.games.point_buy.foresight.movement import DroppedFlag, Movement
from companion.games.point_buy.rules import actions
from companion.games.point_buy.rules.ruleset import RULES
from companion.games.point_buy.rules.start import new_game
from tests.support.foresight import forecast, job, play_out, trials
from tests.support.point_buy import creep, tower

ROAD = {"points": [(0, 12), (18, 12)]}  # a creep stops at 6" and at 12", and then leaks
SHORT_CUT = {"points": [(0, 12), (6, 12), (18, 12)], "path": 1}
DETOUR = {"points": [(0, 12), (6, 12), (6, 24), (18, 24), (18, 12)], "path": 2}  # 42"
PATHS = [{"name": "Short cut"}, {"name": "Detour"}]
CREEPS = {
    "imp": creep("", "Imp"),
    "knight": creep("armour", "Knight"),  # which a rifle cannot hurt
    "ogre": creep("extra-health=3", "Ogre"),
}


def game_on(routes, waves, weapons="rifle", terrain=(), **settings):
    """Return a pack and a scenario on a map, with the points for one tower of the only kind."""
    only = tower(weapons)
    map = {"name": "Test", "table": (48, 36), "routes": routes, "terrain": terrain}
    settings = {"lives": 9, "points": only.cost, **settings}
    pack = Pack(name="P", towers={"only": only}, creeps=CREEPS)
    return pack, Scenario(name="S", map=map, waves=waves, **settings)


def turns_of(game, games=1):
    return [trial.turns for trial in trials(job(*game, games))]


def test_two_shots_kill_three_times_in_four():
    rate = forecast(*game_on([ROAD], [["imp"]], lives=1), 200).win_rate
    assert abs(rate - 3 / 4) <= 3.3 * sqrt(3 / 16 / 200)


@pytest.mark.parametrize(("kind", "hits"), [("woods", False), ("water", True)])
def test_no_tower_hits_through_a_wood(kind, hits):
    hedges = [{"kind": kind, "at": (0, top), "size": (48, 1)} for top in (10, 13)]
    game = game_on([{"points": [(0, 12), (48, 12)]}], [["imp"]], terrain=hedges, lives=1)
    assert bool(forecast(*game, 10).wins) is hits


def test_a_melee_tower_stands_where_it_reaches_the_road():
    # Its 3" of road hold the end of half of all moves, and it hits half the time: 1 imp in 4.
    game = game_on([{"points": [(0, 12), (48, 12)]}], [["imp"]], "light-melee", lives=1)
    assert 0.1 < forecast(*game, 100).win_rate <= 0.5


def test_a_creep_walks_its_fixed_path_or_the_one_that_it_rolls():
    def on(paths):
        return game_on([SHORT_CUT, DETOUR], [["knight"]], variant={"paths": paths})

    assert turns_of(on([PATHS[0] | {"creeps": ["knight"]}, PATHS[1]])) == [3]
    assert turns_of(on([PATHS[0], PATHS[1] | {"creeps": ["knight"]}])) == [7]
    rolled = turns_of(on(PATHS), 40)
    assert set(rolled) == {3, 7} and 10 <= rolled.count(3) <= 30


def test_a_carrier_goes_back_or_by_the_escape_route():
    escape = {"points": [(18, 12), (48, 12)], "escape": True}
    back = game_on([ROAD], [["knight"]], variant={"goal": "flags"})
    away = game_on([ROAD, escape], [["knight"]], variant={"goal": "flags", "escape": "route"})
    assert (turns_of(back), turns_of(away)) == ([3 + 3], [3 + 5])


def test_a_flag_on_another_path_is_fetched_by_way_of_the_flags_home():
    game = game_on([SHORT_CUT, DETOUR], [["imp"]], variant={"paths": PATHS, "goal": "flags"})
    board = job(*game).simulation().begin(1).board
    movement = Movement(board)
    board.put_on_way("imp", 12, path=0)
    movement.dropped_flags.append(DroppedFlag(board.ground.way(path=1), 30))
    # 6" on to the flags' home, and 12" back along the detour.
    moves = [movement.run_errand("imp", 6, "take", flag_at_home=False) for _ in range(3)]
    assert moves == [None, None, "dropped flag"]
    assert board.ways["imp"].point(board.spots["imp"]) == (18, 24)


def test_at_opposite_ends_a_tower_shoots_a_rivals_creeps():
    routes = [ROAD, {"points": [(18, 15), (0, 15)], "lane": 2}]
    variant = {"players": ["Red", "Blue"], "contest": "survival", "lanes": "ends"}
    simulation = job(*game_on(routes, [["imp"]], "heavy-machine-gun", variant=variant)).simulation()
    ends = [play_out(simulation.play_on(simulation.begin(seed), 1)) for seed in range(12)]
    assert any(player.kills == 2 for end in ends for player in end.game.players.values())


def test_a_group_enters_in_file_and_is_no_lone_creep():
    def played(entry):
        (trial,) = trials(job(*game_on([ROAD], [["knight"] * 6], rules={"entry": entry}), 1))
        return trial.turns, trial.lone_turns

    # Each walks for 3 turns, so the first and the last have a turn alone.
    assert played("single") == (8, 2)
    # They enter in pairs. The second of each starts 1" back, and so needs a fourth turn.
    assert played("groups") == (6, 1)


def test_the_last_third_of_the_waves_and_the_wins_are_summed_up():
    simulation = job(*game_on([ROAD], [["imp"]] * 3)).simulation()
    played = [
        Trial(won=True, lives=(4, 4, 3, 2), turns=10, lone_turns=1, bought=("Tower",)),
        Trial(won=False, lives=(4, 0), turns=4, lone_turns=3, bought=("Folly",)),
        Trial(won=False, lives=(4, 4, 4, 0), turns=6, lone_turns=1),
    ]
    result = sum_up(simulation, played)
    assert (result.lone_turns, result.late_defeats) == (5 / 20, 1 / 2)
    assert result.late_lives_lost == pytest.approx(5 / 10)
    assert result.bought_in_wins == {"Tower": 1}
    flawless = sum_up(simulation, [Trial(won=True, lives=(4, 4, 4, 4), turns=9)])
    assert (flawless.late_defeats, flawless.late_lives_lost) == (None, None)


@pytest.mark.parametrize("first_wave", ["before-building", "after-building"])
def test_a_game_played_wave_by_wave_with_other_waves_to_come_is_the_same_game(first_wave):
    waves = [["imp", "imp"], ["ogre", "imp"], ["knight", "ogre"]]

    def simulation(known):
        """Return the simulation in which only this many waves have been chosen."""
        listed = waves[:known] + [["imp"]] * (3 - known)
        game = game_on([ROAD], listed, points=75, rules={"first_wave": first_wave})
        return job(*game).simulation()

    for seed in range(4):
        position = simulation(0).begin(seed)
        for wave in (1, 2, 3):
            play_out(simulation(0).play_on(position, 3))  # which must leave the position as it is
            position = play_out(simulation(wave).play_on(position, wave))
            position = pickle.loads(pickle.dumps(position))
        assert position.over
        assert position.trial == play_out(simulation(3).play(seed))


def test_a_real_game_is_taken_up_with_the_towers_that_stand():
    pack, scenario = game_on([ROAD], [["imp"], ["imp"]])
    real = new_game(pack, scenario, seed=1, app_dice=False).state
    for action in (actions.BuyTower(profile="only"), actions.RevealWave()):
        real = RULES.apply(real, action).state
    simulation = job(pack, scenario).simulation()
    assert simulation.adopt(real, 1).board.sites.keys() == real.towers.keys()
    ends = [play_out(simulation.play_on(simulation.adopt(real, seed), 1)) for seed in range(20)]
    assert {end.trial.lives for end in ends} == {(9, 9), (9, 8)}
    assert {end.trial.bought for end in ends} == {("Tower",)}


def test_a_real_game_that_awaits_its_starting_roll_is_taken_up():
    pack, scenario = game_on([ROAD], [["imp"]], points_dice=2)
    real = new_game(pack, scenario, seed=1, app_dice=False).state
    simulation = job(pack, scenario).simulation()
    assert play_out(simulation.play_on(simulation.adopt(real, 1), 1)).trial.bought == ("Tower",)
