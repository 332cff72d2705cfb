"""Set-up, gold, the turn counter, waves, levels and seats."""

import pytest

from companion.engine.errors import BadInput, CannotAfford, Refused, WrongPhase
from companion.engine.rules.actions import SwitchDice
from companion.games.four_phase.content.scenario import Scenario
from companion.games.four_phase.rules import actions as do
from companion.games.four_phase.rules import calculations, events
from companion.games.four_phase.rules.start import new_game
from tests.support.four_phase import RULES, VALLEY, begin, fight, monster, preset, tower

LEVELS = [{"xp": 10, "attacks": 1}, {"xp": 4, "strength": 2, "range": 3}, {"xp": 20, "attack": 1}]


def with_xp(xp, gold=0, step="building"):
    at = fight([tower(levels=LEVELS)], [monster()], step)
    at.play(do.CorrectBuilding(building=at.building().id, stat="xp", value=xp))
    if gold:
        at.play(do.CorrectCounter(counter="gold", value=gold))
    return at


def test_the_start():
    at = begin(players=8)
    assert (at.gold, at.game.lives, at.game.turn, at.game.counter) == ([50] * 8, 5, 1, 1)
    assert (at.game.step, at.game.wave) == ("building", 1)
    assert at.orders == ["Place Monster #1"]


@pytest.mark.parametrize("players", [[], ["A"] * 2, list("ABCDEFGHI"), [" "]])
def test_players_are_from_1_to_8_with_names_of_their_own(players):
    with pytest.raises(BadInput):
        new_game(VALLEY, Scenario(name="Test"), seed=1, app_dice=False, players=players)


def test_a_player_who_buys_and_kills_nothing_holds_50_60_70():
    at = begin(players=2)
    assert at.gold == [50, 50]
    assert at.until("building").gold == [60, 60]
    assert at.until("building").gold == [70, 70]


def test_the_whole_first_building_phase_may_be_skipped():
    at = begin(rules={"first_round": "skip"})
    assert (at.game.step, at.until("building").gold) == ("movement", [60])


@pytest.mark.parametrize(
    ("interval", "turns"), [(2, [2, 4, 6]), (3, [3, 6]), (1, [1, 2, 3, 4, 5, 6])]
)
def test_when_waves_are_placed(interval, turns):
    at = begin(rules={"interval": interval})
    placed = []
    for turn in range(1, 7):
        assert at.game.counter == (turn - 1) % interval + 1
        assert turn + at.game.next_wave_in - 1 == next(t for t in turns if t >= turn)
        while at.game.turn == turn:
            if at.play(do.MoveOn()).happened(events.Entered):
                placed.append(turn)
    assert (placed, len(at.game.monsters)) == (turns, len(turns) + 1)


def test_a_rolled_wave_has_the_scale_times_its_number_in_power():
    at = preset("mill-lane", scale=7)
    assert VALLEY.power(m.profile for m in at.game.monsters.values()) == 7
    assert VALLEY.power(at.game.coming) == 14
    at.play(do.RollWaveAgain())
    assert VALLEY.power(at.game.coming) == 14


def test_victory_needs_the_last_wave_placed_and_an_empty_table():
    at = fight([tower()], [monster()], waves=[("m1",), ("m1",)]).wound()
    assert at.game.result is None
    at.until("combat")
    assert (at.game.turn, at.wound().game.result) == (3, "victory")
    assert at.play(do.PlayOn()).game.coming


def test_a_freed_number_rests_until_the_next_turn():
    at = fight([tower()], [monster()] * 2, rules={"interval": 1}).wound().until("end")
    assert [m.number for m in at.game.units_in_order()] == [2, 3, 4]
    assert at.until("end").monster(1)


def test_each_player_buys_from_their_own_purse():
    at = begin([tower(price=20)], players=2)
    buy = do.Buy(among="towers", profile="b1")
    assert at.play(buy, buy).gold == [10, 50]
    with pytest.raises(CannotAfford, match="Tower costs 20 gold, and Player 1 has 10"):
        at.play(buy)
    with pytest.raises(WrongPhase, match="only in the Building phase"):
        at.until("combat").play(buy.replace(player="player-2"))


def test_selling_is_a_switch_and_gives_half():
    buy = do.Buy(among="towers", profile="b1")
    at = begin([tower(price=25)], rules={"selling": "half"}).play(buy)
    assert at.play(do.Sell(building=at.building().id)).gold == [37]
    at = begin([tower()]).play(buy)
    with pytest.raises(Refused, match="cannot be sold"):
        at.play(do.Sell(building=at.building().id))


def test_a_level_costs_5_gold_for_each_missing_xp_and_counts_at_once():
    at = with_xp(3, gold=200)
    buy = do.BuyLevel(building=at.building().id)
    assert calculations.level_price(at.game, at.building()) == 35
    at.play(buy)
    assert (at.gold, at.building().xp, at.game.arms(at.building()).attacks) == ([165], 0, 2)
    assert at.play(buy, buy).gold == [165 - 20 - 100]
    arms = at.game.arms(at.building())
    assert (arms.attacks, arms.strength, arms.range, arms.attack) == (2, 5, 15, 4)
    with pytest.raises(Refused, match="no further level"):
        at.play(buy)


@pytest.mark.parametrize(("xp", "after"), [(9, (1, 9)), (10, (2, 0)), (15, (3, 1)), (99, (4, 65))])
def test_levels_are_earned_at_the_end_of_the_turn_and_surplus_is_kept(xp, after):
    at = with_xp(xp, step="combat")
    assert at.building().level == 1
    assert (at.until("end").building().level, at.building().xp) == after
    gains = ["1 more attack", 'range +3", strength +2', "attack +1"][: after[0] - 1]
    assert [str(event.gains) for event in at.happened(events.Levelled)] == gains


def test_a_player_commands_only_their_own():
    at = fight([tower(splash={})], [monster(wounds=9)] * 2, players=2)
    mine = at.building().id
    target = at.monster().id
    own = [
        do.Buy(among="towers", profile="b1"),
        do.BuyLevel(building=mine),
        do.Sell(building=mine),
        do.SpendTrap(building=mine),
        do.RollAttack(building=mine, targets=(target,)),
        do.ReportWound(building=mine, monster=target),
        do.ReportEffect(building=mine, monster=target),
        do.ReportSplash(caught=()),
    ]
    game = at.loaded(6).roll().game
    for action in own:
        assert not RULES.forbids(game, action, "player-1")
        assert RULES.forbids(game, action, "player-2")
    for action in (do.PlayOn(), SwitchDice(app_dice=False), do.AddMonster(profile="m1")):
        assert RULES.forbids(game, action, "player-1") == "Only the game master can do that."
    assert not RULES.forbids(game, do.MoveOn(), "player-2")
