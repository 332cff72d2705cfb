"""Co-operation, contests, the commander and sent creeps."""

from fractions import Fraction

import pytest

from companion.engine.errors import CannotAfford, Refused, WrongPhase
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules import advice, events
from companion.games.point_buy.rules.variants import standings
from tests.support.point_buy import RULES, creep
from tests.support.point_buy_variants import (
    BLUE,
    CO_OP,
    COMMAND,
    ENDS,
    GREEN,
    RED,
    SCORE,
    THREE,
    TWIN,
    arrive,
    duel,
    game_of,
    lives,
    purses,
)

TWIN_SCORE = {**TWIN, "contest": "score"}
SENDING = {**TWIN, "sending": True}
OGRE = {"ogre": creep("extra-health=3", "Ogre")}


def verdict(at):
    return standings.verdict(at.game)


@pytest.mark.parametrize(
    ("variant", "points", "each"),
    [(CO_OP, 61, [30, 30]), (THREE, 60, [25] * 3), (SCORE, 80, [40, 40]), (TWIN, 80, [80, 80])],
)
def test_those_who_share_a_lane_divide_the_starting_points(variant, points, each):
    assert purses(game_of(variant, points=points)) == each  # the one tower costs 25


def test_rolled_starting_points_are_divided_before_the_cheapest_tower_is_added():
    at = game_of(CO_OP, points_dice=2).play(do.ReportStartingRoll(faces=(6, 3)))
    assert purses(at) == [4 + 25, 4 + 25]


@pytest.mark.parametrize(
    ("bounty", "paid"),
    [
        ("killer", [0, 2, 0]),
        ("even", [Fraction(2, 3)] * 3),
        ("double", [Fraction(1, 2), 1, Fraction(1, 2)]),
    ],
)
def test_a_bounty_is_shared_exactly(bounty, paid):
    at = duel({**THREE, "bounty": bounty}, "fast").hit(2, 1)
    assert purses(at) == paid
    assert [at.game.players[key].kills for key in (RED, BLUE, GREEN)] == [0, 1, 0]
    assert all(event.line().endswith(f"({event.name})") for event in at.happened(events.PaidTo))
    assert purses(at.hit(2, 2).hit(2, 3)) == [3 * share for share in paid]


def test_half_a_point_buys_nothing():
    at = game_of(CO_OP)
    at.game = at.game.replace(purses={"purse-1": Fraction(49, 2), "purse-2": 25})
    with pytest.raises(CannotAfford, match="costs 25 points, and you have 24½"):
        at.play(do.BuyTower(profile="t1", player=RED))
    assert purses(at.play(do.BuyTower(profile="t1", player=BLUE))) == [Fraction(49, 2), 0]


def test_income_and_sales_are_never_shared():
    at = duel({**CO_OP, "bounty": "even"}, options="pistol=2 income")
    at.play(do.RemoveTower(tower=at.tower(1).id)).hit(1, 1).hit(1, 2).play(do.EndTurn())
    assert purses(at) == [1, 2]
    assert purses(at.play(do.SellTower(tower=at.tower(1).id))) == [1, 22]


def test_co_operators_share_their_lives():
    at = arrive(duel(CO_OP, phase="enemy", lives=2), 1, 2)
    assert (lives(at), at.game.result, verdict(at)) == ([0], "defeat", "")


@pytest.mark.parametrize(
    ("shooters", "outcome"), [((2, 2), "Blue wins"), ((1, 2), "Red and Blue draw")]
)
def test_on_one_map_the_most_bounty_wins(shooters, outcome):
    at = duel(SCORE, wave_limit=1).hit(shooters[0], 1).hit(shooters[1], 2).play(do.EndTurn())
    assert at.events[-1].line() == outcome
    assert RULES.summary(at.game).progress == f"Wave 1 of 1, {outcome}"


def test_a_score_contest_has_a_winner_even_if_the_map_falls():
    at = duel(SCORE, lives=1).hit(1, 1).play(do.EndTurn())
    assert verdict(arrive(at, 2)) == "Red wins"


def test_lives_break_a_tie_in_score():
    at = duel(TWIN_SCORE, phase="enemy", wave_limit=1).play(do.AddCreep(profile="c1"))
    arrive(at, 3).play(do.EndEnemyTurn()).hit(1, 1).hit(2, 2).play(do.EndTurn())
    assert (purses(at), lives(at), verdict(at)) == ([1, 1], [9, 10], "Blue wins")


def test_a_player_who_is_out_keeps_their_score_while_the_rest_play_on():
    at = duel(TWIN_SCORE, lives=1, wave_limit=2, options="pistol income")
    at.play(do.CorrectCounter(counter="score", value=50), *[do.AddCreep(profile="c1")] * 2)
    arrive(at.play(do.EndTurn()), 1)
    assert (list(at.table), at.game.result) == ([2], None)
    at.play(do.EndEnemyTurn()).hit(2, 2).play(do.EndTurn())
    assert [len(lane.queue) for lane in at.game.lanes.values()] == [0, 6]  # power 3 × 2, in 1s
    assert purses(at) == [1, 3]
    with pytest.raises(Refused, match="Red is out"):
        at.play(do.BuyTower(profile="t1", player=RED))
    at.play(do.StartWave())
    assert verdict(arrive(at, 1)) == "Red wins"


def test_every_lane_meets_the_same_wave_at_once():
    at = game_of(TWIN, creeps=OGRE, scale=30)
    first, second = (lane.queue for lane in at.game.lanes.values())
    assert first == second and len(set(first)) == 2
    orders = [order.detail for order in at.play(do.StartWave()).instructions]
    assert orders == ["Starts at Red's spawn point", "Starts at Blue's spawn point"]


def test_waves_that_fit_the_miniatures_fit_them_on_both_maps():
    few = {"c1": creep(models=5)}
    assert len(game_of(TWIN, creeps=few, scale=9, rules={"miniatures": "fit"}).queue) == 2


@pytest.mark.parametrize("variant", [TWIN, ENDS])
def test_the_survivor_wins_once_the_enemy_turn_is_over(variant):
    at = arrive(duel(variant, phase="enemy", lives=1), 1)
    assert (lives(at), at.game.result) == ([0, 1], None)
    assert verdict(at.play(do.EndEnemyTurn())) == "Blue wins"
    at.play(do.PlayOn()).hit(2, 2).play(do.EndTurn())
    assert at.game.result is None and all(lane.queue for lane in at.game.lanes.values())


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_falling_in_the_same_turn_is_settled_by_score_in_any_order(order):
    at = duel(TWIN, phase="enemy", lives=1).play(do.CorrectCounter(counter="score", value=1))
    assert verdict(arrive(arrive(at, order[0]), order[1])) == "Red wins"


def test_the_later_a_player_falls_the_higher_their_place():
    at = arrive(duel({**TWIN, **THREE}, phase="enemy", lives=1), 2)
    arrive(at.play(do.EndEnemyTurn(), do.EndTurn()), 1).play(do.EndEnemyTurn())
    assert list(standings.places(at.game).items()) == [(GREEN, 1), (RED, 2), (BLUE, 3)]


def test_correcting_lives_brings_a_player_back():
    at = arrive(duel(TWIN, phase="enemy", lives=1), 1).play(do.EndEnemyTurn())
    at.play(do.CorrectCounter(counter="lives", value=1, player=RED))
    assert (at.game.result, at.game.is_out(RED)) == (None, False)


def test_a_tower_reaches_the_far_end_but_not_a_twin_map():
    assert purses(duel(ENDS).hit(1, 2)) == [1, 0]
    for shot in ({"creep": 2}, {"creep": 1, "caught": (2,)}):
        with pytest.raises(Refused, match="Creep #2 is on Blue's map"):
            duel(TWIN, options="aoe").hit(1, **shot)


def test_explosions_auras_and_stuns_stay_on_their_twin_map():
    assert duel(ENDS, "explode").hit(1, 1).game.question
    assert not duel(TWIN, "explode").hit(1, 1).game.question
    assert duel(ENDS, "buffs-armour").mark(1, "armour").creep(1).auras == ("armour",)
    with pytest.raises(Refused, match="No other creep"):
        duel(TWIN, "buffs-armour").mark(1, "armour")
    at = duel(TWIN, "stun-ranged", phase="enemy").play(do.AddTower(profile="t1"))
    with pytest.raises(Refused, match="Red's map can stun at most 1 tower"):
        at.play(do.EndEnemyTurn(stunned=(at.tower(1).id, at.tower(3).id)))
    at.play(do.EndEnemyTurn(stunned=(at.tower(1).id, at.tower(2).id)))
    assert [event.by for event in at.happened(events.TowerStunned)] == ["Creep #1", "Creep #2"]


def test_buffs_are_for_allies():
    at = duel(CO_OP, options="pistol buffs")
    mark = do.MarkBuffed(tower=at.tower(1).id, inside=True)
    assert at.play(mark).tower(1).buffed
    with pytest.raises(Refused, match="No other tower on its side"):
        duel(SCORE, options="pistol buffs").play(mark)


def test_a_warning_counts_only_the_towers_on_that_map():
    game = game_of(TWIN).play(do.BuyTower(profile="t1", player=RED)).game
    assert [len(advice.warnings(game, lane)) for lane in ("lane-1", "lane-2")] == [0, 1]


def test_the_wave_waits_for_the_commander_and_stays_within_its_power():
    at = game_of(COMMAND, creeps=OGRE, scale=6).play(do.BuyTower(profile="t1"))
    with pytest.raises(Refused, match="Black has yet to pick"):
        at.play(do.StartWave())
    for queue, why in (
        (("ogre", "ogre"), "worth 8, and its power is 6"),
        ((), "at least one"),
        (("?",), "not on offer"),
    ):
        with pytest.raises(Refused, match=why):
            at.play(do.PickWave(queue=queue))
    at.play(do.PickWave(queue=("c1", "ogre")))
    assert at.queue == ("c1", "ogre") and at.events[0].notice() is None
    with pytest.raises(WrongPhase):
        at.play(do.PickWave(queue=("ogre",)))


def test_a_commander_may_always_pick_one_of_the_cheapest_but_no_more_than_is_owned():
    dear = {"c1": creep("extra-health=4", models=1)}
    assert game_of(COMMAND, creeps=dear, scale=1).play(do.PickWave(queue=("c1",))).queue == ("c1",)
    at = game_of(COMMAND, creeps=dear, scale=10, rules={"miniatures": "fit"})
    with pytest.raises(Refused, match="own only 1 miniature"):
        at.play(do.PickWave(queue=("c1", "c1")))


def test_the_commander_wins_if_the_defence_falls():
    assert verdict(arrive(duel(COMMAND, phase="enemy", lives=1), 1)) == "Black wins"
    at = duel(COMMAND, wave_limit=1).hit(1, 1).hit(1, 2).play(do.EndTurn())
    assert verdict(at) == "Red and Blue win"


def test_a_sent_creep_costs_its_value_and_joins_the_end_of_the_rivals_wave():
    at = game_of(SENDING, creeps=OGRE, scale=2, points=30)
    at.play(do.SendCreep(profile="ogre", player=RED, rival=BLUE), do.RollWaveAgain())
    assert purses(at) == [26, 30]
    at.play(do.StartWave())
    assert [lane.coming for lane in at.game.lanes.values()] == [("c1",), ("c1", "ogre")]


def test_what_cannot_be_sent():
    def send(at, **changes):
        at.play(do.SendCreep(**{"profile": "c1", "player": RED, "rival": BLUE, **changes}))

    poor = game_of(SENDING, points=0).play(do.BuyTower(profile="t1"))
    for at, changes, why in (
        (game_of(TWIN), {}, "cannot be bought in this game"),
        (game_of(SENDING), {"rival": RED}, "not to yourself"),
        (game_of(SENDING, creeps={"x": creep(models=0)}), {"profile": "x"}, "not on offer"),
        (duel(SENDING), {}, "only in the set-up phase"),
        (poor, {}, "costs 1 point, and you have 0"),
    ):
        with pytest.raises(Refused, match=why):
            send(at, **changes)
